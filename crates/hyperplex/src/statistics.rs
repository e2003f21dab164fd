//! Means, standard errors, intervals and tests.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::table::Table;

/// The p-value at or below which a test is significant, and the share of outcomes that an interval misses.
pub const LEVEL: f64 = 0.05;

/// The range of this many values holds a further one 95 times in 100.
const FEWEST_RANKED: usize = 39;

/// A number and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The number.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// A sample's mean, or a value near it, with Student's interval for one further member. The sample's members go in
    /// turn to some replicates, within which they may be more alike; the further one is of a new replicate. The two
    /// variances are combined by Satterthwaite's rule. One member alone gives an interval of no width.
    pub(crate) fn around(value: f64, sample: &[f64], replicates: usize) -> Self {
        let count = sample.len();
        let replicates = if replicates == 1 { count } else { replicates.min(count) };
        let member = |replicate: usize| sample[replicate..].iter().step_by(replicates);
        let centre = |replicate: usize| member(replicate).sum::<f64>() / member(replicate).len() as f64;
        let means: Vec<f64> = (0..replicates).map(centre).collect();
        let between = mean_and_deviation(&means).1.powi(2) * (1.0 + 1.0 / replicates as f64);
        let squares = sample.iter().zip(means.iter().cycle()).map(|(value, mean)| (value - mean).powi(2));
        let within = squares.sum::<f64>() / count as f64;
        let spread = between.powi(2) / (replicates - 1).max(1) as f64
            + within.powi(2) / (count - replicates).max(1) as f64;
        let freedom = (between + within).powi(2) / spread;
        let margin = critical_t(freedom.round() as usize) * (between + within).sqrt();
        Self { value, low: value - margin, high: value + margin }
    }

    /// The same, widened to the sample's ranked interval, which holds however skewed the sample is.
    pub(crate) fn spanning(self, mut sample: Vec<f64>) -> Self {
        sample.sort_by(f64::total_cmp);
        let [low, high] = ranked_interval(&sample).unwrap_or([self.low, self.high]);
        Self { low: self.low.min(low), high: self.high.max(high), ..self }
    }

    /// The same, with the interval cut to the range that the quantity has.
    pub(crate) fn within(self, [least, most]: [f64; 2]) -> Self {
        Self { low: self.low.max(least.min(self.value)), high: self.high.min(most.max(self.value)), ..self }
    }

    /// Whether the interval lies above 0, once it is widened for this many such questions.
    pub fn is_above_zero(&self, questions: usize) -> bool {
        let widening = deviate(LEVEL / 2.0 / questions as f64) / deviate(LEVEL / 2.0);
        self.low > 0.0 && self.value > widening * (self.value - self.low)
    }

    /// The table with the columns `name`, `name_low` and `name_high`.
    pub fn columns(table: Table, name: &str, rows: impl Iterator<Item = Option<Self>> + Clone) -> Table {
        table
            .with(name, rows.clone().map(|row| Some(row?.value)))
            .with(format!("{name}_low"), rows.clone().map(|row| Some(row?.low)))
            .with(format!("{name}_high"), rows.map(|row| Some(row?.high)))
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.3} [{:.3}, {:.3}]", self.value, self.low, self.high)
    }
}

/// An estimate with its 95% confidence interval, and the test of whether it is above 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    /// The estimate.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
    /// The one-sided p-value.
    pub p_value: f64,
    /// That, corrected for the other tests that are made with it.
    pub p_adjusted: f64,
}

impl Tested {
    /// What is known without any evidence.
    pub(crate) const NOTHING: Self = Self { value: 0.0, low: 0.0, high: 0.0, p_value: 1.0, p_adjusted: 1.0 };

    /// Student's test of a value with this standard error, as one of this many tests, with Bonferroni's correction.
    pub(crate) fn new(value: f64, error: f64, freedom: usize, tests: usize) -> Self {
        let (margin, p_value) = (error * critical_t(freedom), students_t(freedom).sf(value / error));
        Self {
            value,
            low: value - margin,
            high: value + margin,
            p_value,
            p_adjusted: (p_value * tests as f64).min(1.0),
        }
    }

    /// The test of whether both this estimate and another are above 0, which has the larger of their p-values.
    pub(crate) fn requiring(self, other: Self) -> Self {
        Self {
            p_value: self.p_value.max(other.p_value),
            p_adjusted: self.p_adjusted.max(other.p_adjusted),
            ..self
        }
    }

