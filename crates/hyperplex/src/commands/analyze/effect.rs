//! Intervals and significance from replicates and null draws.

use serde::{Deserialize, Serialize};

use crate::statistics::Estimate;
use crate::table::Table;

/// The p-value at or below which an effect is called significant.
const SIGNIFICANCE: f64 = 0.05;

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
    /// Unless the maps were given, such a draw is measured on maps that have the embedder's errors, so that those
    /// are not taken for an effect.
    pub p_value: f64,
    /// The same if the maps are taken to have no error.
    pub p_value_exact_maps: f64,
    /// Where the excess is largest: the level for m, and the number of nodes removed for R.
    pub step: usize,
}

impl Effect {
    /// The effect, in multiples of `unit`, where null `i` belongs to original `i` modulo their number. `remapped`
    /// holds the draws that were measured with the embedder's errors, if there are any.
    pub(super) fn largest_excess<T: Copy + Into<f64>>(
        originals: &[&[T]],
        nulls: &[&[T]],
        remapped: &[&[T]],
        unit: f64,
    ) -> Self {
        let (original, null) = (mean_curve(originals), mean_curve(nulls));
        let (step, excess) = peak(null.iter().zip(&original).map(|(null, original)| null - original));
        let singles = nulls.iter().zip(originals.iter().cycle());
        let singles = singles.map(|(null, original)| (null[step].into() - original[step].into()) / unit);
        let Estimate { value, low, high } = Estimate::new(excess / unit, singles.collect());

        let p_value = |draws: &[&[T]], scale: f64| {
            let score = |draw: &[T]| peak(null.iter().zip(draw).map(|(mean, &own)| mean - own.into())).1;
            let as_high = draws.iter().filter(|draw| score(draw) >= scale * excess - 1e-9).count();
            (1 + as_high) as f64 / (1 + draws.len()) as f64
        };
        // A draw is nearer to the mean of all n draws than to that of the others, by (n − 1)/n.
        let p_value_exact_maps = p_value(nulls, 1.0 - 1.0 / nulls.len() as f64);
        let p_value = if remapped.is_empty() { p_value_exact_maps } else { p_value(remapped, 1.0) };
        Self { value, low, high, p_value, p_value_exact_maps, step }
    }

    /// The table with columns for the value, its interval and its p-values.
    pub fn columns(table: Table, name: &str, rows: impl Iterator<Item = Option<Self>> + Clone) -> Table {
        Estimate::columns(table, name, rows.clone().map(|row| Some(row?.estimate())))
            .with(format!("{name}_p_value"), rows.clone().map(|row| Some(row?.p_value)))
            .with(format!("{name}_p_value_exact_maps"), rows.map(|row| Some(row?.p_value_exact_maps)))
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
        let effect = Effect::largest_excess(&[&[0, 1, 1]], &nulls, &[], 10.0);
        // Against the other two, the draws score 1.5, 4.5 and 4.5, so two of them reach the original's 4.
        assert_eq!(
            effect,
            Effect { value: 0.4, low: 0.3, high: 0.5, p_value: 0.75, p_value_exact_maps: 0.75, step: 2 }
        );
        let remapped = Effect::largest_excess(&[&[0, 1, 1]], &nulls, &[&[0, 0, 2], &[0, 0, 1]], 10.0);
        assert_eq!(remapped, Effect { p_value: 2.0 / 3.0, ..effect });
    }

    #[test]
    fn with_no_effect_one_test_in_twenty_is_significant() {
        let mut rng = Seed(0).rng();
        let significant = (0..4000).filter(|_| {
            let curves: Vec<[f64; 6]> = (0..100)
                .map(|_| std::array::from_fn(|_| (0..4).map(|_| rng.random::<f64>()).sum()))
                .collect();
            let curves: Vec<&[f64]> = curves.iter().map(|curve| &curve[..]).collect();
            Effect::largest_excess(&curves[..1], &curves[1..], &[], 1.0).is_significant()
        });
        assert!((160..=240).contains(&significant.count()));
    }
}
