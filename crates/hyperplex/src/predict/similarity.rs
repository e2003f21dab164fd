//! Each node's most similar nodes, which vote on its links.
//!
//! Proteins link not to those that resemble them, but to the partners of those (Kovács et al., Nature Communications 10,
//! 1240, 2019). Their score L3 counts all paths of three links, which takes quadratic time around hubs. Here only the
//! few nodes whose neighbours are most alike vote, which is linear and predicts better. Memory is 16 bytes for each
//! similar node that is kept.

use rayon::prelude::*;

use super::walks::two_steps;
use crate::Seed;
use crate::graph::{Graph, Node};

/// A lower similarity says nothing, and would let a hub vote for all nodes two steps away.
const LEAST_SIMILARITY: f32 = 0.01;

/// For each node, the nodes that are among its most similar ones, or that have it among theirs.
pub(super) struct Similarity {
    starts: Vec<usize>,
    /// Node after node, the others and their similarity to it.
    pairs: Vec<(Node, f32)>,
    totals: Vec<f32>,
}

impl Similarity {
    /// The similarity of two nodes is the squared cosine between their sets of neighbours. Neighbours of over
    /// `hub_degree` links are not counted as common. Each node keeps `count` others, and `ties` chooses among equals.
    pub(super) fn of(graph: &Graph, hub_degree: usize, count: usize, ties: Seed) -> Self {
        let most_similar = |(common, found): &mut (Vec<u32>, Vec<Node>), node: Node| {
            two_steps(graph, node, 0, hub_degree).flat_map(|(_, ends)| ends).for_each(|other| {
                if common[other as usize] == 0 {
                    found.push(other);
                }
                common[other as usize] += 1;
            });
            let rate = |other: Node| {
                let shared = std::mem::take(&mut common[other as usize]) as f32;
                (other, shared * shared / (graph.degree(node) as f32 * graph.degree(other) as f32))
            };
            let mut similar: Vec<(Node, f32)> =
                found.drain(..).map(rate).filter(|it| it.1 >= LEAST_SIMILARITY).collect();
            if similar.len() > count {
                // A node's number follows a map that has seen all links, so it must break no tie.
                let lot = |other: Node| ties.item((node ^ other) as usize).0;
                similar.select_nth_unstable_by(count, |a, b| {
                    b.1.total_cmp(&a.1).then_with(|| lot(a.0).cmp(&lot(b.0)))
                });
                similar.truncate(count);
            }
            similar.into_iter().flat_map(move |(other, value)| [(node, other, value), (other, node, value)])
        };
        let nodes = graph.nodes().into_par_iter().with_min_len(graph.node_count() / 64);
        let room = || (vec![0; graph.node_count()], Vec::new());
        let mut all: Vec<(Node, Node, f32)> = nodes.map_init(room, most_similar).flatten_iter().collect();
        all.par_sort_unstable_by_key(|&(node, other, _)| u64::from(node) << 32 | u64::from(other));
        all.dedup();

        let (mut starts, mut totals) = (vec![0; graph.node_count() + 1], vec![0.0; graph.node_count()]);
        for &(node, _, value) in &all {
            starts[node as usize + 1] += 1;
            totals[node as usize] += value;
        }
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        Self { starts, pairs: all.into_iter().map(|(_, other, value)| (other, value)).collect(), totals }
    }

    /// The nodes that are similar to one, in order, with their similarity.
    #[inline]
    pub(super) fn to(&self, node: Node) -> &[(Node, f32)] {
        &self.pairs[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    /// The sum of those similarities.
    #[inline]
    pub(super) fn total(&self, node: Node) -> f32 {
        self.totals[node as usize]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn the_most_similar_nodes_are_kept_both_ways(graphs in layers(1, 30), count in 1..6usize) {
            let graph = &graphs[0];
            let found = Similarity::of(graph, 6, count, Seed(0));
            let literal = |a: Node, b: Node| {
                let is_common = |&&middle: &&Node| graph.has_edge(b, middle) && graph.degree(middle) <= 6 && a != b;
                (graph.neighbours(a).iter().filter(is_common).count().pow(2)) as f32
                    / (graph.degree(a) * graph.degree(b)).max(1) as f32
            };
            for node in graph.nodes() {
                let mut all: Vec<f32> = graph.nodes().map(|other| literal(node, other)).collect();
                let mut kept: Vec<f32> = found.to(node).iter().map(|it| it.1).collect();
                all.retain(|&value| value >= LEAST_SIMILARITY);
                for values in [&mut all, &mut kept] {
                    values.sort_by(|a, b| b.total_cmp(a));
                    values.truncate(count);
                }
                prop_assert_eq!(kept, all);
                for &(other, value) in found.to(node) {
                    prop_assert!(value == literal(node, other) && found.to(other).contains(&(node, value)));
                }
            }
        }
    }
}
