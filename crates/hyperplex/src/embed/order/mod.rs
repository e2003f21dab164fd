//! The order of the nodes around the circle, as a multilevel minimum logarithmic arrangement.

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

pub(super) fn multilevel_order(graph: &Graph, seed: Seed, progress: &dyn Progress) -> Result<Vec<Node>> {
    let groups = Groups::singletons(graph);
    let planner = Planner { budget: groups.tie_count() as f32, progress };
    Ok(planner.arrange(&groups, true, seed)?.order)
}

struct Planner<'a> {
    budget: f32,
    progress: &'a dyn Progress,
}

impl Planner<'_> {
    fn arrange<'g>(&self, groups: &'g Groups, may_fork: bool, seed: Seed) -> Result<Ring<'g>> {
        self.progress.advance(0)?;
        if groups.len() <= 3 {
            return Ok(Ring::new(groups, (0..groups.len() as Group).collect()));
        }
        if may_fork && groups.len() <= tune("FORK", 128.0) as usize {
            let starts = (0..tune("STARTS", 4.0) as usize).into_par_iter().map(|start| {
                self.arrange(groups, false, seed.stage("start").item(start)).map(|ring| (ring.cost(), ring))
            });
            let rings = starts.collect::<Result<Vec<_>>>()?;
            return Ok(rings.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("a start").1);
        }
        let members = Members::new(groups.pair_up(seed.stage("merge")), 0..groups.len() as Group);
        let coarse_order = self.arrange(&groups.contract(&members), may_fork, seed.stage("coarser"))?.order;
        let order = coarse_order.iter().flat_map(|&part| members.of(part)).copied().collect();
        let mut ring = Ring::new(groups, order);
        let rounds = (tune("ROUNDS", 2.0) * (self.budget / groups.tie_count() as f32).powf(tune("RPOW", 0.7)))
            .min(tune("MAXROUNDS", 12.0)) as usize;
        let windows = [tune("W0", 4.0), tune("W1", 8.0), tune("W2", 16.0)];
        for round in 0..rounds {
            let seed = seed.item(round);
            if round == 0 {
                shuffle(&mut ring, 4, seed.item(9));
            }
            if round + 1 < rounds || rounds < 3 {
                relocate(&mut ring, seed);
            }
            for (index, window) in windows.into_iter().enumerate() {
                if window > 0.0 {
                    shuffle(&mut ring, window as usize, seed.item(index));
                }
            }
        }
        Ok(ring)
    }
}
