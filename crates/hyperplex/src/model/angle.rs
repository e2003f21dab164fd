//! Arithmetic on the circle, in radians.

use std::f64::consts::TAU;

use rayon::prelude::*;

use crate::Seed;
use crate::graph::Node;

/// The same angle in [0, 2π).
#[inline]
pub fn wrap(angle: f64) -> f64 {
    if (0.0..TAU).contains(&angle) {
        return angle;
    }
    // A tiny negative angle rounds up to 2π itself.
    let wrapped = angle.rem_euclid(TAU);
    if wrapped == TAU { 0.0 } else { wrapped }
}

/// The distance between two angles around the circle, in [0, π].
#[inline]
pub fn separation(a: f64, b: f64) -> f64 {
    let gap = wrap((a - b).abs());
    gap.min(TAU - gap)
}

/// The direction, in [0, 2π), of the sum of the angles' unit vectors.
pub fn circular_mean(angles: impl IntoIterator<Item = f64>) -> f64 {
    let (sine, cosine) =
        angles.into_iter().map(f64::sin_cos).fold((0.0, 0.0), |sum, (s, c)| (sum.0 + s, sum.1 + c));
    wrap(f64::atan2(sine, cosine))
}

/// The nodes in the order of their angles, in any unit. The seed breaks ties.
pub(crate) fn by_position(positions: &[impl Copy + Into<f64> + Sync], ties: Seed) -> Vec<Node> {
    let mut order = ties.permutation(positions.len());
    let position = |node: Node| -> f64 { positions[node as usize].into() };
    order.par_sort_by(|&a, &b| position(a).total_cmp(&position(b)));
    order
}

/// A rotation of the circle, after a reflection or none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// 1, or −1 for a reflection.
    sense: f64,
    angle: f64,
}

impl Turn {
    /// The turn that brings the second angles of some pairs closest to the first. With no pairs it changes nothing.
    pub fn best(pairs: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut sums = [(1.0, 0.0, 0.0), (-1.0, 0.0, 0.0)];
        for (fixed, turned) in pairs {
            for (sense, sines, cosines) in &mut sums {
                let (sine, cosine) = f64::sin_cos(fixed - *sense * turned);
                (*sines, *cosines) = (*sines + sine, *cosines + cosine);
            }
        }
        let [kept, mirrored] = sums.map(|(_, sines, cosines)| libm::hypot(sines, cosines));
        let (sense, sines, cosines) = sums[usize::from(mirrored > kept)];
        Self { sense, angle: f64::atan2(sines, cosines) }
    }

    /// The turned angle, in [0, 2π).
    pub fn apply(self, angle: f64) -> f64 {
        wrap(self.sense * angle + self.angle)
    }
}
