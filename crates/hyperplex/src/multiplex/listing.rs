//! A layer's links as they were listed: with their direction, weights and times.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::graph::{Edge, Node};

/// A link from its first end to its second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The source and the target.
    pub ends: Edge,
    /// The sum of the weights of the rows that list it so. A row with none counts as 1.
    pub weight: f64,
    /// Its time, or NaN if it has none. A date is in seconds since 1970.
    pub time: f64,
}

impl Entry {
    pub(crate) fn plain(ends: Edge) -> Self {
        Self { ends, weight: 1.0, time: f64::NAN }
    }

    /// Its ends, the lower first.
    #[inline]
    pub(crate) fn edge(&self) -> Edge {
        let [from, to] = self.ends;
        [from.min(to), from.max(to)]
    }

    #[inline]
    pub(crate) fn is_descending(&self) -> bool {
        self.ends[0] > self.ends[1]
    }

    fn is_simultaneous(&self, other: &Self) -> bool {
        self.edge() == other.edge() && self.time.to_bits() == other.time.to_bits()
    }
}

/// Entries as columns, of which only those in use take memory: 8 bytes an entry each.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub ends: Vec<Edge>,
    /// Empty if all are 1.
    weights: Vec<f64>,
    /// Empty if no entry has one.
    times: Vec<f64>,
    pub is_directed: bool,
    /// Whether the times were given as dates.
    pub has_dates: bool,
    /// Whether some weights were written so that their size is in doubt.
    pub has_unclear_weights: bool,
}

impl Listing {
    pub fn of_ends(ends: Vec<Edge>) -> Self {
        Self { ends, ..Self::default() }
    }

    /// Other entries, with the same kinds of direction and time.
    pub fn with_entries(&self, entries: impl IntoIterator<Item = Entry>) -> Self {
        let (ends, weights, times) = Default::default();
        let mut listing = Self { ends, weights, times, ..*self };
        entries.into_iter().for_each(|entry| listing.push(entry));
        listing
    }

    #[inline]
    pub fn push(&mut self, Entry { ends, weight, time }: Entry) {
        if weight != 1.0 || self.has_weights() {
            self.weights.resize(self.ends.len(), 1.0);
            self.weights.push(weight);
        }
        if !time.is_nan() || self.has_times() {
            self.times.resize(self.ends.len(), f64::NAN);
            self.times.push(if time.is_nan() { f64::NAN } else { time + 0.0 });
        }
        self.ends.push(ends);
    }

    pub fn append(&mut self, other: Self) {
        self.is_directed |= other.is_directed;
        self.has_dates |= other.has_dates;
        self.has_unclear_weights |= other.has_unclear_weights;
        if self.ends.is_empty() {
            (self.ends, self.weights, self.times) = (other.ends, other.weights, other.times);
        } else if self.is_bare() && other.is_bare() {
            self.ends.extend(other.ends);
        } else {
            other.iter().for_each(|entry| self.push(entry));
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Entry {
        let (weight, time) = (self.weights.get(index), self.times.get(index));
        Entry { ends: self.ends[index], weight: *weight.unwrap_or(&1.0), time: *time.unwrap_or(&f64::NAN) }
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry> + Clone {
        (0..self.ends.len()).map(|index| self.get(index))
    }

    #[inline]
    pub fn has_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    #[inline]
    pub fn has_times(&self) -> bool {
        !self.times.is_empty()
    }

    /// Whether it has nothing but ends.
    pub fn is_bare(&self) -> bool {
        !self.has_weights() && !self.has_times()
    }

    pub fn forget_times(&mut self) {
        (self.times, self.has_dates) = (Vec::new(), false);
    }

    /// Puts the entries in the order of their edges and times, drops self-loops, and adds up those that differ only in
    /// weight. Opposite signs are kept apart, lest they cancel.
    pub fn tidy(&mut self) {
        let key = |ends: Edge| u64::from(ends[0].min(ends[1])) << 32 | u64::from(ends[0].max(ends[1]));
        if self.is_bare() {
            // Sorting is most of the work, and is quickest with the direction as the last bit of a plain key.
            let pack = |ends: &mut Edge| {
                let [low, high] = Entry::plain(*ends).edge();
                *ends = [low, high << 1 | Node::from(ends[0] > ends[1])];
            };
            self.ends.retain(|ends| ends[0] != ends[1]);
            self.ends.iter_mut().for_each(pack);
            self.ends.par_sort_unstable_by_key(|&[low, high]| u64::from(low) << 32 | u64::from(high));
            for ends in &mut self.ends {
                *ends = if ends[1] & 1 == 0 { [ends[0], ends[1] >> 1] } else { [ends[1] >> 1, ends[0]] };
            }
            if self.ends.array_windows().any(|[a, b]| a == b) {
                let runs = self.ends.chunk_by(|a, b| a == b);
                *self = self
                    .with_entries(runs.map(|run| Entry { weight: run.len() as f64, ..Entry::plain(run[0]) }));
            }
            return self.ends.shrink_to_fit();
        }
        let mut entries: Vec<Entry> = self.iter().filter(|entry| entry.ends[0] != entry.ends[1]).collect();
        *self = self.with_entries([]);
        entries.par_sort_unstable_by(|a, b| {
            (key(a.ends).cmp(&key(b.ends)))
                .then_with(|| a.time.total_cmp(&b.time))
                .then_with(|| a.is_descending().cmp(&b.is_descending()))
                .then_with(|| a.weight.total_cmp(&b.weight))
        });
        let is_repeat = |a: &Entry, b: &Entry| {
            a.ends == b.ends && a.is_simultaneous(b) && (a.weight < 0.0) == (b.weight < 0.0)
        };
        let summed = |run: &[Entry]| Entry { weight: run.iter().map(|entry| entry.weight).sum(), ..run[0] };
        *self = self.with_entries(entries.chunk_by(is_repeat).map(summed));
    }

    /// Whether some pair of a [tidy](Self::tidy) listing is linked both ways at once.
    pub fn has_reciprocal_links(&self) -> bool {
        self.iter().zip(self.iter().skip(1)).any(|(a, b)| a.is_simultaneous(&b) && a.ends != b.ends)
    }

    /// One half of a [tidy](Self::tidy) listing that has each link both ways and alike, as a symmetric matrix does.
    pub fn unmirrored(&self) -> Option<Self> {
        let half =
            |is_descending: bool| self.iter().filter(move |entry| entry.is_descending() == is_descending);
        let is_mirrored =
            half(false).zip(half(true)).all(|(a, b)| a.is_simultaneous(&b) && a.weight == b.weight)
                && 2 * half(false).count() == self.ends.len();
        is_mirrored.then(|| Self { is_directed: false, ..self.with_entries(half(false)) })
    }

    /// The entries of each edge of a [tidy](Self::tidy) listing, in turn.
    pub fn by_edge(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let (runs, mut end) = (self.ends.chunk_by(|a, b| a == b || *a == [b[1], b[0]]), 0);
        runs.map(move |run| {
            end += run.len();
            end - run.len()..end
        })
    }
}

/// A missing time equals itself.
impl PartialEq for Listing {
    fn eq(&self, other: &Self) -> bool {
        let bits = |listing: &Self| Vec::from_iter(listing.times.iter().map(|time| time.to_bits()));
        (&self.ends, &self.weights, self.is_directed, self.has_dates)
            == (&other.ends, &other.weights, other.is_directed, other.has_dates)
            && bits(self) == bits(other)
    }
}
