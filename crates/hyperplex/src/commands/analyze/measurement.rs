//! The curves of one duplex: an original with one pair of maps, or one null draw.

use crate::correlation::{AlignmentOptions, ClanCensus, ClanOptions, ClanTree, Ring, alignment};
use crate::graph::{Edge, Graph, Node, inverse};
use crate::percolation::{Attacker, Effort, Strategy, attack_curves};
use crate::{Multiplex, Progress, Result, Run, Seed};

/// Longer curves are kept at this many steps.
const KEPT_STEPS: usize = 1000;

/// Clans or mutually connected components along an axis.
pub(super) struct Clusters {
    /// The resolution z, or the fraction f of nodes removed.
    pub(super) at: Vec<f64>,
    /// Their number over N, where each removed node counts as one.
    pub(super) count: Vec<f64>,
    /// The size of the largest over N.
    pub(super) largest: Vec<f64>,
    pub(super) mean_size: Vec<f64>,
}

/// The curves that depend on the angles alone, but for the spectrum.
pub(super) struct Unfolding {
    pub(super) clans: Clusters,
    /// NDA at the kept values of n − 1.
    pub(super) alignment: Vec<f64>,
}

impl Unfolding {
    /// The curves, and the clans.
    pub(super) fn of(rings: [&Ring; 2], seed: Seed, progress: &dyn Progress) -> Result<(Self, ClanTree)> {
        let share = |count: usize| count as f64 / rings[0].node_count() as f64;
        let tree = ClanTree::new(&rings, progress)?;
        let census = tree.curve(&ClanOptions::default())?;
        let along_z = |value: &dyn Fn(&ClanCensus) -> f64| census.iter().map(value).collect();
        let clans = Clusters {
            at: along_z(&|row| row.z),
            count: along_z(&|row| share(row.clans)),
            largest: along_z(&|row| share(row.largest)),
            mean_size: along_z(&|row| row.mean_size),
        };
        let nda = alignment(rings, &AlignmentOptions::default(), seed, progress)?;
        Ok((Self { clans, alignment: kept_steps(nda.len() - 1).map(|step| nda[step]).collect() }, tree))
    }
}

/// What an attack did.
pub(super) struct Attacked {
    /// The number of components after every removal, since R is a maximum over all of them.
    pub(super) components: Vec<u32>,
    pub(super) clusters: Clusters,
}

/// A duplex to attack, or any of its counterparts. Nodes are numbered by angle, which keeps linked ones close in memory.
pub(super) struct Target<'a> {
    ranks: &'a [Node],
    first: Graph,
    second: &'a [Edge],
    strategy: Strategy,
}

impl<'a> Target<'a> {
    pub(super) fn new(duplex: &'a Multiplex, ring: &'a Ring, strategy: Strategy) -> Self {
        let ([first, second], ranks) = ([0, 1].map(|layer| duplex.layers()[layer].edges()), ring.ranks());
        Self { ranks, first: Graph::renumbered(first.iter().copied(), ranks), second, strategy }
    }

    /// Attacks the duplex, or the one in which each node takes its partner's edges in the second layer. Returns the
    /// order too, which is the strategy's unless one from another call is given.
    pub(super) fn attack(
        &self,
        partners: Option<&[Node]>,
        order: Option<&[Node]>,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<(Attacked, Vec<Node>)> {
        let taken =
            |partners| inverse(partners).into_iter().map(|taker| self.ranks[taker as usize]).collect();
        let numbers: Vec<Node> = partners.map_or_else(|| self.ranks.to_vec(), taken);
        let graphs = [self.first.clone(), Graph::renumbered(self.second.iter().copied(), &numbers)];
        // Every null draw is attacked, so a search has to be short.
        let attacker = Attacker { strategy: self.strategy, effort: Effort::Fast, ..Default::default() };
        let run = Run { seed: seed.stage("attack"), progress };
        let order = order.map_or_else(|| attacker.order(&graphs, run), |order| Ok(order.to_vec()))?;
        let curves = attack_curves(&graphs, &order, progress)?;

        let share = |count: usize| count as f64 / curves.nodes as f64;
        let along = |value: &dyn Fn(usize) -> f64| kept_steps(curves.nodes).map(value).collect();
        let clusters = Clusters {
            at: along(&share),
            count: along(&|removed| share(removed + curves.components[removed] as usize)),
            largest: along(&|removed| share(curves.largest[removed] as usize)),
            mean_size: along(&|removed| curves.mean_size[removed]),
        };
        Ok((Attacked { components: curves.components, clusters }, order))
    }
}

/// The steps from 0 to `last`, or as many as are kept, closest together at the start, where curves change fastest.
pub(super) fn kept_steps(last: usize) -> impl Iterator<Item = usize> {
    let skipped = last.saturating_sub(KEPT_STEPS);
    (0..=last - skipped).map(move |step| step + skipped * step * step / (KEPT_STEPS * KEPT_STEPS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kept_steps_rise_from_the_first_to_the_last() {
        for last in [0, 7, 1000, 1001, 1_000_000] {
            let steps: Vec<usize> = kept_steps(last).collect();
            assert!(steps.is_sorted_by(|a, b| a < b));
            assert_eq!((steps[0], steps[steps.len() - 1], steps.len()), (0, last, last.min(1000) + 1));
        }
    }
}
