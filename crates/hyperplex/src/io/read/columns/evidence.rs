//! The meaning of columns that no header explains, from their values.
//!
//! A reading is *possible* if the kinds of values allow it, and *plain* if no ordinary file of another reading looks
//! like this one. It is taken if it alone is plain, or if it is the custom for such a file.

use foldhash::HashSet;

use super::Hints;
use super::role::Role::{self, End, Layer, Time, Weight};
use super::role::columns_of;
use crate::io::text::{Row, is_missing, number};

const READINGS: &[&[Role]] = &[
    &[End, End],
    &[Layer, End, End],
    &[End, End, Weight],
    &[End, End, Layer],
    &[End, Layer, End],
    &[Layer, End, End, Weight],
    &[End, Layer, End, Layer],
    &[End, End, Layer, Weight],
    &[End, End, Weight, Layer],
    &[End, End, Weight, Time],
    &[Layer, End, Layer, End],
    &[End, Layer, End, Layer, Weight],
    &[Layer, End, Layer, End, Weight],
];

struct Column<'a> {
    values: HashSet<&'a str>,
    /// Most values are words.
    is_text: bool,
    /// Some numbers are negative or not whole, so they are no ids.
    is_measure: bool,
}

impl<'a> Column<'a> {
    fn new(fields: impl Iterator<Item = &'a str>) -> Self {
        let fields: Vec<&str> = fields.filter(|field| !is_missing(field)).collect();
        let numbers: Vec<f64> = fields.iter().filter_map(|field| number(field)).collect();
        let is_text = 2 * numbers.len() < fields.len();
        let is_measure = !is_text && numbers.iter().any(|value| *value < 0.0 || value.fract() != 0.0);
        Self { values: fields.into_iter().collect(), is_text, is_measure }
    }

    /// The share of two columns' values that both have.
    fn overlap(&self, other: &Self) -> f64 {
        let shared = self.values.intersection(&other.values).count();
        shared as f64 / (self.values.len() + other.values.len() - shared).max(1) as f64
    }

    /// Whether the values skip some whole numbers, as counts do and the ids of layers do not.
    fn has_gaps(&self) -> bool {
        let numbers = || self.values.iter().filter_map(|value| number(value));
        numbers().fold(0.0, f64::max) - numbers().fold(f64::MAX, f64::min) >= self.values.len() as f64
    }
}

/// How many different combinations of values the rows have in these columns.
pub(super) fn distinct(rows: &[Row], columns: &[usize]) -> usize {
    let values = rows.iter().map(|row| Vec::from_iter(columns.iter().map(|&column| row.get(column))));
    values.collect::<HashSet<_>>().len()
}

/// What a sample of rows shows of some of its columns.
pub(super) struct Evidence<'a> {
    columns: Vec<Column<'a>>,
    rows: usize,
    /// How many rows share their first two values with an earlier row that differs in the third.
    recurrences: usize,
    hints: Hints,
}

impl<'a> Evidence<'a> {
    pub fn new(rows: &'a [Row], used: &[usize], hints: Hints) -> Self {
        let columns =
            used.iter().take(5).map(|&column| Column::new(rows.iter().map(move |row| row.get(column))));
        let recurrences = distinct(rows, &used[..used.len().min(3)]) - distinct(rows, &used[..2]);
        Self { columns: columns.collect(), rows: rows.len(), recurrences, hints }
    }

