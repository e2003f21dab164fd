//! Graphs, multiplexes and their components.

mod adjacency;
mod components;
mod multiplex;
mod names;
mod union_find;

pub use adjacency::Graph;
pub use components::{Partition, mutual_components};
pub use multiplex::{Layer, Multiplex};
pub use names::Names;
pub(crate) use union_find::UnionFind;

/// A node's index.
pub type Node = u32;

/// An undirected edge.
pub type Edge = [Node; 2];
