//! The page and the figures as files in a folder of results.

use hyperplex::commands::Analysis;
use hyperplex::embed::Fit;
use hyperplex::io::OutputFolder;
use hyperplex::table::Table;
use hyperplex::{Progress, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Figure, Format, analysis_figures, fit_figure, page, warn_of_missing_glyphs};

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

/// Adds each figure to the subfolder `figures`, and a table of their captions. They are drawn in each format that is
/// asked for, and again in any that an earlier run left there.
///
/// # Errors
/// If a file cannot be written.
pub fn write_figures(
    folder: &mut OutputFolder,
    figures: &[Figure],
    options: &FigureOptions,
    progress: &dyn Progress,
) -> Result<()> {
    let earlier: Vec<Format> =
        folder.earlier_files().iter().flat_map(|name| Format::of_path(name.as_ref())).collect();
    let formats = Vec::from_iter(
        Format::ALL.into_iter().filter(|it| options.figures.contains(it) || earlier.contains(it)),
    );
    warn_of_missing_glyphs(figures, &formats, progress);
    for format in formats {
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

/// Results that have figures.
pub trait Draw {
    /// Adds the figures, and any page, to a folder.
    ///
    /// # Errors
    /// If a file cannot be written.
    fn draw(&self, folder: &mut OutputFolder, options: &FigureOptions, progress: &dyn Progress)
    -> Result<()>;
}

impl Draw for Fit {
    fn draw(
        &self,
        folder: &mut OutputFolder,
        options: &FigureOptions,
        progress: &dyn Progress,
    ) -> Result<()> {
        write_figures(folder, &[fit_figure(self)], options, progress)
    }
}

impl Draw for Analysis {
    /// They are a job of their own, so that drawing them again leaves the tables in place.
    fn draw(
        &self,
        folder: &mut OutputFolder,
        options: &FigureOptions,
        progress: &dyn Progress,
    ) -> Result<()> {
        let (page, figures) = rayon::join(|| page(self), || analysis_figures(self));
        let page = page?;
        folder.as_job("report", |folder| {
            write_figures(folder, &figures?, options, progress)?;
            folder.write(REPORT_FILE, |out| out.write_all(page.as_bytes()))
        })
    }
}
