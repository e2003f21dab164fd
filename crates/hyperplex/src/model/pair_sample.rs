//! A random sample of the pairs of a map on a sphere, in which each pair has a known chance that is no less than its
//! probability of a link. Thinning it draws a network exactly, and weighting it estimates any sum over all pairs.
//!
//! Each node walks the trees of its own band of κ and of the lighter ones. A cell is opened while it is expected to give
//! a pair; otherwise one bound on the odds serves all its nodes, and geometric skips choose among them. Time is
//! near-linear in nodes plus edges for any β, with a factor that grows with the dimension.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rand::RngExt;
use rand_distr::Exp1;

use super::sphere_tree::{Cells, SphereTree};
use super::{Model, UnitVectors};
use crate::Seed;
use crate::graph::{Edge, set_bits};
use crate::random::Rng;
use crate::simd::{exp2, level, log2};

/// The nodes in one unit of work.
const CHUNK: usize = 1024;

/// A cell is opened if it is expected to give more pairs than this.
const GRAIN: f32 = 0.5;

/// In bits, more than the error of the log-odds over max(1, β/D) in single precision.
const MARGIN: f64 = 2e-3;

/// Odds below 1 only rise as the law gets flatter, so this β/D bounds any steeper one.
const STEEPEST: f64 = 64.0;

/// How many more pairs are chosen than drawing a network needs: a pair's rate is `factor` times its odds, plus `least`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Oversampling {
    pub factor: f32,
    pub least: f32,
}

impl Oversampling {
    pub const NONE: Self = Self { factor: 1.0, least: 0.0 };
}

/// Draws samples of the pairs of one map, in parts that can run in parallel.
pub(crate) struct PairSampler<'a> {
    model: Model,
    vectors: &'a UnitVectors,
    log2_kappa: Vec<f32>,
    bands: Vec<SphereTree>,
    /// A band, and a run of its places.
    parts: Vec<(usize, Range<usize>)>,
}

impl<'a> PairSampler<'a> {
    pub fn new(model: Model, kappa: &[f64], vectors: &'a UnitVectors) -> Self {
        let log2_kappa: Vec<f32> = kappa.iter().map(|kappa| kappa.log2() as f32).collect();
        let bands = SphereTree::bands(vectors.dimension() + 1, vectors.coordinates(), &log2_kappa);
        let runs = |(band, tree): (usize, &SphereTree)| {
            let count = tree.nodes.len();
            (0..count).step_by(CHUNK).map(move |start| (band, start..count.min(start + CHUNK)))
        };
        let parts = bands.iter().enumerate().flat_map(runs).collect();
        Self { model, vectors, log2_kappa, bands, parts }
    }

    /// The number of parts. Each pair belongs to one.
    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    /// Visits the chosen pairs of a part, lower end first, each with the chance that it had. Choices are independent.
    pub fn sample(&self, part: usize, how: Oversampling, seed: Seed, visit: &mut dyn FnMut(Edge, f64)) {
        dispatch!(level(), simd => self.sample_with(simd, part, how, seed, visit));
    }

    #[inline(always)]
    fn sample_with<S: Simd>(
        &self,
        simd: S,
        part: usize,
        how: Oversampling,
        seed: Seed,
        visit: &mut dyn FnMut(Edge, f64),
    ) {
        let (model, (band, places)) = (self.model, self.parts[part].clone());
        let (power, steepness) =
            (model.beta_per_dimension().min(1.0), model.beta_per_dimension().clamp(1.0, STEEPEST));
        let reach = (model.mu.log2() - power * model.volume(1.0).log2() + MARGIN) as f32;
        let decay = (-power * model.dimension as f64 / 2.0) as f32;
        let mut arrivals = Arrivals::new(seed.item(part).rng());
        for place in places {
            let node = self.bands[band].nodes[place];
            let reach = reach + self.log2_kappa[node as usize];
            for (index, tree) in self.bands[..=band].iter().enumerate() {
                let among = (if index == band { place + 1 } else { 0 })..tree.nodes.len();
                let mut choose = |place: usize, chance: f64| {
                    let other = tree.nodes[place];
                    visit([node.min(other), node.max(other)], chance);
                };
                tree.walk(
                    simd,
                    self.vectors.get(node),
                    among.start,
                    #[inline(always)]
                    |cells| {
                        let score =
                            log2(cells.squared_angles()).mul_add_precise(decay, cells.weights + reach);
                        let odds = exp2((score * steepness as f32).min(1.0));
                        let rates = odds.mul_add_precise(how.factor, how.least);
                        let hazards = rates * cells.counts;
                        let is_open = hazards.simd_gt(GRAIN) | cells.squared_chords.simd_lt(1e-30);
                        let hazards = is_open.select(f32x16::splat(simd, 0.0), hazards);
                        if !arrivals.passes(hazards.reduce_sum()) {
                            let closed = cells.occupied() & !is_open.to_bitmask();
                            arrivals.choose(cells, closed, rates.as_slice(), &among, &mut choose);
                        }
                        let opened = is_open.to_bitmask() & cells.occupied();
                        if cells.level == 0 {
                            set_bits(opened).for_each(|lane| choose(cells.first + lane, 1.0));
                        }
                        opened
                    },
                );
            }
        }
    }
}

/// A Poisson process along the pairs. A pair is chosen if anything arrives in its stretch, whose length is its rate.
/// At a rate of at least its odds, that is no less likely than a link.
struct Arrivals {
    rng: Rng,
    /// How far off the next arrival is.
    wait: f64,
}

impl Arrivals {
    fn new(mut rng: Rng) -> Self {
        Self { wait: rng.sample(Exp1), rng }
    }

    /// Moves past a stretch of about this length, if nothing can arrive in it.
    #[inline(always)]
    fn passes(&mut self, length: f32) -> bool {
        let left = self.wait - 1.0001 * f64::from(length);
        if left >= 0.0 {
            self.wait = left;
        }
        left >= 0.0
    }

    /// Goes through the places of the cells whose bits are set.
    #[inline(always)]
    fn choose<S: Simd>(
        &mut self,
        cells: &Cells<S>,
        lanes: u64,
        rates: &[f32],
        among: &Range<usize>,
        choose: &mut impl FnMut(usize, f64),
    ) {
        for lane in set_bits(lanes) {
            let (rate, mut places) = (f64::from(rates[lane]), cells.places(lane, among));
            while self.wait < rate * places.len() as f64 {
                let place = (places.start + (self.wait / rate) as usize).min(places.end - 1);
                choose(place, -libm::expm1(-rate));
                (places.start, self.wait) = (place + 1, self.rng.sample(Exp1));
            }
            self.wait -= rate * places.len() as f64;
        }
        // What is left of the wait is known to be short, unless something arrived; a new one has no such memory.
        self.wait = self.rng.sample(Exp1);
    }
}
