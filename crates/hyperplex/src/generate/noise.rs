//! The laws by which angles move from one layer to the next.

use std::f64::consts::PI;

use rand::RngExt;
use rand_distr::{Exp1, StandardNormal};

use crate::random::Rng;

/// A distribution of displacements in [−π, π].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Noise {
    /// A Gaussian truncated to ±π. σ is in radians, from 0 to ∞.
    Gaussian { sigma: f64 },
    /// A density proportional to exp(concentration · cos x). The concentration runs from 0 to ∞.
    VonMises { concentration: f64 },
}

impl Noise {
    /// The noise that leaves no trace of the angle before it.
    pub const UNIFORM: Self = Self::VonMises { concentration: 0.0 };

    /// The order of magnitude of a displacement: 0 if angles are copied, and ∞ if they are forgotten.
    pub fn width(self) -> f64 {
        match self {
            Self::Gaussian { sigma } => sigma,
            Self::VonMises { concentration } => concentration.sqrt().recip(),
        }
    }

    /// The density at a displacement, relative to that at 0. The width must not be 0.
    pub fn shape(self, x: f64) -> f64 {
        match self {
            _ if self.width() == f64::INFINITY => 1.0,
            Self::Gaussian { sigma } => (-0.5 * (x / sigma).powi(2)).exp(),
            Self::VonMises { concentration } => (-2.0 * concentration * (x / 2.0).sin().powi(2)).exp(),
        }
    }

    /// The integral of [`shape`](Self::shape).
    pub fn mass(self) -> f64 {
        const POINTS: u32 = 512;
        let step = PI.min(16.0 * self.width()) / f64::from(POINTS);
        2.0 * step * (0..POINTS).map(|point| self.shape((f64::from(point) + 0.5) * step)).sum::<f64>()
    }

    #[inline]
    pub fn draw(self, rng: &mut Rng) -> f64 {
        match self {
            Self::VonMises { concentration: 0.0 } => uniform(rng),
            Self::Gaussian { sigma } => truncated_gaussian(sigma, rng),
            Self::VonMises { concentration } => von_mises(concentration, rng),
        }
    }
}

#[inline]
fn uniform(rng: &mut Rng) -> f64 {
    PI * (2.0 * rng.random::<f64>() - 1.0)
}

fn truncated_gaussian(sigma: f64, rng: &mut Rng) -> f64 {
    if sigma == 0.0 {
        return 0.0;
    }
    loop {
        let x = if sigma < PI { sigma * rng.sample::<f64, _>(StandardNormal) } else { uniform(rng) };
        let is_kept = if sigma < PI { x.abs() <= PI } else { survives(0.5 * (x / sigma).powi(2), rng) };
        if is_kept {
            return x;
        }
    }
}

/// Rejection from a Gaussian, since 1 − cos x = 2 sin²(x/2) ≥ 2x²/π². It stays accurate at any concentration.
fn von_mises(concentration: f64, rng: &mut Rng) -> f64 {
    let sigma = PI / (2.0 * concentration.sqrt());
    loop {
        let x = truncated_gaussian(sigma, rng);
        if sigma == 0.0 || survives(2.0 * concentration * ((x / 2.0).sin().powi(2) - (x / PI).powi(2)), rng) {
            return x;
        }
    }
}

/// True with probability exp(−hazard).
fn survives(hazard: f64, rng: &mut Rng) -> bool {
    hazard <= 0.0 || rng.sample::<f64, _>(Exp1) > hazard
}
