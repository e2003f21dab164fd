//! What every reader is built on: bytes from files and archives, text, rows of fields, and tables with headers.

#[cfg(feature = "archives")]
mod archive;
mod fields;
mod files;
mod grid;
#[cfg(not(feature = "archives"))]
pub(crate) mod no_archives;
mod rows;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub(crate) use crate::message::{shown, shown_list};
use encoding_rs::{Encoding, UTF_8};
pub use fields::PLACEHOLDERS;
pub(crate) use fields::{
    Marks, amount, guard, is_cell, is_missing, is_placeholder, keyword, number, respelled_integers,
    starts_with_error_value, unguard,
};
pub(crate) use files::{Files, extension, stem};
pub(crate) use grid::Grid;
#[cfg(not(feature = "archives"))]
pub(crate) use no_archives::Zip;
pub(crate) use rows::{Comments, Row, Rows, Separator};
#[cfg(feature = "archives")]
pub(crate) use {archive::Zip, files::unpacking_limit};

use crate::{Error, Message, Result, message};

/// The first line of an edge list that declares its sides, since a short or tree-like list does not show them.
pub(crate) const TWO_MODES: &str = "# Two modes: u and v are different kinds of node";

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// A file's content as text, in which every line ends with a line feed or with the file.
pub(crate) struct Text {
    pub path: PathBuf,
    pub content: String,
    /// What separates its fields, if that is known.
    pub separator: Option<Separator>,
}

impl Text {
    /// Decodes UTF-8, or the UTF-16 that a byte-order mark announces.
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        Self::decode_as(path, bytes, UTF_8, Message::default())
    }

    /// Decodes text that has no byte-order mark in this encoding. A refusal ends with `hint`.
    pub fn decode_as(
        path: &Path,
        bytes: Vec<u8>,
        encoding: &'static Encoding,
        hint: Message,
    ) -> Result<Self> {
        let (decoded, encoding, is_malformed) = encoding.decode(&bytes);
        let mut content = match decoded {
            Cow::Borrowed(same) if same.len() == bytes.len() => {
                String::from_utf8(bytes).expect("just checked")
            }
            other => other.into_owned(),
        };
        let bytes = content.as_bytes();
        if memchr::memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) != Some(&b'\n')) {
            content = content.replace("\r\n", "\n").replace('\r', "\n");
        }
        let text = Self { path: path.into(), content, separator: None };
        if let Some(at) = memchr::memchr(0, text.content.as_bytes()) {
            let problem = "this is binary data, or UTF-16 with no byte-order mark; save it as UTF-8 text, or a \
                           workbook as .xlsx";
            return Err(text.error_at(at, problem));
        }
        if is_malformed {
            let at = text.content.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let name = encoding.name();
            let problem =
                message!("the encoding is not {name}; save the file as UTF-8 (in Excel, \"CSV UTF-8\")");
            return Err(text.error_at(at, problem.then(hint)));
        }
        Ok(text)
    }

    /// Whether a field of one of this text's rows was in quotation marks. Only such a field can be a copy.
    pub fn is_quoted(&self, field: &str) -> bool {
        let offset = field.as_ptr().addr().wrapping_sub(self.content.as_ptr().addr());
        self.content.get(..offset).is_none_or(|before| before.ends_with('"'))
    }

    /// The number of the line that holds this byte.
    pub fn line_at(&self, offset: usize) -> u64 {
        1 + memchr::memchr_iter(b'\n', &self.content.as_bytes()[..offset.min(self.content.len())]).count()
            as u64
    }

    /// An error in the line that holds this byte.
    pub fn error_at(&self, offset: usize, problem: impl Into<Message>) -> Error {
        Error::Format { path: self.path.clone(), line: Some(self.line_at(offset)), problem: problem.into() }
    }

    /// An error in the file as a whole.
    pub fn error(&self, problem: impl Into<Message>) -> Error {
        file_error(&self.path, problem)
    }
}

/// An error in a file as a whole.
pub(crate) fn file_error(path: &Path, problem: impl Into<Message>) -> Error {
    Error::Format { path: path.into(), line: None, problem: problem.into() }
}
