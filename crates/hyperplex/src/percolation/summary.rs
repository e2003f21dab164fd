//! What an attack costs, and its harm in three numbers.

use serde::{Deserialize, Serialize};

use crate::graph::{Graph, Node};

/// What removing a node costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Cost {
    /// The same for every node
    #[default]
    Unit,
    /// The sum of its degrees over the layers, as it was at the start
    Degree,
}

impl Cost {
    /// The cost of each node of the layers, which share their nodes.
    pub fn of_nodes(self, layers: &[Graph]) -> Vec<u32> {
        let cost = |node| match self {
            Self::Unit => 1,
            Self::Degree => layers.iter().map(|layer| layer.degree(node) as u32).sum(),
        };
        layers.first().map_or(0..0, Graph::nodes).map(cost).collect()
    }
}

/// How fast an attack brings down the largest mutually connected component. Lower is more harmful.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackSummary {
    /// The area under the curve: Σ M(x) / (C M(0)), where C is the cost of all nodes and M(x) the size of the largest
    /// component once x has been spent. The sum runs from x = 1 to the first M(x) = 1, or to C if there is none.
    pub area: f64,
    /// The removals that bring the largest component to half its first size or less, if the attack does.
    pub removals_to_half: Option<usize>,
    /// The removals that bring it to the square root of its first size or less, if the attack does.
    pub removals_to_root: Option<usize>,
}

impl AttackSummary {
    /// From the [largest components](super::AttackCurves::largest) of an order, and the cost of every node.
    ///
    /// ```
    /// let summary = hyperplex::percolation::AttackSummary::new(&[4, 2, 1, 1], &[1, 2, 0], &[1; 4]);
    /// assert_eq!((summary.area, summary.removals_to_half), (3.0 / 16.0, Some(1)));
    /// ```
    ///
    /// # Panics
    /// If `largest` is empty, or the order has a node without a cost.
    pub fn new(largest: &[u32], order: &[Node], costs: &[u32]) -> Self {
        let all: u64 = costs.iter().copied().map(u64::from).sum();
        let (first, mut size) = (u64::from(largest[0]), u64::from(largest[0]));
        let (mut sum, mut unspent) = (0, all);
        for (&node, &after) in order.iter().zip(&largest[1..]) {
            if size <= 1 {
                break;
            }
            // The component shrinks with the last unit of the node's cost.
            let cost = u64::from(costs[node as usize]);
            sum = sum + cost * size + u64::from(after) - size;
            (size, unspent) = (after.into(), unspent - cost);
        }
        sum += if size > 1 { unspent * size } else { 0 };
        let removals_to = |limit: u64| largest.iter().position(|&size| u64::from(size) <= limit);
        Self {
            area: sum as f64 / (first * all).max(1) as f64,
            removals_to_half: removals_to(first / 2),
            removals_to_root: removals_to(first.isqrt()),
        }
    }

    /// The area with four significant digits, since that of a large network is tiny.
    pub fn rounded_area(&self) -> String {
        let decimals = (3.0 - self.area.log10().floor()).clamp(0.0, 16.0) as usize;
        format!("{:.decimals$}", self.area)
    }
}
