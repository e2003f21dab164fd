//! Text as rows of fields, with the quoting of RFC 4180.
//!
//! A CSV library would not split at runs of blanks, nor refuse a quote that is never closed, so this does both.

use std::borrow::Cow;
use std::ops::Range;

use super::{Text, starts_with_error_value};
use crate::io::limits::LINE_BYTES;
use crate::{Error, Message, Result};

/// What stands between fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of spaces and tabs.
    Blanks,
    /// One ASCII character; blanks around a field are dropped.
    Byte(u8),
}

impl Separator {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blanks => "blanks",
            Self::Byte(b'\t') => "tabs",
            Self::Byte(b',') => "commas",
            Self::Byte(b';') => "semicolons",
            Self::Byte(_) => "bars",
        }
    }
}

/// Which lines are comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comments {
    /// Those that start with `#` or `%`.
    Marked,
    /// Only those whose `#` or `%` is not the start of a word, for files with names such as `#metoo`.
    Spaced,
    /// Those that start with `#`.
    Hash,
    /// None.
    None,
}

impl Comments {
    #[inline]
    pub fn covers(self, line: &[u8]) -> bool {
        matches!(
            (self, line),
            (Self::Marked, [b'#' | b'%', ..])
                | (Self::Spaced, [b'#' | b'%'] | [b'#' | b'%', ..=b' ' | b'#' | b'%', ..])
                | (Self::Hash, [b'#', ..])
        ) && !starts_with_error_value(line)
    }
}

/// A row's fields, without any empty ones at its end, and where it starts in the text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    pub start: usize,
    pub fields: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// A field, which is empty beyond the row's end.
    #[inline]
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.fields.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &**field)
    }
}

