//! Each kind of result as figures.

mod clans_paper;
mod curves;
mod fit;
mod maps;
mod mutual_paper;
mod overview;
mod rows;

pub use clans_paper::clans_paper_figures;
pub(crate) use curves::curve_figures;
pub use fit::fit_figure;
pub(crate) use fit::pair_fit_figures;
pub use maps::map_figure;
pub use mutual_paper::mutual_paper_figures;
pub(crate) use overview::overview_figures;
pub(crate) use rows::Rows;

use hyperplex::io::results::pair_folder;
use hyperplex::study::analysis::{Analysis, PairDetail, PairSummary};
use rayon::prelude::*;

use crate::Figure;
use crate::plot::Plot;

/// Every figure of an analysis: those over all pairs of layers, then those of each pair.
pub fn analysis_figures(analysis: &Analysis) -> Vec<Figure> {
    let of_pair = |(pair, detail): (&PairSummary, &PairDetail)| {
        let maps = [map_figure(&detail.multiplex, &detail.maps), maps::angles_figure(detail)];
        let figures =
            maps.into_iter().chain(curve_figures(pair, &detail.curves)).chain(pair_fit_figures(detail));
        figures
            .map(|figure| Figure { name: format!("{}/{}", pair_folder(pair), figure.name), ..figure })
            .collect()
    };
    let pairs: Vec<Vec<Figure>> =
        analysis.summary.pairs.par_iter().zip(&analysis.pairs).map(of_pair).collect();
    overview_figures(&analysis.summary).into_iter().chain(pairs.into_iter().flatten()).collect()
}

/// What a layer is called: its name, or "layer 2" if that is only a number.
pub(crate) fn layer_title(name: &str) -> String {
    if name.parse::<u64>().is_ok() { format!("layer {name}") } else { name.into() }
}

/// Plots under the letters (a), (b), ….
fn lettered(plots: impl IntoIterator<Item = Plot>) -> Vec<Plot> {
    plots.into_iter().zip('a'..).map(|(plot, letter)| plot.with_letter(letter)).collect()
}
