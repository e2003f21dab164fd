//! Reading a multiplex.
//!
//! A format's reader gathers links by name ([`links`]) into a [`Network`]; the networks of all files are then
//! [assembled](assemble) into one multiplex. Memory is the file's size, 8 bytes a link and about 100 a node.

mod assemble;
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
mod record;
#[cfg(all(test, feature = "archives"))]
mod tests;

use std::path::{Path, PathBuf};

use columns::Columns;
pub(crate) use companions::{Companion, companion_name};
pub(super) use formats::xlsx::sheets;
use job::Job;
pub use memory::{FrameColumns, LayerLinks, frame_columns, multiplex_of_links};
use network::Network;
pub use record::{Dropped, Reading, Source};
use serde::{Deserialize, Serialize};

use super::limits;
use super::text::{Files, file_error, shown};
use crate::{Error, Multiplex, Progress, Result, Term, message, require};

/// The options of [`read_multiplex`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// What an edge list's columns hold: each one's role, as in layer,u,v,w or u,v,skip, or headings, as in
    /// u=Sender,v=Receiver,layer=Year [default: what the file shows]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROLES"))]
    pub columns: Option<String>,
    /// Name the nodes by their labels, as in a _nodes.txt file, instead of their ids
    #[cfg_attr(feature = "clap", arg(long))]
    pub node_labels: bool,
}

/// A multiplex, and how it was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The layers and the names of the nodes that have links.
    pub multiplex: Multiplex,
    /// How the files were read, and what was dropped.
    pub reading: Reading,
}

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
    let columns = options.columns.as_deref().map(Columns::parse).transpose()?;
    let mut job = Job::new(columns, progress);
    let mut network = job.paths(files, &paths, false)?;
    if options.node_labels {
        name_by_labels(&mut network).map_err(|problem| {
            file_error(&paths[0], message!("{problem}; leave out ", Term::Option("node_labels")))
        })?;
    }
    let input = assemble::assemble(network, job.reading);
    match input.multiplex.layers().len() {
        0 => Err(file_error(&paths[0], format!("no link is left after dropping {}", input.reading.dropped))),
        1..=limits::LAYERS => Ok(input),
        _ => Err(too_many_layers(&paths[0])),
    }
}

fn too_many_layers(path: &Path) -> Error {
    let problem = message!(
        format!(
            "there are more layers than the limit of {}; is another column the layer? See ",
            limits::LAYERS
        ),
        Term::Option("columns")
    );
    file_error(path, problem)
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
