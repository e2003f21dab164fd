//! Drawing candidate pairs from tiles, and keeping each with the probability that makes the draw exact.
//!
//! Candidates are judged in batches, in single precision and 16 at a time. The few that fall too close to call are
//! judged again by [`S1::probability`](crate::model::S1::probability), so the outcome is always that formula's, on any
//! processor.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rand::{Rng as _, RngExt};
use rand_distr::Exp1;

use super::bands::Site;
use super::tiles::Tile;
use crate::graph::{Edge, Node, set_bits};
use crate::model::FullMap;
use crate::model::angle::separation;
use crate::random::Rng;
use crate::simd::{LANES, level, log2};

const BATCH: usize = 32 * LANES;

/// Above these odds, trying every pair is cheaper than skipping.
const DENSE_ODDS: f64 = 0.4;

/// A bound, with room to spare, on the error of a score in single precision.
const MARGIN: f32 = 2e-3;

/// Below this, the vector logarithm is not trusted.
const TINY: f32 = 1e-30;

/// Turns tiles into edges. Candidate `i` is linked if its probability exceeds `bounds[i]` times a uniform number.
pub(super) struct Sieve<'a> {
    map: FullMap<'a>,
    sites: &'a [Site],
    rng: Rng,
    rows: [u32; BATCH],
    columns: [u32; BATCH],
    bounds: [f64; BATCH],
    waiting: usize,
    edges: &'a mut Vec<Edge>,
}

impl<'a> Sieve<'a> {
    pub fn new(map: FullMap<'a>, sites: &'a [Site], rng: Rng, edges: &'a mut Vec<Edge>) -> Self {
        let (rows, columns, bounds) = ([0; BATCH], [0; BATCH], [0.0; BATCH]);
        Self { map, sites, rng, rows, columns, bounds, waiting: 0, edges }
    }

    /// Draws the edges of a tile in which no pair's odds exceed those given.
    pub fn draw(&mut self, tile: &Tile, odds: f64) {
        let is_diagonal = tile.is_diagonal();
        let width = tile.columns.len() as u64;
        let area = tile.rows.len() as u64 * width;
        if odds > DENSE_ODDS {
            return self.propose_all(tile);
        }
        let mut hazard: f64 = self.rng.sample(Exp1);
        // The hazard of a pair, ln(1 + odds), is at most the odds; most distant tiles end here.
        if hazard >= odds * tile.area() {
            return;
        }
        let (bound, mean_skip) = (odds / (1.0 + odds), odds.ln_1p().recip());
        let mut place = 0;
        loop {
            let skip = (hazard * mean_skip) as i64 as u64;
            if skip >= area - place {
                return;
            }
            place += skip;
            let (row, column) = ((place / width) as usize, (place % width) as usize);
            let counts = !is_diagonal | (row < column);
            self.propose(tile.rows.start + row, tile.columns.start + column, bound, counts);
            place += 1;
            hazard = self.rng.sample(Exp1);
        }
    }

    /// Makes a candidate of every pair. The score is symmetric, so the longer side is the one written by vectors.
    fn propose_all(&mut self, tile: &Tile) {
        let is_tall = tile.rows.len() > tile.columns.len();
        let (short, long) = if is_tall { (&tile.columns, &tile.rows) } else { (&tile.rows, &tile.columns) };
        for row in short.clone() {
            let mut start = if tile.is_diagonal() { row + 1 } else { long.start };
            while start < long.end {
                let first = self.waiting.min(BATCH - LANES);
                for lane in 0..LANES {
                    self.rows[first + lane] = row as u32;
                    self.columns[first + lane] = (start + lane) as u32;
                    self.bounds[first + lane] = 1.0;
                }
                self.advance(LANES.min(long.end - start));
                start += LANES;
            }
        }
    }

    #[inline(always)]
    fn propose(&mut self, row: usize, column: usize, bound: f64, counts: bool) {
        let slot = self.waiting;
        (self.rows[slot], self.columns[slot], self.bounds[slot]) = (row as u32, column as u32, bound);
        self.advance(usize::from(counts));
    }

