//! Small pieces of HTML. Text from the user's data enters the page only through [`escape`].

pub(super) use crate::draw::svg::escape;
use hyperplex::Multiplex;
use hyperplex::commands::Pair;
use hyperplex::graph::Node;
use hyperplex::statistics::Estimate;

use crate::Figure;
use crate::figures::titles;

/// A figure with its caption. It takes the width of its panels, and on a narrow screen it scrolls.
pub(super) fn figure(figure: &Figure) -> String {
    let width = figure.scene.size[0].round();
    format!(
        r#"<figure style="--width:{width}"><div>{}</div><figcaption>{}</figcaption></figure>"#,
        figure.svg(),
        escape(&figure.caption)
    )
}

pub(super) fn figures<'a>(figures: impl IntoIterator<Item = &'a Figure>) -> String {
    format!(r#"<div class="figures">{}</div>"#, figures.into_iter().map(figure).collect::<String>())
}

pub(super) fn layer_titles(multiplex: &Multiplex) -> Vec<String> {
    titles::layer_titles(multiplex).iter().map(|title| escape(title)).collect()
}

pub(super) fn pair_title(pair: &Pair) -> String {
    layer_titles(&pair.duplex).join(" and ")
}

/// A node's label, which selects it in the maps.
pub(super) fn node_button(multiplex: &Multiplex, node: Node) -> String {
    format!(
        r#"<button data-node="{}">{}</button>"#,
        escape(multiplex.names().get(node)),
        escape(multiplex.label(node))
    )
}

/// A table of rows of HTML, each headed by its first cell.
pub(super) fn table(
    class: &str,
    caption: &str,
    headings: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let headings: String =
        headings.iter().map(|heading| format!(r#"<th scope="col">{heading}</th>"#)).collect();
    let row = |cells: Vec<String>| {
        format!(r#"<tr><th scope="row">{}</th><td>{}</td></tr>"#, cells[0], cells[1..].join("</td><td>"))
    };
    let rows: String = rows.map(row).collect();
    format!(
        r#"<table class="{class}"><caption>{caption}</caption><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>"#
    )
}

/// Two decimals, with a true minus sign and none before zero.
pub(super) fn number(value: f64) -> String {
    format!("{value:.2}").replace("-0.00", "0.00").replace('-', "−")
}

pub(super) fn interval(estimate: Estimate) -> String {
    format!("{} to {}", number(estimate.low), number(estimate.high))
}

pub(super) fn percent(share: f64) -> String {
    let decimals = usize::from(share < 0.095);
    format!("{:.decimals$}%", 100.0 * share)
}

/// Rounded up, so that a p-value above 0.05 never reads as 0.05.
pub(super) fn p_value(p: f64) -> String {
    let rounded = (p * 1000.0 - 1e-9).ceil() / 1000.0;
    if p < 0.001 { "p&nbsp;&lt;&nbsp;0.001".into() } else { format!("p&nbsp;=&nbsp;{rounded}") }
}
