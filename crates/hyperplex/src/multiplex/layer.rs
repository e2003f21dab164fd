//! One layer: an edge list, so that hundreds of small ones stay small, how its links were listed, and any map.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::listing::{Entry, Listing};
use crate::graph::{Edge, Node, NodeSet, simplify};
use crate::model::{Map, Model};

/// One layer of a multiplex. Algorithms see its simple, undirected [`edges`](Self::edges).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// What the input calls the layer.
    pub id: String,
    /// The layer's label, or its id if it has none.
    pub name: String,
    pub(super) edges: Arc<Vec<Edge>>,
    /// None where it would say no more than the edges.
    pub(super) listing: Option<Arc<Listing>>,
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
    /// Whether the links of other layers helped to find it.
    #[serde(default)]
    pub is_joint: bool,
}

impl Layer {
    /// The layer with these edges, less repeats and self-loops.
    pub fn new(id: impl Into<String>, name: impl Into<String>, mut edges: Vec<Edge>) -> Self {
        simplify(&mut edges);
        Self { id: id.into(), name: name.into(), edges: edges.into(), listing: None, placed: None }
    }

    /// The layer of a [tidy](Listing::tidy) listing.
    pub(crate) fn listed(id: impl Into<String>, name: impl Into<String>, listing: Listing) -> Self {
        let mut edges: Vec<Edge> = listing.ends.iter().map(|&ends| Entry::plain(ends).edge()).collect();
        edges.dedup();
        edges.shrink_to_fit();
        let says_more = listing.is_directed || !listing.is_bare() || listing.ends != edges;
        Self { listing: says_more.then(|| listing.into()), ..Self::new(id, name, edges) }
    }

    /// The layer that is called 1, 2, … for the indices 0, 1, ….
    pub fn numbered(index: usize, edges: Vec<Edge>) -> Self {
        Self::new((index + 1).to_string(), (index + 1).to_string(), edges)
    }

    /// Every edge once, lower end first, in order.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Whether it links two nodes, in time logarithmic in its edges.
    pub fn links(&self, [a, b]: Edge) -> bool {
        self.edges.binary_search(&[a.min(b), a.max(b)]).is_ok()
    }

    /// Whether its [`entries`](Self::entries) say more than its edges.
    pub fn is_listed(&self) -> bool {
        self.listing.is_some()
    }

    pub(crate) fn listing(&self) -> Cow<'_, Listing> {
        self.listing
            .as_deref()
            .map_or_else(|| Cow::Owned(Listing::of_ends(self.edges.to_vec())), Cow::Borrowed)
    }

    /// The links as they were listed, in the order of their edges. Only a layer that was read, and is still on all its
    /// linked nodes, has more to say than its edges.
    pub fn entries(&self) -> Vec<Entry> {
        self.listing().iter().collect()
    }

    /// The weight of each edge: the sum of the magnitudes of its [`entries`](Self::entries).
    pub fn weights(&self) -> Vec<f64> {
        let listing = self.listing();
        listing.by_edge().map(|entries| entries.map(|index| listing.get(index).weight.abs()).sum()).collect()
    }

    /// Whether some entry's weight is not 1.
    pub fn has_weights(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.has_weights())
    }

    /// Whether some entry has a time.
    pub fn has_times(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.has_times())
    }

    /// Whether the times are dates.
    pub fn has_dates(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.has_dates)
    }

    /// Whether the order of an entry's ends is known to matter.
    pub fn is_directed(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.is_directed)
    }

    /// The layer with the entries of only some edges, which are chosen by their index.
    pub(super) fn retaining(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let listing = self.listing();
        let kept =
            listing.by_edge().enumerate().filter(|(edge, _)| is_kept(*edge)).flat_map(|(_, entries)| entries);
        Self::listed(&self.id, &self.name, listing.with_entries(kept.map(|index| listing.get(index))))
    }

    /// The D, N, β and μ of its map, if it has one with hidden degrees.
    pub fn model(&self) -> Option<Model> {
        Some(self.placed.as_ref()?.map.hidden_variables().ok()?.model)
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
        let (original_nodes, map) = (map.node_count(), map.into());
        let placed = Placed { map, nodes: None, path: None, original_nodes, is_joint: false };
        Self { placed: Some(placed), ..self }
    }
}

impl Placed {
    /// The map in a multiplex of `count` nodes, where `numbers` has the node of each of its rows, or none.
    pub fn renumbered(&self, numbers: impl Iterator<Item = Option<Node>>, count: usize) -> Self {
        let (rows, nodes): (Vec<Node>, Vec<Node>) =
            (0..).zip(numbers).filter_map(|(row, node)| Some((row, node?))).unzip();
        let map =
            if rows.len() == self.map.node_count() { self.map.clone() } else { self.map.pick(&rows).into() };
        Self { map, nodes: (nodes.len() < count).then_some(nodes), path: self.path.clone(), ..*self }
    }

    /// The node of each row.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.map.node_count()).map(|row| self.nodes.as_ref().map_or(row as Node, |nodes| nodes[row]))
    }
}

impl std::fmt::Display for Layer {
    /// The id, and the name if it has one.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.id == self.name { f.write_str(&self.id) } else { write!(f, "{} ({})", self.id, self.name) }
    }
}
