//! Reading a multiplex.
//!
//! A format's reader gathers links by name ([`links`]) into a [`Network`]; the networks of all files are then
//! [assembled](assemble) into one multiplex. Memory is the file's size, about 100 bytes a node, and for
//! each link 16 bytes, or up to 60 with a weight and a time.

mod annotations;
mod assemble;
mod attributes;
mod clock;
mod columns;
mod companions;
mod folder;
mod formats;
mod interner;
mod job;
mod links;
mod look_alikes;
mod memory;
mod network;
mod node_list;
mod options;
mod pairs;
mod record;
mod sides;
#[cfg(all(test, feature = "archives"))]
mod tests;

use std::path::{Path, PathBuf};

pub use annotations::{NamedCells, annotate, parse_annotations, read_annotations, with_attributes};
pub use clock::Clock;
pub(crate) use companions::{Companion, companion_name};
pub use formats::matrix::MatrixShape;
pub(super) use formats::xlsx::sheets;
use job::Job;
pub use memory::{FrameColumns, FrameHints, LayerLinks, LinkHints, frame_columns, multiplex_of_links};
use network::Network;
use options::Settings;
pub use options::{Handling, ReadOptions};
pub use pairs::{parse_pairs, read_pairs};
pub use record::{Dropped, Input, Reading, Source};

use super::limits;
use super::text::{Files, file_error, shown};
use crate::{Origin, Progress, Result, Term, message, require};

/// Reads a multiplex file, one file per layer, or a folder of them; `-` is standard input.
///
/// Layers from one file are sorted by id; those from several keep the files' order and are numbered from 1.
pub fn read_multiplex(
    paths: &[impl AsRef<Path>],
    options: &ReadOptions,
    progress: &dyn Progress,
) -> Result<Input> {
    read(&Files::Disk, paths.iter().map(|path| path.as_ref().into()).collect(), options, progress)
}

/// Reads a multiplex from a file's bytes, and touches no file. `name` serves as the file's would.
pub fn parse_multiplex(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    progress: &dyn Progress,
) -> Result<Input> {
    read(&Files::Memory([(name.into(), bytes.into())].into()), vec![name.into()], options, progress)
}

fn read(files: &Files, paths: Vec<PathBuf>, options: &ReadOptions, progress: &dyn Progress) -> Result<Input> {
    require!(!paths.is_empty(), "no input is given; name a multiplex file, or one file per layer");
    let settings = Settings::new(options, progress)?;
    let mut job = Job::new(&settings);
    let mut network = job.paths(files, &paths, false)?;
    if options.node_labels {
        name_by_labels(&mut network).map_err(|problem| {
            file_error(&paths[0], message!("{problem}; leave out ", Term::Option("node_labels")))
        })?;
    }
    let attributes = std::mem::take(&mut network.attributes);
    let input = assemble::assemble(network, job.reading, options).map_err(|it| file_error(&paths[0], it))?;
    if input.multiplex.layers().len() > limits::LAYERS {
        Err(links::too_many_layers(&paths[0]))
    } else {
        // Options are stored with results, which name no folders.
        let (table, options) =
            (options.annotations.as_deref(), &ReadOptions { annotations: None, ..options.clone() });
        let origin =
            Origin { files: paths.iter().map(|path| Origin::file_name(path)).collect(), ..Origin::default() };
        let Input { multiplex, reading } = input.prepared(options, progress)?;
        let input = Input { multiplex: multiplex.with_origin(origin.with_options(options)), reading };
        annotations::completed(input, attributes, table, files, options)
    }
}

fn name_by_labels(network: &mut Network) -> Result<(), String> {
    let labels = std::mem::take(&mut network.labels);
    let mut owners = foldhash::HashMap::default();
    for (name, label) in network.names().filter_map(|name| Some((name, labels.get(name)?))) {
        if let Some(other) = owners.insert(label, name).filter(|&other| other != name) {
            return Err(format!(
                "nodes {} and {} are both labelled {}",
                shown(other),
                shown(name),
                shown(label)
            ));
        }
    }
    network
        .rename(|name| labels.get(name).map(String::as_str))
        .map_err(|name| format!("node {} has no label", shown(&name)))
}
