//! Reading back a table that [`write_tsv`](crate::io::write_tsv) wrote.

use std::path::Path;

use super::text::{Files, unguard};
use crate::Result;
use crate::table::{NODE_COLUMNS, Table};

/// Reads a table of results. Nodes are text. Any other column is of numbers if all its values are numbers as hyperplex
/// writes them, so that names such as `007` stay text.
pub fn read_table(path: &Path) -> Result<Table> {
    let text = Files::Disk.text(path)?;
    let reader =
        csv::ReaderBuilder::new().delimiter(b'\t').has_headers(false).from_reader(text.content.as_bytes());
    let rows = reader.into_records().collect::<Result<Vec<_>, _>>();
    let rows = rows.map_err(|cause| text.error(format!("this is no table of results: {cause}")))?;
    let (header, rows) = rows.split_first().ok_or_else(|| text.error("the file is empty"))?;
    Ok(header.iter().enumerate().fold(Table::new(), |table, (column, name)| {
        let fields = || rows.iter().map(|row| &row[column]);
        let integer = |field: &str| field.parse::<i64>().ok().filter(|number| number.to_string() == field);
        let float =
            |field: &str| field.parse::<f64>().ok().filter(|&it| zmij::Buffer::new().format(it) == field);
        let present = || fields().filter(|&field| field != "NA");
        if NODE_COLUMNS.contains(&name) {
            table.with(name, fields().map(unguard))
        } else if present().all(|field| float(field).is_some()) {
            table.with(name, fields().map(float))
        } else if present().all(|field| integer(field).is_some()) {
            table.with(name, fields().map(integer))
        } else {
            table.with(name, fields().map(|field| (field != "NA").then(|| unguard(field))))
        }
    }))
}
