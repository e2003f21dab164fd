//! Means, standard errors and intervals of samples.

use serde::{Deserialize, Serialize};

use crate::table::Table;

/// The share of a sample that an interval leaves out at each end.
const TAIL: f64 = 0.025;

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
    pub(crate) fn new(value: f64, mut sample: Vec<f64>) -> Self {
        sample.sort_unstable_by(f64::total_cmp);
        // The k-th of n draws has k/(n + 1) of their distribution below it, on average.
        let quantile = |share: f64| {
            let place = (share * (sample.len() + 1) as f64 - 1.0).clamp(0.0, (sample.len() - 1) as f64);
            let (below, above) = (sample[place as usize], sample[place.ceil() as usize]);
            below + (above - below) * place.fract()
        };
        Self { value, low: quantile(TAIL).min(value), high: quantile(1.0 - TAIL).max(value) }
    }

    /// The table with the columns `name`, `name_low` and `name_high`.
    pub(crate) fn columns(
        table: Table,
        name: &str,
        rows: impl Iterator<Item = Option<Self>> + Clone,
    ) -> Table {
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

/// The mean of the values that are not NaN, and the ends of their middle 95%. Unlike an [`Estimate`]'s, the ends are
/// values of the sample, as a rank test needs.
pub(crate) fn mean_and_band(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    values.sort_by(f64::total_cmp);
    let tail = ((values.len() + 1) / 40).saturating_sub(1);
    let [low, high] =
        [values.get(tail), values.iter().nth_back(tail)].map(|end| end.copied().unwrap_or(f64::NAN));
    [mean(&values), low, high]
}
