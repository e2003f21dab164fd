//! Arithmetic on the circle, in radians.

use std::f64::consts::TAU;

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
