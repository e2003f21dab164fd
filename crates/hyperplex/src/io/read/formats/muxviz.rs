//! muxViz configurations: a line `edges;label;layout` for each layer, or one line `edges;layers;layout`.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::io::limits;
use crate::io::text::{Comments, Files, Row, Rows, Separator, Text, extension, shown};

/// A line of a configuration.
pub(in crate::io::read) struct Entry {
    pub edges: PathBuf,
    /// The layer's label, or the name of a file of labels.
    pub label: String,
    /// That file, if there is one.
    pub layers: Option<PathBuf>,
    pub layout: Option<PathBuf>,
}

/// Whether a file is a configuration whose files are all there. A large one is not read to find out.
pub(in crate::io::read) fn is_configuration(files: &Files, path: &Path) -> bool {
    files.size(path).is_some_and(|size| size < 1 << 16)
        && files.text(path).is_ok_and(|text| matches!(entries(&text, files), Ok(Some(_))))
}

/// The entries, if the text is a configuration.
pub(in crate::io::read) fn entries(text: &Text, files: &Files) -> Result<Option<Vec<Entry>>> {
    let rows = Rows::new(text, Separator::Byte(b';'), Comments::Marked);
    let Some(Ok(first)) = rows.clone().next() else { return Ok(None) };
    let find = |name: &str| locate(files, &text.path, name);
    let is_named_so =
        text.path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("config"));
    let kind = extension(Path::new(first.get(0)));
    let names_a_file = kind == "edges"
        || ["txt", "csv", "tsv", "edge", "dat"].contains(&kind.as_str())
            && (is_named_so || find(first.get(0)).is_some() && find(first.get(1)).is_none());
    if !(2..=3).contains(&first.len()) || !names_a_file {
        return Ok(None);
    }
    let entry = |row: Result<Row>| {
        let row = row?;
        let edges = find(row.get(0)).ok_or_else(|| {
            text.error_at(
                row.start,
                format!("cannot find {}; put it beside this configuration", shown(row.get(0))),
            )
        })?;
        Ok(Entry { edges, label: row.get(1).into(), layers: find(row.get(1)), layout: find(row.get(2)) })
    };
    rows.take(limits::LAYERS + 1).map(entry).collect::<Result<_>>().map(Some)
}

/// Configurations name files from the folder that muxViz ran in, so ever shorter ends of the path are tried from the
/// configuration's own folder, and then the path as it stands.
fn locate(files: &Files, configuration: &Path, name: &str) -> Option<PathBuf> {
    let steps: Vec<&str> = name.split(['/', '\\']).filter(|step| !step.is_empty()).collect();
    let folder = configuration.parent()?;
    let beside =
        (steps.len().saturating_sub(20)..steps.len()).map(|first| folder.join(steps[first..].join("/")));
    beside.chain([name.into()]).find(|path| files.is_file(path))
}
