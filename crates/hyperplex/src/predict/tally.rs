//! What the edges of the layers say of a pair of nodes.

use crate::graph::{Graph, Node, node_triangles};

/// The common neighbours of a pair, hubs left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Shared {
    pub(super) count: f32,
    /// The sum of their inverse degrees.
    pub(super) resource: f32,
    /// The sum of the inverses of their numbers of open triangles. A clique that lacks one link leaves each member one.
    pub(super) closing: f32,
    /// The highest share of closed triangles that any of them has.
    pub(super) clustering: f32,
}

/// What the edges say of a pair.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// In the layer, and then in the union of all layers if there are several.
    pub(super) shared: [Shared; 2],
    /// By similarity in the layer, and then in the union: the summed similarity to the pair's first node of the nodes
    /// that the layer links to its second, and the reverse.
    pub(super) votes: [[f32; 2]; 2],
    /// A bit for each helper layer that links the pair.
    pub(super) links: u32,
    /// Whether some map gives the pair at least the affinity that was asked for.
    pub(super) is_close: bool,
    /// Whether the pair is an edge already, or one node twice.
    pub(super) is_taken: bool,
}

impl Shared {
    /// What each node of a graph adds as a common neighbour.
    pub(super) fn of_each(graph: &Graph) -> Vec<Self> {
        let of = |(node, closed): (Node, u64)| {
            let (degree, closed) = (graph.degree(node) as f64, closed as f64);
            let open = (degree * (degree - 1.0) / 2.0 - closed).max(1.0);
            let [resource, closing, clustering] =
                [1.0 / degree, 1.0 / open, closed / (closed + open + 1.0)].map(|it| it as f32);
            Self { count: 1.0, resource, closing, clustering }
        };
        graph.nodes().zip(node_triangles(graph)).map(of).collect()
    }

    /// What a path through two nodes adds, in a two-mode graph.
    #[inline]
    pub(super) fn through(degrees: f64) -> Self {
        Self { count: 1.0, resource: 1.0 / degrees as f32, ..Self::default() }
    }

    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        self.count += other.count;
        self.resource += other.resource;
        self.closing += other.closing;
        self.clustering = self.clustering.max(other.clustering);
    }
}
