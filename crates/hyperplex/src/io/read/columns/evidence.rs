//! The meaning of columns that have no header, from their values.
//!
//! A reading is *possible* if the kinds of values allow it, and *supported* if their statistics speak for it: a layer
//! column has few values, the same pair of nodes recurs across layers but not under several weights, and the two ends
//! draw on the same names. The evidence settles the matter if one reading is possible, or one is supported.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::Role::{self, End, Layer, Skip, Weight};
use super::columns_of;
use crate::io::text::{Grid, Row, Rows, is_placeholder, number};

/// About how much of a large file is looked at.
const SAMPLE_BYTES: usize = 1 << 17;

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
    &[End, End, Weight, Skip],
    &[Layer, End, Layer, End],
    &[End, Layer, End, Layer, Weight],
    &[Layer, End, Layer, End, Weight],
];

/// What is known of a file beyond its values.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::io::read) struct Hints {
    /// It is given as one layer of several.
    pub is_one_layer: bool,
    /// Its name or the files beside it are De Domenico's, whose first column is the layer.
    pub is_de_domenico: bool,
}

struct Column<'a> {
    counts: HashMap<&'a str, usize>,
    /// Nearly all values are numbers.
    is_numeric: bool,
    /// Most values are not numbers.
    is_text: bool,
    /// Some numbers are negative or not whole, so they are no ids.
    is_measure: bool,
}

impl<'a> Column<'a> {
    fn new(values: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = HashMap::default();
        values.filter(|value| !value.is_empty()).for_each(|value| *counts.entry(value).or_insert(0) += 1);
        let (mut numbers, mut words, mut is_measure) = (0, 0, false);
        for (value, count) in &counts {
            match number(value) {
                Some(value) => {
                    (numbers, is_measure) =
                        (numbers + count, is_measure || value < 0.0 || value.fract() != 0.0)
                }
                None if is_placeholder(value) => {}
                None => words += count,
            }
        }
        let is_numeric = 4 * words <= numbers;
        Self { counts, is_numeric, is_text: words > numbers, is_measure: is_numeric && is_measure }
    }

    fn distinct(&self) -> usize {
        self.counts.len()
    }

    /// The share of two columns' values that both have.
    fn overlap(&self, other: &Self) -> f64 {
        let shared = self.counts.keys().filter(|value| other.counts.contains_key(*value)).count();
        shared as f64 / (self.distinct() + other.distinct() - shared).max(1) as f64
    }

    /// Whether the values look like counts: many of them, with gaps, and some met only once.
    fn has_long_tail(&self) -> bool {
        let largest = self.counts.keys().filter_map(|value| number(value)).fold(0.0, f64::max);
        self.distinct() >= 5
            && largest > self.distinct() as f64
            && self.counts.values().any(|&count| count == 1)
    }
}

/// A sample of a table's rows, without the columns that are empty throughout.
pub(in crate::io::read) struct Evidence<'a> {
    rows: Vec<Row<'a>>,
    used: Vec<usize>,
}

impl<'a> Evidence<'a> {
    pub fn of(grid: &Grid<'a>) -> Self {
        // R and pandas write the rows' numbers under an empty heading.
        let has_index = grid.width > 2 && grid.header.as_ref().is_some_and(|header| header.get(0).is_empty());
        let used: Vec<usize> = (usize::from(has_index)..grid.width)
            .filter(|&column| grid.head.iter().any(|row| !row.get(column).is_empty()))
            .collect();
        let mut rows = if (3..=5).contains(&used.len()) { sample(grid) } else { Vec::new() };
        if rows.len() < grid.head.len() {
            rows.clone_from(&grid.head);
        }
        Self { rows, used }
    }

