//! A layer for each span of time.

use std::collections::BTreeMap;

use jiff::{Span, SpanRelativeTo, Unit};
use rayon::prelude::*;
use serde::{Deserialize, Deserializer};

use crate::message::shown;
use crate::multiplex::time::{Scale, date_of, spelled_time};
use crate::multiplex::{Listing, MOST_LAYERS};
use crate::{Error, Layer, Multiplex, Result, Term, message, require};

const DAY: f64 = 86_400.0;

/// A span as the user gave it.
pub(super) struct Window<'a> {
    text: &'a str,
    length: Length,
}

#[derive(Clone, Copy)]
enum Length {
    /// In the times' own unit.
    Plain(f64),
    Seconds(f64),
    Months(i64),
}

/// Lets Python give a span as a number.
pub(super) fn text_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let value = Option::<serde_json::Value>::deserialize(deserializer)?;
    Ok(value.map(|value| value.as_str().map_or_else(|| value.to_string(), String::from)))
}

impl<'a> Window<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let with_unit = || {
            let span: Span = text.parse().ok().filter(|span: &Span| span.is_positive())?;
            let months = 12 * i64::from(span.get_years()) + i64::from(span.get_months());
            let rest =
                span.years(0).months(0).total((Unit::Second, SpanRelativeTo::days_are_24_hours())).ok()?;
            if months == 0 {
                Some(Length::Seconds(rest))
            } else {
                (rest == 0.0).then_some(Length::Months(months))
            }
        };
        let plain = text.parse().ok().filter(|it: &f64| *it > 0.0 && it.is_finite());
        let refusal = || Error::Option {
            option: "window",
            value: shown(text),
            rule: "must be a positive number, or a span such as 30s, 15m, 1h, 1d, 1w, 1mo or 1y".into(),
            hint: None,
        };
        Ok(Self { text, length: plain.map(Length::Plain).or_else(with_unit).ok_or_else(refusal)? })
    }

    /// The number of the window that holds a time.
    fn index(&self, time: f64) -> Option<i64> {
        let place = match self.length {
            // The nudge keeps 0.3 out of the window before it, where the span is 0.1.
            Length::Plain(length) => time / length + 2.0 * f64::EPSILON * (time / length).abs(),
            Length::Seconds(length) => (time - self.origin()) / length,
            Length::Months(months) => {
                return date_of(time).map(|date| {
                    (12 * i64::from(date.year()) + i64::from(date.month()) - 1).div_euclid(months)
                });
            }
        };
        // Beyond this, the starts of two windows could have the same 15 digits.
        (place.abs() < 1e14).then_some(place.floor() as i64)
    }

    /// Whole weeks start on a Monday, and 1970 began on a Thursday.
    fn origin(&self) -> f64 {
        let is_weeks = matches!(self.length, Length::Seconds(length) if length % (7.0 * DAY) == 0.0);
        if is_weeks && self.text.contains(['w', 'W']) { 4.0 * DAY } else { 0.0 }
    }

    /// When a window starts.
    fn name(&self, index: i64, as_date: bool) -> String {
        match self.length {
            Length::Months(months) if months % 12 == 0 => format!("{:04}", index * months / 12),
            Length::Months(months) => {
                format!("{:04}-{:02}", (index * months).div_euclid(12), (index * months).rem_euclid(12) + 1)
            }
            Length::Plain(length) | Length::Seconds(length) => {
                let rounded = format!("{:.14e}", index as f64 * length + self.origin());
                spelled_time(rounded.parse().expect("a number"), as_date)
            }
        }
    }

    /// The layers in order of time. Windows with no link are left out.
    pub fn cut(&self, multiplex: &Multiplex) -> Result<(Multiplex, String)> {
        let (layers, span) = (multiplex.layers(), self.text);
        let [named, by_place] = ["time=HEADING", "u,v,time"].map(|it| Term::Setting("columns", it.into()));
        let listings = Vec::from_iter(layers.iter().map(Layer::listing));
        let given = listings.iter().flat_map(|listing| listing.iter()).map(|entry| entry.time);
        require!(
            !given.clone().any(f64::is_nan),
            Term::Option("window"),
            " needs the time of every link, as a number or a date; name its column, as in ",
            named,
            " or ",
            by_place
        );
        let has_dates = layers.iter().any(Layer::has_dates);
        let scale =
            (!has_dates && !matches!(self.length, Length::Plain(_))).then(|| Scale::of(given.clone()));
        let scaled = |time: f64| scale.map_or(time, |scale| scale.seconds(time));
        let mut times = given.map(scaled);
        let (first, last) =
            times.clone().fold((f64::INFINITY, f64::NEG_INFINITY), |(a, b), it| (it.min(a), it.max(b)));
        let is_calendar = has_dates || scale.is_some_and(|scale| scale.is_calendar(first));
        let is_under_a_day = matches!(self.length, Length::Seconds(length) if length < DAY);
        require!(
            !(is_calendar && is_under_a_day && times.all(|time| time % DAY == 0.0)),
            "the dates have no time of day, which windows of {span} need; put date and time in one column, or give ",
            Term::Setting("window", "1d".into())
        );

        let mut windows: BTreeMap<(i64, usize), Listing> = BTreeMap::new();
        for (place, listing) in listings.iter().enumerate() {
            for entry in listing.iter() {
                let Some(index) = self.index(scaled(entry.time)) else {
                    let time = entry.time;
                    return Err(Error::Unsuitable(message!(
                        "the time {time} is too large for windows of {span}; give a longer span, as a plain number in the times' own unit"
                    )));
                };
                windows.entry((index, place)).or_insert_with(|| listing.with_entries([])).push(entry);
                require!(
                    windows.len() <= MOST_LAYERS,
                    "window" = span,
                    "must give at most {MOST_LAYERS} layers",
                    "make it longer"
                );
            }
        }
        require!(
            scale.is_none() || is_calendar || self.index(first) != self.index(last),
            "the times run from {first} to {last}, which as seconds is within one window of {span}; give ",
            Term::Option("window"),
            " as a plain number, in the times' own unit"
        );

        let as_dates = is_calendar || matches!(self.length, Length::Months(_));
        let starts: Vec<String> = windows.keys().map(|&(index, _)| self.name(index, as_dates)).collect();
        let layer = |(number, ((_, place), listing)): (usize, ((i64, usize), Listing))| {
            let start = &starts[number];
            let name =
                if layers.len() > 1 { format!("{} {start}", layers[place].name) } else { start.clone() };
            // A number is its own id, lest the layer named 2 have the id 3.
            let is_number = layers.len() == 1 && start.parse::<f64>().is_ok();
            Layer::listed(if is_number { name.clone() } else { (number + 1).to_string() }, name, listing)
        };
        let cut: Vec<Layer> = Vec::from_iter(windows).into_par_iter().enumerate().map(layer).collect();
        let sizes = || cut.iter().map(|layer| layer.edges().len());
        let [first, last] = [first, last].map(|time| spelled_time(time, as_dates));
        let told = format!(
            "Cut the times from {first} to {last}{} into windows of {span}: {} layer{}, of {} to {} links.",
            scale.map_or(String::new(), |scale| format!(", taken for {},", scale.name())),
            cut.len(),
            if cut.len() == 1 { "" } else { "s" },
            sizes().min().unwrap_or(0),
            sizes().max().unwrap_or(0)
        );
        Ok((multiplex.with_layers(cut), told))
    }
}
