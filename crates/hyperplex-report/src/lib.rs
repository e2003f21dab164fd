//! The results of [`hyperplex`] as one interactive page, and as figures in SVG, PDF and PNG.
//!
//! Nothing here computes a result or needs a system font. `figures` turns results into plots, `plot` lays those out
//! as shapes and text, and `draw` writes these in each format. The page holds the same figures as inline SVG, and
//! draws in JavaScript only what its controls change.

mod draw;
mod figure;
mod figures;
mod output;
mod page;
mod plot;
mod sample;
mod stored;

pub use figure::{Figure, Format};
pub use figures::{analysis_figures, clans_paper_figures, fit_figure, map_figure, mutual_paper_figures};
pub use output::{FigureOptions, REPORT_FILE, redraw, write_fit, write_panels, write_report};
pub use page::page;
