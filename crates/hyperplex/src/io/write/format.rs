//! The formats in which a multiplex can be written.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::edges::write_edges;
use super::exchange::{write_csv, write_graphml, write_mpx};
use crate::io::text::extension;
use crate::{Error, Multiplex, Result, Term, message, require};

/// A format in which a multiplex can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum NetworkFormat {
    /// De Domenico's `layer u v w`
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

    /// Refuses a multiplex whose weights or times would not be written as they were given.
    pub fn check(self, multiplex: &Multiplex) -> Result<()> {
        multiplex.require_exact_weights()?;
        for layer in multiplex.layers().iter().filter(|layer| self == Self::Mpx && layer.is_listed()) {
            let listing = layer.listing();
            let mut links = listing.ends.clone();
            links.iter_mut().filter(|_| !layer.is_directed()).for_each(|ends| ends.sort_unstable());
            links.sort_unstable();
            require!(
                links.array_windows().all(|[a, b]| a != b),
                "layer {layer} has a link more than once, as at several times, which multinet cannot hold; write another format, or add ",
                Term::Option("simple")
            );
        }
        Ok(())
    }

    /// Writes a multiplex, with the nodes' labels where the format has room for them.
    pub fn write(self, out: &mut dyn Write, multiplex: &Multiplex) -> io::Result<()> {
        let labels = multiplex.labels();
        match self {
            Self::Edges => write_edges(out, multiplex),
            Self::Csv => write_csv(out, multiplex, labels),
            Self::Mpx => write_mpx(out, multiplex, labels),
            Self::Graphml => write_graphml(out, multiplex, labels),
        }
    }
}
