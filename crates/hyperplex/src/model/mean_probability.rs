//! The connection probability averaged over a uniform angle, at finite N and for every β.
//!
//! With σ the logistic function and s the [log reach](super::Model::log_reach), the average is
//! P(s) = E σ(max(1, β)·(s + t)) for t exponential with mean min(1, β). That law has no memory, so one stable
//! recurrence, from high s to low, tabulates P. The closed form is hypergeometric and has poles at β = 1, 1/2, ….
//!
//! On the sphere S^D the density of (Δθ/π)^D only falls, so it is a mixture of uniform laws. The average is then a
//! mixture of the circle's at β/D, each shifted in s.

use std::f64::consts::PI;

const LOWEST: f64 = -48.0;
const HIGHEST: f64 = 16.0;
const STEPS_PER_UNIT: f64 = 32.0;
const STEPS: usize = ((HIGHEST - LOWEST) * STEPS_PER_UNIT) as usize;

/// The points and weights of Gauss–Legendre quadrature on [0, 1].
const GAUSS: [(f64, f64); 3] =
    [(0.112_701_665_379_258_3, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_334_620_741_7, 5.0 / 18.0)];

/// The probability that two nodes at independent uniform angles are linked, within a relative 10⁻³.
#[derive(Clone, Debug)]
pub struct MeanProbability {
    table: Vec<f64>,
}

impl MeanProbability {
    /// The table for a β from 0 to ∞.
    pub fn new(beta: f64) -> Self {
        let (steepness, scale) = (beta.max(1.0), beta.min(1.0));
        let within_step = -(-1.0 / (STEPS_PER_UNIT * scale)).exp_m1();
        let points = GAUSS.map(|(at, weight)| (-scale * (-at * within_step).ln_1p(), weight * within_step));
        let mut table = vec![1.0; STEPS + 1];
        for step in (0..STEPS).rev() {
            let s = LOWEST + step as f64 / STEPS_PER_UNIT;
            let near: f64 =
                points.iter().map(|(t, weight)| weight / (1.0 + (-steepness * (s + t)).exp())).sum();
            table[step] = near + (1.0 - within_step) * table[step + 1];
        }
        Self { table }
    }

    /// The table for uniform positions on the sphere of a dimension.
    pub fn on_sphere(dimension: usize, beta: f64) -> Self {
        const PARTS: usize = 192;
        let circle = Self::new(beta / dimension as f64);
        if dimension == 1 {
            return circle;
        }
        let density =
            |x: f64| if x == 0.0 { 1.0 } else { ((PI * x).sin() / (PI * x)).powi(dimension as i32 - 1) };
        let part = |part: usize| {
            let [from, middle, to] = [0.0, 0.5, 1.0].map(|offset| (part as f64 + offset) / PARTS as f64);
            let weight = (density(from) - density(to)) * middle.powi(dimension as i32);
            (-beta.min(dimension as f64) * middle.ln(), weight)
        };
        let parts: Vec<(f64, f64)> = (0..PARTS).map(part).collect();
        let total: f64 = parts.iter().map(|(_, weight)| weight).sum();
        let mixed = |step: usize| {
            let s = LOWEST + step as f64 / STEPS_PER_UNIT;
            parts.iter().map(|(shift, weight)| weight * circle.at(s + shift)).sum::<f64>() / total
        };
        Self { table: (0..=STEPS).map(mixed).collect() }
    }

    /// The mean probability at a [log reach](super::Model::log_reach).
    #[inline]
    pub fn at(&self, log_reach: f64) -> f64 {
        self.with_slope(log_reach).0
    }

    /// The mean probability and its derivative by the log reach.
    #[inline]
    pub fn with_slope(&self, log_reach: f64) -> (f64, f64) {
        if log_reach < LOWEST {
            let tail = self.table[0] * (log_reach - LOWEST).exp();
            return (tail, tail);
        }
        let position = (log_reach.min(HIGHEST) - LOWEST) * STEPS_PER_UNIT;
        let step = (position as u32 as usize).min(STEPS - 1);
        let rise = self.table[step + 1] - self.table[step];
        (self.table[step] + rise * (position - step as f64), rise * STEPS_PER_UNIT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Model, unit_sphere_area};

    #[test]
    fn the_table_matches_a_direct_integral() {
        const POINTS: usize = 200_000;
        let on_circle = [0.0, 0.01, 0.5, 1.0, 1.01, 2.5, 35.0, f64::INFINITY].map(|beta| (1, beta));
        let on_spheres = [(2, 0.0), (2, 1.0), (2, f64::INFINITY), (3, 3.0), (4, 10.0), (10, 5.0), (10, 90.0)];
        for (dimension, beta) in on_circle.into_iter().chain(on_spheres) {
            let model = Model { dimension, nodes: 1000, beta, mu: 0.02 };
            let mean = MeanProbability::on_sphere(dimension, beta);
            let (width, girth) = (30.0 / (POINTS * dimension) as f64, unit_sphere_area(dimension - 1));
            let share =
                |angle: f64| girth * angle.sin().powi(dimension as i32 - 1) / unit_sphere_area(dimension);
            for product in [0.1, 40.0, 24_000.0, 1e6] {
                let angles = (0..POINTS).map(|point| PI * (-(point as f64 + 0.5) * width).exp());
                let direct: f64 = angles.map(|x| model.probability(product, x) * share(x) * x * width).sum();
                let found = mean.at(model.log_reach(product));
                assert!(
                    (found / direct - 1.0).abs() < 1e-3,
                    "{model:?}, κκ' {product}: {found} for {direct}"
                );
            }
        }
    }
}
