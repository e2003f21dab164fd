//! Hidden degrees: Pareto marginals, joined between layers by a Gumbel–Hougaard copula.
//!
//! A node's place in the distribution is carried as its *depth* φ = −ln F(κ), which is a unit exponential whatever the
//! law. Hubs have small depths, where floating point resolves them best.

use rand::RngExt;
use rand_distr::Exp1;

use super::KappaLaw;
use crate::random::Rng;

/// A distribution of hidden degrees with a given mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HiddenDegrees {
    pub least: f64,
    /// 1/(γ − 1), or 0 if all are equal.
    spread: f64,
    /// The share of the pure Pareto law that lies beyond the cut-off.
    cut: f64,
}

impl HiddenDegrees {
    pub fn new(law: KappaLaw, gamma: f64, mean: f64, nodes: usize) -> Self {
        let spread = (gamma - 1.0).recip();
        match law {
            KappaLaw::Equal => Self { least: mean, spread: 0.0, cut: 0.0 },
            KappaLaw::Pareto => Self { least: mean * (1.0 - spread), spread, cut: 0.0 },
            KappaLaw::Cutoff => {
                let (cut, power) = ((nodes as f64).recip(), 1.0 - spread);
                let integral = if power == 0.0 { -cut.ln() } else { -(power * cut.ln()).exp_m1() / power };
                Self { least: mean * (1.0 - cut) / integral, spread, cut }
            }
        }
    }

    pub fn are_equal(&self) -> bool {
        self.spread == 0.0
    }

    /// The logarithm of a depth below which κ is at its cut-off, or so large that a hub links to every node.
    pub fn ln_hub_depth(&self, nodes: usize) -> f64 {
        let ln_ratio = (nodes as f64 / self.least.min(1.0)).ln() + 5.0;
        (-ln_ratio / self.spread).max(self.cut.ln() - 5.0).max(-200.0)
    }

    /// The hidden degree at a depth.
    pub fn at(&self, depth: f64) -> f64 {
        if self.are_equal() {
            return self.least;
        }
        let above = -(-depth).exp_m1();
        self.least * (self.cut + (1.0 - self.cut) * above).powf(-self.spread)
    }
}

/// A depth that is independent of any other.
pub(crate) fn fresh_depth(rng: &mut Rng) -> f64 {
    rng.sample::<f64, _>(Exp1).max(LEAST_DEPTH)
}

/// Keeps κ finite. A depth falls below it once in 10¹⁰⁰ draws.
pub(crate) const LEAST_DEPTH: f64 = 1e-100;

/// A node's depth in the next layer, given its depth x in this one.
///
/// With η = 1/(1 − ν), the copula is exp(−z) for z = (x^η + y^η)^(1/η). Given x, s = ln(z/x) outlasts t with
/// probability exp(−x(eᵗ − 1))·exp(−(η − 1)t), so it is the lesser of two variables that each invert in closed form.
pub(crate) fn next_depth(depth: f64, nu: f64, rng: &mut Rng) -> f64 {
    if nu == 1.0 {
        return depth;
    }
    if nu == 0.0 {
        return fresh_depth(rng);
    }
    let s = f64::min((fresh_depth(rng) / depth).ln_1p(), fresh_depth(rng) * (1.0 - nu) / nu);
    (depth * (s / (1.0 - nu)).exp_m1().powf(1.0 - nu)).max(LEAST_DEPTH)
}

/// The density of [`next_depth`] at `next`, for ν < 1.
pub(crate) fn next_depth_density(depth: f64, nu: f64, next: f64) -> f64 {
    if nu == 0.0 {
        return (-next).exp();
    }
    let (eta, larger) = ((1.0 - nu).recip(), depth.max(next));
    let z = larger * (1.0 + (depth.min(next) / larger).powf(eta)).powf(1.0 - nu);
    (depth - z).exp() * (depth / z * (next / z)).powf(eta - 1.0) * (1.0 + (eta - 1.0) / z)
}
