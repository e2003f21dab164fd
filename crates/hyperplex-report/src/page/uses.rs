//! The maps put to work: greedy routing, the likeliest missing links, and how far the angles can be trusted.

use hyperplex::commands::Pair;
use hyperplex::graph::Node;
use hyperplex::predict::Link;
use hyperplex::route::{RouteStatistics, Routing};

use super::html::{escape, layer_titles, number, percent};
use crate::sample::grouped;

const SHOWN_LINKS: usize = 10;

pub(super) fn uses(pair: &Pair) -> Option<String> {
    let titles = layer_titles(pair);
    let routing = pair.routing.as_ref().map(|routing| {
        let pairs = grouped(routing.pairs);
        let note = format!(
            "Messages ran between {pairs} pairs of nodes; stretch is a route's length over the shortest. "
        );
        (routing_table(routing, titles.clone()), note)
    });
    let links = pair.predictions.as_ref().map(|links| {
        let note = "A link's probability supposes that a tenth of the layer's links are missing. <code>hyperplex \
                    predict</code> covers nodes outside this component too.";
        ([0, 1].map(|layer| links_table(&titles[layer], &links[layer], pair)).concat(), note)
    });
    let is_empty = routing.is_none() && links.is_none() && pair.uncertainty.is_none();
    let ((routing, routing_note), (links, links_note)) =
        (routing.unwrap_or_default(), links.unwrap_or_default());
    let uncertainty = uncertainty_table(&titles, pair);
    (!is_empty).then(|| {
        format!(
            r#"<div class="tables"><div>{routing}{uncertainty}</div>{links}</div>
<p class="note">{routing_note}{links_note}</p>"#
        )
    })
}

fn table(class: &str, caption: &str, headings: &[&str], rows: impl Iterator<Item = [String; 3]>) -> String {
    let headings: String =
        headings.iter().map(|heading| format!(r#"<th scope="col">{heading}</th>"#)).collect();
    let row = |[head, first, second]: [String; 3]| {
        format!(r#"<tr><th scope="row">{head}</th><td>{first}</td><td>{second}</td></tr>"#)
    };
    let rows: String = rows.map(row).collect();
    format!(
        r#"<table class="{class}"><caption>{caption}</caption><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>"#
    )
}

fn routing_table(routing: &Routing, titles: [String; 2]) -> String {
    let row = |(title, found): (String, &RouteStatistics)| {
        let margin = if routing.exact {
            String::new()
        } else {
            format!(" ± {}", percent(1.96 * found.success_error))
        };
        [title, percent(found.success) + &margin, found.stretch.map_or("–".into(), number)]
    };
    let titles = titles.into_iter().chain(["Either layer at each hop".into()]);
    let rows = titles.zip(routing.layers.iter().chain(&routing.mutual)).map(row);
    table("routing", "Greedy routing", &["In", "Messages that arrive", "Stretch"], rows)
}

fn uncertainty_table(titles: &[String; 2], pair: &Pair) -> String {
    let Some(layers) = &pair.uncertainty else {
        return r#"<p class="note">The angles' uncertainty needs two embeddings or more; <code>hyperplex uncertainty</code> makes them.</p>"#.into();
    };
    let row = |(title, errors): (&String, &Vec<f64>)| {
        let mut errors = errors.clone();
        let count = errors.len();
        let [median, high] =
            [count / 2, count * 9 / 10].map(|rank| *errors.select_nth_unstable_by(rank, f64::total_cmp).1);
        [title.clone(), format!("{median:.3}"), format!("{high:.3}")]
    };
    let headings = ["Map of", "Median", "90% are within"];
    table("uncertainty", "Angular uncertainty, in radians", &headings, titles.iter().zip(layers).map(row))
}

fn links_table(title: &str, links: &[Link], pair: &Pair) -> String {
    let node = |node: Node| format!("<button data-node>{}</button>", escape(pair.duplex.names().get(node)));
    let row = |link: &Link| [node(link.source), node(link.target), number(link.probability)];
    let caption = if links.is_empty() { "No link can be predicted in" } else { "Likeliest missing links in" };
    let rows = links.iter().take(SHOWN_LINKS).map(row);
    table("predictions", &format!("{caption} {title}"), &["Node", "Node", "Probability"], rows)
}
