//! The report: one HTML file that needs nothing else. All but the linked maps can be read without JavaScript.

mod data;
mod findings;
mod html;
mod methods;
mod table;
mod uses;

use hyperplex::Result;
use hyperplex::commands::{Analysis, Pair};
use hyperplex::mutual::shared_edges;
use rayon::prelude::*;

use crate::draw::colour::{CATEGORIES, CYCLIC, INK, PALE, Ramp, SEQUENTIAL};
use crate::figures::{curve_figures, map_figure, overview_figures, pair_fit_figures};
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
///
/// # Errors
/// If a pair has no maps.
pub fn page(analysis: &Analysis) -> Result<String> {
    let (title, findings) = match &analysis.pairs[..] {
        [pair] => (pair_title(pair), findings::of_pair(pair, analysis)),
        pairs => (format!("{} pairs of layers", pairs.len()), findings::of_all(analysis)),
    };
    let pairs = analysis.pairs.par_iter().enumerate();
    let sections: String =
        pairs.map(|(index, pair)| section(index + 1, pair, analysis)).collect::<Result<_>>()?;
    let option = |(number, pair): (usize, &Pair)| {
        format!(r#"<option value="pair-{number}">{}</option>"#, pair_title(pair))
    };
    let overview = format!(
        r#"<section id="overview"><h2>Pairs of layers</h2>{}{}{}</section>"#,
        analysis
            .provenance
            .selection
            .as_deref()
            .map(|note| format!("<p>{}</p>", escape(note)))
            .unwrap_or_default(),
        table::pairs_table(analysis),
        figures(&overview_figures(analysis)),
    );
    // With one pair, its maps matter more than a table of one row.
    let (before, after) = if analysis.pairs.len() > 1 { (&overview[..], "") } else { ("", &overview[..]) };
    Ok(format!(
        include_str!("assets/page.html"),
        title = title,
        style = include_str!("assets/page.css"),
        findings = findings,
        before = before,
        options = (1..).zip(&analysis.pairs).map(option).collect::<String>(),
        sections = sections,
        after = after,
        explorer = include_str!("assets/explorer.html"),
        methods = methods::methods(analysis),
        palette = palette(),
        script = SCRIPT,
    ))
}

fn section(number: usize, pair: &Pair, analysis: &Analysis) -> Result<String> {
    let (duplex, is_alone) = (&pair.duplex, analysis.pairs.len() == 1);
    let ([first, second], edges) = (layer_titles(pair), [0, 1].map(|layer| duplex.layers()[layer].edges()));
    let [nodes, first_edges, second_edges, shared] =
        [duplex.node_count(), edges[0].len(), edges[1].len(), shared_edges(&edges).len()].map(grouped);
    let title = if is_alone { "The maps".into() } else { pair_title(pair) };
    let findings = if is_alone { String::new() } else { findings::of_pair(pair, analysis) };
    let mut html = format!(
        r#"<section class="pair" id="pair-{number}"><h2>{title}</h2>
<p class="note">Their largest mutually connected component has {nodes} nodes, with {first_edges} edges in {first}, {second_edges} in {second} and {shared} in both.</p>
{findings}"#
    );
    let part = |heading: &str, content: String| format!("<h3>{heading}</h3>{content}\n");
    let mut data = String::new();
    if let Some(found) = &pair.comparison {
        let [spectrum, alignment, clans, attack] = curve_figures(found, duplex.node_count());
        html += "<div class=\"explorer-place\"></div>\n";
        html += &part("Correlation at every scale", figures([&spectrum, &alignment]));
        html += &part("Clans and robustness", figures([&clans, &attack]));
        data = data::data_element(pair, found, analysis)?;
    } else {
        html += &figures([&map_figure(duplex)?]);
    }
    html.extend(uses::uses(pair).map(|uses| part("Routing, uncertainty and missing links", uses)));
    let mut fits = pair.fits.iter().any(Option::is_some).then(|| figures(&pair_fit_figures(pair)));
    if duplex.layers().iter().any(|layer| layer.model().is_none()) {
        *fits.get_or_insert_default() += r#"<p class="note">A fit needs a map with hidden degrees, β and μ, such as an <code>.inf_coord</code> file.</p>"#;
    }
    html.extend(fits.map(|fits| part("Fit of the maps", fits)));
    Ok(html + &data + "</section>\n")
}

/// The figures' colours, for the script.
fn palette() -> serde_json::Value {
    let steps = |ramp: Ramp| (0..=64).map(|step| ramp.at(f64::from(step) / 64.0)).collect::<Vec<_>>();
    serde_json::json!({
        "categories": CATEGORIES, "cyclic": steps(CYCLIC), "sequential": steps(SEQUENTIAL), "ink": INK, "pale": PALE,
    })
}
