//! The μ that gives a mean degree at the actual number of nodes, for uniform positions.
//!
//! The logarithms of the hidden degrees are spread over an even grid, each between its two nearest points. One
//! convolution then gives the distribution of ln κκ', so a trial μ costs the same for any number of nodes. The mean
//! degree is met within 0.1%.

use super::degrees::HiddenDegrees;
use crate::model::{MeanProbability, Model};

/// The grid's step in ln κ.
const STEP: f64 = 1.0 / 64.0;

/// The distribution of ln κκ' over pairs of nodes.
pub(crate) struct PairProducts {
    /// Values with their shares, which sum to 1.
    shares: Vec<(f64, f64)>,
}

/// Which pairs of some hidden degrees count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pairs {
    All,
    Distinct,
    /// Those of one of the first so many with one of the rest.
    Across(usize),
}

impl PairProducts {
    /// Over the pairs of distinct nodes with these hidden degrees.
    pub fn of_nodes(kappa: &[f64]) -> Self {
        Self::new(kappa.iter().map(|&kappa| (kappa, 1.0)), Pairs::Distinct)
    }

    /// Over the pairs of one of the `first` nodes with one of the rest.
    pub fn across(kappa: &[f64], first: usize) -> Self {
        Self::new(kappa.iter().map(|&kappa| (kappa, 1.0)), Pairs::Across(first))
    }

    /// Over independent pairs drawn from a distribution.
    pub fn of_law(degrees: HiddenDegrees, nodes: usize) -> Self {
        const LN_STEP: f64 = 1.0 / 32.0;
        let lowest = degrees.ln_hub_depth(nodes);
        let depth = move |step: f64| (lowest + step * LN_STEP).exp();
        let classes = (0..((4.0 - lowest) / LN_STEP) as u32).map(f64::from).map(|step| {
            let (from, to) = (if step == 0.0 { 0.0 } else { depth(step) }, depth(step + 1.0));
            (degrees.at(depth(step + 0.5)), -(-from).exp() * (from - to).exp_m1())
        });
        Self::new(classes, Pairs::All)
    }

    fn new(weighted: impl Iterator<Item = (f64, f64)> + Clone, which: Pairs) -> Self {
        let (least, most) =
            weighted.clone().fold((f64::INFINITY, 0.0), |(a, b), (kappa, _)| (kappa.min(a), kappa.max(b)));
        let origin = least.ln();
        let points = ((most.ln() - origin) / STEP) as usize + 2;
        let (mut singles, mut pairs) = (vec![0.0; points], vec![0.0; 2 * points - 1]);
        let mut firsts = None;
        for (index, (kappa, weight)) in weighted.enumerate() {
            if which == Pairs::Across(index) {
                firsts = Some(std::mem::replace(&mut singles, vec![0.0; points]));
            }
            let place = (kappa.ln() - origin) / STEP;
            let point = place as usize;
            let upper = weight * (place - point as f64);
            let lower = weight - upper;
            singles[point] += lower;
            singles[point + 1] += upper;
            if which == Pairs::Distinct {
                let own_pairs = [lower * lower, 2.0 * lower * upper, upper * upper];
                for (pair, own) in pairs[2 * point..].iter_mut().zip(own_pairs) {
                    *pair -= own;
                }
            }
        }
        for (point, &weight) in
            firsts.as_ref().unwrap_or(&singles).iter().enumerate().filter(|&(_, &weight)| weight > 0.0)
        {
            pairs[point..].iter_mut().zip(&singles).for_each(|(pair, other)| *pair += weight * other);
        }
        let total: f64 = pairs.iter().sum();
        let shares = (0..).zip(pairs).filter(|&(_, weight)| weight > 0.0);
        let share = |(point, weight): (i32, f64)| (2.0 * origin + f64::from(point) * STEP, weight / total);
        Self { shares: shares.map(share).collect() }
    }

    /// The model at whose μ the expected mean degree is the one given, which must be between 0 and `nodes` − 1.
    pub fn model(&self, dimension: usize, nodes: usize, beta: f64, mean_degree: f64) -> Model {
        let unit = Model { dimension, nodes, beta, mu: 1.0 };
        let (mean, unit_reach) = (MeanProbability::on_sphere(dimension, beta), unit.log_reach(1.0));
        // The table of probabilities stops just short of 1.
        let target = f64::min(mean_degree / (nodes - 1) as f64, 1.0 - 1e-6);
        let excess = |ln_mu: f64| {
            let terms = self.shares.iter().map(|(pair, share)| share * mean.at(unit_reach + ln_mu + pair));
            (terms.sum::<f64>() / target).ln()
        };
        Model { mu: root(excess, -mean_degree.ln()).exp(), ..unit }
    }
}

/// The root of an increasing function whose slope is near 1 or less, by the Illinois method.
fn root(function: impl Fn(f64) -> f64, start: f64) -> f64 {
    const TOLERANCE: f64 = 1e-10;
    let mut latest = (start, function(start));
    let mut other = latest;
    let mut stride = -latest.1;
    while latest.1.abs() > TOLERANCE && latest.1 * other.1 > 0.0 {
        other = latest;
        latest = (other.0 + stride, function(other.0 + stride));
        stride *= 2.0;
    }
    for _ in 0..200 {
        if latest.1.abs() <= TOLERANCE {
            break;
        }
        let x = latest.0 - latest.1 * (latest.0 - other.0) / (latest.1 - other.1);
        let value = function(x);
        other = if value * latest.1 < 0.0 { latest } else { (other.0, other.1 / 2.0) };
        latest = (x, value);
    }
    latest.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_sum_over_pairs_gives_the_mean_degree(
            powers in prop::collection::vec(-3.0f64..8.0, 2..30),
            beta in prop::sample::select(vec![0.0, 0.5, 1.0, 2.5, 30.0]),
            density in 0.001f64..0.999,
            dimension in prop::sample::select(vec![1, 1, 2, 10]),
        ) {
            let kappa: Vec<f64> = powers.iter().map(|power| power.exp()).collect();
            let nodes = kappa.len();
            let model = PairProducts::of_nodes(&kappa).model(dimension, nodes, beta, density * (nodes - 1) as f64);
            let mean = MeanProbability::on_sphere(dimension, beta);
            let pairs = (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b)));
            let edges: f64 = pairs.map(|(a, b)| mean.at(model.log_reach(kappa[a] * kappa[b]))).sum();
            prop_assert!((2.0 * edges / (nodes * (nodes - 1)) as f64 / density - 1.0).abs() < 3e-4);
        }
    }
}
