//! Files: one module per format. No algorithm uses them.
//!
//! Readers take paths. Writers take any [`Write`](std::io::Write); [`OutputFile`] and [`OutputFolder`] give them
//! one whose content appears whole or not at all.

pub mod limits;
pub mod order;

mod kept;
mod mapped;
mod maps;
mod output;
mod read;
mod stored;
mod table;
mod text;
mod write;

use std::path::Path;

pub(crate) use kept::Kept;
pub use mapped::{file_name_part, map_files, map_stem, write_mapped, write_maps};
pub use maps::{AngleUnit, MapOptions, parse_map, read_map, read_map_or_degrees};
pub use output::{OutputFile, OutputFolder, Overwrite};
pub use read::{
    Clock, Dropped, FrameColumns, FrameHints, Handling, Input, LayerLinks, LinkHints, MatrixShape,
    NamedCells, ReadOptions, Reading, Source, annotate, frame_columns, multiplex_of_links, parse_annotations,
    parse_multiplex, parse_pairs, read_annotations, read_multiplex, read_pairs, with_attributes,
};
pub(crate) use read::{Companion, companion_name};
pub(crate) use stored::{read_json, unusable};
pub use table::read_table;
#[cfg(feature = "toml")]
pub(crate) use text::Files;
pub use text::PLACEHOLDERS;
pub(crate) use write::field;
pub use write::{
    NetworkFormat, TableFormat, map_notes, write_edges, write_inf_coord, write_json, write_table_json,
    write_tsv,
};

use crate::{Error, Multiplex, Result, Silent};

/// Reads a multiplex from a file or folder, with default options; [`read_multiplex`] also says how it was read.
///
/// # Errors
/// If it cannot be read, or can be read in two ways.
pub fn read(path: impl AsRef<Path>) -> Result<Multiplex> {
    Ok(read_multiplex(&[path], &ReadOptions::default(), &Silent)?.multiplex)
}

/// Turns the system's refusal into an error that names the file.
pub fn on_file(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| Error::File { path: path.into(), cause }
}