    /// The readings of so many columns.
    pub fn readings(width: usize) -> impl Iterator<Item = &'static [Role]> {
        READINGS.iter().copied().filter(move |roles| roles.len() == width)
    }

    /// Whether the first column could be a time, with the ends after it.
    pub fn may_start_with_time(&self) -> bool {
        self.columns.len() > 2 && !self.columns[0].is_text && self.is_possible(&[Time, End, End])
    }

    /// The one of these readings that the evidence settles on, or else those that it leaves open.
    pub fn settle<'r>(&self, mut readings: Vec<&'r [Role]>) -> Result<&'r [Role], Vec<&'r [Role]>> {
        readings.retain(|roles| self.is_possible(roles));
        let plain: Vec<&[Role]> = readings.iter().copied().filter(|roles| self.is_plain(roles)).collect();
        match (&plain[..], readings.iter().find(|roles| self.is_customary(roles))) {
            ([only], _) => Ok(only),
            (_, Some(custom)) if plain.is_empty() || plain.contains(custom) => Ok(custom),
            _ => {
                // These two are rare enough to be offered only where the values point to them.
                readings.retain(|it| {
                    !matches!(it, [End, Layer, End] | [Layer, End, Layer, End]) || plain.contains(it)
                });
                Err(readings)
            }
        }
    }

    fn is_possible(&self, roles: &[Role]) -> bool {
        let of = |role| columns_of(roles, role).into_iter().map(|column| &self.columns[column]);
        let are_ids = |role| of(role).all(|a| !a.is_measure && of(role).all(|b| a.is_text == b.is_text));
        are_ids(End) && are_ids(Layer) && of(Weight).all(|weight| !weight.is_text)
    }

    fn is_plain(&self, roles: &[Role]) -> bool {
        let c = &self.columns;
        let is_constant = |column: usize| c[column].values.len() == 1 && !c[column].values.contains("0");
        match (roles, &columns_of(roles, Layer)[..]) {
            (_, &[layer]) if c[layer].is_text => {
                let [u, v] = self.ends(roles);
                let is_apart = c[layer].overlap(u) + c[layer].overlap(v) == 0.0;
                is_apart
                    && (u.overlap(v) > 0.0 || !u.is_text)
                    && (self.rows <= 10 || 2 * c[layer].values.len() <= self.rows)
            }
            // In a layer most nodes have several links, whereas a list of weights has each pair once.
            ([Layer, End, End, rest @ ..], _) => {
                let recurs = 4 * self.recurrences >= self.rows || !rest.is_empty() && is_constant(3);
                self.is_few(0, roles) && self.are_ends(1) && recurs
            }
            ([End, End, Weight], _) => {
                let are_counts = self.recurrences == 0 && c[2].has_gaps() && !c[2].values.contains("0");
                let has_ends_first = self.are_ends(0) && !self.is_few(0, &[Layer, End, End]);
                c[2].is_measure || is_constant(2) || are_counts && has_ends_first
            }
            (_, &[a, b]) => self.is_few(a, roles) && self.is_few(b, roles) && c[a].overlap(&c[b]) >= 0.5,
            _ => false,
        }
    }

    fn is_customary(&self, roles: &[Role]) -> bool {
        let Hints { is_one_layer, is_de_domenico, has_layer_list, .. } = self.hints;
        let (is_few, recurs) = (|| self.is_few(0, &[Layer, End, End]), self.recurrences > 0);
        match roles {
            [Layer, End, End] => has_layer_list || is_de_domenico && is_few() && recurs,
            [End, End, Weight] if is_one_layer => !recurs || self.are_ends(0),
            [End, End, Weight] => {
                let are_strays = 20 * self.recurrences <= self.rows && self.columns[2].has_gaps();
                is_de_domenico && !is_few() && (!recurs || are_strays)
            }
            // Other collections give the same extension to `u v w time`.
            [Layer, End, End, Weight] => {
                let [first, last] = [0, 3].map(|column| self.columns[column].values.len());
                is_de_domenico && (self.are_ends(1) || first < 10 || last == 1)
            }
            [End, Layer, End, Layer, Weight] => is_de_domenico,
            _ => false,
        }
    }

    fn ends(&self, roles: &[Role]) -> [&Column<'a>; 2] {
        let ends = columns_of(roles, End);
        [&self.columns[ends[0]], &self.columns[ends[1]]]
    }

    /// Whether a column has at most half as many values as either end.
    fn is_few(&self, column: usize, roles: &[Role]) -> bool {
        self.ends(roles).iter().all(|end| 2 * self.columns[column].values.len() <= end.values.len())
    }

    /// Whether the first column or the second, and the one after it, may be the ends, which draw on the same names:
    /// the other such pair does not share twice as many.
    fn are_ends(&self, first: usize) -> bool {
        let shared = |first: usize| self.columns[first].overlap(&self.columns[first + 1]);
        2.0 * shared(first) >= shared(1 - first)
    }
}
