//! Finding a graph's map.

mod options;

pub use options::{Effort, EmbedOptions, Method};

use crate::graph::Graph;
use crate::model::Map;
use crate::{Error, Progress, Result, Seed};

/// A map, and what is known about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Embedding {
    /// The model and each node's coordinates.
    pub map: Map,
}

/// The map of a connected graph.
pub fn embed(
    _graph: &Graph,
    _options: &EmbedOptions,
    _seed: Seed,
    _progress: &dyn Progress,
) -> Result<Embedding> {
    Err(Error::Unsuitable("the embedder is not written yet".into()))
}
