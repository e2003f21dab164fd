//! What a multiplex holds: its layers, and the largest mutually connected component (MCC) of each pair.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::results::{Results, json};
use super::screening::{PairSize, largest_pairs};
use crate::table::{Table, with_fields};
use crate::{Layer, Multiplex, Result, Run};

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
    pub pairs: Vec<PairSize<String>>,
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

/// Measures the layers and their largest pairs.
///
/// ```
/// let multiplex = hyperplex::read("../../examples/clans.edges")?;
/// let info = hyperplex::commands::info(&multiplex, &Default::default(), hyperplex::Run::default())?;
/// assert!(info.pairs[0].nodes <= info.nodes);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If the run is cancelled.
pub fn info(multiplex: &Multiplex, options: &InfoOptions, run: Run) -> Result<Info> {
    let (layers, largest) = (multiplex.layers(), largest_pairs(multiplex, options.pairs, 0, run)?);
    let describe_pair = |&PairSize { layers: pair, nodes, edges }: &PairSize| PairSize {
        layers: pair.map(|layer| layers[layer].id.clone()),
        nodes,
        edges,
    };
    let describe_layer = |layer: &Layer| {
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

impl Results for Info {
    /// A row for each layer.
    fn table(&self) -> Table {
        let ids = Table::new().with("layer", self.layers.iter().map(|layer| &layer.id));
        with_fields!(ids, self.layers; name, nodes, edges)
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        let pairs = Table::new()
            .with("layer_a", self.pairs.iter().map(|pair| &pair.layers[0]))
            .with("layer_b", self.pairs.iter().map(|pair| &pair.layers[1]))
            .with("nodes", self.pairs.iter().map(|pair| pair.nodes))
            .with("edges_a", self.pairs.iter().map(|pair| pair.edges[0]))
            .with("edges_b", self.pairs.iter().map(|pair| pair.edges[1]));
        vec![("pairs".into(), pairs)]
    }

    fn details(&self) -> Option<String> {
        json(self)
    }
}
