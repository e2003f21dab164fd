//! The sortable table of all pairs of layers.

use hyperplex::model::{ClusteringBeta, Verdict};
use hyperplex::mutual::LayerStatistics;
use hyperplex::statistics::Estimate;
use hyperplex::study::analysis::{Effect, PairSummary, Summary};

use super::html::{escape, interval, layer_titles, number};
use crate::sample::grouped;

/// The number to sort by, if there is one, and the HTML to show.
type Cell = (Option<f64>, String);

type Column = (&'static str, fn(&PairSummary) -> Cell);

const COLUMNS: [Column; 11] = [
    ("Nodes", |pair| (Some(pair.nodes as f64), grouped(pair.nodes))),
    ("Angular NMI", |pair| estimate(pair.nmi, "")),
    ("Radial ρ", |pair| plain(pair.radial_correlation)),
    ("Clans m", |pair| effect(pair.m)),
    ("Robustness R", |pair| effect(pair.robustness)),
    ("Layers' degree", |pair| layers(pair, |layer| plain(Some(layer.mean_degree)))),
    ("Mutual degree", |pair| plain(Some(pair.mutual.mean_degree))),
    ("Layers' clustering", |pair| layers(pair, |layer| plain(layer.clustering))),
    ("Mutual clustering", |pair| plain(pair.mutual.clustering)),
    ("Layers' β", |pair| layers(pair, |layer| beta(&layer.clustering_beta))),
    ("Mutual β", |pair| beta(&pair.mutual.clustering_beta)),
];

fn plain(value: Option<f64>) -> Cell {
    (value, value.map_or("–".into(), number))
}

fn estimate(estimate: Estimate, mark: &str) -> Cell {
    (Some(estimate.value), format!("{}{mark}<small>{}</small>", number(estimate.value), interval(estimate)))
}

fn effect(effect: Effect) -> Cell {
    estimate(effect.estimate(), if effect.is_significant() { "*" } else { "" })
}

fn beta(beta: &ClusteringBeta) -> Cell {
    match (beta.verdict, beta.low) {
        (Verdict::LowerBound, Some(low)) => (Some(low), format!("≥&nbsp;{}", number(low))),
        (Verdict::NoGeometry, _) => (Some(0.0), "none".into()),
        _ => plain(beta.value),
    }
}

/// Both layers' values, sorted by their sum.
fn layers(pair: &PairSummary, of: fn(&LayerStatistics) -> Cell) -> Cell {
    let (keys, texts): (Vec<_>, Vec<_>) = pair.mutual.layers.iter().map(of).unzip();
    (keys.into_iter().sum(), texts.join("<br>"))
}

pub(super) fn pairs_table(summary: &Summary) -> String {
    let headings = ["Layers"].into_iter().chain(COLUMNS.map(|column| column.0));
    let headings: String =
        headings.map(|heading| format!(r#"<th scope="col"><button>{heading}</button></th>"#)).collect();
    let row = |(index, pair): (usize, &PairSummary)| {
        let cell = |(key, html): Cell| {
            format!(r#"<td data-key="{}">{html}</td>"#, key.map(|key| key.to_string()).unwrap_or_default())
        };
        let cells: String = COLUMNS.iter().map(|column| cell(column.1(pair))).collect();
        // The plots below the table go by the ids.
        let line = |(layer, title): (usize, String)| {
            let (id, name) = (&pair.layers[layer], &pair.layer_names[layer]);
            let id = if id == name { String::new() } else { format!("{}: ", escape(id)) };
            format!(r#"<span title="{title}">{id}{title} </span>"#)
        };
        let title: String = layer_titles(pair).into_iter().enumerate().map(line).collect();
        format!(r##"<tr><th scope="row"><a href="#pair-{}">{title}</a></th>{cells}</tr>"##, index + 1)
    };
    format!(
        r#"<div class="scroll"><table id="pairs"><thead><tr>{headings}</tr></thead><tbody>{}</tbody></table></div>
<p class="note">* Above the null at p ≤ 0.05. Degree and clustering are means; β is the coupling that gives that clustering, and “none” means that no geometry was detected. <span class="screen">Choose a heading to sort, or a pair to see it below.</span></p>"#,
        summary.pairs.iter().enumerate().map(row).collect::<String>()
    )
}
