//! The search on one component, and then on the pieces that its attack leaves.

use rand::RngExt;
use rayon::prelude::*;

use super::anneal::anneal;
use super::reinsert::{Harm, reinsert};
use super::separator::separator;
use super::sift::sift;
use super::target::{Piece, Plan, Target};
use crate::graph::{Node, inverse};
use crate::random::Rng;
use crate::{Muted, Result, Run};

/// With less work than this, a component's nodes are only put back greedily.
const LEAST_CUTS: f32 = 0.3;
/// The separators among which one trial chooses.
const CUTS_A_TRIAL: f32 = 4.0;
const SWEEPS_A_CUT: f32 = 70.0;
const SIFTED_A_CUT: f32 = 16.0;
const MOST_SIFTED: usize = 48;

/// How much to try on a component.
#[derive(Clone, Copy)]
pub(super) struct Work {
    /// The number of separators, to which all else is proportional.
    pub(super) cuts: f32,
    pub(super) anneals: bool,
}

impl Work {
    fn times(self, share: f32) -> Self {
        Self { cuts: self.cuts * share, ..self }
    }

    /// The largest share of the nodes, and of the work, that a piece may have when it is searched on its own. Shorter
    /// steps find more, and take more passes.
    fn for_pieces(self) -> (f32, Self) {
        if self.cuts > 1.0 { (0.8, self.times(0.65)) } else { (0.6, self.times(0.5)) }
    }
}

/// The order with each piece's nodes in the best order found for them. A piece of `size` nodes gets all of `work`, and
/// smaller ones less. Progress advances by a step for each node of a piece.
pub(super) fn improve(
    mut order: Vec<Node>,
    pieces: Vec<Piece>,
    size: usize,
    work: Work,
    run: Run,
) -> Result<Vec<Node>> {
    let searched = |(index, Piece { nodes, target }): (usize, Piece)| {
        let work = work.times((nodes.len() as f32 / size as f32).sqrt());
        Ok((search(&target, work, run.item(index))?, nodes))
    };
    let searched: Vec<_> = pieces.into_par_iter().enumerate().map(searched).collect::<Result<_>>()?;
    let ranks = inverse(&order);
    for (inner, nodes) in searched {
        for (&old, new) in nodes.iter().zip(inner) {
            order[ranks[old as usize] as usize] = nodes[new as usize];
        }
    }
    Ok(order)
}

/// An order for a component that is no worse than that of its nodes' numbers.
fn search(target: &Target, work: Work, run: Run) -> Result<Vec<Node>> {
    let (nodes, mut rng) = (target.len(), run.seed.rng());
    let mut best = target.plan((0..nodes as Node).collect());
    let mut order = best.order.clone();
    reinsert(target, &mut order, 0..nodes, Harm { largest: 1.0, noise: 0.0 }, &mut rng);
    best.keep_better(target.plan(order));
    if best.area <= target.least_area() || work.cuts < LEAST_CUTS {
        return run.progress.advance(nodes as u64).map(|()| best.order);
    }

    let each = Work { cuts: work.cuts.min(CUTS_A_TRIAL), ..work };
    let trials = (work.cuts / each.cuts).round() as usize;
    // How many trials start from the same plan must not depend on the threads.
    let abreast = if trials < 12 { trials.min(2) } else { 4 };
    let rounds = trials / abreast;
    let (muted, steps) = (Run { progress: &Muted(run.progress), ..run }, nodes / (rounds + 1));
    for round in 0..rounds {
        let round = muted.stage("trials").item(round);
        let trial = |index| trial(target, &best, each, index % 2 == 0, round.item(index));
        let plans: Vec<Plan> = (0..abreast).into_par_iter().map(trial).collect::<Result<_>>()?;
        plans.into_iter().for_each(|plan| best.keep_better(plan));
        run.progress.advance(steps as u64)?;
    }

    let (share, less) = work.for_pieces();
    let size = (nodes as f32 * share) as usize;
    let pieces = target.pieces(&best.order, size);
    let mut order = improve(best.order, pieces, size, less, muted.stage("pieces"))?;
    if work.cuts >= 1.0 {
        order = sifted(target, target.plan(order), work).order;
    }
    run.progress.advance((nodes - rounds * steps) as u64).map(|()| order)
}

/// The best of a few cuts, annealed. Unless it `may_stay` with the start, a trial goes on from its best cut even if that
/// is worse, which is how the search leaves a valley.
fn trial(target: &Target, start: &Plan, work: Work, may_stay: bool, run: Run) -> Result<Plan> {
    let mut rng = run.seed.rng();
    let mut cut = || {
        let plan = with_separator(target, start, &mut rng);
        with_start_reinserted(target, plan, &mut rng)
    };
    run.progress.advance(0)?;
    let mut best = cut();
    for _ in 1..work.cuts.round() as usize {
        run.progress.advance(0)?;
        best.keep_better(cut());
    }
    best = sifted(target, best, work);
    if may_stay {
        best.keep_better(start.clone());
    }
    if work.anneals {
        // No one temperature suits all networks: those with communities want a tenth of what random ones do.
        let heat = 0.15 * 0.1f32.powf(rng.random());
        let order = anneal(target, &best, heat, (work.cuts * SWEEPS_A_CUT) as usize, run.stage("anneal"))?;
        best.keep_better(target.plan(order));
    }
    Ok(best)
}

/// A plan that starts with a separator of one layer, and goes on with the old plan's nodes.
fn with_separator(target: &Target, plan: &Plan, rng: &mut Rng) -> Plan {
    let layer = &target.layers[rng.random_range(0..target.layers.len())];
    let mut order = separator(layer, &target.costs, rng.random_range(0.08..0.42), rng);
    let (first, mut is_first) = (order.len(), vec![false; target.len()]);
    order.iter().for_each(|&node| is_first[node as usize] = true);
    order.extend(plan.order.iter().filter(|&&node| !is_first[node as usize]));
    // The old plan's last removals are in small pieces, which the separator hardly changes.
    let end = (first + plan.strikes * 2 / 5).min(target.len());
    reinsert(target, &mut order, first..end, Harm { largest: 0.4, noise: 0.1 }, rng);
    reinsert(target, &mut order, 0..first, Harm { largest: 0.0, noise: 0.1 }, rng);
    target.plan(order)
}

/// The plan with its first removals sorted anew, a few or many, unless that is worse.
fn with_start_reinserted(target: &Target, mut plan: Plan, rng: &mut Rng) -> Plan {
    let mut order = plan.order.clone();
    let end = (rng.random::<f32>().powi(2) * plan.strikes as f32).ceil() as usize;
    let largest = if rng.random() { 0.0 } else { rng.random() };
    reinsert(target, &mut order, 0..end.min(plan.strikes), Harm { largest, noise: 0.3 }, rng);
    plan.keep_better(target.plan(order));
    plan
}

/// The plan with its first removals sifted, unless that is worse.
fn sifted(target: &Target, mut plan: Plan, work: Work) -> Plan {
    let mut order = plan.order.clone();
    sift(target, &mut order, ((work.cuts * SIFTED_A_CUT) as usize).min(MOST_SIFTED).min(plan.strikes));
    plan.keep_better(target.plan(order));
    plan
}
