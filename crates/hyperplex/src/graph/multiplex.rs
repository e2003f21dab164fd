//! Layers on one set of named nodes. Layers are edge lists, so that hundreds of small ones stay small.

use super::adjacency::simplify;
use super::{Edge, Graph, Names, Node, mutual_components};
use crate::Seed;

/// One layer of a multiplex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// What the input calls the layer.
    pub id: String,
    /// The layer's label, or its id if it has none.
    pub name: String,
    edges: Vec<Edge>,
}

impl Layer {
    /// The layer with these edges, less repeats and self-loops.
    pub fn new(id: impl Into<String>, name: impl Into<String>, mut edges: Vec<Edge>) -> Self {
        simplify(&mut edges);
        Self { id: id.into(), name: name.into(), edges }
    }

    /// Every edge once, lower end first, in order.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// A layer of the same id and name with other edges.
    #[must_use]
    pub fn with_edges(&self, edges: Vec<Edge>) -> Self {
        Self::new(&self.id, &self.name, edges)
    }
}

/// Simple, undirected, unweighted layers on one set of named nodes.
///
/// Readers number the nodes in order of their names (shorter first, then by bytes), so the order of a file's lines
/// changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Multiplex {
    /// The nodes' names.
    pub names: Names,
    /// The layers, whose edges index `names`.
    pub layers: Vec<Layer>,
}

impl Multiplex {
    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// The graph of the layer at this index, on all nodes of the multiplex.
    pub fn graph(&self, layer: usize) -> Graph {
        Graph::from_edges(self.node_count(), self.layers[layer].edges())
    }

    /// The layers at these indices, on their largest mutually connected component. For one layer that is its giant
    /// component. The seed chooses among components of equal size.
    #[must_use]
    pub fn largest_mutual_component(&self, layers: &[usize], seed: Seed) -> Self {
        let edges: Vec<&[Edge]> = layers.iter().map(|&layer| self.layers[layer].edges()).collect();
        self.restricted(
            layers,
            &mutual_components(self.node_count(), &edges).largest(seed.stage("component")),
        )
    }

    /// The layers at these indices, on these nodes alone, which are numbered in the order given.
    #[must_use]
    pub fn restricted(&self, layers: &[usize], nodes: &[Node]) -> Self {
        let mut renumbered = vec![None; self.node_count()];
        for (new, &old) in (0..).zip(nodes) {
            renumbered[old as usize] = Some(new);
        }
        let restrict = |layer: &Layer| {
            let kept = layer
                .edges
                .iter()
                .filter_map(|&[a, b]| Some([renumbered[a as usize]?, renumbered[b as usize]?]));
            layer.with_edges(kept.collect())
        };
        Self {
            names: nodes.iter().map(|&node| self.names.get(node)).collect(),
            layers: layers.iter().map(|&layer| restrict(&self.layers[layer])).collect(),
        }
    }
}
