//! Awkward angles, and the literal estimator, for the tests of the measures.

use std::f64::consts::TAU;
use std::ops::Range;

use proptest::prelude::*;
use rand::RngExt;

use super::{Estimator, NmiOptions, Ring};
use crate::Seed;
use crate::model::angle::separation;

pub(super) fn uniform_angles(nodes: usize, seed: Seed) -> Vec<f64> {
    let mut rng = seed.rng();
    (0..nodes).map(|_| rng.random_range(0.0..TAU)).collect()
}

pub(super) fn angles_of(ring: &Ring) -> Vec<f64> {
    (0..ring.node_count() as u32).map(|node| ring.angle(node)).collect()
}

/// Layers whose angles are uniform, correlated, tied, bunched across the cut, or bunched at many scales.
pub(super) fn rings(layers: usize, nodes: Range<usize>) -> impl Strategy<Value = Vec<Ring>> {
    (nodes, prop::collection::vec(0..5, layers), any::<u64>()).prop_map(|(nodes, shapes, seed)| {
        let shared = uniform_angles(nodes, Seed(seed));
        let ring = |(layer, shape): (usize, i32)| {
            let seed = Seed(seed).item(layer);
            let shaped = |(own, shared): (f64, &f64)| match shape {
                0 => own,
                1 => shared + 0.02 * own,
                2 => (shared + 0.1 * own).floor().powf(1.1),
                3 => 1e-4 * (own - 3.0),
                _ => (-2.0 * own).exp() + shared.floor(),
            };
            let angles: Vec<f64> = uniform_angles(nodes, seed).into_iter().zip(&shared).map(shaped).collect();
            Ring::new(&angles, seed).unwrap()
        };
        shapes.into_iter().enumerate().map(ring).collect()
    })
}

/// Eqs. (8) and (9) of Kraskov, Stögbauer and Grassberger, over their values for `x` against itself.
pub(super) fn literal_nmi(x: &[f64], y: &[f64], options: &NmiOptions) -> f64 {
    let (n, k) = (x.len(), options.neighbours);
    let psi = |n: usize| (1..n).map(|term| 1.0 / term as f64).sum::<f64>() - std::f64::consts::EULER_GAMMA;
    let mut mean = 0.0;
    for i in 0..n {
        let mut gaps: Vec<[f64; 2]> =
            (0..n).filter(|&j| j != i).map(|j| [separation(x[i], x[j]), separation(y[i], y[j])]).collect();
        gaps.sort_by(|a, b| a[0].max(a[1]).total_cmp(&b[0].max(b[1])));
        for axis in 0..2 {
            let square = gaps[k - 1][0].max(gaps[k - 1][1]);
            let side = gaps[..k].iter().map(|gap| gap[axis]).fold(0.0, f64::max);
            mean += psi(match options.estimator {
                Estimator::First => gaps.iter().filter(|gap| gap[axis] < square).count() + 1,
                Estimator::Second => gaps.iter().filter(|gap| gap[axis] <= side).count(),
            }) / n as f64;
        }
    }
    match options.estimator {
        Estimator::First => (psi(k) + psi(n) - mean) / (psi(n) - psi(k)),
        Estimator::Second => (psi(k) - 1.0 / k as f64 + psi(n) - mean) / (psi(n) - psi(k + 1)),
    }
}