/// A cursor over the rows of a text that are neither blank nor comments.
#[derive(Clone)]
pub(crate) struct Rows<'a> {
    pub text: &'a Text,
    /// What is still to be read.
    pub rest: Range<usize>,
    pub separator: Separator,
    pub comments: Comments,
    /// How many of the comments passed so far start like a name, as `#a b` does.
    pub commented_out: u64,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a Text, separator: Separator, comments: Comments) -> Self {
        Self { text, rest: 0..text.content.len(), separator, comments, commented_out: 0 }
    }

    /// The same cursor over another range.
    pub fn over(&self, rest: Range<usize>) -> Self {
        Self { rest, ..self.clone() }
    }

    /// Reads the next row into `row`, or returns false at the end.
    #[inline]
    pub fn read(&mut self, row: &mut Row<'a>) -> Result<bool> {
        while !self.rest.is_empty() {
            row.start = self.rest.start;
            row.fields.clear();
            let end = self.rest.end.min(row.start + LINE_BYTES + 1);
            let window = &self.text.content.as_bytes()[..end];
            let first = self.skip_blanks(window, row.start);
            let line_end = if self.comments.covers(&window[first..]) {
                self.commented_out += u64::from(!Comments::Spaced.covers(&window[first..]));

                memchr::memchr(b'\n', &window[first..]).map_or(end, |length| first + length)
            } else {
                self.split(window, first, &mut row.fields)?
            };
            if line_end - row.start > LINE_BYTES {
                return Err(self.error(format!("the line is longer than the limit of {LINE_BYTES} bytes")));
            }
            self.rest.start = line_end + 1;
            while row.fields.pop_if(|field| field.is_empty()).is_some() {}
            if !row.fields.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Splits the row at `at`, and returns where it ends.
    #[inline]
    fn split(&self, window: &[u8], mut at: usize, fields: &mut Vec<Cow<'a, str>>) -> Result<usize> {
        let content = &self.text.content;
        while let Some(&first) = window.get(at).filter(|&&byte| byte != b'\n') {
            if first == b'"' {
                at = self.quoted(window, at, fields)?;
            } else {
                let end = match self.separator {
                    Separator::Blanks => first_from(window, at, |byte| byte <= b' '),
                    Separator::Byte(separator) => {
                        first_from(window, at, |byte| byte == separator || byte == b'\n')
                    }
                };
                // The window cuts a character only in a line that is too long.
                let field = content.get(at..end).unwrap_or_default();
                let is_bare = first.is_ascii_graphic() && window[end.max(1) - 1].is_ascii_graphic();
                fields.push(Cow::Borrowed(if is_bare { field } else { field.trim_matches(is_padding) }));
                at = end;
            }
            at += usize::from(window.get(at).is_some_and(|&byte| Separator::Byte(byte) == self.separator));
            at = self.skip_blanks(window, at);
        }
        Ok(at)
    }

    #[inline]
    fn skip_blanks(&self, window: &[u8], at: usize) -> usize {
        first_from(window, at, |byte| byte > b' ' || byte == b'\n' || Separator::Byte(byte) == self.separator)
    }

    /// Reads the field whose opening quote is at `open`, and returns where the next separator is.
    fn quoted(&self, window: &[u8], open: usize, fields: &mut Vec<Cow<'a, str>>) -> Result<usize> {
        let (mut close, mut has_quotes) = (open + 1, false);
        loop {
            close = first_from(window, close, |byte| byte == b'"');
            match window[close..] {
                [] => return Err(self.error("a quotation mark opens a field and is never closed")),
                [_, b'"', ..] => (close, has_quotes) = (close + 2, true),
                _ => break,
            }
        }
        let field = &self.text.content[open + 1..close];
        fields.push(if has_quotes { field.replace("\"\"", "\"").into() } else { field.into() });
        let next = self.skip_blanks(window, close + 1);
        let is_ended =
            window.get(next).is_none_or(|&byte| byte == b'\n' || Separator::Byte(byte) == self.separator)
                || self.separator == Separator::Blanks && next > close + 1;
        if is_ended {
            return Ok(next);
        }
        Err(self.error("text follows a closing quotation mark; within quotes, write a quotation mark twice"))
    }

    #[cold]
    fn error(&self, problem: impl Into<Message>) -> Error {
        self.text.error_at(self.rest.start, problem)
    }

    /// How many parts are worth a thread each. More than 8 would gain little, since each keeps its own names.
    pub fn useful_parts(&self) -> usize {
        (self.rest.len() >> 17).clamp(1, rayon::current_num_threads().min(8))
    }

    /// Cursors over consecutive parts of the rest, about `count` of them, to be read in parallel.
    pub fn parts(&self, count: usize) -> Vec<Self> {
        let bytes = &self.text.content.as_bytes()[..self.rest.end];
        let mut start = self.rest.start.min(bytes.len());
        let count = if count > 1 && has_open_quotes(&bytes[start..]) { 1 } else { count };
        (1..=count)
            .rev()
            .map(|left| {
                let end = first_from(bytes, start + (bytes.len() - start) / left, |byte| byte == b'\n');
                self.over(std::mem::replace(&mut start, end)..end)
            })
            .collect()
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>>;

    /// Allocates each row, unlike [`read`](Self::read). A malformed line is an error, and the next is tried after it.
    fn next(&mut self) -> Option<Self::Item> {
        let mut row = Row::default();
        let read = self.read(&mut row).inspect_err(|_| {
            self.rest.start =
                first_from(self.text.content.as_bytes(), self.rest.start, |byte| byte == b'\n') + 1;
        });
        read.map(|found| found.then_some(row)).transpose()
    }
}

/// The first place from `at` whose byte passes the test, or the end.
#[inline]
fn first_from(bytes: &[u8], mut at: usize, test: impl Fn(u8) -> bool) -> usize {
    while at < bytes.len() && !test(bytes[at]) {
        at += 1;
    }
    at
}

/// White space, and the invisible marks that pasting and joining files leave.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter < ' ' || matches!(letter, '\u{feff}' | '\u{200b}')
}

/// Whether a quoted field may span lines, in which case not every line starts a row.
fn has_open_quotes(bytes: &[u8]) -> bool {
    let is_odd = |line: &[u8]| line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    memchr::memchr(b'"', bytes).is_some() && bytes.split(|&byte| byte == b'\n').any(is_odd)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn text(content: &str) -> Text {
        Text::decode("file".as_ref(), content.into()).unwrap()
    }

    fn fields(rows: Rows) -> Vec<Vec<String>> {
        rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
    }

    #[test]
    fn blanks_quotes_comments_and_line_ends() {
        let text = text("# note\r\n a \t\"b c\"\r\n\r\n%\rd#  \"\"\"\" ");
        assert_eq!(
            fields(Rows::new(&text, Separator::Blanks, Comments::Marked)),
            [["a", "b c"], ["d#", "\""]]
        );
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn parts_read_what_a_csv_library_wrote(
            rows in prop::collection::vec(prop::collection::vec("[aé,\"]([a ,\"\n]{0,3}[aé])?", 1..4), 0..9),
            parts in 1..5usize,
        ) {
            let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = text(std::str::from_utf8(&writer.into_inner().unwrap()).unwrap());
            let parts = Rows::new(&text, Separator::Byte(b','), Comments::None).parts(parts);
            prop_assert_eq!(parts.into_iter().flat_map(fields).collect::<Vec<_>>(), rows);
        }
    }
}
