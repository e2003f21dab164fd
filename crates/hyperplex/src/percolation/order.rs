//! The order in which an attack removes the nodes.
//!
//! Degrees count all surviving neighbours, in whatever component, so the order is known before any component is.
//! Nodes wait in buckets by score and are filed again only when their bucket comes up, which takes O(N + M) in all.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::Seed;
use crate::graph::{Graph, Node};

/// Which node an attack removes next. Ties are broken at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Strategy {
    /// The highest degree in any layer, counted among the survivors
    #[default]
    Degree,
    /// The highest degree in any layer, as it was at the start
    DegreeFixed,
    /// The highest sum of degrees over the layers, counted among the survivors
    Sum,
    /// The highest sum of degrees over the layers, as it was at the start
    SumFixed,
    /// Any node, with equal chance
    Random,
}

impl Strategy {
    #[inline]
    fn score(self, degrees: &[u32]) -> usize {
        let degrees = degrees.iter().map(|&degree| degree as usize);
        match self {
            Self::Degree | Self::DegreeFixed => degrees.max().unwrap_or(0),
            Self::Sum | Self::SumFixed => degrees.sum(),
            Self::Random => 0,
        }
    }
}

/// Every node of the layers, which share their nodes, in the order of removal.
pub fn attack_order(layers: &[Graph], strategy: Strategy, seed: Seed) -> Vec<Node> {
    let nodes = layers.first().map_or(0..0, Graph::nodes);
    let row = |node: Node| node as usize * layers.len()..(node as usize + 1) * layers.len();
    let mut degrees: Vec<u32> =
        nodes.clone().flat_map(|node| layers.iter().map(move |layer| layer.degree(node) as u32)).collect();
    let top = nodes.clone().map(|node| strategy.score(&degrees[row(node)])).max().unwrap_or(0);
    let mut buckets = vec![Vec::new(); top + 1];
    let mut order = Vec::with_capacity(nodes.len());
    for node in nodes {
        buckets[strategy.score(&degrees[row(node)])].push(node);
    }

    let mut rng = seed.stage("attack").rng();
    while let Some(mut bucket) = buckets.pop() {
        // Scores only fall, so no node joins the top bucket, and one shuffle makes each choice in it uniform.
        bucket.shuffle(&mut rng);
        for node in bucket {
            if let Some(lower) = buckets.get_mut(strategy.score(&degrees[row(node)])) {
                lower.push(node);
                continue;
            }
            order.push(node);
            if matches!(strategy, Strategy::Degree | Strategy::Sum) && !buckets.is_empty() {
                for (index, layer) in layers.iter().enumerate() {
                    layer.neighbours(node).iter().for_each(|&other| degrees[row(other).start + index] -= 1);
                }
            }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use proptest::strategy::Strategy as _;
    use proptest::{prop_assert, prop_assert_eq, proptest};

    use super::*;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn each_step_removes_a_node_of_the_top_score(graphs in (1usize..4).prop_flat_map(|count| layers(count, 30))) {
            let cases = [
                (Strategy::Degree, true, false),
                (Strategy::DegreeFixed, false, false),
                (Strategy::Sum, true, true),
                (Strategy::SumFixed, false, true),
            ];
            for (strategy, adaptive, summed) in cases {
                let order = attack_order(&graphs, strategy, Seed(3));
                prop_assert_eq!(order.len(), graphs[0].node_count());
                for step in 0..order.len() {
                    let counts = |other: &&Node| !adaptive || order[step..].contains(other);
                    let score = |&node: &Node| {
                        let degrees = graphs.iter().map(|graph| graph.neighbours(node).iter().filter(counts).count());
                        if summed { degrees.sum() } else { degrees.max().unwrap() }
                    };
                    prop_assert!(!order[..step].contains(&order[step]));
                    prop_assert_eq!(Some(score(&order[step])), order[step..].iter().map(score).max());
                }
            }
        }
    }

    #[test]
    fn ties_favour_no_node() {
        let square = [Graph::from_edges(4, &[[0, 1], [1, 2], [2, 3], [3, 0]])];
        for strategy in [Strategy::Degree, Strategy::Random] {
            let mut last = [0; 4];
            (0..4000).for_each(|seed| last[attack_order(&square, strategy, Seed(seed))[3] as usize] += 1);
            assert!(last.iter().all(|count| (900..1100).contains(count)), "{last:?}");
        }
    }
}
