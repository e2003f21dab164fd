//! One Monte Carlo move of every node in every layer.
//!
//! A node's appearances are tied in a tree: each to the one before it in time, or else all to the most central one.
//! Appearances in one place move together, on the likelihood of all their layers. In some sweeps they are cut apart, and
//! each part may then leave its partners or join them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rayon::prelude::*;

use super::super::draft::{Draft, fields, proposers};
use super::super::layout::{apart, distances};
use super::super::moves::{Pool, Proposer, with_lane};
use super::super::sweep::{NODES_PER_TASK, PHASES, Sweep};
use super::tie::{Tally, Tie};
use super::{Component, Tying};
use crate::Seed;
use crate::graph::{Node, inverse};
use crate::model::angle::by_position;
use crate::simd::{LANES, Uniforms, lane_numbers, level, log2};

/// The last lanes of a pool offer the places of this many partners.
const OFFERS: usize = 2;

/// The most central appearance is sought among this many.
const CONTENDERS: usize = 4;

/// Of the moves that are not local, the share in which appearances are cut apart.
const CUT_SHARE: f32 = 0.6;

/// A node in one layer.
#[derive(Clone, Copy, Debug)]
struct Appearance {
    /// The same in all layers.
    identity: Node,
    layer: u32,
    /// Its number in the layer's draft.
    node: Node,
    position: u32,
    /// The ticks to its parent in the tree, after the last move.
    from_parent: Option<u32>,
    /// Whether it has no tie to the appearances before it.
    is_untied: bool,
}

/// All appearances and the ties between them.
pub(super) struct Coupling {
    /// In each phase, the appearances of a node lie together, and at first in the order of the layers.
    phases: [Vec<Appearance>; PHASES],
    pub ties: Vec<Tie>,
    temporal: bool,
}

impl Coupling {
    /// `positions` has one for each node of any layer. Nodes take their turns in that order.
    pub fn new(layers: &[Component], drafts: &[Draft], positions: &[Option<u32>], tying: Tying) -> Self {
        let positions: Vec<u32> = positions.iter().map(|position| position.unwrap_or_default()).collect();
        let (turns, temporal) = (inverse(&by_position(&positions, Seed(0))), tying == Tying::Neighbours);
        let mut phases: [Vec<Appearance>; PHASES] = Default::default();
        for (layer, (component, draft)) in (0..).zip(layers.iter().zip(drafts)) {
            for (&identity, &node) in component.nodes.iter().zip(&draft.ranks) {
                let position = draft.layout.sites[node as usize].position;
                let appearance =
                    Appearance { identity, layer, node, position, from_parent: None, is_untied: false };
                phases[turns[identity as usize] as usize % PHASES].push(appearance);
            }
        }
        for phase in &mut phases {
            phase.par_sort_by_key(|appearance| turns[appearance.identity as usize]);
            for node in phase.chunk_by_mut(|a, b| a.identity == b.identity).filter(|node| node.len() > 1) {
                for index in usize::from(temporal)..node.len() {
                    let before = node[(index + node.len() - 1) % node.len()];
                    node[index].from_parent = Some(apart(before.position, node[index].position));
                }
            }
        }
        let ties = drafts.iter().map(|draft| Tie::vague(draft.layout.spacing)).collect();
        let mut coupling = Self { phases, ties, temporal };
        // The start is only a guess, so each kind of move keeps a fair chance.
        (0..3).for_each(|_| coupling.infer_ties(0.1));
        coupling
    }

    /// Unties a node between two layers, so that the maps show the move. Of its two appearances, the one that more of its
    /// moves have at an end is untied, or else the later one.
    pub fn untie(&mut self, moves: impl Iterator<Item = (Node, [usize; 2])> + Clone) {
        let mut ends = foldhash::HashMap::<(Node, usize), usize>::default();
        for end in moves.clone().flat_map(|(node, layers)| layers.map(|layer| (node, layer))) {
            *ends.entry(end).or_default() += 1;
        }
        let odd_one = |(node, [from, to]): (Node, [usize; 2])| {
            (node, if !self.temporal && ends[&(node, from)] > ends[&(node, to)] { from } else { to })
        };
        let untied: foldhash::HashSet<_> = moves.map(odd_one).collect();
        for node in
            self.phases.iter_mut().flat_map(|phase| phase.chunk_by_mut(|a, b| a.identity == b.identity))
        {
            node.iter_mut()
                .for_each(|one| one.is_untied = untied.contains(&(one.identity, one.layer as usize)));
            if !self.temporal {
                node.sort_by_key(|one| one.is_untied);
            }
        }
    }

