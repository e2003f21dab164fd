//! What the results of every command can do.

use serde::Serialize;

use crate::io::{OutputFolder, write_json};
use crate::table::Table;
use crate::{Multiplex, Result};

/// Writes the content of a file.
pub type Content<'a> = Box<dyn Fn(&mut dyn std::io::Write) -> std::io::Result<()> + 'a>;

/// The results of a command, as front ends show and save them.
pub trait Results {
    /// The main table.
    fn table(&self) -> Table;

    /// Any other tables, by name.
    fn more_tables(&self) -> Vec<(String, Table)> {
        Vec::new()
    }

    /// All numbers as indented JSON, where they are more than the main table.
    fn details(&self) -> Option<String> {
        None
    }

    /// Sentences that a reader of the results should see.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// The multiplexes among the results.
    fn networks(&self) -> Vec<&Multiplex> {
        Vec::new()
    }

    /// The tables, by name, that belong to one of the [`networks`](Self::networks).
    fn network_tables(&self, _index: usize) -> Vec<(String, Table)> {
        Vec::new()
    }

    /// The content of the one file that holds the results, if they need no folder.
    fn file(&self) -> Option<Content<'_>> {
        None
    }

    /// Adds the results' files to a folder. By default that is each of [`more_tables`](Self::more_tables).
    ///
    /// # Errors
    /// If a file cannot be written.
    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        write_tables(folder, "", self.more_tables())
    }
}

/// Results that are only a table.
impl Results for Table {
    fn table(&self) -> Table {
        self.clone()
    }
}

/// Writes each table as `NAME.tsv`. `prefix` is empty, or a subfolder's name with its `/`.
pub(super) fn write_tables(
    folder: &mut OutputFolder,
    prefix: &str,
    tables: Vec<(String, Table)>,
) -> Result<()> {
    tables.iter().try_for_each(|(name, table)| folder.table(&format!("{prefix}{name}.tsv"), table))
}

pub(super) fn json(value: &impl Serialize) -> Option<String> {
    let mut text = Vec::new();
    write_json(&mut text, value).ok().and_then(|()| String::from_utf8(text).ok())
}
