//! The report: one HTML file that needs nothing else. All but the linked maps can be read without JavaScript.

mod data;
mod findings;
mod html;
mod methods;
mod table;
mod uses;

use hyperplex::study::analysis::{Analysis, PairDetail, PairSummary, Summary};
use rayon::prelude::*;

use crate::draw::colour::{CATEGORIES, CYCLIC, INK, PALE, Ramp, SEQUENTIAL};
use crate::figures::{curve_figures, overview_figures, pair_fit_figures};
use crate::sample::grouped;
use html::{escape, figures, layer_titles, pair_title};

const SCRIPT: &str = concat!(
    include_str!("assets/raster.js"),
    include_str!("assets/duplex.js"),
    include_str!("assets/views.js"),
    include_str!("assets/explorer.js"),
    include_str!("assets/input.js"),
    include_str!("assets/page.js"),
);

/// The interactive report of an analysis, as the text of an HTML file.
pub fn page(analysis: &Analysis) -> String {
    let summary = &analysis.summary;
    let (title, findings) = match (&summary.pairs[..], &analysis.pairs[..]) {
        ([pair], [detail]) => (pair_title(pair), findings::of_pair(pair, &detail.curves, summary)),
        (pairs, _) => (format!("{} pairs of layers", pairs.len()), findings::of_all(summary)),
    };
    let pairs = summary.pairs.par_iter().zip(&analysis.pairs).enumerate();
    let sections: String =
        pairs.map(|(index, (pair, detail))| section(index + 1, pair, detail, summary)).collect();
    let option = |(number, pair): (usize, &PairSummary)| {
        format!(r#"<option value="pair-{number}">{}</option>"#, pair_title(pair))
    };
    let overview = format!(
        r#"<section id="overview"><h2>Pairs of layers</h2>{}{}{}</section>"#,
        summary.selection.as_deref().map(|note| format!("<p>{}</p>", escape(note))).unwrap_or_default(),
        table::pairs_table(summary),
        figures(&overview_figures(summary)),
    );
    // With one pair, its maps matter more than a table of one row.
    let (before, after) = if summary.pairs.len() > 1 { (&overview[..], "") } else { ("", &overview[..]) };
    format!(
        include_str!("assets/page.html"),
        title = title,
        style = include_str!("assets/page.css"),
        findings = findings,
        before = before,
        options = (1..).zip(&summary.pairs).map(option).collect::<String>(),
        sections = sections,
        after = after,
        explorer = include_str!("assets/explorer.html"),
        methods = methods::methods(summary),
        palette = palette(),
        script = SCRIPT,
    )
}

fn section(number: usize, pair: &PairSummary, detail: &PairDetail, summary: &Summary) -> String {
    let [spectrum, alignment, clans, attack] = curve_figures(pair, &detail.curves);
    let ([first, second], [first_edges, second_edges]) = (layer_titles(pair), pair.edges.map(grouped));
    let fits = pair_fit_figures(detail);
    let no_fit = r#"<p class="note">A fit needs a map with hidden degrees, β and μ, such as an <code>.inf_coord</code> file.</p>"#;
    format!(
        r#"<section class="pair" id="pair-{number}"><h2>{title}</h2>
<p class="note">Their largest mutually connected component has {nodes} nodes, with {first_edges} edges in {first}, {second_edges} in {second} and {shared} in both.</p>
{findings}<div class="explorer-place"></div>
<h3>Correlation at every scale</h3>{scales}
<h3>Clans and robustness</h3>{clusters}
<h3>Routing, uncertainty and missing links</h3>{uses}
<h3>Fit of the maps</h3>{fits}{no_fit}
{data}</section>
"#,
        title = if summary.pairs.len() > 1 { pair_title(pair) } else { "The maps".into() },
        nodes = grouped(pair.nodes),
        shared = grouped(pair.mutual.edges),
        findings = if summary.pairs.len() > 1 {
            findings::of_pair(pair, &detail.curves, summary)
        } else {
            String::new()
        },
        scales = figures([&spectrum, &alignment]),
        clusters = figures([&clans, &attack]),
        uses = uses::uses(pair, detail),
        no_fit = if fits.len() < 2 { no_fit } else { "" },
        fits = figures(&fits),
        data = data::data_element(detail, summary),
    )
}

/// The figures' colours, for the script.
fn palette() -> serde_json::Value {
    let steps = |ramp: Ramp| (0..=64).map(|step| ramp.at(f64::from(step) / 64.0)).collect::<Vec<_>>();
    serde_json::json!({
        "categories": CATEGORIES, "cyclic": steps(CYCLIC), "sequential": steps(SEQUENTIAL), "ink": INK, "pale": PALE,
    })
}
