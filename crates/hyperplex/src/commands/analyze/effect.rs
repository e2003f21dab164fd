//! m and R, with their intervals and tests, from replicates and null draws.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};
use statrs::consts::EULER_MASCHERONI;

use crate::statistics::{Estimate, LEVEL, mean_and_deviation};
use crate::table::Table;

/// With fewer null draws no p-value reaches the 5% level.
pub const FEWEST_TELLING_NULLS: usize = 19;

/// Added in quadrature to the curves' scatter, so that a step at which they hardly vary cannot decide a test.
const LEAST_SCATTER: f64 = 0.01;

/// A test is settled by a p-value this many times its level, or by a fitted tail the square of this below it.
const CLEAR_MARGIN: f64 = 4.0;

/// The most by which the null's mean curve exceeds the original's: m for the spectrum, and R for the attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// The excess of the mean curves.
    pub value: f64,
    /// The lower end of the interval that holds, 95 times in 100, the excess at that step of one more replicate and draw.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// For R, the same as the next. For m, that of the [cohesion](super::Clans::cohesion), if the clans were judged.
    pub p_value: Option<f64>,
    /// How often a null draw falls as far below the other curves as the original does, in standard deviations, at any
    /// step. For m this says little, since the order of a map's communities is arbitrary.
    pub p_value_exact_maps: f64,
    /// The p-value, corrected for the number of pairs; none if no test at the 5% level was made.
    pub p_adjusted: Option<f64>,
    /// Where the excess is largest: the level for m, and the number of nodes removed for R.
    pub step: usize,
}

/// Curves of a duplex and of its null. Those of each side go to the replicates in turn.
pub(super) struct Sides<'a, T> {
    pub originals: Vec<&'a [T]>,
    pub nulls: Vec<&'a [T]>,
    pub replicates: usize,
    /// What the curves are divided by.
    pub unit: f64,
    /// The most by which two curves can then differ.
    pub widest_gap: f64,
}

impl<T: Copy + Into<f64>> Sides<'_, T> {
    fn mean_curve(&self, curves: &[&[T]]) -> Vec<f64> {
        let mut sums = vec![0.0; curves[0].len()];
        for curve in curves {
            sums.iter_mut().zip(*curve).for_each(|(sum, &value)| *sum += value.into());
        }
        sums.into_iter().map(|sum| sum / curves.len() as f64 / self.unit).collect()
    }

    /// Where the null's mean curve most exceeds the original's, and by how much.
    pub(super) fn largest_excess(&self) -> (usize, Estimate) {
        let (original, null) = (self.mean_curve(&self.originals), self.mean_curve(&self.nulls));
        let (step, value) = peak(null.iter().zip(&original).map(|(null, original)| null - original));
        let singles = self.nulls.iter().zip(self.originals.iter().cycle());
        let singles: Vec<f64> =
            singles.map(|(null, original)| (null[step].into() - original[step].into()) / self.unit).collect();
        let estimate = Estimate::around(value, &singles, self.replicates).spanning(singles);
        (step, estimate.within([-self.widest_gap, self.widest_gap]))
    }

    /// The largest excess, tested against these null draws as one of this many pairs.
    pub(super) fn effect(&self, pairs: usize) -> Effect {
        let (step, Estimate { value, low, high }) = self.largest_excess();
        let (p_value, tail) = self.p_value_and_tail();
        let p_adjusted =
            (self.nulls.len() >= FEWEST_TELLING_NULLS).then(|| (pairs as f64 * tail).clamp(p_value, 1.0));
        Effect { value, low, high, p_value: Some(p_value), p_value_exact_maps: p_value, p_adjusted, step }
    }

    /// Whether further draws could hardly change the outcome of that test. Stopping then keeps its level, as in Besag
    /// and Clifford's sequential test: a plain effect is left with a larger p-value than they would have given it.
    pub(super) fn is_settled(&self, pairs: usize) -> bool {
        let (p_value, tail) = self.p_value_and_tail();
        p_value >= CLEAR_MARGIN * LEVEL || pairs as f64 * tail <= LEVEL / (CLEAR_MARGIN * CLEAR_MARGIN)
    }

    /// The original's rank among the draws, and an estimate that can go below it. Ranks alone could never pass the
    /// correction for many pairs.
    fn p_value_and_tail(&self) -> (f64, f64) {
        let (own, scores) = self.shortfalls();
        let as_far = scores.iter().filter(|&&score| score >= own - 1e-9).count();
        let p_value = (1 + as_far) as f64 / (1 + scores.len()) as f64;
        (p_value, if as_far == 0 { p_value.min(gumbel_tail(own, &scores)) } else { p_value })
    }

    /// The most standard deviations by which the original's mean curve, and each null draw, falls below the mean of
    /// them all. Unscaled, the steps at which the curves are steepest would drown all others.
    fn shortfalls(&self) -> (f64, Vec<f64>) {
        let original = self.mean_curve(&self.originals);
        let scale = |step: usize| {
            let values = self.nulls.iter().map(|null| null[step].into() / self.unit);
            let (mean, deviation) = mean_and_deviation(&values.chain([original[step]]).collect::<Vec<_>>());
            (mean, libm::hypot(deviation, LEAST_SCATTER))
        };
        let scales: Vec<(f64, f64)> = (0..original.len()).map(scale).collect();
        let shortfall = |at: &dyn Fn(usize) -> f64| {
            peak(scales.iter().enumerate().map(|(step, (mean, scatter))| (mean - at(step)) / scatter)).1
        };
        let of_nulls = self.nulls.iter().map(|null| shortfall(&|step| null[step].into() / self.unit));
        (shortfall(&|step| original[step]), of_nulls.collect())
    }
}

