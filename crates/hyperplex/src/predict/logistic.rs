//! Ridge logistic regression for pairs of which only some of the links are known to be links.
//!
//! The model is for p, the chance that an unlinked pair is a missing link. In a fold the links that are really
//! missing look like all other unlinked pairs. If the share q is missing, and the same share of the rest is hidden,
//! the odds that a pair is a hidden edge are therefore (1 − q)p, and that is the likelihood which Fisher scoring
//! maximises here. Plain regression on the hidden edges would give a certain link a probability under one half.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use crate::statistics::logistic;
use crate::{Progress, Result};

/// The precision of the normal prior on each weight, and on the intercept.
const RIDGE: f64 = 8.0;
const INTERCEPT_RIDGE: f64 = 0.01;

/// A fit ends when a step promises fewer nats than this.
const TOLERANCE: f64 = 0.02;
const MOST_STEPS: usize = 60;

/// Pairs whose features were taken with some edges hidden.
#[derive(Default)]
pub(super) struct Examples {
    /// Row after row; the first of each is 1.
    features: Vec<f32>,
    /// Whether each is a hidden edge, and the number of pairs that it stands for.
    outcomes: Vec<(bool, f32)>,
}

pub(super) struct Logistic {
    weights: Vec<f32>,
}

/// The negative log-posterior at some weights, its downhill slope and its expected curvature.
struct Expansion {
    loss: f64,
    slope: DVector<f64>,
    curvature: DMatrix<f64>,
}

impl Logistic {
    /// The best weights that are not below `lowest`. The sums go batch by batch, in order.
    pub(super) fn fit(
        batches: &[Examples],
        lowest: &[f64],
        missing: f64,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let width = lowest.len();
        let outcomes = || batches.iter().flat_map(|batch| &batch.outcomes);
        let hidden = outcomes().filter(|outcome| outcome.0).count() as f64;
        let pairs: f64 = outcomes().map(|outcome| f64::from(outcome.1)).sum();
        let mut prior = DVector::zeros(width);
        prior[0] = ((hidden + 0.1) / (pairs + 10.0)).ln();
        let mut ridge = DVector::from_element(width, RIDGE);
        ridge[0] = INTERCEPT_RIDGE;

        let expand = |weights: &DVector<f64>| {
            let pull = ridge.component_mul(&(&prior - weights));
            let loss = pull.dot(&(&prior - weights)) / 2.0;
            let start = Expansion { loss, slope: pull, curvature: DMatrix::from_diagonal(&ridge) };
            let parts: Vec<Expansion> =
                batches.par_iter().map(|batch| batch.expand(weights.as_slice(), 1.0 - missing)).collect();
            parts.into_iter().fold(start, |sum, part| Expansion {
                loss: sum.loss + part.loss,
                slope: sum.slope + part.slope,
                curvature: sum.curvature + part.curvature,
            })
        };
        let lowest = DVector::from_column_slice(lowest);
        let mut weights = prior.sup(&lowest);
        let mut here = expand(&weights);
        let mut stride = 1.0;
        for _ in 0..MOST_STEPS {
            progress.advance(0)?;
            let Some(step) = here.newton_step(|index| weights[index] <= lowest[index]) else { break };
            if stride * step.dot(&here.slope) < TOLERANCE {
                break;
            }
            let trial = (&weights + stride * step).sup(&lowest);
            let there = expand(&trial);
            if there.loss < here.loss {
                (weights, here, stride) = (trial, there, (2.0 * stride).min(1.0));
            } else {
                stride /= 4.0;
            }
        }
        Ok(Self { weights: weights.iter().map(|&weight| weight as f32).collect() })
    }

    /// The model whose odds are this many times as high.
    pub(super) fn times(mut self, factor: f64) -> Self {
        self.weights[0] += factor.ln() as f32;
        self
    }

    #[inline]
    pub(super) fn log_odds(&self, features: &[f32]) -> f32 {
        debug_assert_eq!(features.len(), self.weights.len());
        self.weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
    }
}

impl Examples {
    pub(super) fn push(&mut self, features: &[f32], is_hidden: bool, pairs: f32) {
        self.features.extend_from_slice(features);
        self.outcomes.push((is_hidden, pairs));
    }

    /// Fills in the lower triangle of the curvature only.
    fn expand(&self, weights: &[f64], visible: f64) -> Expansion {
        let width = weights.len();
        let (mut loss, mut slope, mut curvature) = (0.0, vec![0.0; width], vec![0.0; width * width]);
        let mut row = vec![0.0; width];
        for (features, &(is_hidden, pairs)) in self.features.chunks_exact(width).zip(&self.outcomes) {
            row.iter_mut().zip(features).for_each(|(wide, &feature)| *wide = feature.into());
            let missing = logistic(row.iter().zip(weights).map(|(feature, weight)| feature * weight).sum());
            let (odds, pairs) = (visible * missing, f64::from(pairs));
            let hidden = odds / (1.0 + odds);
            loss += pairs * if is_hidden { -hidden.ln() } else { odds.ln_1p() };
            let pull = pairs * (f64::from(is_hidden) - hidden) * (1.0 - missing);
            let information = pairs * hidden * (1.0 - hidden) * (1.0 - missing).powi(2);
            for (index, &feature) in row.iter().enumerate().filter(|&(_, &feature)| feature != 0.0) {
                slope[index] += pull * feature;
                let column = &mut curvature[index * width + index..(index + 1) * width];
                for (sum, other) in column.iter_mut().zip(&row[index..]) {
                    *sum += information * feature * other;
                }
            }
        }
        Expansion { loss, slope: slope.into(), curvature: DMatrix::from_vec(width, width, curvature) }
    }
}

impl Expansion {
    /// The step to the minimum, holding each weight that is at its bound and would go below it.
    fn newton_step(&self, is_at_bound: impl Fn(usize) -> bool) -> Option<DVector<f64>> {
        let (mut slope, mut curvature) = (self.slope.clone(), self.curvature.clone());
        loop {
            let step = curvature.clone().cholesky()?.solve(&slope);
            let Some(held) = (0..step.len()).find(|&index| is_at_bound(index) && step[index] < 0.0) else {
                return Some(step);
            };
            curvature.fill_row(held, 0.0);
            curvature.fill_column(held, 0.0);
            (curvature[(held, held)], slope[held]) = (1.0, 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Seed, Silent};

    #[test]
    fn planted_weights_are_recovered_and_bounds_hold() {
        let mut examples = Examples::default();
        for index in 0..100_000 {
            let [x, y, draw] = [0, 1, 2].map(|part| Seed(index).item(part).fraction());
            let features = [1.0, 6.0 * x - 3.0, 2.0 * y - 1.0];
            let odds = 0.8 * logistic(f64::from(-1.0 + 1.5 * features[1] - features[2]));
            examples.push(&features, f64::from(draw) < odds / (1.0 + odds), 1.0);
        }
        let batches = [examples];
        let free = Logistic::fit(&batches, &[f64::NEG_INFINITY; 3], 0.2, &Silent).unwrap().weights;
        let is_close = |(found, planted): (&f32, f32)| (found - planted).abs() < 0.1;
        assert!(free.iter().zip([-1.0, 1.5, -1.0]).all(is_close), "{free:?}");
        let bounded = Logistic::fit(&batches, &[f64::NEG_INFINITY, 0.0, 0.0], 0.2, &Silent).unwrap().weights;
        assert!(bounded[1] > 1.0 && bounded[2] == 0.0, "{bounded:?}");
    }
}
