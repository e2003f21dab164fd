//! One Monte Carlo [move](super::moves) of every node's angle.
//!
//! Nodes are numbered by angle and move in interleaved phases against a frozen layout, which is parallel and
//! deterministic, and keeps close nodes from moving at once.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::field::Field;
use super::layout::Layout;
use super::likelihood::Likelihood;
use super::moves::{Pool, Proposer, with_lane};
use crate::Seed;
use crate::graph::{Graph, Node, NodeSet};
use crate::simd::{Uniforms, level, log2};

pub(super) const PHASES: usize = 4;
pub(super) const NODES_PER_TASK: usize = 64;

/// How one sweep moves the nodes.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    /// 1 samples the posterior; near 0 only improvements are accepted.
    pub temperature: f32,
    /// The share of nodes whose pool lies around their own position.
    pub local_share: f32,
    pub seed: Seed,
}

impl Sweep {
    /// Moves all nodes but those that are held.
    pub fn run(&self, graph: &Graph, layout: &mut Layout, held: &NodeSet) {
        let mut field = Field::coarse(graph, layout);
        let nodes = graph.node_count();
        let mut moved = Vec::new();
        for phase in 0..PHASES {
            let proposer = Proposer::new(Likelihood::new(graph, layout, &field));
            moved.resize((phase..nodes).step_by(PHASES).len(), 0);
            moved.par_chunks_mut(NODES_PER_TASK).enumerate().for_each(|(task, positions)| {
                let first = phase + task * NODES_PER_TASK * PHASES;
                dispatch!(level(), simd => self.move_all(simd, &proposer, held, first, positions));
            });
            for (node, &position) in (phase..nodes).step_by(PHASES).zip(&moved) {
                layout.sites[node].position = position;
                field.relocate(node as Node, position);
            }
        }
    }

    #[inline(always)]
    fn move_all<S: Simd>(
        &self,
        simd: S,
        proposer: &Proposer,
        held: &NodeSet,
        first: usize,
        positions: &mut [u32],
    ) {
        let mut random = Uniforms::new(simd, self.seed.item(first));
        for (index, position) in positions.iter_mut().enumerate() {
            let node = (first + index * PHASES) as Node;
            *position = proposer.likelihood.site(node).position;
            if !held.contains(node) {
                *position = self.move_one(proposer, node, *position, &mut random);
            }
        }
    }

    #[inline(always)]
    fn move_one<S: Simd>(&self, proposer: &Proposer, node: Node, from: u32, random: &mut Uniforms<S>) -> u32 {
        let chances = random.draw();
        let pool = if chances[0] < self.local_share {
            let positions = proposer.around(from, node, chances[1], random);
            Pool::new(positions, proposer.score::<S, false>(node, positions), self.temperature)
        } else {
            let positions = with_lane(proposer.around_neighbours(node, random), 0, from);
            let scores = proposer.score::<S, true>(node, positions);
            Pool::new(positions, scores, self.temperature).drawn_with(log2(scores.density))
        };
        pool.choose(
            0,
            chances,
            #[inline(always)]
            |position| proposer.likelihood.repulsion(chances.simd, node, position),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::super::layout::{radians, ticks};
    use super::*;
    use crate::embed::tests::planted;

    /// With all other nodes held, a node's moves must visit each arc as often as its posterior says.
    #[test]
    fn moves_sample_the_literal_posterior() {
        const ARCS: usize = 24;
        let (graph, mut map) = planted(16, 1.5, 0);
        let node = graph.nodes().min_by_key(|&node| graph.degree(node)).unwrap();
        let mut layout = Layout::from_map(map.full().unwrap());
        let arc_of = |angle: f64| (angle / TAU * ARCS as f64) as usize;
        let mut posterior = [0.0; ARCS];
        for point in 0..100 * ARCS {
            map.theta[node as usize] = (point as f64 + 0.5) * TAU / (100 * ARCS) as f64;
            let chance = |other: Node| {
                let linked = 1.0 / (1.0 + (-map.full().unwrap().log_odds(node, other)).exp());
                if graph.has_edge(node, other) { linked } else { 1.0 - linked }
            };
            posterior[point / 100] +=
                graph.nodes().filter(|&other| other != node).map(chance).product::<f64>();
        }
        let field = Field::new(&graph, &layout);
        for local_share in [0.0, 1.0] {
            let (draws, mut visits) = (160_000, [0.0; ARCS]);
            layout.sites[node as usize].position = ticks(1.0);
            for draw in 0..draws {
                let sweep = Sweep { temperature: 1.0, local_share, seed: Seed(1).item(draw) };
                let proposer = Proposer::new(Likelihood::new(&graph, &layout, &field));
                let mut moved = [0];
                dispatch!(level(), simd => sweep.move_all(simd, &proposer, &NodeSet::default(), node as usize, &mut moved));
                layout.sites[node as usize].position = moved[0];
                visits[arc_of(radians(moved[0]))] += 1.0 / draws as f64;
            }
            let total: f64 = posterior.iter().sum();
            let difference: f64 =
                visits.iter().zip(posterior).map(|(seen, mass)| (seen - mass / total).abs()).sum();
            assert!(difference < 0.04, "{difference} with a local share of {local_share}");
        }
    }
}
