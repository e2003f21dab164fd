//! The effective coupling β̃ that the integrals predict for layers with equal hidden degrees: the β of the one S1 layer
//! that has the mutual graph's mean degree and clustering.

use super::checked_ensemble;
use super::integrals::{Integrals, integrate};
use crate::generate::{GenerateOptions, KappaLaw};
use crate::statistics::WithError;
use crate::{Result, Run};

/// The search runs over β/(1 + β), and stops short of the step function, where clustering no longer tells β.
const HIGHEST: f64 = 0.96;
const BISECTIONS: u64 = 6;

/// None if no β up to 24 gives that much clustering, or the mean degree is too small for a layer.
pub(super) fn effective_beta(
    nodes: usize,
    of: &Integrals,
    precision: f64,
    run: Run,
) -> Result<Option<WithError>> {
    let (mean_degree, clustering, progress) = (of.mean_degree.ln.exp(), of.clustering, run.progress);
    let beta = |place: f64| place / (1.0 - place);
    let layer = |place: f64| {
        let (layers, beta, mean_degree, kappa) =
            (Some(1), vec![beta(place)], vec![mean_degree], KappaLaw::Equal);
        let model = GenerateOptions { nodes, layers, beta, mean_degree, kappa, ..Default::default() };
        checked_ensemble(&model, precision)
    };
    if layer(0.0).is_err() {
        return Ok(None);
    }
    progress.begin("finding the effective β", BISECTIONS + 2);
    // One seed for every β makes the curve smoother than its error.
    let excess = |place: f64| -> Result<(f64, f64)> {
        let found = integrate(&layer(place)?, precision, run)?.clustering;
        progress.advance(1)?;
        Ok((place, found.ln - clustering.ln))
    };
    let (mut low, mut high) = (excess(0.0)?, excess(HIGHEST)?);
    if high.1 <= 0.0 {
        return Ok(None);
    }
    let error = libm::hypot(clustering.error, precision);
    // The widest interval that the errors allow, as far as the search saw it.
    let (mut surely_low, mut surely_high) = (low, high);
    for _ in 0..BISECTIONS {
        let middle = excess(low.0.midpoint(high.0))?;
        *(if middle.1 < 0.0 { &mut low } else { &mut high }) = middle;
        if middle.1.abs() > error {
            *(if middle.1 < 0.0 { &mut surely_low } else { &mut surely_high }) = middle;
        }
    }
    let crossing = |from: (f64, f64), to: (f64, f64), level: f64| {
        beta(from.0 + (to.0 - from.0) * ((level - from.1) / (to.1 - from.1)).clamp(0.0, 1.0))
    };
    let range = crossing(surely_low, surely_high, error) - crossing(surely_low, surely_high, -error);
    Ok(Some(WithError { value: crossing(low, high, 0.0), error: range / 2.0 }))
}
