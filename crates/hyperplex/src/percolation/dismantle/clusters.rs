//! One layer's components while removed nodes are put back.

use crate::graph::{Graph, Node, UnionFind};

const ABSENT: u64 = u64::MAX;

/// The components of the nodes that are back.
pub(super) struct Clusters<'a> {
    layer: &'a Graph,
    sets: UnionFind,
    /// [`ABSENT`] for a removed node; for a root, the last query that has counted its cluster.
    counted: Vec<u64>,
    queries: u64,
}

impl<'a> Clusters<'a> {
    /// With every node removed.
    pub(super) fn new(layer: &'a Graph) -> Self {
        let nodes = layer.node_count();
        Self { layer, sets: UnionFind::new(nodes), counted: vec![ABSENT; nodes], queries: 0 }
    }

    /// Those of each layer with these nodes back.
    pub(super) fn of(layers: &'a [Graph], nodes: &[Node]) -> Vec<Self> {
        let filled = |layer| {
            let mut clusters = Self::new(layer);
            nodes.iter().for_each(|&node| _ = clusters.insert(node));
            clusters
        };
        layers.iter().map(filled).collect()
    }

    /// Puts a node back, and returns the size of its cluster.
    #[inline]
    pub(super) fn insert(&mut self, node: Node) -> usize {
        self.counted[node as usize] = 0;
        let mut size = 1;
        for &other in self.layer.neighbours(node) {
            if self.counted[other as usize] != ABSENT
                && let Some([own, joined]) = self.sets.union(node, other)
            {
                size = own + joined;
            }
        }
        size
    }

    /// The node that stands for a node's cluster, and its size, if the node is back.
    #[inline]
    pub(super) fn cluster_of(&mut self, node: Node) -> Option<(Node, usize)> {
        let root = (self.counted[node as usize] != ABSENT).then(|| self.sets.find(node))?;
        Some((root, self.sets.size(root)))
    }

    /// The size that a node's cluster would have, and the largest of the clusters that it would join.
    #[inline]
    pub(super) fn foresee(&mut self, node: Node) -> [usize; 2] {
        self.queries += 1;
        let (mut size, mut largest) = (1, 0);
        for &other in self.layer.neighbours(node) {
            if let Some((root, joined)) = self.cluster_of(other)
                && std::mem::replace(&mut self.counted[root as usize], self.queries) != self.queries
            {
                size += joined;
                largest = largest.max(joined);
            }
        }
        [size, largest]
    }
}
