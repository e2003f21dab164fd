//! Scaling exponents by power counting, and the five regions of Fig. 2(a).
//!
//! For equal hidden degrees and shared angles, write a distance as N^y with y ≤ 1. A layer's probability levels off
//! below y = a = min(0, 1 − 1/β), so the mutual probability is N^P(y) with P(y) = Σ min(0, βₗ(aₗ − y)). Then the
//! degree grows as the largest N^(y + P), and a node's triangles as the largest N^(2y + 3P). Both are concave and
//! piecewise linear in y, so the largest is at some aₗ or at 1. Where it is not unique, logarithms of N appear.

use serde::{Deserialize, Serialize};

/// The exponents σ with which quantities grow as N^σ.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PowerLaws {
    /// σ_k, of the mean mutual degree.
    pub mean_degree: f64,
    /// σ_c, of the mutual clustering.
    pub clustering: f64,
}

impl PowerLaws {
    /// For any number of layers with these β, equal hidden degrees and g = 1.
    pub fn homogeneous(betas: &[f64]) -> Self {
        let level = |beta: f64| (1.0 - beta.recip()).min(0.0);
        let layer = |beta: f64, y: f64| match beta {
            0.0 => -1.0,
            _ if y <= level(beta) => 0.0,
            _ => beta * (level(beta) - y),
        };
        let largest = |nodes: f64, links: f64| {
            let scales = betas.iter().map(|&beta| level(beta)).filter(|y| y.is_finite()).chain([1.0]);
            let exponents =
                scales.map(|y| nodes * y + links * betas.iter().map(|&beta| layer(beta, y)).sum::<f64>());
            exponents.fold(f64::NEG_INFINITY, f64::max)
        };
        let mean_degree = largest(1.0, 1.0);
        Self { mean_degree, clustering: largest(2.0, 3.0) - 2.0 * mean_degree }
    }
}

/// σ_c of two layers with β = 0 and the same pure Pareto hidden degrees: 0 up to γ = 3, then 3 − γ, and −2 from γ = 5.
pub fn non_geometric_clustering_exponent(gamma: f64) -> f64 {
    (3.0 - gamma).clamp(-2.0, 0.0)
}

/// How the mutual clustering of two homogeneous, fully correlated layers scales beside that of each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Region {
    /// Both β exceed 1, and all three stay finite.
    I,
    /// σ_c lies between the layers' exponents, and one β exceeds 1.
    II,
    /// σ_c lies between the layers' exponents, and neither β exceeds 1.
    III,
    /// σ_c is above both: multiplexity amplifies the geometry.
    IV,
    /// σ_c is below both.
    V,
}

impl Region {
    /// The region of two layers with these β. On a boundary where σ_c equals a layer's exponent, it is between them.
    pub fn of(betas: [f64; 2]) -> Self {
        const ROUNDING: f64 = 1e-9;
        let (weak, strong) = (betas[0].min(betas[1]), betas[0].max(betas[1]));
        let [lower, upper] = [weak, strong].map(|beta| PowerLaws::homogeneous(&[beta]).clustering);
        match PowerLaws::homogeneous(&betas).clustering {
            _ if weak > 1.0 => Self::I,
            mutual if mutual > upper + ROUNDING => Self::IV,
            mutual if mutual < lower - ROUNDING => Self::V,
            _ if strong > 1.0 => Self::II,
            _ => Self::III,
        }
    }
}

impl std::fmt::Display for Region {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, formatter)
    }
}
