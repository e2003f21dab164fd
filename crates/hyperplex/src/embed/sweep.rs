//! One Monte Carlo move of every node's angle.
//!
//! A node draws a pool of 15 candidates beside its own position, either around that position (Tjelmeland, 2004) or
//! around its neighbours. The pool is scored on the node's edges alone, in vector lanes. A few draws from it are then
//! accepted or refused on the whole likelihood, so that at temperature 1 the angles sample their posterior.
//!
//! Nodes are numbered by angle and move in interleaved phases against a frozen layout, which is parallel and
//! deterministic, and keeps close nodes from moving at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rayon::prelude::*;

use super::field::Field;
use super::layout::{CIRCLE, Layout};
use super::likelihood::{Likelihood, Link};
use crate::Seed;
use crate::graph::{Graph, Node};
use crate::simd::{LANES, Uniforms, exp2, lane_numbers, level, log2, softplus2};

const PHASES: usize = 4;
/// The draws from each pool.
const TRIES: usize = 3;
const NODES_PER_TASK: usize = 64;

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
    pub fn run(&self, graph: &Graph, layout: &mut Layout) {
        let mut field = Field::coarse(graph, layout);
        let nodes = graph.node_count();
        let mut moved = Vec::new();
        for phase in 0..PHASES {
            let mover = Mover::new(self, Likelihood::new(graph, layout, &field));
            moved.resize((phase..nodes).step_by(PHASES).len(), 0);
            moved.par_chunks_mut(NODES_PER_TASK).enumerate().for_each(|(task, positions)| {
                let first = phase + task * NODES_PER_TASK * PHASES;
                dispatch!(level(), simd => mover.move_all(simd, first, positions));
            });
            for (node, &position) in (phase..nodes).step_by(PHASES).zip(&moved) {
                layout.sites[node].position = position;
                field.relocate(node as Node, position);
            }
        }
    }
}

struct Mover<'a> {
    sweep: &'a Sweep,
    likelihood: Likelihood<'a>,
    /// Times two nodes' degrees, this is how far from one of them candidates for the other are drawn, in ticks.
    width: f32,
}

/// Candidate positions, the node's own in lane 0, with their scores in bits.
struct Pool<S: Simd> {
    positions: i32x16<S>,
    /// The log-weights that draws follow.
    guess: f32x16<S>,
    /// What the true log-weights add to the guess, but for the field.
    correction: f32x16<S>,
}

impl<'a> Mover<'a> {
    fn new(sweep: &'a Sweep, likelihood: Likelihood<'a>) -> Self {
        let width = 0.3 * likelihood.layout.spacing / likelihood.graph.mean_degree() as f32;
        Self { sweep, likelihood, width }
    }

    #[inline(always)]
    fn move_all<S: Simd>(&self, simd: S, first: usize, positions: &mut [u32]) {
        let mut random = Uniforms::new(simd, self.sweep.seed.item(first));
        for (index, position) in positions.iter_mut().enumerate() {
            *position = self.move_one(simd, (first + index * PHASES) as Node, &mut random);
        }
    }

    #[inline(always)]
    fn move_one<S: Simd>(&self, simd: S, node: Node, random: &mut Uniforms<S>) -> u32 {
        let chances = random.draw();
        let pool = if chances[0] < self.sweep.local_share {
            self.score::<S, false>(node, self.around_itself(node, chances[1], random))
        } else {
            self.score::<S, true>(node, self.around_neighbours(node, random))
        };
        let mut cumulative = exp2(pool.guess - pool.guess.reduce_max());
        cumulative += cumulative.shift_elements_right::<1>(0.0);
        cumulative += cumulative.shift_elements_right::<2>(0.0);
        cumulative += cumulative.shift_elements_right::<4>(0.0);
        cumulative += cumulative.shift_elements_right::<8>(0.0);
        let thresholds = log2(chances);

        let coldness = 1.0 / self.sweep.temperature;
        let (mut held, mut seen) = (0, [None; LANES]);
        for attempt in 1..=TRIES {
            let passed = cumulative.simd_lt(chances[2 * attempt] * cumulative[LANES - 1]);
            let drawn = (passed.to_bitmask().count_ones() as usize).min(LANES - 1);
            if drawn == held {
                continue;
            }
            // One loop for both lanes keeps the field's code from being laid out twice.
            for lane in [held, drawn] {
                if seen[lane].is_none() {
                    let repulsion = self.likelihood.repulsion(simd, node, pool.positions[lane] as u32);
                    seen[lane] = Some(pool.correction[lane] - coldness * repulsion);
                }
            }
            if seen[drawn] > seen[held].map(|score| score + thresholds[2 * attempt + 1]) {
                held = drawn;
            }
        }
        pool.positions[held] as u32
    }

