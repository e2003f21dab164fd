//! Triangles per node and per edge, and mean local clustering.
//!
//! Each edge points to its end of higher degree, so no node has more than √(2M) heads and hubs cost nothing extra.
//! A triangle is found once, at its lowest corner (Schank and Wagner's forward method). Counts are integers, so
//! threads may add them in any order. Memory is 8 bytes an edge, and 4 bytes a node for each thread.

use std::hint::black_box;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use rayon::prelude::*;

use super::{Graph, Node};

/// The nodes that a thread takes at a time.
const BLOCK: usize = 1024;

/// The nodes whose memory is fetched together.
const FETCHED: usize = 32;

/// The number of triangles at each node, in O(M^1.5) at worst and near-linear time on sparse networks.
pub fn node_triangles(graph: &Graph) -> Vec<u64> {
    let upward = Upward::of(graph);
    let on_arc = upward.triangles(|_, _| {});
    let mut counts = vec![0; graph.node_count()];
    for corner in graph.nodes() {
        let mut twice = 0;
        for arc in upward.arcs(corner) {
            let triangles = u64::from(on_arc[arc].load(Relaxed));
            counts[upward.heads[arc] as usize] += triangles;
            twice += triangles;
        }
        counts[corner as usize] += twice / 2;
    }
    counts
}

/// The number of neighbours that the two ends of each edge share, in the order of [`Graph::edges`].
pub fn common_neighbours(graph: &Graph) -> Vec<u32> {
    let upward = Upward::of(graph);
    let facing = upward.counters();
    let leaving = upward.triangles(|_, arc| {
        facing[arc].fetch_add(1, Relaxed);
    });

    // The edges meet each node's arcs in the order in which they are stored.
    let mut next_arc = upward.offsets;
    let mut by_edge = Vec::with_capacity(graph.edge_count());
    by_edge.extend(graph.edges().map(|[a, b]| {
        let arc = &mut next_arc[if rank(graph, a) < rank(graph, b) { a } else { b } as usize];
        *arc += 1;
        facing[*arc - 1].load(Relaxed) + leaving[*arc - 1].load(Relaxed)
    }));
    by_edge
}

/// The number of triangles that pass a test.
pub(crate) fn count_triangles(graph: &Graph, passes: impl Fn([Node; 3]) -> bool + Sync) -> u64 {
    // A counter for each corner keeps the threads out of each other's way.
    let counts: Vec<AtomicU64> = graph.nodes().map(|_| AtomicU64::new(0)).collect();
    let count = |corners: [Node; 3], _| {
        counts[corners[0] as usize].fetch_add(passes(corners).into(), Relaxed);
    };
    Upward::of(graph).triangles(count);
    counts.into_iter().map(AtomicU64::into_inner).sum()
}

/// A graph's triangles and mean local clustering.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clustering {
    /// The number of triangles.
    pub triangles: u64,
    /// The mean over the nodes of degree 2 or more, if there are any.
    pub mean: Option<f64>,
    /// The mean over all nodes, counting those of lower degree as 0.
    pub mean_over_all: f64,
    /// The standard error that `mean` would have if nodes were independent.
    pub standard_error: f64,
}

impl Clustering {
    /// Measures a graph. A node's local clustering is the share of its pairs of neighbours that are linked.
    pub fn of(graph: &Graph) -> Self {
        let triangles = node_triangles(graph);
        let (mut counted, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for (node, &closed) in graph.nodes().zip(&triangles) {
            let degree = graph.degree(node) as f64;
            if degree >= 2.0 {
                let local = 2.0 * closed as f64 / (degree * (degree - 1.0));
                counted += 1.0;
                sum += local;
                squares += local * local;
            }
        }
        let mean = (counted > 0.0).then(|| sum / counted);
        Self {
            triangles: triangles.iter().sum::<u64>() / 3,
            mean,
            mean_over_all: sum / graph.node_count().max(1) as f64,
            standard_error: mean.map_or(0.0, |mean| (squares - sum * mean).max(0.0).sqrt() / counted),
        }
    }
}

#[inline]
fn rank(graph: &Graph, node: Node) -> u64 {
    (graph.degree(node) as u64) << 32 | u64::from(node)
}

/// Each edge as an arc to its end of higher rank.
struct Upward {
    offsets: Vec<usize>,
    /// One entry longer than the arcs, so that the end of any row can be read.
    heads: Vec<Node>,
}

impl Upward {
    fn of(graph: &Graph) -> Self {
        let mut offsets = Vec::with_capacity(graph.node_count() + 1);
        let mut heads = vec![0; graph.edge_count() + 1];
        let mut arcs = 0;
        for node in graph.nodes() {
            offsets.push(arcs);
            let own = rank(graph, node);
            for &other in graph.neighbours(node) {
                // Writing first and keeping later avoids a branch that cannot be predicted.
                heads[arcs] = other;
                arcs += usize::from(rank(graph, other) > own);
            }
        }
        offsets.push(arcs);
        Self { offsets, heads }
    }

