//! The order of the nodes around the circle, as a multilevel minimum logarithmic arrangement.
//!
//! Nodes are merged into ever fewer [`groups`]. The coarsest are put on a [`ring`], and then the merges are undone
//! level by level, with moves that [`relocate`] single groups and [`shuffle`] runs of them. Coarse levels are cheap
//! and decide the global order, so they get more rounds and several independent starts.

mod groups;
mod relocate;
mod ring;
mod shuffle;

use rayon::prelude::*;

use self::groups::{Group, Groups, Members};
use self::relocate::relocate;
use self::ring::Ring;
use self::shuffle::shuffle;
use super::tune;
use crate::graph::{Graph, Node};
use crate::{Progress, Result, Seed};

/// The nodes of a connected graph in order. `effort` scales the work, and is 1 by default.
pub(super) fn multilevel_order(
    graph: &Graph,
    effort: f32,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Node>> {
    // The levels' sizes add up to about three times the nodes, and each is met on the way down and on the way up.
    progress.begin("Ordering the nodes", 6 * graph.node_count() as u64);
    let groups = Groups::singletons(graph);
    let planner = Planner { finest_ties: groups.tie_count() as f32, effort, progress };
    Ok(planner.arrange(&groups, true, seed)?.order)
}

struct Planner<'a> {
    finest_ties: f32,
    effort: f32,
    progress: &'a dyn Progress,
}

impl Planner<'_> {
    fn arrange<'g>(&self, groups: &'g Groups, may_fork: bool, seed: Seed) -> Result<Ring<'g>> {
        if groups.len() <= 3 {
            return Ok(Ring::new(groups, (0..groups.len() as Group).collect()));
        }
        if may_fork && groups.len() <= tune("FORK", 128.0) as usize {
            let starts = (0..(tune("STARTS", 4.0) * self.effort) as usize).into_par_iter().map(|start| {
                self.arrange(groups, false, seed.stage("start").item(start)).map(|ring| (ring.cost(), ring))
            });
            let rings = starts.collect::<Result<Vec<_>>>()?;
            return Ok(rings.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("two starts or more").1);
        }
        let steps = if may_fork { groups.len() as u64 } else { 0 };
        let members = Members::new(groups.pair_up(seed.stage("merge")), seed.stage("members"));
        self.progress.advance(steps)?;
        let coarse_order = self.arrange(&groups.contract(&members), may_fork, seed.stage("coarser"))?.order;
        let mut ring =
            Ring::new(groups, coarse_order.iter().flat_map(|&part| members.of(part)).copied().collect());

        let cheapness = (self.finest_ties / groups.tie_count() as f32).powf(tune("RPOW", 0.7));
        let rounds = ((tune("ROUNDS", 2.0) * cheapness).min(tune("MAXROUNDS", 12.0)) * self.effort) as usize;
        shuffle(&mut ring, 4, seed.stage("split"));
        for round in 0..rounds {
            let seed = seed.item(round);
            // Relocation's costs are estimates, so the last word goes to the exact moves.
            if round + 1 < rounds || rounds < 3 {
                relocate(&mut ring, seed);
            }
            for window in [
                tune("W0", 4.0) as usize,
                if round % 2 == 0 { tune("W1", 8.0) } else { tune("W2", 8.0) } as usize,
            ] {
                if window > 0 {
                    shuffle(&mut ring, window, seed.stage("shuffle").item(window));
                }
            }
            self.progress.advance(0)?;
        }
        self.progress.advance(steps)?;
        Ok(ring)
    }
}
