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
use super::tune;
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
    pub fn run(&self, graph: &Graph, layout: &mut Layout, field: &mut Field) {
        let nodes = graph.node_count();
        let width = tune("WIDTH", 0.3) * layout.spacing / graph.mean_degree() as f32;
        let local = tune("LOCAL", -2.0);
        let mut moved = Vec::new();
        for phase in 0..PHASES {
            let mover =
                Mover { sweep: self, likelihood: Likelihood::new(graph, layout, field), width, local };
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
    local: f32,
}

/// Candidate positions, the node's own in lane 0, with their scores in bits.
struct Pool<S: Simd> {
    positions: i32x16<S>,
    /// The log-weights that draws follow.
    guess: f32x16<S>,
    /// What the true log-weights add to the guess, but for the field.
    correction: f32x16<S>,
}

impl Mover<'_> {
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
        let (mut held, mut held_score, mut seen) = (0, None, [None; LANES]);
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
            held_score = held_score.or(seen[held]);
            if seen[drawn] > held_score.map(|score| score + thresholds[2 * attempt + 1]) {
                (held, held_score) = (drawn, seen[drawn]);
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
        let scale = exp2(f32x16::splat(draws.simd, self.local + 5.0 * chance)) * typical;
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
        let signed = random.draw().mul_add(2.0, -1.0) * half_circle / (widths + half_circle);
        let steps = (widths * signed / (1.0 - signed.abs())).to_int::<i32x16<S>>();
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
                    let falloff = (link.distance + width).approximate_recip();
                    density =
                        (falloff * falloff).mul_add(width * (1.0 + width * (2.0 / CIRCLE as f32)), density);
                }
            },
        );
        let coldness = 1.0 / self.sweep.temperature;
        let guess = log_probability * coldness.min(1.5);
        let correction = log_odds * coldness - guess;
        Pool { positions, guess: if AROUND_NEIGHBOURS { guess - log2(density) } else { guess }, correction }
    }
}
