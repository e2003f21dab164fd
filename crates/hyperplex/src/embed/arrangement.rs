//! A layer's order of the nodes, found without some of its links, as a judge of links that it has not seen.
//!
//! It takes about a tenth of the time of a map.

use super::order::multilevel_order;
use crate::graph::{Edge, Graph, Node, mutual_components, rewire_apart};
use crate::statistics::{Tested, mean_and_deviation};
use crate::{Progress, Result, Run, Seed};

/// One link in this many is hidden from an order.
pub(crate) const FOLDS: usize = 5;

/// Half the work that the embedder's first stage does by default.
pub(super) const EFFORT: f32 = 0.5;

/// Added to a link's length, in ranks, so that the order within a few ranks hardly counts.
const SHORTEST: f64 = 2.0;

/// [`has_short_links`] compares this many hidden links at most with as many rewirings of them, at this level.
const MOST_JUDGED: usize = 5000;
const REWIRINGS: usize = 12;
const LEVEL: f64 = 0.005;

/// The order around the circle of a layer's giant component.
pub(crate) struct Arrangement {
    ranks: Vec<Option<Node>>,
    placed: usize,
}

/// The fold of a link, whose lower end comes first.
pub(crate) fn fold_of([a, b]: Edge, seed: Seed) -> usize {
    (seed.item(a as usize).item(b as usize).0 % FOLDS as u64) as usize
}

impl Arrangement {
    pub(crate) fn new(nodes: usize, edges: &[Edge], seed: Seed, progress: &dyn Progress) -> Result<Self> {
        let giant = mutual_components(nodes, &[edges]).largest(seed);
        let numbered = Self::in_order(nodes, giant.iter().copied());
        let order = multilevel_order(&numbered.graph(edges.iter().copied()), EFFORT, Run { seed, progress })?;
        Ok(Self::in_order(nodes, order.into_iter().map(|index| giant[index as usize])))
    }

    fn in_order(nodes: usize, order: impl ExactSizeIterator<Item = Node>) -> Self {
        let mut arrangement = Self { ranks: vec![None; nodes], placed: order.len() };
        order.zip(0..).for_each(|(node, rank)| arrangement.ranks[node as usize] = Some(rank));
        arrangement
    }

    /// The number of nodes in the order.
    pub(super) fn len(&self) -> usize {
        self.placed
    }

    pub(super) fn rank(&self, node: Node) -> Option<Node> {
        self.ranks[node as usize]
    }

    /// The ranks of a link's ends, if both are in the order.
    pub(crate) fn place(&self, [a, b]: Edge) -> Option<Edge> {
        Some([self.rank(a)?, self.rank(b)?])
    }

    /// How many ranks apart they are, the short way round.
    pub(crate) fn length(&self, link: Edge) -> Option<u32> {
        self.place(link).map(|[a, b]| a.abs_diff(b).min(self.placed as Node - a.abs_diff(b)))
    }

    /// The graph that these edges make among the nodes in the order, which are numbered by rank.
    pub(crate) fn graph(&self, edges: impl Iterator<Item = Edge>) -> Graph {
        Graph::from_edges(self.placed, &edges.filter_map(|edge| self.place(edge)).collect::<Vec<_>>())
    }

    /// The mean logarithm of the links' lengths, as shares of the circle; 0 if none has both ends in the order.
    pub(crate) fn mean_log_length(&self, links: &[Edge]) -> f64 {
        let (mut sum, mut count) = (0.0, 0.0_f64);
        for length in links.iter().filter_map(|&link| self.length(link)) {
            (sum, count) = (sum + ((f64::from(length) + SHORTEST) / self.placed as f64).ln(), count + 1.0);
        }
        sum / count.max(1.0)
    }
}

/// Whether hidden links are shorter, in the order that the others give, than links with the same degrees at their
/// ends. This finds the geometry that triangles miss: in dense layers, whose hubs close most of them, and in lattices.
pub(super) fn has_short_links(graph: &Graph, seed: Seed, progress: &dyn Progress) -> Result<bool> {
    let seed = seed.stage("short links");
    let (mut hidden, shown): (Vec<Edge>, Vec<Edge>) =
        graph.edges().partition(|&link| fold_of(link, seed) == 0);
    let arrangement = Arrangement::new(graph.node_count(), &shown, seed, progress)?;
    hidden.retain(|&link| arrangement.place(link).is_some());
    let hidden: Vec<Edge> = hidden.iter().copied().step_by(hidden.len() / MOST_JUDGED + 1).collect();

    let is_taken = |[a, b]: Edge| {
        !graph.can_link(a, b) || graph.has_edge(a, b) && hidden.binary_search(&[a.min(b), a.max(b)]).is_err()
    };
    let rewired = |draw: usize| {
        let [links] = rewire_apart([hidden.clone()], is_taken, seed.item(draw), progress)?;
        Ok(arrangement.mean_log_length(&links))
    };
    let (expected, deviation) = mean_and_deviation(&(0..REWIRINGS).map(rewired).collect::<Result<Vec<_>>>()?);
    let (gain, error) =
        (expected - arrangement.mean_log_length(&hidden), deviation * (1.0 + 1.0 / REWIRINGS as f64).sqrt());
    Ok(error > 1e-9 && Tested::new(gain, error, REWIRINGS - 1, 1).p_value <= LEVEL)
}
