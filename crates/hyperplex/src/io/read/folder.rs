//! Which files of a folder or an archive hold the network.

use std::path::{Path, PathBuf};

use super::companions;
use super::formats::muxviz;
use super::network::natural_order;
use crate::Result;
use crate::io::output::is_own_output;
use crate::io::text::{Files, extension, file_error, shown_list, stem};

const EXTENSIONS: &[&str] = &[
    "edges", "edge", "edgelist", "el", "ncol", "txt", "dat", "csv", "tsv", "tab", "xlsx", "mpx", "net",
    "paj", "graphml", "gexf", "xml", "gml", "sif", "mtx", "adjlist",
];
const NOT_NETWORKS: &[&str] = &["readme", "licen", "copying", "citation", "metadata", "notes"];
/// How far down a folder that holds only a folder is followed, as in most archives.
const DEPTH: usize = 4;

/// The files that hold the network, in order, and a note on any that are passed over.
pub(super) fn members(files: &Files, top: &Path) -> Result<(Vec<PathBuf>, Option<String>)> {
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut folder = top.to_owned();
    for _ in 0..DEPTH {
        let mut entries = files.list(&folder)?;
        entries.retain(|path| !name(path).starts_with(['.', '~']) && name(path) != "__MACOSX");
        entries.sort_by(|a, b| natural_order(&name(a), &name(b)));
        let (present, subfolders): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|path| files.is_file(path));
        let is_result = |path: &Path| extension(path) == "tsv" && is_own_output(path);
        let is_netzschleuder = present.iter().any(|path| stem(path) == "gprops");
        let (networks, mut others): (Vec<_>, Vec<_>) =
            present.into_iter().partition(|path| may_be_network(path) && !is_result(path));
        // A configuration, or Netzschleuder's `edges.csv`, says what the other files are.
        let is_index = |path: &&PathBuf| {
            stem(path).to_lowercase().ends_with("config")
                || muxviz::is_configuration(files, path)
                || is_netzschleuder && stem(path) == "edges"
        };
        if let [index] = networks.iter().filter(is_index).collect::<Vec<_>>()[..] {
            return Ok((vec![index.clone()], None));
        }
        match &subfolders[..] {
            _ if !networks.is_empty() => {
                others.retain(|path| !companions::is_named_as_one(path));
                others.extend(subfolders);
                let note =
                    format!("Passed over in {}: {}.", folder.display(), shown_list(others.iter().map(name)));
                return Ok((networks, (!others.is_empty()).then_some(note)));
            }
            [only] => folder.clone_from(only),
            _ => break,
        }
    }
    Err(file_error(
        top,
        format!(
            "no network file is in here; name the files, or end their names with one of: {}",
            EXTENSIONS.join(", ")
        ),
    ))
}

fn may_be_network(path: &Path) -> bool {
    let stem = stem(path).to_lowercase();
    // KONECT names its networks `out.NAME`.
    (EXTENSIONS.contains(&extension(path).as_str()) || stem == "out")
        && !NOT_NETWORKS.iter().any(|start| stem.starts_with(start))
        && !companions::is_named_as_one(path)
}
