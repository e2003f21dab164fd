//! The order in which an attack removes the nodes.
//!
//! Degrees count all surviving neighbours, in whatever component, so an order by degree is known before any component
//! is. Nodes wait in buckets by score and are filed again only when their bucket comes up, which takes O(N + M) in all.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::dismantle::dismantle;
use super::summary::Cost;
use crate::embed::Effort;
use crate::graph::{Graph, Node, NodeSet};
use crate::{Result, Run, Seed};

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
    /// The most harmful order that a search finds: that with the least area under the largest component's curve
    Dismantle,
}

impl Strategy {
    #[inline]
    fn score(self, degrees: &[u32]) -> usize {
        let degrees = degrees.iter().map(|&degree| degree as usize);
        match self {
            Self::Degree | Self::DegreeFixed | Self::Dismantle => degrees.max().unwrap_or(0),
            Self::Sum | Self::SumFixed => degrees.sum(),
            Self::Random => 0,
        }
    }
}

/// An attacker's strategy and means.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attacker<'a> {
    /// Which node is removed next.
    pub strategy: Strategy,
    /// How long [`Strategy::Dismantle`] searches.
    pub effort: Effort,
    /// What a removal costs, which only [`Strategy::Dismantle`] heeds.
    pub cost: Cost,
    /// The nodes that cannot be removed.
    pub protected: &'a [Node],
}

impl Attacker<'_> {
    /// Every node that is not protected, in the order of removal. The layers share their nodes.
    ///
    /// The search of [`Strategy::Dismantle`] starts from the order of [`Strategy::Degree`], so its
    /// [area](super::AttackSummary::area) is never larger. All strategies are near-linear in the number of edges.
    ///
    /// ```
    /// use hyperplex::graph::Graph;
    /// use hyperplex::percolation::{Attacker, Strategy};
    ///
    /// let path = [Graph::from_edges(7, &[[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 6]])];
    /// let attacker = Attacker { strategy: Strategy::Dismantle, ..Default::default() };
    /// assert_eq!(attacker.order(&path, hyperplex::Run::default())?[0], 3);
    /// # Ok::<(), hyperplex::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `run` cancels.
    pub fn order(&self, layers: &[Graph], run: Run) -> Result<Vec<Node>> {
        let protected: NodeSet = self.protected.iter().copied().collect();
        let mut order = by_degree(layers, self.strategy, &protected, run.seed);
        if self.strategy == Strategy::Dismantle && !order.is_empty() {
            let costs = (0..).zip(self.cost.of_nodes(layers));
            let costs = costs.map(|(node, cost)| (!protected.contains(node)).then_some(cost)).collect();
            order.extend(layers[0].nodes().filter(|&node| protected.contains(node)));
            order = dismantle(layers, costs, order, self.effort, run.stage("dismantle"))?;
            order.retain(|&node| !protected.contains(node));
        }
        Ok(order)
    }
}

/// Every node of the layers, which share their nodes, in the order of removal: that of an [`Attacker`] with defaults.
pub fn attack_order(layers: &[Graph], strategy: Strategy, seed: Seed) -> Vec<Node> {
    let attacker = Attacker { strategy, ..Default::default() };
    attacker.order(layers, Run { seed, ..Default::default() }).expect("nothing cancels")
}

fn by_degree(layers: &[Graph], strategy: Strategy, protected: &NodeSet, seed: Seed) -> Vec<Node> {
    let nodes = layers.first().map_or(0..0, Graph::nodes);
    let row = |node: Node| node as usize * layers.len()..(node as usize + 1) * layers.len();
    let mut degrees: Vec<u32> =
        nodes.clone().flat_map(|node| layers.iter().map(move |layer| layer.degree(node) as u32)).collect();
    let top = nodes.clone().map(|node| strategy.score(&degrees[row(node)])).max().unwrap_or(0);
    let mut buckets = vec![Vec::new(); top + 1];
    let mut order = Vec::with_capacity(nodes.len());
    for node in nodes.filter(|&node| !protected.contains(node)) {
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
            if matches!(strategy, Strategy::Degree | Strategy::Sum | Strategy::Dismantle)
                && !buckets.is_empty()
            {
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
        fn each_step_removes_a_node_of_the_top_score(
            graphs in (1usize..4).prop_flat_map(|count| layers(count, 30)),
            free in 5u32..30,
        ) {
            let cases = [
                (Strategy::Degree, true, false),
                (Strategy::DegreeFixed, false, false),
                (Strategy::Sum, true, true),
                (Strategy::SumFixed, false, true),
            ];
            for (strategy, adaptive, summed) in cases {
                let protected: Vec<Node> = graphs[0].nodes().filter(|node| *node >= free).collect();
                let attacker = Attacker { strategy, protected: &protected, ..Default::default() };
                let order = attacker.order(&graphs, Run::default()).unwrap();
                prop_assert_eq!(order.len() + protected.len(), graphs[0].node_count());
                for step in 0..order.len() {
                    let counts = |other: &&Node| !adaptive || !order[..step].contains(other);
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
