//! The onion decomposition (Hébert-Dufresne, Grochow and Allard, Sci. Rep. 6, 31708, 2016).

use crate::graph::{Graph, Node};

/// Each node's layer: the round in which it goes when the k-cores are peeled, all nodes of least degree at once.
pub(super) fn onion_layers(graph: &Graph) -> Vec<u32> {
    let mut degrees: Vec<usize> = graph.nodes().map(|node| graph.degree(node)).collect();
    let mut layers = vec![0; graph.node_count()];
    let mut left: Vec<Node> = graph.nodes().collect();
    let mut layer = 0;
    // A node is scanned once for each core that it is in, which is at most its degree.
    while let Some(core) = left.iter().map(|&node| degrees[node as usize]).min() {
        let mut peeled: Vec<Node> =
            left.iter().copied().filter(|&node| degrees[node as usize] == core).collect();
        while !peeled.is_empty() {
            layer += 1;
            for node in std::mem::take(&mut peeled) {
                layers[node as usize] = layer;
                for &neighbour in graph.neighbours(node) {
                    degrees[neighbour as usize] -= 1;
                    if degrees[neighbour as usize] == core {
                        peeled.push(neighbour);
                    }
                }
            }
        }
        left.retain(|&node| layers[node as usize] == 0);
    }
    layers
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn layers_follow_the_definition(graphs in crate::testing::layers(1, 40)) {
            let graph = &graphs[0];
            let (mut expected, mut core) = (vec![0; graph.node_count()], 0);
            for layer in 1..=graph.node_count() as u32 {
                let degree = |node| graph.neighbours(node).iter().filter(|&&other| expected[other as usize] == 0).count();
                let left: Vec<_> = graph.nodes().filter(|&node| expected[node as usize] == 0).map(|node| (degree(node), node)).collect();
                core = left.iter().min().map_or(core, |least| least.0.max(core));
                left.iter().filter(|entry| entry.0 <= core).for_each(|entry| expected[entry.1 as usize] = layer);
            }
            prop_assert_eq!(onion_layers(graph), expected);
        }
    }
}
