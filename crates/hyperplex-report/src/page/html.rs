//! Small pieces of HTML. Text from the user's data enters the page only through [`escape`].

pub(super) use crate::draw::svg::escape;
use hyperplex::commands::Pair;
use hyperplex::statistics::Estimate;

use crate::Figure;
use crate::figures::layer_title;

/// A figure with its caption. It takes the width of its panels, as far as the page allows.
pub(super) fn figure(figure: &Figure) -> String {
    let width = figure.scene.size[0].round();
    format!(
        r#"<figure style="--width:{width}">{}<figcaption>{}</figcaption></figure>"#,
        figure.svg(),
        escape(&figure.caption)
    )
}

pub(super) fn figures<'a>(figures: impl IntoIterator<Item = &'a Figure>) -> String {
    format!(r#"<div class="figures">{}</div>"#, figures.into_iter().map(figure).collect::<String>())
}

pub(super) fn layer_titles(pair: &Pair) -> [String; 2] {
    [0, 1].map(|layer| escape(&layer_title(&pair.duplex.layers()[layer].name)))
}

pub(super) fn pair_title(pair: &Pair) -> String {
    layer_titles(pair).join(" and ")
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