    /// Candidates spread evenly around a centre that lies as near to the node, at a random scale.
    #[inline(always)]
    fn around_itself<S: Simd>(&self, node: Node, chance: f32, random: &mut Uniforms<S>) -> i32x16<S> {
        let Likelihood { graph, layout, .. } = self.likelihood;
        let typical = layout.spacing * (graph.degree(node) as f32).sqrt();
        let draws = random.draw();
        let scale = exp2(f32x16::splat(draws.simd, 5.0 * chance - 2.0)) * typical;
        let steps = ((draws - draws[0]) * scale.min(CIRCLE as f32 / 4.0)).to_int::<i32x16<S>>();
        steps + self.likelihood.site(node).position as i32
    }

    /// Candidates near random neighbours, at distance d with density w / 2(w + d)².
    #[inline(always)]
    fn around_neighbours<S: Simd>(&self, node: Node, random: &mut Uniforms<S>) -> i32x16<S> {
        let neighbours = self.likelihood.graph.neighbours(node);
        let picks = (random.draw() * neighbours.len() as f32).to_int::<i32x16<S>>();
        let simd = picks.simd;
        let (mut centres, mut widths) = ([0; LANES], [0.0; LANES]);
        for lane in 0..LANES {
            let neighbour = neighbours[(picks[lane] as usize).min(neighbours.len() - 1)];
            centres[lane] = self.likelihood.site(neighbour).position as i32;
            widths[lane] = self.width(node, neighbour);
        }
        let widths = f32x16::from_slice(simd, &widths);
        // Scaling the draw down keeps the distance within half the circle.
        let half_circle = CIRCLE as f32 / 2.01;
        let signed = random.draw().mul_add_precise(2.0, -1.0) * half_circle / (widths + half_circle);
        let steps = (widths * signed / (1.0 - signed.abs())).to_int_precise::<i32x16<S>>();
        let own = i32x16::splat(simd, self.likelihood.site(node).position as i32);
        lane_numbers(simd).simd_eq(0).select(own, i32x16::from_slice(simd, &centres) + steps)
    }

    #[inline(always)]
    fn width(&self, node: Node, neighbour: Node) -> f32 {
        let degree = |node| self.likelihood.graph.degree(node) as u32 as f32;
        (self.width * degree(node) * degree(neighbour)).min(CIRCLE as f32 / 8.0)
    }

    /// Candidates drawn around neighbours are weighed against their density.
    #[inline(always)]
    fn score<S: Simd, const AROUND_NEIGHBOURS: bool>(&self, node: Node, positions: i32x16<S>) -> Pool<S> {
        let zero = f32x16::splat(positions.simd, 0.0);
        let (mut log_odds, mut log_probability, mut density) = (zero, zero, zero);
        self.likelihood.links(
            node,
            positions,
            #[inline(always)]
            |link: Link<S>| {
                log_odds += link.log_odds;
                log_probability -= softplus2(-link.log_odds);
                if AROUND_NEIGHBOURS {
                    let width = self.width(node, link.neighbour);
                    let reach = link.distance + width;
                    density += width * (1.0 + width * (2.0 / CIRCLE as f32)) / (reach * reach);
                }
            },
        );
        let coldness = 1.0 / self.sweep.temperature;
        let guess = log_probability * coldness.min(1.5);
        let correction = log_odds * coldness - guess;
        Pool { positions, guess: if AROUND_NEIGHBOURS { guess - log2(density) } else { guess }, correction }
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
                let mover = Mover::new(&sweep, Likelihood::new(&graph, &layout, &field));
                let mut moved = [0];
                dispatch!(level(), simd => mover.move_all(simd, node as usize, &mut moved));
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
