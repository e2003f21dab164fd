//! Pearson's correlation coefficient, with its p-value.

use std::f64::consts::FRAC_2_PI;

use serde::{Deserialize, Serialize};

use crate::statistics::mean;

/// A linear correlation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correlation {
    /// Pearson's coefficient.
    pub rho: f64,
    /// The two-sided p-value of Student's t test against no correlation, to about 10⁻¹⁵.
    pub p_value: f64,
    /// The number of points.
    pub count: usize,
}

/// The correlation of two equally long samples; `None` if there are fewer than three points or a sample is constant.
pub fn pearson(x: &[f64], y: &[f64]) -> Option<Correlation> {
    let count = x.len();
    let varies = |values: &[f64]| values.iter().any(|&value| value != values[0]);
    if count < 3 || y.len() != count || !varies(x) || !varies(y) {
        return None;
    }
    let [mean_x, mean_y] = [x, y].map(mean);
    let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
    for (dx, dy) in x.iter().zip(y).map(|(x, y)| (x - mean_x, y - mean_y)) {
        (xx, xy, yy) = (xx + dx * dx, xy + dx * dy, yy + dy * dy);
    }
    let rho = (xy / (xx * yy).sqrt()).clamp(-1.0, 1.0);
    rho.is_finite().then(|| Correlation { rho, p_value: p_value(rho.abs(), count - 2), count })
}

/// Student's distribution as the finite series in θ = arcsin ρ that it has for whole degrees of freedom.
fn p_value(sine: f64, freedom: usize) -> f64 {
    let (cosine_squared, odd) = (1.0 - sine * sine, freedom % 2 == 1);
    let (mut term, mut sum) = (if odd { cosine_squared.sqrt() } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom).step_by(2) {
        sum += term;
        term *= cosine_squared * (power + 1) as f64 / (power + 2) as f64;
        if term < f64::MIN_POSITIVE {
            break;
        }
    }
    let within = if odd { FRAC_2_PI * (sine.asin() + sine * sum) } else { sine * sum };
    (1.0 - within).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p_values_are_those_of_students_t() {
        // The two-sided 5% points of t.
        for (t, freedom) in [(12.7062, 1), (4.30265, 2), (2.57058, 5), (2.08596, 20)] {
            let rho = t / f64::sqrt(t * t + freedom as f64);
            assert!((p_value(rho, freedom) - 0.05).abs() < 1e-6);
        }
    }

    #[test]
    fn a_constant_sample_has_no_correlation() {
        assert_eq!(pearson(&[1.0, 2.0, 3.0], &[0.1; 3]), None);
        assert_eq!(pearson(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]).unwrap().rho, 0.5);
    }
}
