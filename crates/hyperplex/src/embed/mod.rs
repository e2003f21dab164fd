//! Finding a graph's map.

mod anneal;
mod field;
mod layout;
mod likelihood;
mod options;
mod order;
mod parameters;
mod sweep;

pub use options::{Effort, EmbedOptions, Method};

use crate::graph::Graph;
use crate::model::Map;
use crate::{Progress, Result, Seed};

/// A map, and what is known about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Embedding {
    /// The model and each node's coordinates.
    pub map: Map,
}

/// The map of a connected graph.
pub fn embed(
    graph: &Graph,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Embedding> {
    let layout = anneal::anneal(graph, options, seed, progress)?;
    Ok(Embedding { map: layout.to_map(graph.mean_degree()) })
}

fn tune(name: &str, default: f32) -> f32 {
    static VALUES: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::var("T")
            .unwrap_or_default()
            .split_whitespace()
            .map(|x| x.split_once('=').map(|(a, b)| (a.to_owned(), b.parse().unwrap())).unwrap())
            .collect()
    });
    VALUES.iter().rev().find(|x| x.0 == name).map_or(default, |x| x.1)
}
