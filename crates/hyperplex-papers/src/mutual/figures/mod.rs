//! The figures of van der Kolk, Krioukov, Boguñá and Serrano, *Multiplexity amplifies geometry in networks*, as its
//! captions describe them. An inset is drawn as a panel of its own.

mod models;
mod planes;
mod real;

use crate::drawing::*;

/// The figures for whichever of these panels there are.
pub(crate) fn figures(panels: &[Panel]) -> Vec<Figure> {
    let makers = [
        real::overlaps,
        planes::exponents,
        models::heterogeneity,
        models::angular_correlation,
        models::degree_correlation,
        real::couplings,
        real::rewiring,
        models::agreement,
    ];
    makers.iter().filter_map(|make| make(panels)).chain(planes::effective_couplings(panels)).collect()
}

/// White at the transition, β = 1.
fn coupling_colours() -> ColourScale {
    ColourScale { axis: Axis::linear("β of the mutual graph"), ramp: DIVERGING, stops: [0.0, 1.0, 5.0] }
}
