//! A paper's figures from the tables that `reproduce` wrote.

use std::fs;
use std::path::{Path, PathBuf};

use hyperplex::Result;
use hyperplex::io::results::{SUMMARY_FILES, read_table};
use hyperplex::study::reproduce::mutual::Panel;

use crate::{Figure, clans_paper_figures, mutual_paper_figures};

/// The figures of the paper whose tables are in this folder; `None` if it holds none, or holds an analysis.
///
/// # Errors
/// If a table is damaged.
pub fn stored_paper_figures(folder: &Path) -> Result<Option<Vec<Figure>>> {
    if folder.join(SUMMARY_FILES[0]).exists() {
        return Ok(None);
    }
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let panel = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".tsv")?.into();
        Some(read_table(&path).map(|table| Panel { name, table }))
    };
    let panels: Vec<Panel> = files.filter_map(panel).collect::<Result<_>>()?;
    // Both papers have a Fig. 2, but only the clans paper's numbers are set beside ours.
    let is_clans = panels.iter().any(|panel| panel.name == "published");
    let figures = if is_clans { clans_paper_figures(&panels) } else { mutual_paper_figures(&panels) };
    Ok((!figures.is_empty()).then_some(figures))
}
