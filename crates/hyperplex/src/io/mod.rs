//! Files: one module per format. No algorithm uses them.
//!
//! Readers take paths. Writers take any [`Write`](std::io::Write); [`OutputFile`] and [`OutputFolder`] give them
//! one whose content appears whole or not at all.

pub mod limits;
pub mod order;
pub mod results;

mod maps;
mod output;
mod read;
mod text;
mod write;

use std::path::Path;

pub use maps::{AngleUnit, MapFile, MapOptions};
pub use output::{OutputFile, OutputFolder, Overwrite};
pub use read::{
    Dropped, FrameColumns, Input, LayerLinks, ReadOptions, Reading, Source, frame_columns,
    multiplex_of_links, parse_multiplex, read_multiplex,
};
pub use write::{
    NetworkFormat, TableFormat, convert, write_edges, write_inf_coord, write_json, write_table_json,
    write_tsv,
};

use crate::Error;

/// Turns the system's refusal into an error that names the file.
pub(crate) fn on_file(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| Error::File { path: path.into(), cause }
}
