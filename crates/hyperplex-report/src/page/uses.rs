//! The maps put to work: greedy routing, the likeliest missing links, and how far the angles can be trusted.

use hyperplex::graph::Node;
use hyperplex::predict::Link;
use hyperplex::route::RouteStatistics;
use hyperplex::study::analysis::{PairDetail, PairSummary};

use super::html::{escape, layer_titles, number, percent};
use crate::sample::grouped;

const SHOWN_LINKS: usize = 10;

pub(super) fn uses(pair: &PairSummary, detail: &PairDetail) -> String {
    let titles = layer_titles(pair);
    let links = |layer: usize| links_table(&titles[layer], &detail.predictions[layer], detail);
    format!(
        r#"<div class="tables"><div>{routing}{uncertainty}</div>{first}{second}</div>
<p class="note">Messages ran between {pairs} pairs of nodes; stretch is a route's length over the shortest. A link's probability supposes that a tenth of the layer's links are missing. <code>hyperplex predict</code> covers nodes outside this component too.</p>"#,
        routing = routing_table(pair),
        uncertainty = uncertainty_table(&titles, detail),
        first = links(0),
        second = links(1),
        pairs = grouped(pair.routing.pairs),
    )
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

fn routing_table(pair: &PairSummary) -> String {
    let row = |(title, figures): (String, &RouteStatistics)| {
        let margin = if pair.routing.exact {
            String::new()
        } else {
            format!(" ± {}", percent(1.96 * figures.success_error))
        };
        [title, percent(figures.success) + &margin, figures.stretch.map_or("–".into(), number)]
    };
    let titles = layer_titles(pair).into_iter().chain(["Either layer at each hop".into()]);
    let rows = titles.zip(pair.routing.layers.iter().chain(&pair.routing.mutual)).map(row);
    table("routing", "Greedy routing", &["In", "Messages that arrive", "Stretch"], rows)
}

fn uncertainty_table(titles: &[String; 2], detail: &PairDetail) -> String {
    let Some(layers) = &detail.uncertainty else {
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

fn links_table(title: &str, links: &[Link], detail: &PairDetail) -> String {
    let node =
        |node: Node| format!("<button data-node>{}</button>", escape(detail.multiplex.names.get(node)));
    let row = |link: &Link| [node(link.source), node(link.target), number(link.probability)];
    let caption = if links.is_empty() { "No link can be predicted in" } else { "Likeliest missing links in" };
    let rows = links.iter().take(SHOWN_LINKS).map(row);
    table("predictions", &format!("{caption} {title}"), &["Node", "Node", "Probability"], rows)
}