    /// The value and its interval.
    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.value, low: self.low, high: self.high }
    }

    /// Whether the corrected p-value is at most 0.05.
    pub fn is_significant(&self) -> bool {
        self.p_adjusted <= LEVEL
    }
}

/// The probability that has these log-odds.
#[inline]
pub(crate) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The normal deviate that is exceeded with this probability.
pub(crate) fn deviate(probability: f64) -> f64 {
    -Normal::standard().inverse_cdf(probability)
}

fn students_t(freedom: usize) -> StudentsT {
    StudentsT::new(0.0, 1.0, freedom.max(1) as f64).expect("a degree of freedom")
}

/// The two-sided 5% point of Student's t. Bands ask for thousands, so each is found once.
fn critical_t(freedom: usize) -> f64 {
    static POINTS: [OnceLock<f64>; 256] = [const { OnceLock::new() }; 256];
    let freedom = freedom.min(POINTS.len() - 1);
    *POINTS[freedom].get_or_init(|| students_t(freedom).inverse_cdf(1.0 - LEVEL / 2.0))
}

/// A number and its standard error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WithError {
    /// The number.
    pub value: f64,
    /// Its standard error.
    pub error: f64,
}

/// The arithmetic mean; NaN of no values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The mean and the sample standard deviation of one value or more. Equal values give exactly that value and 0.
pub(crate) fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let mean = values[0] + values.iter().map(|value| value - values[0]).sum::<f64>() / values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (mean, (squares / (values.len() - 1).max(1) as f64).sqrt())
}

/// The members of a sorted sample between which a further one lies 95 times in 100, if there are enough.
fn ranked_interval(sorted: &[f64]) -> Option<[f64; 2]> {
    let tail = ((sorted.len() + 1) / (FEWEST_RANKED + 1)).checked_sub(1)?;
    Some([sorted[tail], sorted[sorted.len() - 1 - tail]])
}

/// The mean of the values that are not NaN, of which none is negative, and the interval that holds a further one 95 times
/// in 100. Its ends are values of the sample if that is large enough, and otherwise it is Student's.
pub(crate) fn mean_and_band(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    values.sort_by(f64::total_cmp);
    let (mean, count) = (mean(&values), values.len());
    if let Some([low, high]) = ranked_interval(&values) {
        [mean, low, high]
    } else if count >= 2 {
        let Estimate { low, high, .. } = Estimate::around(mean, &values, 1).within([0.0, f64::INFINITY]);
        [mean, low, high]
    } else {
        [mean, f64::NAN, f64::NAN]
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_distr::StandardNormal;

    use super::*;
    use crate::Seed;

    #[test]
    fn an_interval_spans_a_skewed_sample() {
        let sample: Vec<f64> = (0..99).map(|index| if index % 25 == 0 { -1.0 } else { 0.0 }).collect();
        let student = Estimate::around(mean(&sample), &sample, 1);
        assert!(student.low > -0.5);
        assert_eq!(student.spanning(sample), Estimate { low: -1.0, ..student });
    }

    #[test]
    fn intervals_hold_a_further_member_95_times_in_100() {
        let mut rng = Seed(0).rng();
        let mut normal = || rng.sample::<f64, _>(StandardNormal);
        for (count, replicates, between) in
            [(3, 1, 0.0), (5, 5, 1.0), (19, 1, 0.0), (40, 5, 0.3), (99, 5, 3.0), (99, 1, 0.0)]
        {
            let mut covered = [0; 2];
            for _ in 0..4000 {
                let centres: Vec<f64> = (0..replicates).map(|_| 100.0 + between * normal()).collect();
                let sample: Vec<f64> =
                    centres.iter().cycle().take(count).map(|centre| centre + normal()).collect();
                let further = 100.0 + between * normal() + normal();
                let Estimate { low, high, .. } = Estimate::around(mean(&sample), &sample, replicates);
                let band = mean_and_band(sample.into_iter());
                covered[0] += usize::from((low..high).contains(&further));
                covered[1] += usize::from((band[1]..band[2]).contains(&further));
            }
            let judged = if replicates == 1 { &covered[..] } else { &covered[..1] };
            assert!(
                judged.iter().all(|count| (3730..3880).contains(count)),
                "{covered:?} of {count} in {replicates}"
            );
        }
    }

    #[test]
    fn a_sample_without_scatter_has_an_interval_of_no_width() {
        for sample in [&[2.0][..], &[2.0; 7]] {
            assert_eq!(Estimate::around(2.0, sample, 5), Estimate { value: 2.0, low: 2.0, high: 2.0 });
        }
    }
}
