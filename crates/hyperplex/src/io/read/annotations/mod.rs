//! Annotations of nodes: from a table of their own, from memory, or from the network's file.

mod table;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;

use self::values::{Cells, with_columns};
use super::attributes::{NodeAttributes, is_about_node};
use super::formats::xlsx::sheets;
use super::options::{ReadOptions, Settings};
use super::record::{Input, Reading, Source};
use crate::io::text::{Files, Zip, file_error, shown, shown_list};
use crate::multiplex::Origin;
use crate::{Annotation, AnnotationKind, Message, Multiplex, Result, Silent, require};

/// An input with its nodes' own attributes, and with any table.
pub(super) fn completed(
    input: Input,
    own: NodeAttributes,
    table: Option<&Path>,
    files: &Files,
    options: &ReadOptions,
) -> Result<Input> {
    let (columns, mut reading) = (own.columns(input.multiplex.names()), input.reading);
    let multiplex = with_columns(input.multiplex, columns)?;
    let Some(path) = table else {
        reading.notes.extend(note(&multiplex));
        return Ok(Input { multiplex, reading });
    };
    let more = parse_annotations(multiplex, path, files.bytes(path)?, options)?;
    reading.sources.extend(more.reading.sources);
    reading.notes.extend(more.reading.notes);
    Ok(Input { multiplex: more.multiplex, reading })
}

/// The multiplex with the annotations in a table, or in the first sheet of a workbook. Of `options`, only the encoding
/// is used.
///
/// # Errors
/// If the table cannot be read, names none of the nodes, or has numbers that could be misread.
pub fn read_annotations(multiplex: Multiplex, path: &Path, options: &ReadOptions) -> Result<Input> {
    parse_annotations(multiplex, path, Files::Disk.bytes(path)?, options)
}

/// [`read_annotations`], from a file's bytes.
pub fn parse_annotations(
    multiplex: Multiplex,
    path: &Path,
    bytes: Vec<u8>,
    options: &ReadOptions,
) -> Result<Input> {
    let text = match Zip::open(path, &bytes)? {
        Some(zip) => {
            zip.check_size()?;
            sheets(path, &bytes)?
                .into_iter()
                .next()
                .ok_or_else(|| file_error(path, "the workbook is empty"))?
                .1
        }
        None => Settings::new(options, &Silent)?.decode(path, bytes)?,
    };
    let table::Sheet { columns, layout, unknown } = table::read(&text, &multiplex)?;
    let mut input = annotated(multiplex, path, columns, &unknown)?;
    input.reading.sources.push(Source { path: path.into(), read_as: format!("annotations ({layout})") });
    Ok(input)
}

/// Columns that are in memory: each a heading, and cells with the names of their nodes. A node may have several cells,
/// and a cell is read as in a file.
pub type NamedCells = Vec<(String, Vec<(String, String)>)>;

/// The multiplex with these annotations.
///
/// # Errors
/// If no cell is of a node of the multiplex.
pub fn annotate(multiplex: Multiplex, columns: NamedCells) -> Result<Input> {
    let (found, unknown) = by_node(&multiplex, columns);
    require!(
        found.iter().any(|column| !column.1.is_empty()),
        "the annotations have no value for any of the network's nodes, such as ",
        shown_list(multiplex.names().iter().take(3)),
        "; give a value by node under each heading"
    );
    annotated(multiplex, "ANNOTATIONS".as_ref(), found, &unknown)
}

/// The multiplex with the attributes that its nodes have in a graph, taken as those in a graph's file are.
pub fn with_attributes(multiplex: Multiplex, mut columns: NamedCells) -> Result<Input> {
    columns.retain(|column| is_about_node(&column.0));
    columns.sort_by(|a, b| a.0.cmp(&b.0));
    let found = by_node(&multiplex, columns).0;
    let multiplex = with_columns(multiplex, found)?;
    Ok(Input {
        reading: Reading { notes: Vec::from_iter(note(&multiplex)), ..Reading::default() },
        multiplex,
    })
}

/// The cells of the multiplex's nodes, and the names that it lacks.
fn by_node(multiplex: &Multiplex, columns: NamedCells) -> (Vec<Cells>, Vec<String>) {
    let (mut unknown, mut found) = (Vec::new(), Vec::new());
    for (heading, cells) in columns {
        let mut known = Vec::new();
        for (name, cell) in cells {
            match multiplex.names().find(&name) {
                Some(node) => known.push((node, cell)),
                None => unknown.push(name),
            }
        }
        found.push((heading, known));
    }
    unknown.sort_unstable();
    unknown.dedup();
    (found, unknown)
}

fn annotated(multiplex: Multiplex, path: &Path, columns: Vec<Cells>, unknown: &[String]) -> Result<Input> {
    let mut origin = multiplex.origin().clone();
    origin.options.insert("annotations".into(), Origin::file_name(path).into());
    let (multiplex, count) = (with_columns(multiplex, columns)?.with_origin(origin), unknown.len());
    let examples = shown_list(unknown.iter().take(3));
    let unknown = (count > 0).then(|| {
        format!("Passed over {count} of the annotated names, which the network lacks: {examples}.").into()
    });
    let notes = note(&multiplex).into_iter().chain(unknown).collect();
    Ok(Input { multiplex, reading: Reading { notes, ..Reading::default() } })
}

/// How the columns were taken, if there are any.
fn note(multiplex: &Multiplex) -> Option<Message> {
    const SHOWN: usize = 8;
    let describe = |column: &Annotation| {
        let kind = match column.kind() {
            AnnotationKind::Numbers => "numbers".into(),
            _ => format!("{} categories", column.values().len()),
        };
        format!("{} ({kind}, on {} nodes)", shown(column.name()), column.by_node().count())
    };
    let all = multiplex.annotations();
    let more = if all.len() > SHOWN { format!(" and {} more", all.len() - SHOWN) } else { String::new() };
    let columns = Vec::from_iter(all.iter().take(SHOWN).map(describe)).join(", ");
    (!all.is_empty()).then(|| format!("Annotations: {columns}{more}.").into())
}
