//! Each kind of result as figures.

pub mod curves;
mod fit;
pub mod maps;
pub mod overview;
pub mod rows;

pub(crate) use curves::curve_figures;
pub use fit::fit_figure;
pub(crate) use fit::pair_fit_figures;
pub use maps::map_figure;
pub(crate) use overview::overview_figures;
pub use rows::Rows;

use hyperplex::Result;
use hyperplex::commands::{Analysis, Pair, pair_folder};
use rayon::prelude::*;

use crate::Figure;
use crate::plot::Plot;

/// Every figure of an analysis: those over all pairs of layers, then those of each pair.
///
/// # Errors
/// If a pair has no maps.
pub fn analysis_figures(analysis: &Analysis) -> Result<Vec<Figure>> {
    let of_pair = |pair: &Pair| {
        let mut figures = vec![map_figure(&pair.duplex)?];
        if let Some(comparison) = &pair.comparison {
            figures.push(maps::angles_figure(&pair.duplex, &comparison.null_partners)?);
            figures.extend(curve_figures(comparison, pair.duplex.node_count()));
        }
        figures.extend(pair_fit_figures(pair));
        let folder = pair_folder(&pair.duplex, analysis.pairs.iter().map(|pair| &pair.duplex));
        figures.iter_mut().for_each(|figure| figure.name = format!("{folder}/{}", figure.name));
        Ok(figures)
    };
    let pairs: Vec<Vec<Figure>> = analysis.pairs.par_iter().map(of_pair).collect::<Result<_>>()?;
    Ok(overview_figures(analysis).into_iter().chain(pairs.into_iter().flatten()).collect())
}

/// What a layer is called: its name, or "layer 2" if that is only a number.
pub fn layer_title(name: &str) -> String {
    if name.parse::<u64>().is_ok() { format!("layer {name}") } else { name.into() }
}

/// Plots under the letters (a), (b), ….
pub fn lettered(plots: impl IntoIterator<Item = Plot>) -> Vec<Plot> {
    plots.into_iter().zip('a'..).map(|(plot, letter)| plot.with_letter(letter)).collect()
}