    /// The one reading that the evidence settles on, or else those that it leaves open. `fits` rules readings out.
    pub fn settle(&self, hints: Hints, fits: impl Fn(&[Role]) -> bool) -> Result<Vec<Role>, Vec<Vec<Role>>> {
        let columns = self
            .used
            .iter()
            .take(5)
            .map(|&column| Column::new(self.rows.iter().map(move |row| row.get(column))));
        let judge = Judge { evidence: self, columns: columns.collect(), hints };
        let of_width = READINGS
            .iter()
            .copied()
            .filter(|roles| roles.len() == self.used.len() && fits(&self.spread(roles)));
        let of_width: Vec<&[Role]> = of_width.collect();
        let possible: Vec<&[Role]> =
            of_width.iter().copied().filter(|roles| judge.is_possible(roles)).collect();
        let supported: Vec<&[Role]> =
            possible.iter().copied().filter(|roles| judge.is_supported(roles)).collect();
        let customary = possible.iter().find(|roles| judge.is_customary(roles));
        match (&of_width[..], &possible[..], &supported[..], customary) {
            ([only], ..) | (_, [only], ..) | (_, _, [only], _) => Ok(self.spread(only)),
            (.., Some(custom)) if supported.is_empty() || supported.contains(custom) => {
                Ok(self.spread(custom))
            }
            _ => Err(if possible.is_empty() { of_width } else { possible }
                .iter()
                .map(|roles| self.spread(roles))
                .collect()),
        }
    }

    /// The roles of all columns, from those of the used ones.
    fn spread(&self, roles: &[Role]) -> Vec<Role> {
        let mut all = vec![Skip; self.used.last().map_or(0, |last| last + 1)];
        self.used.iter().zip(roles).for_each(|(&column, &role)| all[column] = role);
        all
    }
}

/// Rows chosen by a hash of all but their last field: the order of lines changes nothing, and rows that differ only
/// in a final weight or layer stay together.
fn sample<'a>(grid: &Grid<'a>) -> Vec<Row<'a>> {
    let body = &grid.body;
    let threshold = u64::MAX / (body.rest.len() / SAMPLE_BYTES + 1) as u64;
    let sample_part = |part: Rows<'a>| {
        let bytes = &body.text.content.as_bytes()[..part.rest.end];
        let mut start = part.rest.start;
        let ends =
            memchr::memchr_iter(b'\n', &bytes[start..]).map(|at| part.rest.start + at).chain([bytes.len()]);
        let chosen = ends.map(|end| std::mem::replace(&mut start, end + 1)..end).filter(|line| {
            let line = bytes[line.clone()].trim_ascii_end();
            xxh3_64(&line[..line.iter().rposition(|byte| b" \t,;|".contains(byte)).unwrap_or(0)]) <= threshold
        });
        // A malformed row is reported when the file is read.
        chosen
            .take(SAMPLE_BYTES)
            .flat_map(|line| body.over(line).next())
            .map_while(Result::ok)
            .collect::<Vec<_>>()
    };
    body.parts(body.useful_parts()).into_par_iter().flat_map_iter(sample_part).collect()
}

struct Judge<'a> {
    evidence: &'a Evidence<'a>,
    columns: Vec<Column<'a>>,
    hints: Hints,
}

