//! A Monte Carlo move of one angle.
//!
//! A node draws a pool of 15 candidates beside its own position, either around that position (Tjelmeland, 2004) or
//! around its neighbours. The pool is scored on the node's edges alone, in vector lanes. A few draws from it are then
//! accepted or refused on the whole likelihood, so that at temperature 1 the angles sample their posterior.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::field::Field;
use super::layout::CIRCLE;
use super::likelihood::{Likelihood, Link};
use crate::graph::Node;
use crate::simd::{LANES, Uniforms, exp2, lane_numbers, log2};

/// The draws from each pool.
const TRIES: usize = 3;

/// Draws candidate positions for the nodes of one layer, and scores them.
#[derive(Clone, Copy)]
pub(super) struct Proposer<'a, F = &'a Field> {
    pub likelihood: Likelihood<'a, F>,
    /// Times two nodes' degrees, this is how far from one of them candidates for the other are drawn, in ticks.
    width: f32,
}

/// Sums over a node's edges, at 16 positions.
#[derive(Clone, Copy)]
pub(super) struct Scores<S: Simd> {
    /// In bits.
    pub log_odds: f32x16<S>,
    /// In bits, within a tenth of a bit an edge. It only guides the draws.
    pub log_probability: f32x16<S>,
    /// Over the node's degree, this is the density per tick of candidates drawn around its neighbours.
    pub density: f32x16<S>,
}

/// Candidate positions, with their scores in bits.
pub(super) struct Pool<S: Simd> {
    positions: i32x16<S>,
    /// The log-weights that draws follow.
    guess: f32x16<S>,
    /// What the true log-weights add to the guess, but for the field.
    correction: f32x16<S>,
    coldness: f32,
}

/// The density w / 2(w + d)² of an offset of d ticks to one side, scaled to fill the circle.
#[inline(always)]
pub(super) fn heavy_tail<S: Simd>(distance: f32x16<S>, width: f32) -> f32x16<S> {
    let reach = distance + width;
    width * (0.5 + width / CIRCLE as f32) / (reach * reach)
}

/// These positions with another in one lane.
#[inline(always)]
pub(super) fn with_lane<S: Simd>(positions: i32x16<S>, lane: usize, position: u32) -> i32x16<S> {
    let simd = positions.simd;
    lane_numbers(simd).simd_eq(lane as i32).select(i32x16::splat(simd, position as i32), positions)
}

impl<'a, F: Copy> Proposer<'a, F> {
    pub fn new(likelihood: Likelihood<'a, F>) -> Self {
        Self { likelihood, width: 0.3 * likelihood.layout.spacing / likelihood.graph.mean_degree() as f32 }
    }

    /// Candidates spread evenly around a centre that lies as near to a position, at a random scale. The first is that
    /// position.
    #[inline(always)]
    pub fn around<S: Simd>(
        &self,
        position: u32,
        node: Node,
        chance: f32,
        random: &mut Uniforms<S>,
    ) -> i32x16<S> {
        let Likelihood { graph, layout, .. } = self.likelihood;
        let typical = layout.spacing * (graph.degree(node) as f32).sqrt();
        let draws = random.draw();
        let scale = exp2(f32x16::splat(draws.simd, 5.0 * chance - 2.0)) * typical;
        ((draws - draws[0]) * scale.min(CIRCLE as f32 / 4.0)).to_int::<i32x16<S>>() + position as i32
    }

    /// Candidates near random neighbours, at distances with a [`heavy_tail`].
    #[inline(always)]
    pub fn around_neighbours<S: Simd>(&self, node: Node, random: &mut Uniforms<S>) -> i32x16<S> {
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
        i32x16::from_slice(simd, &centres)
            + (widths * signed / (1.0 - signed.abs())).to_int_precise::<i32x16<S>>()
    }

    /// About the median distance of a candidate from the neighbour that it is drawn around, in ticks.
    #[inline(always)]
    pub fn width(&self, node: Node, neighbour: Node) -> f32 {
        let degree = |node| self.likelihood.graph.degree(node) as u32 as f32;
        (self.width * degree(node) * degree(neighbour)).min(CIRCLE as f32 / 8.0)
    }

    /// The scores of a node at these positions. The density is 0 unless it is asked for.
    #[inline(always)]
    pub fn score<S: Simd, const DENSITY: bool>(&self, node: Node, positions: i32x16<S>) -> Scores<S> {
        let zero = f32x16::splat(positions.simd, 0.0);
        let mut scores = Scores { log_odds: zero, log_probability: zero, density: zero };
        self.likelihood.links(
            node,
            positions,
            #[inline(always)]
            |link: Link<S>| {
                scores.log_odds += link.log_odds;
                let bend = link.log_odds.abs().mul_add_precise(-0.25, 1.0).max(0.0);
                scores.log_probability += link.log_odds.min(0.0) - bend * bend;
                if DENSITY {
                    scores.density += heavy_tail(link.distance, self.width(node, link.neighbour));
                }
            },
        );
        scores
    }
}

impl<S: Simd> Pool<S> {
    /// Candidates that were all as likely to be drawn.
    #[inline(always)]
    pub fn new(positions: i32x16<S>, scores: Scores<S>, temperature: f32) -> Self {
        let coldness = 1.0 / temperature;
        let guess = scores.log_probability * coldness.min(1.5);
        Self { positions, guess, correction: scores.log_odds * coldness - guess, coldness }
    }

    /// Weighs the candidates against the log₂ of the density that they were drawn with.
    #[inline(always)]
    pub fn drawn_with(self, log_density: f32x16<S>) -> Self {
        Self { guess: self.guess - log_density, ..self }
    }

    /// The position after a few tries from that of lane `held`. They use the `chances` from lane 2 on.
    #[inline(always)]
    pub fn choose(&self, mut held: usize, chances: f32x16<S>, repulsion: impl Fn(u32) -> f32) -> u32 {
        let mut cumulative = exp2(self.guess - self.guess.reduce_max());
        cumulative += cumulative.shift_elements_right::<1>(0.0);
        cumulative += cumulative.shift_elements_right::<2>(0.0);
        cumulative += cumulative.shift_elements_right::<4>(0.0);
        cumulative += cumulative.shift_elements_right::<8>(0.0);
        let (mut draws, mut wanted) = ([0; TRIES], 1u32 << held);
        for (attempt, drawn) in (1..).zip(&mut draws) {
            let passed = cumulative.simd_lt(chances[2 * attempt] * cumulative[LANES - 1]);
            *drawn = (passed.to_bitmask().count_ones() as usize).min(LANES - 1);
            wanted |= 1 << *drawn;
        }
        if wanted.is_power_of_two() {
            return self.positions[held] as u32;
        }
        // No branch waits for a score, so the processor works on several at once.
        let mut scores = [0.0; LANES];
        while wanted != 0 {
            let lane = wanted.trailing_zeros() as usize % LANES;
            scores[lane] = self.correction[lane] - self.coldness * repulsion(self.positions[lane] as u32);
            wanted &= wanted - 1;
        }
        let thresholds = log2(chances);
        for (attempt, drawn) in (1..).zip(draws) {
            held =
                select_unpredictable(scores[drawn] > scores[held] + thresholds[2 * attempt + 1], drawn, held);
        }
        self.positions[held] as u32
    }
}
