//! Saving a multiplex in the format that a file's name asks for.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::exchange::{write_csv, write_graphml, write_mpx};
use super::{field, write_edges};
use crate::graph::{Multiplex, Names};
use crate::io::output::parent;
use crate::io::read::{Companion, companion_name};
use crate::io::text::extension;
use crate::io::{OutputFile, OutputFolder, Overwrite};
use crate::{Error, Result, Term, message};

/// A format in which a multiplex can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum NetworkFormat {
    /// De Domenico's `layer u v 1`
    Edges,
    /// A table of source, target and layer
    Csv,
    /// multinet's format
    Mpx,
    /// One graph whose edges have a layer attribute
    Graphml,
}

impl NetworkFormat {
    /// The format that a file's extension names, before any `.gz`.
    pub fn of(path: &Path) -> Result<Self> {
        match extension(path).as_str() {
            "edges" => Ok(Self::Edges),
            "csv" => Ok(Self::Csv),
            "mpx" => Ok(Self::Mpx),
            "graphml" => Ok(Self::Graphml),
            _ => Err(Error::Parameter(message!(
                path.display().to_string(),
                " names no format that can be written; end it with .edges, .csv, .mpx or .graphml, or add ",
                Term::Option("to")
            ))),
        }
    }

    /// Writes a multiplex, with the nodes' labels where the format has room for them.
    pub fn write(self, out: &mut dyn Write, multiplex: &Multiplex, labels: Option<&Names>) -> io::Result<()> {
        match self {
            Self::Edges => write_edges(out, multiplex),
            Self::Csv => write_csv(out, multiplex, labels),
            Self::Mpx => write_mpx(out, multiplex, labels),
            Self::Graphml => write_graphml(out, multiplex, labels),
        }
    }
}

/// Saves a multiplex, packed if the name ends with `.gz`. Beside an `.edges` file go `_layers.txt` if the layers have
/// names and `_nodes.txt` if the nodes have labels. Returns the names of those.
pub fn convert(
    path: &Path,
    format: NetworkFormat,
    multiplex: &Multiplex,
    labels: Option<&Names>,
    overwrite: &Overwrite,
) -> Result<Vec<String>> {
    let file = OutputFile::new(path, overwrite)?;
    let content = |out: &mut dyn Write| {
        if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("gz")) {
            return format.write(out, multiplex, labels);
        }
        let mut packed = GzEncoder::new(out, Compression::fast());
        format.write(&mut packed, multiplex, labels)?;
        packed.try_finish()
    };
    let [layers, nodes] =
        [Companion::Layers, Companion::Nodes].map(|companion| companion_name(path, companion));
    let is_named = multiplex.layers.iter().any(|layer| layer.id != layer.name);
    // Companions of an earlier conversion must go with it, or they would mislabel this one.
    let has_companions = is_named
        || labels.is_some()
        || [&layers, &nodes].iter().any(|name| path.with_file_name(name).exists());
    let name = path.file_name().and_then(|name| name.to_str());
    let Some(name) = name.filter(|_| format == NetworkFormat::Edges && has_companions && !file.is_stream())
    else {
        return file.write(content).map(|()| Vec::new());
    };
    let mut folder = OutputFolder::new(parent(path), name, overwrite)?;
    folder.write(name, content)?;
    let mut written = Vec::new();
    if is_named {
        let rows = multiplex.layers.iter().map(|layer| (layer.id.as_str(), layer.name.as_str()));
        folder.write(&layers, |out| write_list(out, "layerID layerLabel", rows))?;
        written.push(layers);
    }
    if let Some(labels) = labels {
        folder.write(&nodes, |out| {
            write_list(out, "nodeID nodeLabel", multiplex.names.iter().zip(labels.iter()))
        })?;
        written.push(nodes);
    }
    folder.commit().map(|()| written)
}

fn write_list<'a>(
    out: &mut dyn Write,
    header: &str,
    mut rows: impl Iterator<Item = (&'a str, &'a str)>,
) -> io::Result<()> {
    writeln!(out, "{header}")?;
    rows.try_for_each(|(id, label)| writeln!(out, "{} {}", field(id), field(label)))
}
