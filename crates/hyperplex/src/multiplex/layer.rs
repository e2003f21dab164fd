//! One layer: an edge list, so that hundreds of small ones stay small, and any map.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::graph::{Edge, Node, NodeSet, simplify};
use crate::model::{Map, S1};

/// One layer of a multiplex.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// What the input calls the layer.
    pub id: String,
    /// The layer's label, or its id if it has none.
    pub name: String,
    pub(super) edges: Arc<Vec<Edge>>,
    pub(super) placed: Option<Placed>,
}

/// A map of some or all of a multiplex's nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Placed {
    pub map: Arc<Map>,
    /// The nodes that it places, in order, unless it places all.
    pub nodes: Option<Vec<Node>>,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
    /// How many nodes it placed when it was made or read.
    pub original_nodes: usize,
}

impl Layer {
    /// The layer with these edges, less repeats and self-loops.
    pub fn new(id: impl Into<String>, name: impl Into<String>, mut edges: Vec<Edge>) -> Self {
        simplify(&mut edges);
        Self { id: id.into(), name: name.into(), edges: edges.into(), placed: None }
    }

    /// The layer that is called 1, 2, … for the indices 0, 1, ….
    pub fn numbered(index: usize, edges: Vec<Edge>) -> Self {
        Self::new((index + 1).to_string(), (index + 1).to_string(), edges)
    }

    /// Every edge once, lower end first, in order.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The N, β and μ of its map, if it has one with hidden degrees.
    pub fn model(&self) -> Option<S1> {
        Some(self.placed.as_ref()?.map.full().ok()?.model)
    }

    /// The nodes that have a link.
    pub(crate) fn linked_nodes(&self) -> NodeSet {
        self.edges.as_flattened().iter().copied().collect()
    }

    /// A layer of the same id and name with other edges, and no map.
    #[must_use]
    pub fn with_edges(&self, edges: Vec<Edge>) -> Self {
        Self::new(&self.id, &self.name, edges)
    }

    /// This layer with a map of all nodes.
    #[must_use]
    pub fn with_map(self, map: Map) -> Self {
        let placed = Placed { original_nodes: map.theta.len(), map: map.into(), nodes: None, path: None };
        Self { placed: Some(placed), ..self }
    }
}

impl Placed {
    /// The map in a multiplex of `count` nodes, where `numbers` has the node of each of its rows, or none.
    pub fn renumbered(&self, numbers: impl Iterator<Item = Option<Node>>, count: usize) -> Self {
        let (rows, nodes): (Vec<Node>, Vec<Node>) =
            (0..).zip(numbers).filter_map(|(row, node)| Some((row, node?))).unzip();
        let map =
            if rows.len() == self.map.theta.len() { self.map.clone() } else { self.map.pick(&rows).into() };
        let (path, original_nodes) = (self.path.clone(), self.original_nodes);
        Self { map, nodes: (nodes.len() < count).then_some(nodes), path, original_nodes }
    }

    /// The node of each row.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.map.theta.len()).map(|row| self.nodes.as_ref().map_or(row as Node, |nodes| nodes[row]))
    }
}

impl std::fmt::Display for Layer {
    /// The id, and the name if it has one.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.id == self.name { f.write_str(&self.id) } else { write!(f, "{} ({})", self.id, self.name) }
    }
}
