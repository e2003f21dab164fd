//! Reading back a table of results, in any [`TableFormat`].

use std::path::Path;

use serde_json::{Map, Value};

use super::text::{Files, guard, unguard};
use super::write::TableFormat;
use crate::Result;
use crate::table::{NODE_COLUMNS, Table};

/// Reads a table of results. Nodes are text. Any other column is of numbers if all its values are numbers as hyperplex
/// writes them, so that names such as `007` stay text.
pub fn read_table(path: &Path) -> Result<Table> {
    let text = Files::Disk.text(path)?;
    let rows = match TableFormat::of(path)? {
        TableFormat::Tsv => separated_rows(&text.content, b'\t'),
        TableFormat::Csv => separated_rows(&text.content, b','),
        TableFormat::Json => json_rows(&text.content),
    };
    let rows = rows.map_err(|cause| text.error(format!("this is no table of results: {cause}")))?;
    let (header, rows) = rows.split_first().ok_or_else(|| text.error("the table is empty"))?;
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

fn separated_rows(text: &str, separator: u8) -> Result<Vec<csv::StringRecord>, String> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(text.as_bytes());
    reader.into_records().collect::<Result<_, _>>().map_err(|cause| cause.to_string())
}

/// The header and rows of an array of objects, as TSV spells them.
fn json_rows(text: &str) -> Result<Vec<csv::StringRecord>, String> {
    let objects: Vec<Map<String, Value>> = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    let Some(first) = objects.first() else { return Ok(Vec::new()) };
    let field = |value: Option<&Value>| match value {
        None | Some(Value::Null) => "NA".into(),
        Some(Value::String(text)) => guard(text).into_owned(),
        Some(Value::Number(number)) if number.is_f64() => {
            zmij::Buffer::new().format(number.as_f64().unwrap_or_default()).into()
        }
        Some(other) => other.to_string(),
    };
    let rows = objects.iter().map(|object| first.keys().map(|key| field(object.get(key))).collect());
    Ok([first.keys().collect()].into_iter().chain(rows).collect())
}
