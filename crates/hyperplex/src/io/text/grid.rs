//! Finding the table in a text: its separator, any title above it, and its header.

use std::collections::BTreeMap;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Comments, Row, Rows, Separator, Text, is_missing, number};
use crate::Result;

/// How many rows are looked at.
const HEAD: usize = 200;
/// About how much of a large table is in its sample.
const SAMPLE_BYTES: usize = 1 << 17;
/// How many rows a title may have.
const TITLE: usize = 20;
/// In order of preference.
const SEPARATORS: [Separator; 5] = [
    Separator::Byte(b'\t'),
    Separator::Byte(b';'),
    Separator::Byte(b','),
    Separator::Byte(b'|'),
    Separator::Blanks,
];

/// A table within a text.
pub(crate) struct Grid<'a> {
    /// The rows of data.
    pub body: Rows<'a>,
    /// The first of them.
    pub head: Vec<Row<'a>>,
    pub header: Option<Row<'a>>,
    /// The number of fields that most rows have.
    pub width: usize,
    /// Where the first row of a title is.
    pub title: Option<usize>,
}

impl<'a> Grid<'a> {
    /// Finds the table. `is_header` judges a row by its words, given the rows below it.
    pub fn find(text: &'a Text, is_header: &dyn Fn(&Row, &[Row]) -> bool) -> Result<Self> {
        let comments = if has_marked_names(text) { Comments::Spaced } else { Comments::Marked };
        let all = Rows::new(text, text.separator.unwrap_or_else(|| separator(text, comments)), comments);
        let mut head = all.clone().take(HEAD).collect::<Result<Vec<Row>>>()?;
        head.retain_mut(|row| {
            // A spreadsheet may save a line of comment as one quoted cell. Beside other fields, quotes make a name.
            let is_remark = |(index, field): (usize, &str)| {
                (field == "#" || field.starts_with("# "))
                    && (row.len() == 1 || index > 0 && !text.is_quoted(field))
            };
            let length = row.iter().enumerate().position(is_remark).unwrap_or(row.len());
            row.fields.truncate(length);
            row.len() > 0
        });
        let width = commonest(head.iter().map(Row::len)).0;

        let named = named_header(&head, width, is_header);
        let above = named.map_or_else(|| rows_above_numbers(&head, width), |index| index + 1);
        let mut above: Vec<Row> = head.drain(..above).collect();
        let start = head.first().map_or(text.content.len(), |row| row.start);
        let mut grid =
            Self { body: all.over(start..text.content.len()), head, header: None, width, title: None };
        grid.header = above.pop_if(|last| named.is_some() || last.len() == width);
        grid.title = above.first().map(|row| row.start);
        let starts_with_words = grid.head.iter().all(|row| number(row.get(0)).is_none());
        match &grid.header {
            None => grid.header = grid.commented_header(is_header),
            // Programs that write a header quote no name for starting with `#`.
            Some(header) if all.separator != Separator::Blanks && starts_with_words => {
                grid.body = Rows { comments: Comments::Spaced, ..all.over(header.start..text.content.len()) };
                grid.body.next();
            }
            Some(_) => {}
        }
        Ok(grid)
    }

    /// A header such as `#from to` among the last comments above the data.
    fn commented_header(&self, is_header: &dyn Fn(&Row, &[Row]) -> bool) -> Option<Row<'a>> {
        let above = &self.body.text.content[..self.body.rest.start];
        let mut end = above.len();
        above.rsplit('\n').take(TITLE).find_map(|line| {
            let words =
                line.trim_start().strip_prefix(['#', '%']).map(|rest| rest.trim_start_matches(['#', '%']));
            let range = words.map(|words| end - words.len()..end);
            end = end.saturating_sub(line.len() + 1);
            let rows = self.body.over(range?);
            [rows.separator, Separator::Byte(b','), Separator::Blanks].into_iter().find_map(|separator| {
                let row = Rows { separator, ..rows.clone() }.next()?.ok()?;
                // As in `# layer u v [weight]`, above rows that need have none.
                let is_optional = row.get(self.width).to_lowercase().contains("weight")
                    || row.get(self.width).starts_with('[');
                (row.len() == self.width + usize::from(is_optional) && is_header(&row, &self.head))
                    .then_some(row)
            })
        })
    }

    /// Rows from all over the table. They are chosen by a hash of the two fields from column `first`, so the order of
    /// lines changes nothing, and rows that share those fields stay together.
    pub fn sample(&self, first: usize) -> Vec<Row<'a>> {
        let body = &self.body;
        let threshold = u64::MAX / (body.rest.len() / SAMPLE_BYTES + 1) as u64;
        let is_cut = |byte: &u8| match body.separator {
            Separator::Blanks => *byte <= b' ',
            Separator::Byte(separator) => *byte == separator,
        };
        let sample_part = |part: Rows<'a>| {
            let bytes = &body.text.content.as_bytes()[..part.rest.end];
            let mut start = part.rest.start;
            let ends = memchr::memchr_iter(b'\n', &bytes[start..])
                .map(|at| part.rest.start + at)
                .chain([bytes.len()]);
            let chosen = ends.map(|end| std::mem::replace(&mut start, end + 1)..end).filter(|line| {
                let fields = bytes[line.clone()].split(is_cut).filter(|field| !field.is_empty());
                fields.skip(first).take(2).fold(0, |hash, field| xxh3_64_with_seed(field, hash)) <= threshold
            });
            // A malformed row is reported when the file is read.
            let rows = chosen.flat_map(|line| body.over(line).next()).take(SAMPLE_BYTES);
            rows.map_while(Result::ok).collect::<Vec<_>>()
        };
        let rows: Vec<Row> =
            body.parts(body.useful_parts()).into_par_iter().flat_map_iter(sample_part).collect();
        if rows.len() < self.head.len() { self.head.clone() } else { rows }
    }

    /// How many empty columns stand before the table.
    pub fn margin(&self) -> usize {
        let indent = |row: &Row| row.iter().take_while(|field| field.is_empty()).count();
        self.head.iter().chain(&self.header).map(indent).min().unwrap_or(0)
    }

    /// The separator, header and title, in words.
    pub fn describe(&self) -> String {
        let line = |start| self.body.text.line_at(start);
        let header = self.header.as_ref().map(|header| format!("a header in line {}", line(header.start)));
        let title = self.title.map(|start| format!(", a title from line {}", line(start)));
        format!(
            "split at {}, {}{}",
            self.body.separator.name(),
            header.as_deref().unwrap_or("no header"),
            title.unwrap_or_default()
        )
    }
}