    #[inline]
    fn arcs(&self, node: Node) -> Range<usize> {
        self.offsets[node as usize]..self.offsets[node as usize + 1]
    }

    fn counters(&self) -> Vec<AtomicU32> {
        self.heads.iter().map(|_| AtomicU32::new(0)).collect()
    }

    /// For each arc, the triangles on it whose lowest corner it leaves. `visit` gets each triangle, and the arc that
    /// faces its lowest corner.
    fn triangles(&self, visit: impl Fn([Node; 3], usize) + Sync) -> Vec<AtomicU32> {
        let counts = self.counters();
        let nodes = self.offsets.len() - 1;
        let next_block = AtomicUsize::new(0);
        let workers = rayon::current_num_threads().min(self.heads.len() / (16 * BLOCK) + 1);
        (0..workers).into_par_iter().for_each(|_| {
            // 0 for most nodes; for a head of the current corner, 1 more than its triangles so far.
            let mut marks = vec![0u32; nodes];
            let starts = std::iter::repeat_with(|| next_block.fetch_add(BLOCK, Relaxed));
            for start in starts.take_while(|&start| start < nodes) {
                for corner in start..nodes.min(start + BLOCK) {
                    if corner % FETCHED == 0 {
                        self.fetch(corner..nodes.min(corner + FETCHED), &marks);
                    }
                    self.triangles_at(corner as Node, &mut marks, &counts, &visit);
                }
            }
        });
        counts
    }

    /// Reads what these corners will need, with no branch on the data, so that the cache misses overlap.
    fn fetch(&self, corners: Range<usize>, marks: &[u32]) {
        let mut bits = 0;
        for &head in &self.heads[self.offsets[corners.start]..self.offsets[corners.end]] {
            let Range { start, end } = self.arcs(head);
            bits ^= self.heads[start] ^ self.heads[end] ^ marks[head as usize];
        }
        black_box(bits);
    }

    #[inline]
    fn triangles_at(
        &self,
        corner: Node,
        marks: &mut [u32],
        counts: &[AtomicU32],
        visit: impl Fn([Node; 3], usize),
    ) {
        let heads = &self.heads[self.arcs(corner)];
        if heads.len() < 2 {
            return;
        }
        heads.iter().for_each(|&head| marks[head as usize] = 1);
        for &second in heads {
            let mut found = 0;
            for (arc, &third) in self.arcs(second).zip(&self.heads[self.arcs(second)]) {
                let closes = marks[third as usize] != 0;
                marks[third as usize] += u32::from(closes);
                found += u32::from(closes);
                if closes {
                    visit([corner, second, third], arc);
                }
            }
            marks[second as usize] += found;
        }
        for (arc, &head) in self.arcs(corner).zip(heads) {
            counts[arc].store(std::mem::take(&mut marks[head as usize]) - 1, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    fn shared(graph: &Graph, a: Node, b: Node) -> u32 {
        graph.nodes().filter(|&third| graph.has_edge(a, third) && graph.has_edge(b, third)).count() as u32
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn counts_match_their_definitions(graphs in layers(1, 30)) {
            let graph = &graphs[0];
            let by_edge: Vec<u32> = graph.edges().map(|[a, b]| shared(graph, a, b)).collect();
            prop_assert_eq!(common_neighbours(graph), by_edge);
            let at = |a| graph.neighbours(a).iter().map(|&b| u64::from(shared(graph, a, b))).sum::<u64>() / 2;
            prop_assert_eq!(node_triangles(graph), graph.nodes().map(at).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_wheel_that_several_threads_share_is_counted_exactly() {
        let rim = 50_000;
        let edges: Vec<_> = (0..rim).flat_map(|node| [[node, (node + 1) % rim], [node, rim]]).collect();
        let triangles = node_triangles(&Graph::from_edges(rim as usize + 1, &edges));
        assert_eq!(triangles[rim as usize], u64::from(rim));
        assert!(triangles[..rim as usize].iter().all(|&count| count == 2));
    }

    #[test]
    fn the_mean_leaves_out_leaves_and_may_be_undefined() {
        let paw = Clustering::of(&Graph::from_edges(5, &[[0, 1], [1, 2], [0, 2], [2, 3]]));
        assert_eq!(paw.triangles, 1);
        assert!((paw.mean.unwrap() - 7.0 / 9.0).abs() < 1e-12);
        assert!((paw.mean_over_all - 7.0 / 15.0).abs() < 1e-12);
        assert_eq!(Clustering::of(&Graph::from_edges(3, &[[0, 1]])).mean, None);
    }
}
