//! The results of [`hyperplex`] as one interactive page, and as figures in SVG, PDF and PNG.
//!
//! Nothing here computes a result. `figures` turns results into plots, `plot` lays those out
//! as shapes and text, and `draw` writes these in each format. The page holds the same figures as inline SVG, and
//! draws in JavaScript only what its controls change.

// The hidden modules are public for the figures of `hyperplex-papers`, and may change in any release.
#[doc(hidden)]
pub mod draw;
mod figure;
#[doc(hidden)]
pub mod figures;
mod output;
mod page;
#[doc(hidden)]
pub mod plot;
mod sample;

pub use figure::{Figure, Format, warn_of_missing_glyphs};
pub use figures::{analysis_figures, fit_figure, map_figure, map_figure_by};
pub use output::{Draw, FigureOptions, REPORT_FILE, write_figures};
pub use page::page;