/// The commonest value, the larger of equals, and its count.
fn commonest(values: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default()
}

/// The separator that cuts the most rows into the same number of fields.
fn separator(text: &Text, comments: Comments) -> Separator {
    let agreeing_rows = |separator: Separator| {
        let rows = Rows::new(text, separator, comments).take(HEAD).flatten();
        let width = |row: Row| {
            let line = text.content[row.start..].lines().next().unwrap_or_default();
            row.len() + line.bytes().rev().take_while(|&byte| Separator::Byte(byte) == separator).count()
        };
        let rows = rows.filter(|row| row.len() > 1 && !is_cut_wrongly(row, separator));
        let widths: Vec<usize> = rows.map(width).collect();
        // Rows that leave out their last cells do not speak against a separator.
        widths.len() + commonest(widths.into_iter()).1
    };
    SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(|&separator| agreeing_rows(separator))
        .expect("there are separators")
}

/// Whether a row shows that this is not its separator, as `1 2 0,5` does of the comma.
fn is_cut_wrongly(row: &Row, separator: Separator) -> bool {
    let is_numbers = |field: &str| {
        field.contains([' ', '\t']) && field.split_whitespace().all(|word| number(word).is_some())
    };
    let is_decimal_comma = || {
        let words: Vec<&str> = row.get(0).split_whitespace().collect();
        row.len() == 2
            && words.len() > 2
            && [words[words.len() - 1], row.get(1)].into_iter().all(|part| part.parse::<i64>().is_ok())
    };
    let has_inner_quote = |field: &str| field.contains(" \"") && field.matches('"').count() % 2 == 1;
    match separator {
        Separator::Blanks => false,
        Separator::Byte(byte) => {
            row.iter()
                .take(2)
                .any(|field| is_numbers(field) || has_inner_quote(field) || field.contains(" {"))
                || byte == b',' && is_decimal_comma()
        }
    }
}

/// Whether a word that starts with `#` follows another in a line that has more than numbers before it.
fn has_marked_names(text: &Text) -> bool {
    let bytes = text.content.as_bytes();
    memchr::memchr_iter(b'#', bytes).take(10_000).any(|at| {
        let line = bytes[at.saturating_sub(200)..at].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        bytes.get(at + 1).is_some_and(|&next| next.is_ascii_alphanumeric() || !next.is_ascii())
            && line.last().is_some_and(|last| b" \t,;|".contains(last))
            && line.iter().any(|&byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
            && !Comments::Spaced.covers(line.trim_ascii_start())
    })
}

/// The index of a row near the top whose words are those of a header, and which has no data above it.
fn named_header(head: &[Row], width: usize, is_header: &dyn Fn(&Row, &[Row]) -> bool) -> Option<usize> {
    let mut full_rows = 0;
    let top = head.iter().take(TITLE).take_while(|row| {
        full_rows += usize::from(row.len() == width);
        full_rows <= 3 && !(row.len() == width && row.iter().all(|field| number(field).is_some()))
    });
    let headers = top.enumerate().filter(|&(index, row)| is_header(row, &head[index + 1..]));
    headers.min_by_key(|(_, row)| row.len().abs_diff(width)).map(|(index, _)| index)
}

/// How many rows at the top are a title or a header in unknown words, as shown by columns of numbers below them.
fn rows_above_numbers(head: &[Row], width: usize) -> usize {
    let lower = &head[(head.len() / 2).min(TITLE)..];
    let is_numeric = |column: &usize| lower.iter().all(|row| number(row.get(*column)).is_some());
    let numeric: Vec<usize> = (0..width).filter(is_numeric).collect();
    let is_word = |field: &str| number(field).is_none() && !is_missing(field);
    let is_above = |row: &&Row| {
        if row.len() == width {
            numeric.iter().any(|&column| is_word(row.get(column)))
                && row.iter().all(|field| number(field).is_none())
        } else {
            is_word(row.iter().find(|field| !field.is_empty()).unwrap_or_default())
                && (row.len() == 1 || numeric.first() == Some(&0))
        }
    };
    head[..head.len() - lower.len()].iter().take_while(is_above).count()
}
