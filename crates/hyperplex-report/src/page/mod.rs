//! The report: one HTML file that needs nothing else. All but the linked maps can be read without JavaScript.

mod cards;
mod data;
mod dismantling;
mod findings;
mod html;
mod members;
mod methods;
mod movement;
mod network;
mod table;
mod uses;

use hyperplex::Result;
use hyperplex::commands::{Analysis, Pair, Studied};
use hyperplex::mutual::shared_edges;
use rayon::prelude::*;

use crate::Figure;
use crate::draw::colour::{CYCLIC, GROUPS, INK, PALE, Ramp, SEQUENTIAL};
use crate::figures::titles::input_title;
use crate::figures::{breakdown_figure, curve_figures, fit_figures, overview_figures, resemblance_figure};
use crate::sample::grouped;
use html::{escape, figures, layer_titles, pair_title};

const SCRIPT: &str = concat!(
    include_str!("assets/raster.js"),
    include_str!("assets/study.js"),
    include_str!("assets/search.js"),
    include_str!("assets/colours.js"),
    include_str!("assets/views.js"),
    include_str!("assets/selection.js"),
    include_str!("assets/list.js"),
    include_str!("assets/explorer.js"),
    include_str!("assets/input.js"),
    include_str!("assets/page.js"),
);

/// A heading, and the HTML under it if the study has any.
type Part = (&'static str, fn(&Studied) -> Option<String>);

/// The parts of a study's section, below its linked maps.
const PARTS: &[Part] = &[
    ("Members", members::members),
    ("Annotations", members::annotations),
    ("Joint maps, and the nodes that moved", movement::movement),
    ("Correlation at every scale", |study| Some(figures(&curves(study)?[..2]))),
    ("Clans and robustness", |study| Some(figures(&curves(study)?[2..]))),
    ("Robustness", |study| Some(figures([&breakdown_figure(study.network?.attack.as_ref()?)]))),
    ("The most harmful attack", dismantling::dismantling),
    ("Routing, uncertainty and missing links", uses::uses),
    ("Fit of the maps", fits),
];

/// The interactive report of an analysis, as the text of an HTML file.
///
/// # Errors
/// If a study has no maps.
pub fn page(analysis: &Analysis) -> Result<String> {
    let (title, findings) = match (&analysis.network, &analysis.pairs[..]) {
        (Some(study), _) => (layer_titles(&study.network).concat(), network::findings(study)),
        (_, [pair]) => {
            (pair_title(pair), findings::of_pair(pair, analysis) + &findings::explanation(analysis))
        }
        (_, pairs) => (
            format!("{} pairs of layers", pairs.len()),
            findings::of_all(analysis) + &findings::explanation(analysis),
        ),
    };
    let studies = analysis.studies().into_par_iter().enumerate();
    let sections: String =
        studies.map(|(index, study)| section(index + 1, &study, analysis)).collect::<Result<_>>()?;
    let option = |(number, pair): (usize, &Pair)| {
        format!(r#"<option value="pair-{number}">{}</option>"#, pair_title(pair))
    };
    let overview = if analysis.pairs.is_empty() { String::new() } else { overview(analysis) };
    let resemblance = analysis.resemblance.iter().map(|found| {
        format!(
            r#"<section id="resemblance"><h2>Which layers resemble which</h2>{}</section>"#,
            figures([&resemblance_figure(found)])
        )
    });
    // With one pair, its maps matter more than a table of one row.
    let (before, after) = if analysis.pairs.len() > 1 { (&overview[..], "") } else { ("", &overview[..]) };
    Ok(format!(
        include_str!("assets/page.html"),
        title = title,
        input = input_title(analysis).map(|files| format!(" in {}", escape(&files))).unwrap_or_default(),
        style = include_str!("assets/page.css"),
        findings = findings,
        layers = String::from_iter(resemblance),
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

fn overview(analysis: &Analysis) -> String {
    format!(
        r#"<section id="overview"><h2>Pairs of layers</h2>{}{}{}</section>"#,
        analysis
            .provenance
            .selection
            .as_deref()
            .map(|note| format!("<p>{}</p>", escape(note)))
            .unwrap_or_default(),
        table::pairs_table(analysis),
        figures(&overview_figures(analysis)),
    )
}

fn section(number: usize, study: &Studied, analysis: &Analysis) -> Result<String> {
    let (title, findings) = match study.pair.filter(|_| analysis.pairs.len() > 1) {
        Some(pair) => (pair_title(pair), findings::of_pair(pair, analysis)),
        None => (if study.pair.is_some() { "The maps" } else { "The map" }.into(), String::new()),
    };
    let parts = PARTS
        .iter()
        .filter_map(|(heading, content)| Some(format!("<h3>{heading}</h3>{}\n", content(study)?)));
    Ok(format!(
        r#"<section class="pair" id="pair-{number}"><h2>{title}</h2>
<p class="note">{}</p>
{findings}<div class="explorer-place"></div>
{}{}</section>
"#,
        size(study),
        String::from_iter(parts),
        data::data_element(study, analysis)?
    ))
}

/// How large the component is.
fn size(study: &Studied) -> String {
    let (mapped, titles) = (study.mapped, layer_titles(study.mapped));
    let all =
        study.about_nodes.roster.as_ref().map(|roster| format!(" of the {}", grouped(roster.names.len())));
    let nodes = format!("{}{} nodes", grouped(mapped.node_count()), all.unwrap_or_default());
    let edges = Vec::from_iter(mapped.layers().iter().map(|layer| layer.edges()));
    let [first, second] = &titles[..] else {
        return format!("Its largest component has {nodes}, and {} edges.", grouped(edges[0].len()));
    };
    let [first_edges, second_edges, shared] =
        [edges[0].len(), edges[1].len(), shared_edges(&edges).len()].map(grouped);
    format!(
        "Their largest mutually connected component has {nodes}, with {first_edges} edges in {first}, {second_edges} in \
         {second} and {shared} in both."
    )
}

/// The spectrum, the alignment, the clans and the attack.
fn curves(study: &Studied) -> Option<[Figure; 4]> {
    Some(curve_figures(study.pair?.comparison.as_ref()?, study.mapped.node_count()))
}

fn fits(study: &Studied) -> Option<String> {
    let mut fits = study.fits.iter().any(Option::is_some).then(|| figures(&fit_figures(study)));
    if study.mapped.layers().iter().any(|layer| layer.model().is_none()) {
        *fits.get_or_insert_default() += r#"<p class="note">A fit needs a map with hidden degrees, β and μ, such as an <code>.inf_coord</code> file.</p>"#;
    }
    fits
}

/// The figures' colours, for the script.
fn palette() -> serde_json::Value {
    let steps = |ramp: Ramp| (0..=64).map(|step| ramp.at(f64::from(step) / 64.0)).collect::<Vec<_>>();
    serde_json::json!({
        "groups": GROUPS, "cyclic": steps(CYCLIC), "sequential": steps(SEQUENTIAL), "ink": INK, "pale": PALE,
    })
}
