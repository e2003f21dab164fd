//! An importance distribution that learns, for one variable whose relevant scale is not known in advance.
//!
//! It mixes the variable's own law with *channels*. A channel is a histogram of a logarithm, such as that of the
//! distance to some node, whose lowest bin is an unbounded exponential tail. Weights are learnt by expectation
//! maximisation, as in multichannel VEGAS (Ohl, Comput. Phys. Commun. 120, 13, 1999).

use rand::RngExt;
use rand_distr::Exp1;

use crate::random::Rng;

/// The bins of a channel, its tail included.
const BINS: usize = 48;

/// The mean depth of the tail. It keeps the variance finite for integrands up to x^(−3/4).
const TAIL: f64 = 2.0;

/// Where a draw comes from.
pub(super) enum Source {
    OwnLaw,
    /// A channel, and the value of which it holds the logarithm.
    Channel(usize, f64),
}

/// A component's part in a draw. Components are numbered across all mixtures.
pub(super) type Credit = (u32, f32);

#[derive(Clone, Debug)]
pub(super) struct Mixture {
    /// The number of the first component, which is the own law.
    first: usize,
    low: f64,
    width: f64,
    weights: Vec<f64>,
    cumulative: Vec<f64>,
}

impl Mixture {
    /// A mixture whose channels cover the logarithms from `low` to `high`. It takes its numbers from `components`.
    pub fn new(channels: usize, low: f64, high: f64, components: &mut usize) -> Self {
        let count = 1 + channels * BINS;
        let width = (high - low) / (BINS - 1) as f64;
        let weights = (0..count).map(|component| initial_weight(component, count)).collect();
        let mut mixture = Self { first: *components, low, width, weights, cumulative: Vec::new() };
        mixture.accumulate();
        *components += count;
        mixture
    }

    fn accumulate(&mut self) {
        let total: f64 = self.weights.iter().sum();
        self.weights.iter_mut().for_each(|weight| *weight /= total);
        self.cumulative = self.weights[..self.weights.len() - 1].to_vec();
        (1..self.cumulative.len()).for_each(|index| self.cumulative[index] += self.cumulative[index - 1]);
    }

    /// `quantile`, from 0 to 1, picks the component.
    pub fn draw(&self, quantile: f64, rng: &mut Rng) -> Source {
        let Some(index) = self.cumulative.partition_point(|&sum| sum <= quantile).checked_sub(1) else {
            return Source::OwnLaw;
        };
        let above_low = match index % BINS {
            0 => -TAIL * rng.sample::<f64, _>(Exp1),
            bin => (bin as f64 - rng.random::<f64>()) * self.width,
        };
        Source::Channel(index / BINS, (self.low + above_low).exp())
    }

    /// The importance weight of a draw whose own law has the density `own` there. Each of `channels` gives that
    /// channel's logarithm and its derivative by the variable. Adds to `credits`, if they are wanted.
    pub fn weigh(
        &self,
        own: f64,
        channels: impl Iterator<Item = (f64, f64)>,
        mut credits: Option<&mut Vec<Credit>>,
    ) -> f64 {
        let start = credits.as_ref().map_or(0, |credits| credits.len());
        let mut parts = [0.0; 5];
        let (mut total, mut used) = (0.0, 0);
        let mut add = |component: usize, density: f64| {
            parts[used] = self.weights[component] * density;
            total += parts[used];
            used += 1;
            if let Some(credits) = &mut credits {
                credits.push(((self.first + component) as u32, 0.0));
            }
        };
        add(0, own);
        for (channel, (logarithm, derivative)) in channels.enumerate() {
            let above_low = logarithm - self.low;
            let bin =
                if above_low < 0.0 { 0 } else { (above_low / self.width).min(BINS as f64) as usize + 1 };
            if bin < BINS {
                let density = if bin == 0 { (above_low / TAIL).exp() / TAIL } else { self.width.recip() };
                add(1 + channel * BINS + bin, density * derivative);
            }
        }
        if !(total > 0.0 && total.is_finite()) {
            return 0.0;
        }
        if let Some(credits) = credits {
            for (credit, part) in credits[start..].iter_mut().zip(parts) {
                credit.1 = (part / total) as f32;
            }
        }
        own / total
    }

    /// Moves the weights toward the components' shares of the integral. A `defensive` share of the draws ignores
    /// what was learnt, so that no region is starved.
    pub fn learn(&mut self, shares: &[f64], defensive: f64) {
        let count = self.weights.len();
        let shares = &shares[self.first..self.first + count];
        let total: f64 = shares.iter().sum();
        if total.is_nan() || total <= 0.0 {
            return;
        }
        for (component, weight) in self.weights.iter_mut().enumerate() {
            // Lending a little to neighbouring bins lets a histogram climb toward a peak that no draw has hit.
            let beside = |other: usize| {
                let is_beside = component > 0 && other > 0 && (other - 1) / BINS == (component - 1) / BINS;
                shares[if is_beside { other } else { component }]
            };
            let smoothed =
                0.8 * shares[component] + 0.1 * (beside(component.max(1) - 1) + beside(component + 1));
            let target = (1.0 - defensive) * smoothed / total + defensive * initial_weight(component, count);
            *weight = 0.3 * *weight + 0.7 * target;
        }
        self.accumulate();
    }
}

fn initial_weight(component: usize, count: usize) -> f64 {
    if component == 0 { 0.5 } else { 0.5 / (count - 1) as f64 }
}
