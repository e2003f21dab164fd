//! Intervals and significance from replicates and null draws.

use serde::{Deserialize, Serialize};

/// The share of a sample that an interval leaves out at each end.
const TAIL: f64 = 0.025;

/// The p-value at or below which an effect is called significant.
const SIGNIFICANCE: f64 = 0.05;

/// A mean, with the range of the central 95% of the results behind it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The mean.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// A value with the interval of a sample, widened if need be to hold the value.
    pub(super) fn new(value: f64, mut sample: Vec<f64>) -> Self {
        sample.sort_unstable_by(f64::total_cmp);
        // The k-th of n draws has k/(n + 1) of their distribution below it, on average.
        let quantile = |share: f64| {
            let place = (share * (sample.len() + 1) as f64 - 1.0).clamp(0.0, (sample.len() - 1) as f64);
            let (below, above) = (sample[place as usize], sample[place.ceil() as usize]);
            below + (above - below) * place.fract()
        };
        Self { value, low: quantile(TAIL).min(value), high: quantile(1.0 - TAIL).max(value) }
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.3} [{:.3}, {:.3}]", self.value, self.low, self.high)
    }
}

/// The most by which the null's mean curve exceeds the original's: m for the spectrum, and R for the attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// The excess of the mean curves.
    pub value: f64,
    /// The lower end of the central 95% of the excesses, at that step, of single draws over their own replicates.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// How often a null draw, treated as the original, scores as high, with the original counted among the draws.
    pub p_value: f64,
    /// Where the excess is largest: the level for m, and the number of nodes removed for R.
    pub step: usize,
}

impl Effect {
    /// The effect, in multiples of `unit`, where null `i` belongs to original `i` modulo their number.
    pub(super) fn largest_excess<T: Copy + Into<f64>>(originals: &[&[T]], nulls: &[&[T]], unit: f64) -> Self {
        let (original, null) = (mean_curve(originals), mean_curve(nulls));
        let (step, excess) = peak(null.iter().zip(&original).map(|(null, original)| null - original));
        let singles = nulls.iter().zip(originals.iter().cycle());
        let singles = singles.map(|(null, original)| (null[step].into() - original[step].into()) / unit);
        let Estimate { value, low, high } = Estimate::new(excess / unit, singles.collect());

        // A draw is farther from the mean of the other draws than from that of all, by n/(n − 1).
        let draws = nulls.len() as f64;
        let as_high = nulls.iter().filter(|draw| {
            let own = peak(null.iter().zip(**draw).map(|(mean, &own)| mean - own.into())).1;
            own * draws >= excess * (draws - 1.0) - 1e-9
        });
        Self { value, low, high, p_value: (1 + as_high.count()) as f64 / (1.0 + draws), step }
    }

    /// The value and its interval.
    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.value, low: self.low, high: self.high }
    }

    /// Whether the p-value is at most 0.05.
    pub fn is_significant(&self) -> bool {
        self.p_value <= SIGNIFICANCE
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn mean_curve<T: Copy + Into<f64>>(curves: &[&[T]]) -> Vec<f64> {
    let mut sums = vec![0.0; curves[0].len()];
    for curve in curves {
        sums.iter_mut().zip(*curve).for_each(|(sum, &value)| *sum += value.into());
    }
    sums.into_iter().map(|sum| sum / curves.len() as f64).collect()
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
        let nulls: [&[u32]; 3] = [&[0, 9, 4], &[0, 0, 5], &[0, 0, 6]];
        let effect = Effect::largest_excess(&[&[0, 1, 1]], &nulls, 10.0);
        // Against the other two, the draws score 1.5, 4.5 and 4.5, so two of them reach the original's 4.
        assert_eq!(effect, Effect { value: 0.4, low: 0.3, high: 0.5, p_value: 0.75, step: 2 });
    }

    #[test]
    fn with_no_effect_one_test_in_twenty_is_significant() {
        let mut rng = Seed(0).rng();
        let significant = (0..4000).filter(|_| {
            let curves: Vec<[f64; 6]> = (0..100)
                .map(|_| std::array::from_fn(|_| (0..4).map(|_| rng.random::<f64>()).sum()))
                .collect();
            let curves: Vec<&[f64]> = curves.iter().map(|curve| &curve[..]).collect();
            Effect::largest_excess(&curves[..1], &curves[1..], 1.0).is_significant()
        });
        assert!((160..=240).contains(&significant.count()));
    }
}
