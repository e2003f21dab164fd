//! What a multiplex holds: its layers, and the largest mutually connected component (MCC) of each pair.

mod screening;

use rayon::prelude::*;
pub use screening::{PairSize, ScreenOptions, Screening, screen_pairs};
use serde::{Deserialize, Serialize};

use crate::graph::Multiplex;
use crate::table::Table;
use crate::{Progress, Result, Seed};

/// The options of [`info`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct InfoOptions {
    /// List at most this many pairs of layers, largest first
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().pairs))]
    pub pairs: usize,
}

impl Default for InfoOptions {
    fn default() -> Self {
        Self { pairs: 200 }
    }
}

/// The sizes of a multiplex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Info {
    /// The number of nodes in the whole multiplex.
    pub nodes: usize,
    /// The chosen layers.
    pub layers: Vec<LayerInfo>,
    /// Pairs of them, largest first.
    pub pairs: Vec<PairInfo>,
    /// The number of pairs that are not listed; none is larger than the last that is.
    pub other_pairs: usize,
}

/// The size of a layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LayerInfo {
    /// What the input calls the layer.
    pub id: String,
    /// Its label, or its id if it has none.
    pub name: String,
    /// The number of nodes with a link in it.
    pub nodes: usize,
    /// The number of its links.
    pub edges: usize,
}

/// The size of two layers' largest MCC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairInfo {
    /// The layers' ids.
    pub layers: [String; 2],
    /// The number of nodes in the MCC.
    pub nodes: usize,
    /// The number of each layer's links within it.
    pub edges: [usize; 2],
}

/// Measures the layers at these indices and their largest pairs.
pub fn info(
    multiplex: &Multiplex,
    layers: &[usize],
    options: &InfoOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Info> {
    let largest = screening::largest_pairs(multiplex, layers, options.pairs, 0, seed, progress)?;
    let describe_pair = |pair: &PairSize| PairInfo {
        layers: pair.layers.map(|layer| multiplex.layers[layer].id.clone()),
        nodes: pair.nodes,
        edges: pair.edges,
    };
    let describe_layer = |&index: &usize| {
        let layer = &multiplex.layers[index];
        let (id, name) = (layer.id.clone(), layer.name.clone());
        LayerInfo { id, name, nodes: layer.linked_nodes().len(), edges: layer.edges().len() }
    };
    Ok(Info {
        nodes: multiplex.node_count(),
        layers: layers.par_iter().map(describe_layer).collect(),
        pairs: largest.iter().map(describe_pair).collect(),
        other_pairs: layers.len() * layers.len().saturating_sub(1) / 2 - largest.len(),
    })
}

impl Info {
    /// A row for each layer.
    pub fn layer_table(&self) -> Table {
        Table::new()
            .with("layer", self.layers.iter().map(|layer| &layer.id))
            .with("name", self.layers.iter().map(|layer| &layer.name))
            .with("nodes", self.layers.iter().map(|layer| layer.nodes))
            .with("edges", self.layers.iter().map(|layer| layer.edges))
    }

    /// A row for each pair.
    pub fn pair_table(&self) -> Table {
        Table::new()
            .with("layer_a", self.pairs.iter().map(|pair| &pair.layers[0]))
            .with("layer_b", self.pairs.iter().map(|pair| &pair.layers[1]))
            .with("nodes", self.pairs.iter().map(|pair| pair.nodes))
            .with("edges_a", self.pairs.iter().map(|pair| pair.edges[0]))
            .with("edges_b", self.pairs.iter().map(|pair| pair.edges[1]))
    }
}
