//! The page and the figures as files in a folder of results.

use std::path::Path;

use hyperplex::Result;
use hyperplex::embed::Fit;
use hyperplex::io::OutputFolder;
use hyperplex::io::results::read_analysis;
use hyperplex::study::analysis::Analysis;
use hyperplex::study::reproduce::mutual::Panel;
use hyperplex::table::Table;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::stored::stored_paper_figures;
use crate::{Figure, Format, analysis_figures, fit_figure, page};

/// The name of the page in a folder of results.
pub const REPORT_FILE: &str = "report.html";

/// How figures are written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct FigureOptions {
    /// The formats to write each figure in, such as svg,pdf
    #[cfg_attr(
        feature = "clap",
        arg(long, value_enum, value_delimiter = ',', value_name = "FORMATS", default_values_t = Self::default().figures)
    )]
    pub figures: Vec<Format>,
}

impl Default for FigureOptions {
    fn default() -> Self {
        Self { figures: vec![Format::Svg] }
    }
}

/// Adds each figure to the subfolder `figures`, in each format asked for, and a table of their captions.
fn write_figures(folder: &mut OutputFolder, figures: &[Figure], options: &FigureOptions) -> Result<()> {
    for format in Format::ALL.into_iter().filter(|format| options.figures.contains(format)) {
        let files: Vec<Vec<u8>> = figures.par_iter().map(|figure| figure.render(format)).collect();
        for (figure, bytes) in figures.iter().zip(files) {
            let name = format!("figures/{}.{}", figure.name, format.extension());
            folder.write(&name, |out| out.write_all(&bytes))?;
        }
    }
    let captions = Table::new()
        .with("figure", figures.iter().map(Figure::name))
        .with("caption", figures.iter().map(Figure::caption));
    folder.table("figures/captions.tsv", &captions)
}

/// Adds the tables and the figure of a fit.
pub fn write_fit(folder: &mut OutputFolder, fit: &Fit, options: &FigureOptions) -> Result<()> {
    fit.tables().into_iter().try_for_each(|(name, table)| folder.table(&format!("{name}.tsv"), table))?;
    folder.json("fit.json", fit)?;
    write_figures(folder, &[fit_figure(fit)], options)
}

/// Adds the tables of a paper's panels, and the figures that `draw` makes of them.
pub fn write_panels(
    folder: &mut OutputFolder,
    panels: &[Panel],
    draw: fn(&[Panel]) -> Vec<Figure>,
    options: &FigureOptions,
) -> Result<()> {
    panels.iter().try_for_each(|panel| folder.table(&format!("{}.tsv", panel.name), &panel.table))?;
    write_paper_figures(folder, &draw(panels), options)
}

/// Adds the figures, and any page, of the results that are stored in a folder.
pub fn redraw(folder: &mut OutputFolder, results: &Path, options: &FigureOptions) -> Result<()> {
    match stored_paper_figures(results)? {
        Some(figures) => write_paper_figures(folder, &figures, options),
        None => write_report(folder, &read_analysis(results)?, options),
    }
}

/// The figures are a job of their own, so that writing them again later leaves the tables in place.
fn write_paper_figures(folder: &mut OutputFolder, figures: &[Figure], options: &FigureOptions) -> Result<()> {
    folder.begin_job("paper figures");
    write_figures(folder, figures, options)
}

/// Adds the page and the figures of an analysis. They are a job of their own: add the results first.
pub fn write_report(folder: &mut OutputFolder, analysis: &Analysis, options: &FigureOptions) -> Result<()> {
    let (page, figures) = rayon::join(|| page(analysis), || analysis_figures(analysis));
    folder.begin_job("report");
    write_figures(folder, &figures, options)?;
    folder.write(REPORT_FILE, |out| out.write_all(page.as_bytes()))
}
