//! The parameters and connection probability of the S^D model, for every dimension and every β ≥ 0.
//!
//! See Jankowski, Allard, Boguñá and Serrano, Nat. Commun. 14, 7585. Its law is the circle's, with (RΔθ)^D for the arc
//! and β/D for β.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use crate::statistics::logistic;

/// The highest dimension of a map.
pub const MOST_DIMENSIONS: usize = 10;

/// The global parameters of the S^D model, of which [`S1`](super::S1) is the case D = 1.
///
/// N nodes lie at unit density on a sphere of radius R. Two that are Δθ radians apart link with probability
/// 1 / (1 + (RΔθ)^β / (μκκ')^max(1, β/D)).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// D, from 1 for the circle to [`MOST_DIMENSIONS`].
    #[serde(default = "circle_dimension")]
    pub dimension: usize,
    /// N, the area of the sphere. It stays as it is when a map is restricted to some of its nodes.
    pub nodes: usize,
    /// The geometric coupling β, from 0 to ∞.
    #[serde(with = "super::unbounded")]
    pub beta: f64,
    /// μ, which sets the mean degree.
    pub mu: f64,
}

/// The dimension of what was stored without one.
pub(crate) fn circle_dimension() -> usize {
    1
}

/// The area of the unit sphere S^D.
pub fn unit_sphere_area(dimension: usize) -> f64 {
    match dimension {
        0 => 2.0,
        1 => TAU,
        _ => TAU / (dimension - 1) as f64 * unit_sphere_area(dimension - 2),
    }
}

impl Model {
    /// β/D, which compares across dimensions. Clustering stays finite in large networks only above 1.
    #[inline]
    pub fn beta_per_dimension(&self) -> f64 {
        self.beta / self.dimension as f64
    }

    /// R, the radius of the sphere whose area is N.
    #[inline]
    pub fn sphere_radius(&self) -> f64 {
        match self.dimension {
            1 => self.nodes as f64 / TAU,
            dimension => (self.nodes as f64 / unit_sphere_area(dimension)).powf(1.0 / dimension as f64),
        }
    }

    /// (RΔθ)^D, which is in proportion to the number of nodes within a small separation of a node.
    #[inline]
    pub fn volume(&self, separation: f64) -> f64 {
        match self.dimension {
            1 => self.sphere_radius() * separation,
            dimension => {
                (0..dimension).fold(self.nodes as f64 / unit_sphere_area(dimension), |it, _| it * separation)
            }
        }
    }

    /// ln(p/(1 − p)) for two nodes `separation` radians apart whose hidden degrees multiply to `kappa_product`.
    /// It is ±∞ where the outcome is certain, and never NaN.
    #[inline]
    pub fn log_odds(&self, kappa_product: f64, separation: f64) -> f64 {
        let (beta, reach, volume) =
            (self.beta_per_dimension(), self.mu * kappa_product, self.volume(separation));
        if beta == 0.0 {
            reach.ln()
        } else if beta == f64::INFINITY {
            if volume < reach { f64::INFINITY } else { f64::NEG_INFINITY }
        } else {
            beta.max(1.0) * reach.ln() - beta * volume.ln()
        }
    }

    /// The probability of a link; see [`log_odds`](Self::log_odds).
    #[inline]
    pub fn probability(&self, kappa_product: f64, separation: f64) -> f64 {
        logistic(self.log_odds(kappa_product, separation))
    }

    /// s = ln(μκκ') − min(D, β) ln(πR), the one number through which N, μ and the hidden degrees act: at Δθ = πx
    /// the log-odds are max(1, β/D)·s − β ln x.
    #[inline]
    pub fn log_reach(&self, kappa_product: f64) -> f64 {
        let widest = if self.dimension == 1 { self.nodes as f64 / 2.0 } else { self.volume(PI) };
        (self.mu * kappa_product).ln() - self.beta_per_dimension().min(1.0) * widest.ln()
    }

    /// The radius of the hyperbolic disk or ball, R̂ = 2 min(1, β/D) ln(2R) − (2/D) ln(μ κ_min²).
    pub fn hyperbolic_radius(&self, kappa_min: f64) -> f64 {
        2.0 * self.beta_per_dimension().min(1.0) * (2.0 * self.sphere_radius()).ln()
            - 2.0 / self.dimension as f64 * (self.mu * kappa_min * kappa_min).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn radii_are_those_in_the_header_of_a_map_by_d_mercator() {
        let model = Model { dimension: 2, nodes: 34, beta: 6.18473, mu: 0.0580426 };
        assert!((model.sphere_radius() - 1.64488).abs() < 1e-5);
        assert!((model.hyperbolic_radius(1.00591) - 5.21643).abs() < 1e-4);
    }

    #[test]
    fn the_law_is_the_literal_one_in_both_regimes() {
        for (dimension, beta) in [(1, 0.5), (1, 2.5), (2, 1.2), (3, 7.5), (10, 4.0), (10, 25.0)] {
            let (model, half) =
                (Model { dimension, nodes: 500, beta, mu: 0.03 }, (dimension + 1) as f64 / 2.0);
            let radius = (500.0 * libm::tgamma(half) / (2.0 * PI.powf(half))).powf(1.0 / dimension as f64);
            let power = f64::max(1.0, beta / dimension as f64);
            let literal = power * (0.03f64 * 40.0).ln() - beta * (radius * 0.7).ln();
            assert!((model.log_odds(40.0, 0.7) - literal).abs() < 1e-9, "{model:?}");
            assert!((power * model.log_reach(40.0) - beta * (0.7 / PI).ln() - literal).abs() < 1e-9);
        }
    }
}
