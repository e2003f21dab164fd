//! Axes: their ranges and ticks.

use std::f64::consts::{PI, TAU};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Linear,
    Whole,
    Log,
    Angle,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub(super) label: String,
    kind: Kind,
    /// Values to show even if no data reach them.
    included: Vec<f64>,
    /// Whether the range ends at the data, with no room beyond.
    tight: bool,
    /// Whether the range ends where the curves have become flat.
    pub(super) until_flat: bool,
}

impl Axis {
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// With ticks at whole numbers only.
    pub fn whole(label: &str) -> Self {
        Self { kind: Kind::Whole, ..Self::linear(label) }
    }

    pub fn log(label: &str) -> Self {
        Self::linear(label).logarithmic()
    }

    /// From 0 to 2π.
    pub fn angle(label: impl Into<String>) -> Self {
        Self { kind: Kind::Angle, ..Self::linear(label).including([0.0, TAU]).tight() }
    }

    pub fn logarithmic(self) -> Self {
        Self { kind: Kind::Log, ..self }
    }

    pub fn labelled(self, label: &str) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn including(mut self, values: impl IntoIterator<Item = f64>) -> Self {
        self.included.extend(values);
        self
    }

    pub fn tight(self) -> Self {
        Self { tight: true, ..self }
    }

    pub fn until_flat(self, until_flat: bool) -> Self {
        Self { until_flat, ..self }
    }

    /// The scale that shows these values.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>) -> Scale {
        let straight = values.chain(self.included.iter().copied()).map(|value| self.kind.straighten(value));
        // The span must be finite too.
        let finite = straight.filter(|value| value.abs() < f64::MAX / 4.0).map(|value| (value, value));
        let (low, high) = finite.reduce(|a, b| (b.0.min(a.0), b.1.max(a.1))).unwrap_or((0.0, 1.0));
        let room = match high - low {
            span if span <= 1e-9 * (1.0 + high.abs()) => 0.5 * high.abs().max(1.0),
            _ if self.tight => 0.0,
            span => 0.05 * span,
        };
        Scale { kind: self.kind, low: low - room, high: high + room }
    }
}

impl Kind {
    fn straighten(self, value: f64) -> f64 {
        match self {
            Self::Log if value <= 0.0 => f64::NEG_INFINITY,
            Self::Log => value.log10(),
            _ => value,
        }
    }
}

/// An axis with its range settled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    kind: Kind,
    low: f64,
    high: f64,
}

impl Scale {
    /// A value's place from 0 to 1. What lies beyond an end, such as 0 on a log axis, is put at that end.
    pub(super) fn place(&self, value: f64) -> f32 {
        ((self.kind.straighten(value) - self.low) / (self.high - self.low)).clamp(0.0, 1.0) as f32
    }

    /// The lowest and the highest value shown.
    pub(super) fn ends(&self) -> [f64; 2] {
        [self.low, self.high].map(|end| if self.kind == Kind::Log { 10_f64.powf(end) } else { end })
    }

    /// The places and labels of no more than `most` + 1 ticks.
    pub(super) fn ticks(&self, most: usize) -> Vec<(f32, String)> {
        let values = match self.kind {
            Kind::Angle => vec![(0.0, "0".into()), (PI, "π".into()), (TAU, "2π".into())],
            Kind::Log if self.high - self.low >= 2.0 => multiples([self.low, self.high], most, 1.0)
                .into_iter()
                .map(|(exponent, _)| (10_f64.powf(exponent), power_of_ten(exponent as i32)))
                .collect(),
            Kind::Log if self.high - self.low >= 0.7 => {
                self.in_each_decade(&[1, 2, 5]).map(|(value, exponent)| labelled(value, exponent)).collect()
            }
            Kind::Whole => multiples(self.ends(), most, 1.0),
            Kind::Log | Kind::Linear => multiples(self.ends(), most, 0.0),
        };
        values.into_iter().map(|(value, label)| (self.place(value), label)).collect()
    }

    /// The places of the unlabelled ticks that mark an axis as logarithmic.
    pub(super) fn minor_ticks(&self) -> Vec<f32> {
        if self.kind != Kind::Log || self.high - self.low > 7.0 {
            return Vec::new();
        }
        self.in_each_decade(&[1, 2, 3, 4, 5, 6, 7, 8, 9]).map(|(value, _)| self.place(value)).collect()
    }

    /// The values on a log axis that are one of these digits times a power of ten, each with that power.
    fn in_each_decade(&self, digits: &[u8]) -> impl Iterator<Item = (f64, i32)> {
        let ([low, high], powers) = (self.ends(), self.low.floor() as i32..=self.high.floor() as i32);
        let decade = |power| digits.iter().map(move |&digit| (f64::from(digit) * 10_f64.powi(power), power));
        powers.flat_map(decade).filter(move |(value, _)| (low..=high).contains(value))
    }
}

/// The multiples, within a range, of the smallest step of 1, 2 or 5 times a power of ten that fits `most` times.
fn multiples([low, high]: [f64; 2], most: usize, least_step: f64) -> Vec<(f64, String)> {
    let rough = ((high - low) / most as f64).max(least_step) * (1.0 - 1e-9);
    let below = rough.log10().floor() as i32;
    let steps = [(1.0, below), (2.0, below), (5.0, below), (1.0, below + 1)];
    let steps = steps.map(|(digit, exponent)| (digit * 10_f64.powi(exponent), exponent));
    let Some((step, exponent)) = steps.into_iter().find(|&(step, _)| step >= rough) else {
        return Vec::new();
    };
    let counts = (low / step - 1e-6).ceil() as i64..=(high / step + 1e-6).floor() as i64;
    counts.map(|count| labelled(count as f64 * step, exponent)).collect()
}

/// A value with its digits down to the given power of ten.
fn labelled(value: f64, exponent: i32) -> (f64, String) {
    let decimals = if value == 0.0 { 0 } else { exponent.min(0).unsigned_abs() as usize };
    (value, format!("{value:.decimals$}").replace('-', "−"))
}

fn power_of_ten(exponent: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |character: char| character.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    "10".chars().chain(exponent.to_string().chars().map(raise)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, values: &[f64]) -> String {
        let ticks = axis.fit(values.iter().copied()).ticks(6);
        ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_numbers_within_the_range() {
        assert_eq!(labels(Axis::linear("").tight(), &[0.0, 1.0]), "0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(labels(Axis::linear(""), &[-0.11, 0.14]), "−0.10 −0.05 0 0.05 0.10 0.15");
        assert_eq!(labels(Axis::whole(""), &[0.0, 2.0]), "0 1 2");
        assert_eq!(labels(Axis::log(""), &[0.0, 0.01, 20.0]), "10⁻² 10⁻¹ 10⁰ 10¹");
        assert_eq!(labels(Axis::log(""), &[1.0, 30.0]), "1 2 5 10 20");
    }

    #[test]
    fn what_a_log_axis_cannot_show_lies_at_its_foot() {
        let scale = Axis::log("").fit([1.0, 10.0].into_iter());
        assert_eq!([f64::NEG_INFINITY, -1.0, 0.0].map(|value| scale.place(value)), [0.0; 3]);
    }

    #[test]
    fn one_value_or_none_still_gives_a_range() {
        for values in [&[][..], &[f64::NAN, f64::INFINITY], &[f64::MIN, f64::MAX], &[0.0], &[3e9, 3e9]] {
            for axis in [Axis::linear("").tight(), Axis::log("")] {
                assert!(labels(axis, values).contains(' '), "{values:?}");
            }
        }
    }
}