impl Effect {
    /// The table with columns for the value, its interval and its p-values.
    pub fn columns(table: Table, name: &str, rows: impl Iterator<Item = Option<Self>> + Clone) -> Table {
        Estimate::columns(table, name, rows.clone().map(|row| Some(row?.estimate())))
            .with(format!("{name}_p_value"), rows.clone().map(|row| row?.p_value))
            .with(format!("{name}_p_value_exact_maps"), rows.map(|row| Some(row?.p_value_exact_maps)))
    }

    /// The value and its interval.
    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.value, low: self.low, high: self.high }
    }

    /// Whether the corrected p-value is at most 0.05, if there is one.
    pub fn is_significant(&self) -> Option<bool> {
        self.p_adjusted.map(|p| p <= LEVEL)
    }
}

/// The chance of exceeding a value under Gumbel's law of maxima, fitted to a sample by its moments.
fn gumbel_tail(value: f64, sample: &[f64]) -> f64 {
    let (mean, deviation) = mean_and_deviation(sample);
    let reduced = (value - mean) / deviation * PI / 6.0_f64.sqrt() + EULER_MASCHERONI;
    -(-(-reduced).exp()).exp_m1()
}

/// The place and the value of the first maximum.
fn peak(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Seed;

    #[test]
    fn curves_are_averaged_before_the_maximum_is_taken() {
        let nulls: Vec<&[u32]> = vec![&[0, 9, 4], &[0, 0, 5], &[0, 0, 6]];
        let effect = Sides { originals: vec![&[0, 1, 1]], nulls, replicates: 1, unit: 10.0, widest_gap: 1.0 }
            .effect(1);
        assert!((effect.value - 0.4).abs() < 1e-12 && effect.low < 0.3 && effect.high > 0.5);
        assert_eq!((effect.step, effect.p_value, effect.is_significant()), (2, Some(0.25), None));
    }

    /// Of 4,000 tests among this many pairs, how many are significant if the original lies this much lower at one step.
    /// The draws stop at the `first` if those settle the test.
    fn significant(pairs: usize, gap: f64, first: usize) -> usize {
        let mut rng = Seed(0).rng();
        let is_significant = |_: &usize| {
            let mut point =
                |step: usize| (0..4).map(|_| rng.random::<f64>()).sum::<f64>() * (1 + 9 * step) as f64;
            let mut curves: Vec<[f64; 6]> = (0..100).map(|_| std::array::from_fn(&mut point)).collect();
            curves[0][0] -= gap;
            let sides = |draws: usize| {
                let nulls = curves[1..=draws].iter().map(|curve| &curve[..]).collect();
                Sides {
                    originals: vec![&curves[0][..]],
                    nulls,
                    replicates: 1,
                    unit: 1.0,
                    widest_gap: f64::INFINITY,
                }
            };
            let draws = if sides(first).is_settled(pairs) { first } else { 99 };
            sides(draws).effect(pairs).is_significant() == Some(true)
        };
        (0..4000).filter(is_significant).count()
    }

    #[test]
    fn with_no_effect_one_analysis_in_twenty_has_a_significant_pair() {
        for first in [40, 99] {
            assert!((160..=240).contains(&significant(1, 0.0, first)));
            assert!(significant(20, 0.0, first) <= 4000 / 20 / 20);
        }
    }

    #[test]
    fn a_clear_gap_where_the_curves_vary_least_is_found_among_fifty_pairs() {
        assert!(significant(50, 6.0, 40) > 3900);
    }

    #[test]
    fn stopping_early_keeps_the_power_against_a_faint_gap() {
        let [stopped, full] = [40, 99].map(|first| significant(1, 1.3, first));
        assert!((1000..3000).contains(&full) && stopped.abs_diff(full) < 60, "{stopped} and {full}");
    }
}