impl Judge<'_> {
    fn is_possible(&self, roles: &[Role]) -> bool {
        let of = |role| {
            columns_of(roles, role).into_iter().map(|column| &self.columns[column]).collect::<Vec<_>>()
        };
        let are_alike = |columns: &[&Column]| {
            let are_mixed = columns.iter().any(|it| it.is_text) && columns.iter().any(|it| it.is_numeric);
            !are_mixed && columns.iter().all(|column| !column.is_measure)
        };
        // Two readings are rare enough to be offered only where the values point to them.
        let is_far_fetched =
            matches!(roles, [End, Layer, End] | [Layer, End, Layer, End]) && !self.is_supported(roles);
        are_alike(&of(End))
            && are_alike(&of(Layer))
            && of(Weight).iter().chain(&of(Skip)).all(|column| column.is_numeric)
            && !is_far_fetched
    }

    fn is_customary(&self, roles: &[Role]) -> bool {
        match roles {
            [End, End, Weight] => self.hints.is_one_layer,
            [Layer, End, End, Weight] => {
                // In `u v w time`, the first two columns draw on the same names and the third does not.
                let [first, second, third] = [0, 1, 2].map(|column| &self.columns[column]);
                let starts_with_ends = first.distinct() >= 10
                    && first.overlap(second) > f64::max(0.3, 2.0 * second.overlap(third));
                self.hints.is_de_domenico && !(starts_with_ends && self.columns[3].distinct() > 1)
            }
            [End, Layer, End, Layer, Weight] => self.hints.is_de_domenico,
            _ => false,
        }
    }

    fn is_supported(&self, roles: &[Role]) -> bool {
        let c = &self.columns;
        let (ends, layers) = (columns_of(roles, End), columns_of(roles, Layer));
        let fewest = ends.iter().map(|&end| c[end].distinct()).min().unwrap_or(0);
        let is_few = |column: usize| 2 * c[column].distinct() <= fewest;
        let is_apart = |column: usize| {
            let [u, v] = [&c[ends[0]], &c[ends[1]]];
            c[column].is_text && u.overlap(v) > 0.0 && c[column].overlap(u) + c[column].overlap(v) == 0.0
        };
        match roles {
            [Layer, End, End, ..] => {
                // A hub's links are not a layer's: in a layer a node has several links, or is at both ends of some.
                let is_layer = is_few(0) && (self.recurrences(2).0 > 0 || c[1].overlap(&c[2]) >= 0.3);
                let is_small_layer =
                    c[0].distinct() < fewest && self.loops(1, 2) == 0.0 && self.loops(0, 1) >= 0.15;
                is_layer || is_small_layer && !self.hints.is_one_layer || is_apart(0)
            }
            [End, Layer, End] => is_apart(1) && is_few(1),
            [End, End, Weight] => {
                let is_constant = c[2].distinct() == 1 && !c[2].counts.contains_key("0");
                let is_tally = self.evidence.rows.len() >= 10
                    && c[2].has_long_tail()
                    && c[0].overlap(&c[1]) > c[1].overlap(&c[2]);
                let is_lopsided = 4 * c[0].distinct() < c[1].distinct();
                is_constant
                    || is_tally && !is_lopsided && 20 * self.recurrences(2).0 <= self.evidence.rows.len()
            }
            [End, End, Layer] => is_apart(2) || !self.hints.is_one_layer && is_few(2) && self.spans_layers(2),
            [End, End, Layer, Weight] | [End, End, Weight, Layer] => {
                let weight = &c[5 - layers[0]];
                is_apart(layers[0])
                    || is_few(layers[0])
                        && self.spans_layers(layers[0])
                        && (weight.is_measure || weight.distinct() == 1)
            }
            _ if layers.len() == 2 => {
                let [a, b] = [layers[0], layers[1]];
                (is_few(a) && is_few(b) || is_apart(a))
                    && c[a].overlap(&c[b]) >= 0.5
                    && self.loops(a, b) > 0.0
            }
            _ => false,
        }
    }

    fn field(&self, row: usize, column: usize) -> &str {
        self.evidence.rows[row].get(self.evidence.used[column])
    }

    /// The share of rows that have one value in both columns.
    fn loops(&self, a: usize, b: usize) -> f64 {
        let rows = self.evidence.rows.len();
        (0..rows).filter(|&row| self.field(row, a) == self.field(row, b)).count() as f64 / rows as f64
    }

    /// How many rows repeat the values of the first two columns with another value in `third`, and with the same.
    fn recurrences(&self, third: usize) -> (usize, usize) {
        let rows = 0..self.evidence.rows.len();
        let pairs: HashSet<_> =
            rows.clone().map(|row| [0, 1].map(|column| self.field(row, column))).collect();
        let triples: HashSet<_> =
            rows.clone().map(|row| [0, 1, third].map(|column| self.field(row, column))).collect();
        (triples.len() - pairs.len(), rows.len() - triples.len())
    }

    /// Whether many pairs recur under other values of a column. Rows repeated by chance would share values too.
    fn spans_layers(&self, column: usize) -> bool {
        let (with_other, with_same) = self.recurrences(column);
        with_other >= 5 && 20 * with_other >= self.evidence.rows.len() && 50 * with_same <= with_other
    }
}
