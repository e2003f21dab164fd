//! The order of the nodes around the circle, as a multilevel minimum logarithmic arrangement.
//!
//! Nodes are merged into ever fewer [`groups`]. The coarsest are put on a [`ring`], and then the merges are undone
//! level by level, with moves that [`relocate`] single groups and [`shuffle`] runs of them. Coarse levels are cheap
//! and decide the global order, so they get more rounds and several independent starts.

pub(super) mod groups;
mod relocate;
mod ring;
mod shuffle;

use std::borrow::Cow;

use rayon::prelude::*;

use self::groups::{Group, Groups, Members};
use self::relocate::relocate;
use self::ring::Ring;
use self::shuffle::shuffle;
use crate::graph::{Graph, Node};
use crate::{Progress, Result, Run, Seed};

/// From this many groups down, the hierarchy is built and arranged several times, and the best result is kept.
const FORK: usize = 128;

/// Levels with fewer ties than this are always kept in memory.
const FEW_TIES: usize = 1 << 20;

/// A level with more ties than this is numbered by its order before that is improved, so that tied groups lie close in
/// memory.
const CACHED_TIES: usize = 1 << 17;

/// The nodes of a connected graph in order. `effort` scales the work, and is 1 by default.
pub(super) fn multilevel_order(graph: &Graph, effort: f32, run: Run) -> Result<Vec<Node>> {
    weighted_order(graph, &[], effort, run)
}

/// The [`multilevel_order`] of a graph whose edges have these strengths.
pub(super) fn weighted_order(graph: &Graph, strengths: &[f32], effort: f32, run: Run) -> Result<Vec<Node>> {
    let Run { seed, progress } = run;
    // The levels' sizes add up to about three times the nodes, and each is met on the way down and on the way up.
    progress.begin("Ordering the nodes", 6 * graph.node_count() as u64);
    let groups = Groups::singletons(graph, strengths);
    let planner = Planner { finest_ties: groups.tie_count() as f32, effort, forked: false, progress };
    planner.arrange(Cow::Owned(groups), seed)
}

#[derive(Clone, Copy)]
struct Planner<'a> {
    finest_ties: f32,
    effort: f32,
    forked: bool,
    progress: &'a dyn Progress,
}

impl Planner<'_> {
    fn arrange(&self, groups: Cow<Groups>, seed: Seed) -> Result<Vec<Group>> {
        if groups.len() <= 3 {
            return Ok((0..groups.len() as Group).collect());
        }
        if !self.forked && groups.len() <= FORK {
            return self.best_of_several(&groups, seed);
        }
        // Long edges survive merging, so a level may be hardly smaller than the one before. Such levels are built
        // again on the way back instead of being kept, which bounds the memory by a few times the graph's.
        let mut merges = vec![self.merge(&groups, seed.stage("merge"))?];
        let mut coarse = groups.contract(&merges[0]);
        while coarse.tie_count() > FEW_TIES.max(groups.tie_count() / 2) {
            let merge = self.merge(&coarse, seed.stage("merge").item(merges.len()))?;
            coarse = coarse.contract(&merge);
            merges.push(merge);
        }
        let mut order = self.arrange(Cow::Owned(coarse), seed.stage("coarser"))?;
        while merges.len() > 1
            && let Some(merge) = merges.pop()
        {
            let seed = seed.item(merges.len());
            let rebuilt = groups.contract(&Members::through(&merges, seed));
            order = self.split(Cow::Owned(rebuilt), &merge, &order, seed)?;
        }
        self.split(groups, &merges[0], &order, seed.item(0))
    }

    /// Undoes a merge of these groups in the order of its parts, and improves the result.
    fn split(&self, groups: Cow<Groups>, merge: &Members, parts: &[Group], seed: Seed) -> Result<Vec<Group>> {
        let order: Vec<Group> = parts.iter().flat_map(|&part| merge.of(part)).copied().collect();
        if groups.tie_count() <= CACHED_TIES {
            return self.improve(Ring::new(&groups, order), seed);
        }
        let renumbered = groups.renumbered(&order);
        drop(groups);
        let ranks = self.improve(Ring::new(&renumbered, (0..order.len() as Group).collect()), seed)?;
        Ok(ranks.into_iter().map(|rank| order[rank as usize]).collect())
    }

    fn best_of_several(&self, groups: &Groups, seed: Seed) -> Result<Vec<Group>> {
        let attempt = |start: usize| {
            let order = Self { forked: true, ..*self }
                .arrange(Cow::Borrowed(groups), seed.stage("start").item(start))?;
            let ring = Ring::new(groups, order);
            Ok((ring.cost(), ring.order))
        };
        let attempts: Vec<_> =
            (0..(4.0 * self.effort) as usize).into_par_iter().map(attempt).collect::<Result<_>>()?;
        Ok(attempts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("two starts or more").1)
    }

    fn merge(&self, groups: &Groups, seed: Seed) -> Result<Members> {
        self.advance(groups)?;
        Ok(Members::new(groups.pair_up(seed), seed.stage("members")))
    }

    fn improve(&self, mut ring: Ring, seed: Seed) -> Result<Vec<Group>> {
        let cheapness = (self.finest_ties / ring.groups.tie_count() as f32).powf(0.7);
        let rounds = ((2.0 * cheapness).min(12.0) * self.effort) as usize;
        shuffle(&mut ring, 4, seed.stage("split"));
        for round in 0..rounds {
            // Relocation's costs are estimates, so where there is time the last round has exact moves only.
            if round + 1 < rounds || rounds < 3 {
                relocate(&mut ring, seed.stage("relocate").item(round));
            }
            for window in [4, 8] {
                shuffle(&mut ring, window, seed.stage("shuffle").item(round).item(window));
            }
            self.progress.advance(0)?;
        }
        self.advance(ring.groups)?;
        Ok(ring.order)
    }

    fn advance(&self, groups: &Groups) -> Result<()> {
        self.progress.advance(if self.forked { 0 } else { groups.len() as u64 })
    }
}
