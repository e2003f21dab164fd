//! Tables as TSV, CSV and JSON.

use std::io::{self, Write};
use std::path::Path;

use serde::ser::{Serialize, Serializer};

use super::{push_field, push_float, push_integer, write_rows};
use crate::io::text::guard;
use crate::table::{Cell, Table};
use crate::{Error, Result};

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// As [`write_tsv`].
    Tsv,
    /// The same with commas.
    Csv,
    /// As [`write_table_json`].
    Json,
}

impl TableFormat {
    /// The format that a file's name ends with, and otherwise TSV.
    ///
    /// # Errors
    /// If the name promises a format that is not written.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "csv" => Ok(Self::Csv),
            "json" => Ok(Self::Json),
            "xlsx" | "xls" | "ods" | "parquet" | "gz" | "zip" => Err(Error::Parameter(
                format!(
                    "{} cannot be written; end the name of a table with .tsv, .csv or .json",
                    path.display()
                )
                .into(),
            )),
            _ => Ok(Self::Tsv),
        }
    }

    /// Writes a table.
    pub fn write(self, out: &mut dyn Write, table: &Table) -> io::Result<()> {
        match self {
            Self::Tsv => write_tsv(out, table),
            Self::Csv => write_separated(out, table, ','),
            Self::Json => write_table_json(out, table),
        }
    }
}

/// Writes a table as tab-separated values under a header, in full precision, with `NA` for missing values.
///
/// Text that a spreadsheet would run as a formula gets a leading apostrophe.
pub fn write_tsv(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    write_separated(out, table, '\t')
}

fn write_separated(out: &mut dyn Write, table: &Table, separator: char) -> io::Result<()> {
    let mut header = String::new();
    push_row(&mut header, table.columns().iter().map(|column| Cell::Text(&column.name)), separator);
    out.write_all(header.as_bytes())?;
    write_rows(out, table.row_count(), |row, text| push_row(text, table.row(row), separator))
}

fn push_row<'a>(text: &mut String, cells: impl Iterator<Item = Cell<'a>>, separator: char) {
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            text.push(separator);
        }
        match cell {
            Cell::Missing => text.push_str("NA"),
            Cell::Integer(value) => push_integer(text, value),
            Cell::Float(value) => push_float(text, value),
            Cell::Text(value) => {
                push_field(text, &guard(value), value.contains([separator, '\n', '\r', '"']))
            }
        }
    }
    text.push('\n');
}

/// Writes any result as indented JSON.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Writes a table as a JSON array with one object per row. JSON has no infinity, so that is the string `"inf"`.
pub fn write_table_json(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    out.write_all(b"[")?;
    for row in 0..table.row_count() {
        out.write_all(if row == 0 { b"\n  " } else { b",\n  " })?;
        let names = table.columns().iter().map(|column| &column.name);
        serde_json::Serializer::new(&mut *out).collect_map(names.zip(table.row(row).map(JsonCell)))?;
    }
    out.write_all(b"\n]\n")
}

struct JsonCell<'a>(Cell<'a>);

impl Serialize for JsonCell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.0 {
            Cell::Missing => serializer.serialize_none(),
            Cell::Integer(value) => serializer.serialize_i64(value),
            Cell::Float(value) if value.is_infinite() => serializer.collect_str(&value),
            Cell::Float(value) => serializer.serialize_f64(value),
            Cell::Text(value) => serializer.serialize_str(value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: fn(&mut dyn Write, &Table) -> io::Result<()>, table: &Table) -> String {
        let mut bytes = Vec::new();
        write(&mut bytes, table).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers() {
        let table = Table::new().with("name", ["=1+1", "-3", "@a\t\"b\""]).with("x", [-0.5, f64::NAN, 1e-9]);
        assert_eq!(written(write_tsv, &table), "name\tx\n'=1+1\t-0.5\n-3\tNA\n\"'@a\t\"\"b\"\"\"\t1e-9\n");
    }

    #[test]
    fn the_name_of_a_file_decides_its_format() {
        let csv =
            |out: &mut dyn Write, table: &Table| TableFormat::of("a.CSV".as_ref()).unwrap().write(out, table);
        assert_eq!(written(csv, &Table::new().with("name", ["a,b"]).with("x", [1])), "name,x\n\"a,b\",1\n");
        assert!(TableFormat::of("a.xlsx".as_ref()).is_err());
    }

    #[test]
    fn json_has_an_object_per_row_with_names_unchanged() {
        let table = Table::new().with("name", ["=a", "b"]).with("x", [f64::INFINITY, f64::NAN]);
        let rows: serde_json::Value = serde_json::from_str(&written(write_table_json, &table)).unwrap();
        assert_eq!(rows, serde_json::json!([{"name": "=a", "x": "inf"}, {"name": "b", "x": null}]));
    }

    #[test]
    fn rows_keep_their_order_across_blocks() {
        let text = written(write_tsv, &Table::new().with("n", 0..140_000));
        assert!(text.lines().skip(1).map(|line| line.parse::<i32>().unwrap()).eq(0..140_000));
    }
}
