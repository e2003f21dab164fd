//! The laws by which positions move from one layer to the next.

use std::f64::consts::PI;

use rand::RngExt;
use rand_distr::{Exp1, Gamma, StandardNormal};

use crate::model::positions::{angle_of_chord, dot, normalise};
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

    /// Moves a unit vector of three or more coordinates. The density of its new place is the
    /// [`shape`](Self::shape) at the angle to the old one, which makes von Mises' law that of von Mises and Fisher.
    pub fn displace(self, vector: &mut [f64], rng: &mut Rng) {
        if self.width() == 0.0 {
            return;
        }
        let (sine, cosine) = self.angle_on_sphere(vector.len() - 1, rng).sin_cos();
        let mut heading: Vec<f64> = vector.iter().map(|_| rng.sample(StandardNormal)).collect();
        let along = dot(&heading, vector);
        heading.iter_mut().zip(&*vector).for_each(|(heading, at)| *heading -= along * at);
        normalise(&mut heading);
        vector.iter_mut().zip(heading).for_each(|(at, heading)| *at = cosine * *at + sine * heading);
    }

    /// An angle x of density shape(x)·sin^(D−1) x. Wide laws are thinned from the uniform one, and narrow ones from a
    /// Gaussian in flat space, whose length is x or its chord.
    fn angle_on_sphere(self, dimension: usize, rng: &mut Rng) -> f64 {
        let (width, half) = (self.width(), dimension as f64 / 2.0);
        let half_square = Gamma::new(half, 1.0).expect("the dimension is positive");
        loop {
            let first: f64 = rng.sample(half_square);
            let length = width * (2.0 * first).sqrt();
            let (angle, chance) = match self {
                _ if width > 0.5 => {
                    let angle = angle_of_chord(2.0 * (first / (first + rng.sample(half_square))).sqrt());
                    (angle, self.shape(angle))
                }
                Self::Gaussian { .. } if length < PI => {
                    (length, (length.sin() / length).powf(2.0 * half - 1.0))
                }
                Self::VonMises { .. } if length < 2.0 => {
                    (angle_of_chord(length), (1.0 - length * length / 4.0).powf(half - 1.0))
                }
                _ => continue,
            };
            if rng.random::<f64>() < chance {
                return angle;
            }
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