    /// Counts new candidates, and keeps room for a vector more.
    #[inline(always)]
    fn advance(&mut self, count: usize) {
        self.waiting += count;
        if self.waiting > BATCH - LANES {
            self.judge();
        }
    }

    /// Adds the waiting candidates that are linked to the edges, lower end first.
    #[inline(never)]
    pub fn judge(&mut self) {
        dispatch!(level(), simd => self.judge_with(simd));
        self.waiting = 0;
    }

    /// A candidate's score is its log-odds less those of its threshold, in bits, over max(1, β).
    #[inline(always)]
    fn judge_with<S: Simd>(&mut self, simd: S) {
        let (model, count) = (self.map.model, self.waiting.min(BATCH));
        let (mut differences, mut weights, mut random) = ([0.0f64; BATCH], [0.0f32; BATCH], [0u64; BATCH]);
        let mut rng = self.rng.clone();
        for index in 0..count {
            let (a, b) = (&self.sites[self.rows[index] as usize], &self.sites[self.columns[index] as usize]);
            (differences[index], weights[index]) = (a.theta - b.theta, a.log2_kappa + b.log2_kappa);
            random[index] = rng.next_u64();
        }
        self.rng = rng;
        let (mut gaps, mut odds) = ([0.0f32; BATCH], [0.0f32; BATCH]);
        for index in 0..count {
            let (gap, threshold) = (differences[index].abs(), self.bounds[index] * unit(random[index]));
            gaps[index] = if gap < TAU - gap { gap } else { TAU - gap } as f32;
            odds[index] = threshold as f32 / (1.0 - threshold) as f32;
        }

        let (gap_power, odds_power) = (model.beta.min(1.0), model.beta.max(1.0).recip());
        let offset = (model.mu.log2() - gap_power * model.circle_radius().log2()) as f32;
        let (mut linked, mut unsure) = ([0u64; BATCH / 64], [0u64; BATCH / 64]);
        for start in (0..count).step_by(LANES) {
            let gap = f32x16::from_slice(simd, &gaps[start..start + LANES]);
            let weight = f32x16::from_slice(simd, &weights[start..start + LANES]);
            let odds = f32x16::from_slice(simd, &odds[start..start + LANES]);
            let score = weight + offset - log2(gap) * gap_power as f32 - log2(odds) * odds_power as f32;
            let live = (1u64 << (count - start).min(LANES)) - 1;
            let close = (score.abs().simd_lt(MARGIN) | gap.min(odds).simd_lt(TINY)).to_bitmask() & live;
            unsure[start / 64] |= close << (start % 64);
            linked[start / 64] |= (score.simd_gt(0.0).to_bitmask() & live & !close) << (start % 64);
        }

        for (word, (linked, unsure)) in linked.into_iter().zip(unsure).enumerate() {
            let confirmed = set_bits(unsure).filter(|bit| {
                let index = 64 * word + bit;
                self.bounds[index] * unit(random[index]) < self.probability(self.edge(index))
            });
            for bit in set_bits(confirmed.fold(linked, |bits, bit| bits | 1 << bit)) {
                let edge = self.edge(64 * word + bit);
                self.edges.push(edge);
            }
        }
    }

    #[inline(always)]
    fn edge(&self, index: usize) -> Edge {
        let (a, b) =
            (self.sites[self.rows[index] as usize].node, self.sites[self.columns[index] as usize].node);
        [Node::min(a, b), Node::max(a, b)]
    }

    fn probability(&self, edge: Edge) -> f64 {
        let (FullMap { model, kappa, theta }, [a, b]) = (self.map, edge.map(|node| node as usize));
        model.probability(kappa[a] * kappa[b], separation(theta[a], theta[b]))
    }
}

/// The number in [0, 1) that the top 52 bits make, in a form that vectorises.
#[inline(always)]
fn unit(bits: u64) -> f64 {
    f64::from_bits(1f64.to_bits() | bits >> 12) - 1.0
}
