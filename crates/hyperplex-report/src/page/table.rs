//! The sortable table of all pairs of layers.

use hyperplex::commands::{Analysis, Effect, Pair};
use hyperplex::model::{ClusteringBeta, Verdict};
use hyperplex::mutual::LayerStatistics;
use hyperplex::statistics::Estimate;

use super::html::{escape, interval, layer_titles, number};
use crate::figures::titles::pair_marks;
use crate::sample::grouped;

/// The number to sort by, if there is one, and the HTML to show.
type Cell = (Option<f64>, String);

/// A heading, and a pair's cell if it has that section.
type Column = (&'static str, fn(&Pair) -> Option<Cell>);

const COLUMNS: [Column; 12] = [
    ("Nodes", |pair| Some((Some(pair.duplex.node_count() as f64), grouped(pair.duplex.node_count())))),
    ("Angular NMI", |pair| Some(estimate(pair.comparison.as_ref()?.nmi, ""))),
    ("Radial ρ", |pair| Some(plain(pair.radial_correlation))),
    ("Clans", |pair| {
        pair.verdicts.map(|it| (Some(f64::from(it.clans.verdict as u8)), it.clans.verdict.to_string()))
    }),
    ("Clan structure m", |pair| Some(estimate(pair.comparison.as_ref()?.m.estimate(), ""))),
    ("Robustness R", |pair| Some(effect(pair.comparison.as_ref()?.robustness))),
    ("Layers' degree", |pair| layers(pair, |layer| plain(Some(layer.mean_degree)))),
    ("Mutual degree", |pair| Some(plain(Some(pair.mutual.as_ref()?.mean_degree)))),
    ("Layers' clustering", |pair| layers(pair, |layer| plain(layer.clustering))),
    ("Mutual clustering", |pair| Some(plain(pair.mutual.as_ref()?.clustering))),
    ("Layers' β", |pair| layers(pair, |layer| beta(&layer.clustering_beta))),
    ("Mutual β", |pair| Some(beta(&pair.mutual.as_ref()?.clustering_beta))),
];

fn plain(value: Option<f64>) -> Cell {
    (value, value.map_or("–".into(), number))
}

fn estimate(estimate: Estimate, mark: &str) -> Cell {
    (Some(estimate.value), format!("{}{mark}<small>{}</small>", number(estimate.value), interval(estimate)))
}

fn effect(effect: Effect) -> Cell {
    estimate(effect.estimate(), if effect.is_significant() == Some(true) { "*" } else { "" })
}

fn beta(beta: &ClusteringBeta) -> Cell {
    match (beta.verdict, beta.low) {
        (Verdict::LowerBound, Some(low)) => (Some(low), format!("≥&nbsp;{}", number(low))),
        (Verdict::NoGeometry, _) => (Some(0.0), "none".into()),
        _ => plain(beta.value),
    }
}

/// Both layers' values, sorted by their sum.
fn layers(pair: &Pair, of: fn(&LayerStatistics) -> Cell) -> Option<Cell> {
    let (keys, texts): (Vec<_>, Vec<_>) = pair.mutual.as_ref()?.layers.iter().map(of).unzip();
    Some((keys.into_iter().sum(), texts.join("<br>")))
}

pub(super) fn pairs_table(analysis: &Analysis) -> String {
    let columns =
        || COLUMNS.iter().filter(|column| analysis.pairs.iter().all(|pair| column.1(pair).is_some()));
    let headings = ["Layers"].into_iter().chain(columns().map(|column| column.0));
    let headings: String =
        headings.map(|heading| format!(r#"<th scope="col"><button>{heading}</button></th>"#)).collect();
    let marks = pair_marks(analysis);
    let row = |(index, pair): (usize, &Pair)| {
        let cell = |(key, html): Cell| {
            format!(r#"<td data-key="{}">{html}</td>"#, key.map(|key| key.to_string()).unwrap_or_default())
        };
        let cells: String = columns().filter_map(|column| column.1(pair).map(cell)).collect();
        // The plots below the table go by these marks.
        let title: String =
            layer_titles(&pair.duplex).iter().map(|title| format!("<span>{title} </span>")).collect();
        let title = format!("<small>{}</small>{title}", escape(&marks[index]));
        format!(r##"<tr><th scope="row"><a href="#pair-{}">{title}</a></th>{cells}</tr>"##, index + 1)
    };
    format!(
        r#"<div class="scroll"><table id="pairs"><thead><tr>{headings}</tr></thead><tbody>{}</tbody></table></div>
<p class="note">{}Degree and clustering are means; β is the coupling that gives that clustering, and “none” there means no more triangles than the degrees explain. <span class="screen">Choose a heading to sort, or a pair to see it below.</span></p>"#,
        analysis.pairs.iter().enumerate().map(row).collect::<String>(),
        if analysis.provenance.has_verdicts() {
            "* Above the null at p ≤ 0.05, corrected for the number of pairs. "
        } else {
            ""
        }
    )
}