    /// Lets the nodes of some layers lie near their partners, instead of exactly with them.
    pub fn loosen(&mut self, is_loose: impl Fn(usize) -> bool) {
        self.ties
            .iter_mut()
            .enumerate()
            .filter(|(layer, _)| is_loose(*layer))
            .for_each(|(_, tie)| tie.loosen());
        for appearance in self.phases.iter_mut().flatten().filter(|one| is_loose(one.layer as usize)) {
            // Appearances in one place would go on moving together.
            appearance.position = appearance.position.wrapping_add(appearance.layer + 1);
        }
    }

    /// One step of EM on each layer's tie; see [`Tie::update`].
    pub fn infer_ties(&mut self, doubt: f64) {
        let mut tallies = vec![Tally::default(); self.ties.len()];
        for &Appearance { layer, from_parent, .. } in self.phases.iter().flatten() {
            if let Some(distance) = from_parent {
                self.ties[layer as usize].tally(distance, &mut tallies[layer as usize]);
            }
        }
        self.ties.iter_mut().zip(tallies).for_each(|(tie, tally)| tie.update(tally, doubt));
    }

    pub fn sweep(&mut self, drafts: &mut [Draft], sweep: Sweep) {
        let mut fields = fields(drafts);
        for (phase, appearances) in self.phases.iter_mut().enumerate() {
            let proposers = proposers(drafts, &fields);
            let mover = Mover { sweep, proposers: &proposers, ties: &self.ties, temporal: self.temporal };
            tasks(appearances).into_par_iter().enumerate().for_each(|(task, appearances)| {
                dispatch!(level(), simd => {
                    let mut random = Uniforms::new(simd, sweep.seed.item(phase).item(task));
                    for node in appearances.chunk_by_mut(|a, b| a.identity == b.identity && !b.is_untied) {
                        mover.move_node(node, &mut random);
                    }
                });
            });
            for &Appearance { layer, node, position, .. } in &*appearances {
                drafts[layer as usize].layout.sites[node as usize].position = position;
                fields[layer as usize].relocate(node, position);
            }
        }
    }
}

/// Runs of about equal length that part no node's appearances.
fn tasks(mut appearances: &mut [Appearance]) -> Vec<&mut [Appearance]> {
    let mut tasks = Vec::new();
    while let Some(last) = appearances.iter().take(NODES_PER_TASK).next_back().map(|last| last.identity) {
        let rest =
            appearances.iter().skip(NODES_PER_TASK).take_while(|appearance| appearance.identity == last);
        let length = appearances.len().min(NODES_PER_TASK) + rest.count();
        tasks.extend(appearances.split_off_mut(..length));
    }
    tasks
}

struct Mover<'a> {
    sweep: Sweep,
    proposers: &'a [Proposer<'a>],
    ties: &'a [Tie],
    temporal: bool,
}

