//! The clustering of a two-mode graph, which has squares in place of triangles.
//!
//! Each square is counted from its node of highest degree, after Chiba and Nishizeki (1985), so hubs cost no more than
//! they do for triangles.

use crate::graph::{Graph, Node};

/// For each node, the share of the paths of three links through it whose ends are linked; NaN if there is no such path.
/// This is the local form of the coefficient of Robins and Alexander (2004).
pub(super) fn square_clustering(graph: &Graph) -> Vec<f64> {
    let (mut squares, mut walks) = (vec![0u64; graph.node_count()], vec![0u32; graph.node_count()]);
    let mut found: Vec<[Node; 2]> = Vec::new();
    for top in graph.nodes() {
        let below = |node: Node| {
            let is_below = move |&other: &Node| (graph.degree(other), other) < (graph.degree(top), top);
            graph.neighbours(node).iter().copied().filter(is_below)
        };
        found.extend(below(top).flat_map(|middle| below(middle).map(move |far| [middle, far])));
        found.iter().for_each(|&[_, far]| walks[far as usize] += 1);
        for &[middle, far] in &found {
            // Each square is met through both of its middles, so the counts are doubled.
            let others = u64::from(walks[far as usize] - 1);
            squares[middle as usize] += 2 * others;
            squares[far as usize] += others;
            squares[top as usize] += others;
        }
        found.drain(..).for_each(|[_, far]| walks[far as usize] = 0);
    }
    let share = |(node, doubled): (Node, u64)| {
        let onward: usize = graph.neighbours(node).iter().map(|&other| graph.degree(other) - 1).sum();
        doubled as f64 / (graph.degree(node).saturating_sub(1) as f64 * onward as f64)
    };
    graph.nodes().zip(squares).map(share).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_is_the_share_of_closed_paths(graphs in layers(1, 16)) {
            let across = graphs[0].edges().filter(|[a, b]| (a + b) % 2 == 1);
            let graph = graphs[0].with_edges(&across.collect::<Vec<_>>());
            for (node, found) in graph.nodes().zip(square_clustering(&graph)) {
                let mut closed = Vec::new();
                for &start in graph.neighbours(node) {
                    for &next in graph.neighbours(node).iter().filter(|&&next| next != start) {
                        let ends = graph.neighbours(next).iter().filter(|&&end| end != node);
                        closed.extend(ends.map(|&end| f64::from(graph.has_edge(start, end))));
                    }
                }
                let expected = closed.iter().sum::<f64>() / closed.len() as f64;
                prop_assert!(found == expected || found.is_nan() && expected.is_nan(), "{} for {}", found, expected);
            }
        }
    }
}
