//! The links of a multiplex as every format lists them.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::write_rows;
use crate::multiplex::Listing;
use crate::multiplex::time::spelled_time;
use crate::{Entry, Layer, Multiplex};

/// What a file of a multiplex needs room for.
#[derive(Clone, Copy)]
pub(super) struct Links<'a> {
    multiplex: &'a Multiplex,
    pub has_weights: bool,
    pub has_times: bool,
    pub has_dates: bool,
    /// If so, the links of any undirected layer are written both ways.
    pub is_directed: bool,
}

impl<'a> Links<'a> {
    pub fn of(multiplex: &'a Multiplex) -> Self {
        let [has_weights, has_times, has_dates, is_directed] =
            [Layer::has_weights, Layer::has_times, Layer::has_dates, Layer::is_directed]
                .map(|test| multiplex.layers().iter().any(test));
        Self {
            multiplex,
            has_weights,
            has_times,
            has_dates,
            is_directed: is_directed && multiplex.sides().is_none(),
        }
    }

    /// Writes a row for each link of a layer, as `format` appends it to a buffer.
    pub fn write(
        self,
        out: &mut dyn Write,
        layer: &Layer,
        format: impl Fn(Entry, &mut String) + Sync,
    ) -> io::Result<()> {
        let listing: Option<Cow<Listing>> = layer.is_listed().then(|| layer.listing());
        let copies = 1 + usize::from(self.is_directed && !layer.is_directed());
        let count = listing.as_ref().map_or(layer.edges().len(), |listing| listing.ends.len());
        write_rows(out, count, |row, text| {
            let mut entry =
                listing.as_ref().map_or_else(|| Entry::plain(layer.edges()[row]), |it| it.get(row));
            entry.ends = self.multiplex.by_side(entry.ends);
            for _ in 0..copies {
                format(entry, text);
                entry.ends.reverse();
            }
        })
    }

    /// An entry's time, or nothing.
    pub fn time(self, entry: Entry) -> String {
        spelled_time(entry.time, self.has_dates)
    }

    /// Appends the weight and the time, where the file has them, each after a comma.
    #[inline]
    pub fn push_values(self, entry: Entry, text: &mut String) {
        if self.has_weights {
            text.push(',');
            push_weight(entry, text);
        }
        if self.has_times {
            text.extend([",", &self.time(entry)]);
        }
    }
}

#[inline]
pub(super) fn push_weight(Entry { weight, .. }: Entry, text: &mut String) {
    if weight == 1.0 {
        text.push('1')
    } else {
        write!(text, "{weight}").expect("writing to a string cannot fail")
    }
}