impl Mover<'_> {
    #[inline(always)]
    fn move_node<S: Simd>(&self, node: &mut [Appearance], random: &mut Uniforms<S>) {
        let chances = random.draw();
        if !self.temporal {
            self.put_centre_first(node, chances);
        }
        let is_local = chances[0] < self.sweep.local_share;
        // The cuts do not depend on the positions, so that joining and leaving stay in balance.
        let part = if is_local || chances[1] > CUT_SHARE {
            node.len()
        } else if self.temporal {
            (node.len() as f32).powf(chances[2] * chances[2]) as usize
        } else {
            1
        };
        let shift = if part < node.len() { (chances[3] * part as f32) as usize } else { 0 };
        let mut start = 0;
        while start < node.len() {
            let lower = (start + shift) / part * part;
            let whole = lower.saturating_sub(shift)..(lower + part - shift).min(node.len());
            let end = (start..whole.end).find(|&index| node[index].position != node[start].position);
            let together = start..end.unwrap_or(whole.end);
            start = together.end;
            let position = self.move_together(node, together.clone(), is_local, together == whole, random);
            node[together].iter_mut().for_each(|appearance| appearance.position = position);
        }
        node[0].from_parent = None;
        for child in 1..node.len() {
            node[child].from_parent = Some(apart(node[self.parent(child)].position, node[child].position));
        }
    }

    #[inline(always)]
    fn parent(&self, child: usize) -> usize {
        if self.temporal { child - 1 } else { 0 }
    }

    /// The appearance that makes the best parent of all others comes first, then those in the same place.
    #[inline(always)]
    fn put_centre_first<S: Simd>(&self, node: &mut [Appearance], chances: f32x16<S>) {
        let cost = |centre: &Appearance| {
            let lengths = node.iter().map(|other| apart(centre.position, other.position).bit_width());
            lengths.sum::<u32>()
        };
        let contenders = (0..CONTENDERS.min(node.len() - 1))
            .map(|index| ((chances[LANES - 1 - index] * node.len() as f32) as usize).min(node.len() - 1));
        node.swap(0, contenders.min_by_key(|&index| cost(&node[index])).unwrap_or_default());
        let mut together = 1;
        for index in 1..node.len() {
            if node[index].position == node[0].position {
                node.swap(together, index);
                together += 1;
            }
        }
    }

    /// The ties between some appearances and the others, each with the position at its far end.
    #[inline(always)]
    fn partners(&self, node: &[Appearance], part: Range<usize>) -> impl Iterator<Item = (u32, &Tie)> {
        let tie = |child: usize| &self.ties[node[child].layer as usize];
        let children = if self.temporal {
            1
        } else if part.start == 0 {
            node.len()
        } else {
            0
        };
        let above = (part.start > 0).then(|| (node[self.parent(part.start)].position, tie(part.start)));
        above
            .into_iter()
            .chain((part.end..node.len()).take(children).map(move |child| (node[child].position, tie(child))))
    }

    /// The new position of some appearances that are in one place. With `may_join` it may be that of a partner.
    #[inline(always)]
    fn move_together<S: Simd>(
        &self,
        node: &[Appearance],
        part: Range<usize>,
        is_local: bool,
        may_join: bool,
        random: &mut Uniforms<S>,
    ) -> u32 {
        let (chances, members) = (random.draw(), &node[part.clone()]);
        let (simd, from) = (chances.simd, members[0].position);
        let lead = ((chances[0] * members.len() as f32) as usize).min(members.len() - 1);
        let (proposer, lead_node) = (&self.proposers[members[lead].layer as usize], members[lead].node);

        let (mut held, mut offers) = (0, 0);
        let mut log_density = f32x16::splat(simd, 0.0);
        let (positions, mut scores) = if is_local {
            let positions = proposer.around(from, lead_node, chances[1], random);
            (positions, proposer.score::<S, false>(lead_node, positions))
        } else {
            let mut positions = proposer.around_neighbours(lead_node, random);
            for (position, tie) in self.partners(node, part.clone()).take(OFFERS * usize::from(may_join)) {
                if offers == 0 || position != positions[LANES - 1] as u32 {
                    offers += 1;
                    (positions, log_density[LANES - offers]) =
                        (with_lane(positions, LANES - offers, position), 1.0 / tie.spacing);
                    held = if position == from { LANES - offers } else { held };
                }
            }
            positions = with_lane(positions, held, from);
            let scores = proposer.score::<S, true>(lead_node, positions);
            let drawn = (LANES - offers) as f32 / proposer.likelihood.graph.degree(lead_node) as f32;
            let is_drawn = lane_numbers(simd).simd_lt((LANES - offers) as i32);
            log_density = log2(is_drawn.select(scores.density * drawn, log_density));
            (positions, scores)
        };
        for (_, member) in members.iter().enumerate().filter(|&(index, _)| index != lead) {
            let more = self.proposers[member.layer as usize].score::<S, false>(member.node, positions);
            scores.log_odds += more.log_odds;
            scores.log_probability += more.log_probability;
        }
        for (position, tie) in self.partners(node, part) {
            let prior = log2(tie.density(distances(position, positions)));
            scores.log_odds += prior;
            scores.log_probability += prior;
        }
        Pool::new(positions, scores, self.sweep.temperature).drawn_with(log_density).choose(
            held,
            chances,
            #[inline(always)]
            |position| {
                let mut sum = 0.0;
                for member in members {
                    sum += self.proposers[member.layer as usize].likelihood.repulsion(
                        simd,
                        member.node,
                        position,
                    );
                }
                sum
            },
        )
    }
}
