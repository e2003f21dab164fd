//! The S1 model's parameters and connection probability, for every β ≥ 0.

use std::f64::consts::{PI, TAU};

/// The global parameters of the S1 model.
///
/// Two nodes at arc distance d = N·Δθ/2π link with probability 1 / (1 + d^β / (μκκ')^max(1, β)).
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct S1 {
    /// N, the length of the circle. It stays as it is when a map is restricted to some of its nodes.
    pub nodes: usize,
    /// The geometric coupling β = 1/T, from 0 to ∞.
    #[serde(with = "super::unbounded")]
    pub beta: f64,
    /// μ, which sets the mean degree.
    pub mu: f64,
}

impl S1 {
    /// The radius of the circle, N/2π.
    #[inline]
    pub fn circle_radius(&self) -> f64 {
        self.nodes as f64 / TAU
    }

    /// ln(p/(1 − p)) for two nodes `separation` radians apart whose hidden degrees multiply to `kappa_product`.
    /// It is ±∞ where the outcome is certain, and never NaN.
    pub fn log_odds(&self, kappa_product: f64, separation: f64) -> f64 {
        let (reach, arc) = (self.mu * kappa_product, self.circle_radius() * separation);
        if self.beta == 0.0 {
            reach.ln()
        } else if self.beta == f64::INFINITY {
            if arc < reach { f64::INFINITY } else { f64::NEG_INFINITY }
        } else {
            self.beta.max(1.0) * reach.ln() - self.beta * arc.ln()
        }
    }

    /// The probability of a link; see [`log_odds`](Self::log_odds).
    pub fn probability(&self, kappa_product: f64, separation: f64) -> f64 {
        1.0 / (1.0 + (-self.log_odds(kappa_product, separation)).exp())
    }

    /// s = ln(μκκ') − min(1, β) ln(N/2), the one number through which N, μ and the hidden degrees act: at Δθ = πx
    /// the log-odds are max(1, β)·s − β ln x.
    #[inline]
    pub fn log_reach(&self, kappa_product: f64) -> f64 {
        (self.mu * kappa_product).ln() - self.beta.min(1.0) * (self.nodes as f64 / 2.0).ln()
    }

    /// The radius of the hyperbolic disk, R = 2 min(1, β) ln(N/π) − 2 ln(μ κ_min²).
    pub fn disk_radius(&self, kappa_min: f64) -> f64 {
        2.0 * self.beta.min(1.0) * (self.nodes as f64 / PI).ln()
            - 2.0 * (self.mu * kappa_min * kappa_min).ln()
    }
}
