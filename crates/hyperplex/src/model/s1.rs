//! The model on the circle, for the algorithms that work nowhere else.

use super::Model;

/// The global parameters of the S1 model: a [`Model`] whose dimension is 1.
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

impl From<S1> for Model {
    #[inline]
    fn from(S1 { nodes, beta, mu }: S1) -> Self {
        Self { dimension: 1, nodes, beta, mu }
    }
}

impl S1 {
    /// The radius of the circle, N/2π.
    #[inline]
    pub fn circle_radius(&self) -> f64 {
        Model::from(*self).sphere_radius()
    }

    /// See [`Model::log_odds`].
    pub fn log_odds(&self, kappa_product: f64, separation: f64) -> f64 {
        Model::from(*self).log_odds(kappa_product, separation)
    }

    /// See [`Model::probability`].
    pub fn probability(&self, kappa_product: f64, separation: f64) -> f64 {
        Model::from(*self).probability(kappa_product, separation)
    }

    /// See [`Model::log_reach`].
    #[inline]
    pub fn log_reach(&self, kappa_product: f64) -> f64 {
        Model::from(*self).log_reach(kappa_product)
    }
}
