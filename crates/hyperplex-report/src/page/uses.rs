//! The maps put to work: greedy routing, the likeliest missing links, and how far the angles can be trusted.

use hyperplex::commands::Studied;
use hyperplex::predict::Link;
use hyperplex::route::{RouteStatistics, Routing};

use super::html::{layer_titles, node_button, number, percent, table};
use crate::sample::grouped;

const SHOWN_LINKS: usize = 10;

pub(super) fn uses(study: &Studied) -> Option<String> {
    let titles = layer_titles(study.mapped);
    let routing = study.routing.map(|routing| {
        let pairs = grouped(routing.pairs);
        let note = format!(
            "Messages ran between {pairs} pairs of nodes; stretch is a route's length over the shortest. "
        );
        (routing_table(routing, &titles), note)
    });
    let links = (!study.predictions.is_empty()).then(|| {
        let note = "A link's probability supposes that a tenth of the layer's links are missing. <code>hyperplex \
                    predict</code> covers nodes outside this component too.";
        (String::from_iter(titles.iter().zip(study.predictions).map(|(title, links)| links_table(title, links, study))), note)
    });
    let is_empty = routing.is_none() && links.is_none() && study.uncertainty.is_empty();
    let ((routing, routing_note), (links, links_note)) =
        (routing.unwrap_or_default(), links.unwrap_or_default());
    let uncertainty = uncertainty_table(&titles, study);
    (!is_empty).then(|| {
        format!(
            r#"<div class="tables"><div>{routing}{uncertainty}</div>{links}</div>
<p class="note">{routing_note}{links_note}</p>"#
        )
    })
}

fn routing_table(routing: &Routing, titles: &[String]) -> String {
    let row = |(title, found): (String, &RouteStatistics)| {
        let margin = if routing.exact {
            String::new()
        } else {
            format!(" ± {}", percent(1.96 * found.success_error))
        };
        vec![title, percent(found.success) + &margin, found.stretch.map_or("–".into(), number)]
    };
    let titles = titles.iter().cloned().chain(["Either layer at each hop".into()]);
    let rows = titles.zip(routing.layers.iter().chain(&routing.mutual)).map(row);
    table("routing", "Greedy routing", &["In", "Messages that arrive", "Stretch"], rows)
}

fn uncertainty_table(titles: &[String], study: &Studied) -> String {
    if study.network.is_some_and(|network| network.map_dimension() > 1) {
        return String::new();
    } else if study.uncertainty.is_empty() {
        return r#"<p class="note">The angles' uncertainty needs two embeddings or more; <code>hyperplex uncertainty</code> makes them.</p>"#.into();
    }
    let row = |(title, errors): (&String, &Vec<f64>)| {
        let mut errors = errors.clone();
        let count = errors.len();
        let [median, high] =
            [count / 2, count * 9 / 10].map(|rank| *errors.select_nth_unstable_by(rank, f64::total_cmp).1);
        vec![title.clone(), format!("{median:.3}"), format!("{high:.3}")]
    };
    let headings = ["Map of", "Median", "90% are within"];
    table(
        "uncertainty",
        "Angular uncertainty, in radians",
        &headings,
        titles.iter().zip(study.uncertainty).map(row),
    )
}

fn links_table(title: &str, links: &[Link], study: &Studied) -> String {
    let node = |node| node_button(study.mapped, node);
    // The layer itself has none of them, so any that has one is the other.
    let is_known =
        |link: &Link| study.mapped.layers().iter().any(|layer| layer.links([link.source, link.target]));
    let columns = if study.pair.is_some() { 4 } else { 3 };
    let row = |link: &Link| {
        let elsewhere = if is_known(link) { "yes" } else { "no" };
        [node(link.source), node(link.target), number(link.probability), elsewhere.into()][..columns].to_vec()
    };
    let caption = if links.is_empty() { "No link can be predicted in" } else { "Likeliest missing links in" };
    let rows = links.iter().take(SHOWN_LINKS).map(row);
    table(
        "predictions",
        &format!("{caption} {title}"),
        &["Node", "Node", "Probability", "In the other layer"][..columns],
        rows,
    )
}
