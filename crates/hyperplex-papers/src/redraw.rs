//! Figures from panels, and from any stored results.

use std::fs;
use std::path::{Path, PathBuf};

use hyperplex::commands::{SUMMARY_FILES, read_analysis};
use hyperplex::io::{OutputFolder, read_table};
use hyperplex::{Progress, Result};
use hyperplex_report::{Draw, Figure, FigureOptions, write_figures};

use crate::panel::{PUBLISHED, Panel, Reproduction};
use crate::{clans, mutual};

/// The figures are a job of their own, so that drawing them again leaves the tables in place.
const JOB: &str = "paper figures";

impl Draw for Reproduction {
    /// The panels of earlier runs in the folder are drawn again too.
    fn draw(
        &self,
        folder: &mut OutputFolder,
        options: &FigureOptions,
        progress: &dyn Progress,
    ) -> Result<()> {
        let mut panels = self.panels.clone();
        let earlier = stored_panels(folder.path()).flatten();
        panels.extend(earlier.filter(|earlier| self.panels.iter().all(|panel| panel.name != earlier.name)));
        folder.as_job(JOB, |folder| write_figures(folder, &figures(&panels), options, progress))
    }
}

/// Adds to a folder the figures, and any page, of the analysis or the reproduction that is stored in `results`.
///
/// # Errors
/// If there is neither, or a file is damaged or cannot be written.
pub fn redraw(
    results: &Path,
    folder: &mut OutputFolder,
    options: &FigureOptions,
    progress: &dyn Progress,
) -> Result<()> {
    if !results.join(SUMMARY_FILES[0]).exists() {
        let figures = figures(&stored_panels(results).collect::<Result<Vec<_>>>()?);
        if !figures.is_empty() {
            return folder.as_job(JOB, |folder| write_figures(folder, &figures, options, progress));
        }
    }
    read_analysis(results)?.draw(folder, options, progress)
}

fn stored_panels(folder: &Path) -> impl Iterator<Item = Result<Panel>> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter_map(|path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".tsv")?;
        Some(read_table(&path).map(|table| Panel::new(name, table)))
    })
}

fn figures(panels: &[Panel]) -> Vec<Figure> {
    // Both papers have a Fig. 2, but only the clans paper's numbers are set beside ours.
    let is_clans = panels.iter().any(|panel| panel.name == PUBLISHED);
    if is_clans { clans::figures(panels) } else { mutual::figures(panels) }
}
