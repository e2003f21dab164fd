//! Graphs, their components, triangles and rewiring.

mod adjacency;
mod cascade;
mod components;
mod forest;
mod names;
mod node_set;
mod rewiring;
mod triangles;
mod union_find;

pub use adjacency::Graph;
pub(crate) use adjacency::{inverse, simplify};
pub(crate) use cascade::Cascade;
#[cfg(test)]
pub(crate) use components::literal;
pub use components::{Partition, mutual_components};
pub use names::Names;
pub(crate) use node_set::{NodeSet, set_bits};
pub(crate) use rewiring::{Rewirings, rewire_apart};
pub use rewiring::{TRIALS_PER_EDGE, rewire};
pub(crate) use triangles::count_triangles;
pub use triangles::{Clustering, common_neighbours, node_triangles};
pub(crate) use union_find::UnionFind;

/// A node's index.
pub type Node = u32;

/// An undirected edge.
pub type Edge = [Node; 2];
