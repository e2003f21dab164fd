//! A simple undirected graph in compressed rows: 8 bytes a node and 8 bytes an edge.

use std::sync::Arc;

use super::{Edge, Node};

/// A simple, undirected, unweighted graph whose neighbour lists are sorted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    offsets: Vec<usize>,
    neighbours: Vec<Node>,
    sides: Option<Arc<[bool]>>,
}

impl Graph {
    /// The graph with these edges, less repeats and self-loops. Linear if the edges are sorted.
    ///
    /// # Panics
    /// If an edge has an end that is not below `nodes`.
    pub fn from_edges(nodes: usize, edges: &[Edge]) -> Self {
        if is_simple(edges) {
            return Self::from_simple_edges(nodes, edges);
        }
        let mut edges = edges.to_vec();
        simplify(&mut edges);
        Self::from_simple_edges(nodes, &edges)
    }

    /// The graph with these distinct edges in which node `i` has the number `numbers[i]`. Numbering linked nodes close together
    /// keeps a walk over a large graph in the cache.
    pub(crate) fn renumbered(edges: impl IntoIterator<Item = Edge>, numbers: &[Node]) -> Self {
        let edges: Vec<Edge> = edges.into_iter().map(|edge| edge.map(|end| numbers[end as usize])).collect();
        Self::from_distinct_edges(numbers.len(), &edges)
    }

    /// The graph of edges in any order, among which is no repeat and no self-loop.
    pub(crate) fn from_distinct_edges(nodes: usize, edges: &[Edge]) -> Self {
        let mut graph = Self::from_simple_edges(nodes, edges);
        graph.offsets.windows(2).for_each(|row| graph.neighbours[row[0]..row[1]].sort_unstable());
        graph
    }

    fn from_simple_edges(nodes: usize, edges: &[Edge]) -> Self {
        // Each row's start is kept one place late, where filling the row moves it on to the next row's start.
        let mut offsets = vec![0; nodes + 2];
        for &end in edges.as_flattened() {
            offsets[end as usize + 2] += 1;
        }
        for node in 2..offsets.len() {
            offsets[node] += offsets[node - 1];
        }
        let mut neighbours = vec![0; 2 * edges.len()];
        // Finding a batch's places before writing to them lets the cache misses of each loop overlap.
        let mut places = [0; 512];
        for ends in edges.as_flattened().chunks(places.len()) {
            for (place, &end) in places.iter_mut().zip(ends) {
                *place = offsets[end as usize + 1];
                offsets[end as usize + 1] += 1;
            }
            for (index, &place) in places[..ends.len()].iter().enumerate() {
                neighbours[place] = ends[index ^ 1];
            }
        }
        offsets.pop();
        Self { offsets, neighbours, sides: None }
    }

    /// This graph as a two-mode one, if there are sides. Every edge must join them.
    #[must_use]
    pub(crate) fn with_sides(self, sides: Option<Arc<[bool]>>) -> Self {
        Self { sides, ..self }
    }

    /// For a two-mode graph, in which only nodes of opposite sides can link, whether each node is on the second side.
    #[inline]
    pub fn sides(&self) -> Option<&[bool]> {
        self.sides.as_deref()
    }

    /// Whether two different nodes may be linked: always, unless they are on one side of a two-mode graph.
    #[inline]
    pub fn can_link(&self, node: Node, other: Node) -> bool {
        self.sides().is_none_or(|sides| sides[node as usize] != sides[other as usize])
    }

    /// The graph with other edges on the same nodes, which keep any sides.
    pub(crate) fn with_edges(&self, edges: &[Edge]) -> Self {
        Self::from_edges(self.node_count(), edges).with_sides(self.sides.clone())
    }

    /// The graph [renumbered](Self::renumbered), with any sides.
    pub(crate) fn with_numbers(&self, numbers: &[Node]) -> Self {
        let sides =
            self.sides().map(|sides| inverse(numbers).into_iter().map(|old| sides[old as usize]).collect());
        Self::renumbered(self.edges(), numbers).with_sides(sides)
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The number of edges.
    #[inline]
    pub fn edge_count(&self) -> usize {
        self.neighbours.len() / 2
    }

    /// Every node, in order.
    #[inline]
    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    /// A node's neighbours, in order.
    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        &self.neighbours[self.offsets[node as usize]..self.offsets[node as usize + 1]]
    }

    /// The number of a node's neighbours.
    #[inline]
    pub fn degree(&self, node: Node) -> usize {
        self.offsets[node as usize + 1] - self.offsets[node as usize]
    }

    /// The mean number of neighbours; 0 for a graph with no nodes.
    pub fn mean_degree(&self) -> f64 {
        self.neighbours.len() as f64 / self.node_count().max(1) as f64
    }

    /// Whether two nodes are linked, in time logarithmic in the first one's degree.
    #[inline]
    pub fn has_edge(&self, node: Node, other: Node) -> bool {
        self.neighbours(node).binary_search(&other).is_ok()
    }

    /// Every edge once, lower end first, in order.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.nodes().flat_map(move |node| {
            self.neighbours(node).iter().filter(move |&&other| node < other).map(move |&other| [node, other])
        })
    }

    /// Where each node's neighbours start, with the total last, and all the neighbours.
    pub(super) fn into_rows(self) -> (Vec<usize>, Vec<Node>) {
        (self.offsets, self.neighbours)
    }
}

fn is_simple(edges: &[Edge]) -> bool {
    edges.iter().all(|[low, high]| low < high) && edges.is_sorted_by(|a, b| a < b)
}

/// Drops self-loops and repeats, puts each edge's lower end first, and sorts.
pub(crate) fn simplify(edges: &mut Vec<Edge>) {
    use rayon::slice::ParallelSliceMut;

    if is_simple(edges) {
        return;
    }
    edges.retain_mut(|edge| {
        *edge = [edge[0].min(edge[1]), edge[0].max(edge[1])];
        edge[0] != edge[1]
    });
    edges.par_sort_unstable_by_key(|&[low, high]| u64::from(low) << 32 | u64::from(high));
    edges.dedup();
}

/// The inverse of a permutation.
pub(crate) fn inverse(permutation: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; permutation.len()];
    for (index, &image) in (0..).zip(permutation) {
        inverse[image as usize] = index;
    }
    inverse
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_direction_and_self_loops_are_dropped() {
        let graph = Graph::from_edges(5, &[[3, 1], [1, 3], [2, 2], [1, 0], [1, 2]]);
        assert_eq!(graph.edges().collect::<Vec<_>>(), [[0, 1], [1, 2], [1, 3]]);
        assert_eq!(graph.neighbours(1), [0, 2, 3]);
        let mirrored = Graph::renumbered(graph.edges(), &[4, 3, 2, 1, 0]);
        assert_eq!(mirrored, Graph::from_edges(5, &[[4, 3], [3, 2], [3, 1]]));
        assert_eq!((graph.node_count(), graph.degree(4)), (5, 0));
    }
}
