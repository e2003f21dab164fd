//! Drawing candidate pairs from tiles, and keeping each with the probability that makes the draw exact.
//!
//! Candidates are judged in batches, in single precision and 16 at a time. The few that fall too close to call are
//! judged again by [`S1::probability`](crate::model::S1::probability), so the outcome is always that formula's, on any
//! processor.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rand::RngExt;
use rand_distr::Exp1;

use super::bands::Site;
use super::tiles::Tile;
use crate::graph::Edge;
use crate::model::Map;
use crate::model::angle::separation;
use crate::random::Rng;
use crate::simd::{LANES, level, log2};

const BATCH: usize = 16 * LANES;

/// Above these odds, trying every pair is cheaper than skipping.
const DENSE_ODDS: f64 = 0.7;

/// A bound, with room to spare, on the error of a score in single precision.
const MARGIN: f32 = 2e-3;

/// Below this, the vector logarithm is not trusted.
const TINY: f32 = 1e-30;

/// A pair of sites, which is linked if its probability exceeds the threshold.
#[derive(Clone, Copy, Default)]
struct Candidate {
    sites: [u32; 2],
    threshold: f64,
}

/// Turns tiles into edges.
pub(super) struct Sieve<'a> {
    map: &'a Map,
    sites: &'a [Site],
    rng: Rng,
    batch: [Candidate; BATCH],
    waiting: usize,
    edges: Vec<Edge>,
}

impl<'a> Sieve<'a> {
    pub fn new(map: &'a Map, sites: &'a [Site], rng: Rng) -> Self {
        Self { map, sites, rng, batch: [Candidate::default(); BATCH], waiting: 0, edges: Vec::new() }
    }

    /// Draws the edges of a tile in which no pair's odds exceed those given.
    pub fn draw(&mut self, tile: &Tile, odds: f64) {
        let is_diagonal = tile.is_diagonal();
        if odds > DENSE_ODDS {
            for row in tile.rows.clone() {
                let first = if is_diagonal { row + 1 } else { tile.columns.start };
                (first..tile.columns.end).for_each(|column| self.propose(row, column, 1.0));
            }
            return;
        }
        let width = tile.columns.len() as u64;
        let area = tile.rows.len() as u64 * width;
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
            if !is_diagonal || row < column {
                self.propose(tile.rows.start + row, tile.columns.start + column, bound);
            }
            place += 1;
            hazard = self.rng.sample(Exp1);
        }
    }

    /// The edges drawn, lower end first.
    pub fn finish(mut self) -> Vec<Edge> {
        self.judge();
        self.edges.shrink_to_fit();
        self.edges
    }

    #[inline]
    fn propose(&mut self, row: usize, column: usize, bound: f64) {
        let threshold = bound * self.rng.random::<f64>();
        self.batch[self.waiting] = Candidate { sites: [row as u32, column as u32], threshold };
        self.waiting += 1;
        if self.waiting == BATCH {
            self.judge();
        }
    }

    #[inline(never)]
    fn judge(&mut self) {
        dispatch!(level(), simd => self.judge_with(simd));
        self.waiting = 0;
    }

    /// A candidate's score is its log-odds less those of its threshold, in bits, over max(1, β).
    #[inline(always)]
    fn judge_with<S: Simd>(&mut self, simd: S) {
        let model = self.map.model;
        let candidates = &self.batch[..self.waiting];
        let [mut gaps, mut weights, mut odds] = [[0.0f32; BATCH]; 3];
        let mut pairs = [[0; 2]; BATCH];
        for (index, candidate) in candidates.iter().enumerate() {
            let [a, b] = candidate.sites.map(|site| self.sites[site as usize]);
            let gap = (a.theta - b.theta).abs();
            gaps[index] = if gap < TAU - gap { gap } else { TAU - gap } as f32;
            weights[index] = a.log2_kappa + b.log2_kappa;
            odds[index] = candidate.threshold as f32 / (1.0 - candidate.threshold) as f32;
            pairs[index] = [a.node.min(b.node), a.node.max(b.node)];
        }
        let (gap_power, odds_power) = (model.beta.min(1.0), model.beta.max(1.0).recip());
        let offset = (model.mu.log2() - gap_power * model.circle_radius().log2()) as f32;
        let mut kept = 0;
        for start in (0..candidates.len()).step_by(LANES) {
            let [gap, weight, odds] = [&gaps, &weights, &odds]
                .map(|values| f32x16::from_slice(simd, &values[start..start + LANES]));
            let score = weight + offset - log2(gap) * gap_power as f32 - log2(odds) * odds_power as f32;
            let live = (1u64 << (candidates.len() - start).min(LANES)) - 1;
            let mut unsure = (score.abs().simd_lt(MARGIN) | gap.min(odds).simd_lt(TINY)).to_bitmask() & live;
            let mut linked = score.simd_gt(0.0).to_bitmask() & live & !unsure;
            while unsure != 0 {
                let lane = unsure.trailing_zeros() as usize;
                let [a, b] = pairs[start + lane].map(|node| node as usize);
                let Map { kappa, theta, .. } = self.map;
                let probability = model.probability(kappa[a] * kappa[b], separation(theta[a], theta[b]));
                linked |= u64::from(candidates[start + lane].threshold < probability) << lane;
                unsure &= unsure - 1;
            }
            for lane in 0..LANES {
                pairs[kept % BATCH] = pairs[start + lane];
                kept += (linked >> lane & 1) as usize;
            }
        }
        self.edges.extend_from_slice(&pairs[..kept]);
    }
}
