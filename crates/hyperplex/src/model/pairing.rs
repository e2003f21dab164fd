//! A random pairing of ranks, for the null counterpart and for the trading of clans in the MGMM.
//!
//! In random order, each rank of one layer draws a still-free rank of the other, with
//! von Mises weight exp(c·cos(2π·offset/N)).
//!
//! The draw is exact, in O(log² N) time at worst for any concentration c. A rank first proposes partners from all
//! ranks, and takes the first that is free. If a few tries fail it draws among the free ranks directly: on each side
//! their weights only fall, so blocks that double in size, each bounded by its first weight, cover at most about
//! twice the true mass.

use std::f64::consts::PI;

use rand::RngExt;
use rand_distr::Distribution;
use rand_distr::weighted::WeightedAliasIndex;

use super::free_ranks::FreeRanks;
use crate::Seed;
use crate::random::Rng;

/// How many proposals cost about as much as one direct draw.
const PROPOSALS: usize = 24;

const CACHED_OFFSETS: usize = 1 << 16;
const BATCH: usize = 256;

/// The law of a pairing of N ranks at one concentration.
#[derive(Clone, Debug)]
pub(crate) struct PairingLaw {
    /// The logarithm of the weight of each offset from 0 to N − 1.
    log_weights: Vec<f64>,
    offsets: WeightedAliasIndex<f64>,
}

/// Consecutive free ranks on one side of the chooser, counted from the nearest.
struct Block {
    forward: bool,
    places: std::ops::Range<usize>,
    /// The weight of the first, which no other exceeds.
    ceiling: f64,
    /// The bounding mass of this block and those before it.
    cumulative: f64,
}

impl PairingLaw {
    /// The law for at least one rank. Concentration 0 gives a uniform pairing, and ∞ the identity.
    pub(crate) fn new(nodes: usize, concentration: f64) -> Self {
        let concentration = concentration.min(f64::MAX / 4.0);
        // cos x − 1 = −2 sin²(x/2), which keeps its precision for close ranks.
        let log_weight =
            |offset: usize| -2.0 * concentration * (PI * offset as f64 / nodes as f64).sin().powi(2);
        let mut log_weights: Vec<f64> = (0..=nodes / 2).map(log_weight).collect();
        log_weights.extend((nodes / 2 + 1..nodes).map(|offset| log_weight(nodes - offset)));
        let weights = log_weights.iter().map(|log_weight| log_weight.exp()).collect();
        Self { log_weights, offsets: WeightedAliasIndex::new(weights).expect("offset 0 has weight 1") }
    }

    /// Each rank's partner.
    pub(crate) fn draw(&self, seed: Seed) -> Vec<u32> {
        self.draw_with(PROPOSALS, seed)
    }

    fn draw_with(&self, proposals: usize, seed: Seed) -> Vec<u32> {
        let nodes = self.log_weights.len();
        let (mut free, mut partners, mut blocks) = (FreeRanks::new(nodes), vec![0; nodes], Vec::new());
        let mut rng = seed.stage("partners").rng();
        // Offsets from a large table are drawn in batches, so that the cache misses overlap.
        let (mut offsets, batch) = (Vec::new(), if nodes > CACHED_OFFSETS { BATCH } else { 1 });
        let mut next_offset = |rng: &mut Rng| {
            if offsets.is_empty() {
                offsets.extend((0..batch).map(|_| self.offsets.sample(rng)));
            }
            offsets.pop().expect("a batch was drawn")
        };
        for chooser in seed.stage("choosers").permutation(nodes) {
            let chooser = chooser as usize;
            let partner = (0..proposals)
                .map(|_| around(chooser + next_offset(&mut rng), nodes))
                .find(|&rank| free.contains(rank))
                .unwrap_or_else(|| self.draw_among_free(chooser, &free, &mut blocks, &mut rng));
            free.remove(partner);
            partners[chooser] = partner as u32;
        }
        partners
    }

    fn draw_among_free(
        &self,
        chooser: usize,
        free: &FreeRanks,
        blocks: &mut Vec<Block>,
        rng: &mut Rng,
    ) -> usize {
        let (nodes, count, below) = (self.log_weights.len(), free.len, free.count_below(chooser));
        let antipode = chooser + nodes / 2 + 1;
        let ahead =
            free.count_below(around(antipode, nodes)) + if antipode >= nodes { count } else { 0 } - below;
        let rank_at = |forward: bool, place: usize| {
            free.select(around(if forward { below + place } else { below + count - 1 - place }, count))
        };
        let log_weight = |rank: usize| self.log_weights[around(rank + nodes - chooser, nodes)];
        // Weights are taken relative to the nearest free rank's, since they may all underflow.
        let nearest = log_weight(rank_at(true, 0)).max(log_weight(rank_at(false, 0)));
        let weight = |rank: usize| (log_weight(rank) - nearest).exp();

        blocks.clear();
        let mut cumulative = 0.0;
        for (forward, side) in [(true, ahead), (false, count - ahead)] {
            let mut start = 0;
            while start < side {
                let ceiling = weight(rank_at(forward, start));
                let rest_is_light = ceiling * (side - start) as f64 <= 0.5 * f64::max(cumulative, 1.0);
                let end = if rest_is_light { side } else { side.min(2 * start + 1) };
                cumulative += ceiling * (end - start) as f64;
                blocks.push(Block { forward, places: start..end, ceiling, cumulative });
                start = end;
            }
        }
        loop {
            let mass = cumulative * rng.random::<f64>();
            let Some(block) = blocks.iter().find(|block| mass < block.cumulative) else { continue };
            let rank = rank_at(block.forward, rng.random_range(block.places.clone()));
            if block.ceiling * rng.random::<f64>() < weight(rank) {
                return rank;
            }
        }
    }
}

/// `position` modulo `circle`, for a position below two turns.
#[inline]
fn around(position: usize, circle: usize) -> usize {
    position.min(position.wrapping_sub(circle))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::f64::consts::TAU;

    use super::*;

    /// A number for each pairing.
    type Tally = BTreeMap<Vec<u32>, f64>;

    /// Adds the chance of each way to complete a pairing, by following every choice of the literal procedure.
    fn enumerate(partners: &mut [Option<u32>], concentration: f64, chance: f64, law: &mut Tally) {
        let nodes = partners.len();
        let choosers: Vec<usize> = (0..nodes).filter(|&rank| partners[rank].is_none()).collect();
        let free: Vec<u32> = (0..nodes as u32).filter(|&rank| !partners.contains(&Some(rank))).collect();
        if free.is_empty() {
            *law.entry(partners.iter().flatten().copied().collect()).or_default() += chance;
        }
        for &chooser in &choosers {
            let weight = |&rank: &u32| {
                (concentration * (TAU * (f64::from(rank) - chooser as f64) / nodes as f64).cos()).exp()
            };
            let total = free.iter().map(weight).sum::<f64>() * choosers.len() as f64;
            for rank in &free {
                partners[chooser] = Some(*rank);
                enumerate(partners, concentration, chance * weight(rank) / total, law);
            }
            partners[chooser] = None;
        }
    }

    /// Pearson's statistic must be within four standard deviations of its mean.
    fn assert_fits(observed_and_expected: impl Iterator<Item = (f64, f64)>) {
        let terms: Vec<f64> = observed_and_expected
            .filter(|cell| cell.0.max(cell.1) >= 5.0)
            .map(|(observed, expected)| (observed - expected).powi(2) / expected)
            .collect();
        let (statistic, cells) = (terms.iter().sum::<f64>(), terms.len() as f64);
        assert!(statistic < cells + 4.0 * (2.0 * cells).sqrt(), "χ² = {statistic} over {cells} cells");
    }

    #[test]
    fn whole_pairings_have_the_literal_distribution() {
        const DRAWS: usize = 60_000;
        for (nodes, concentration) in [(4, 0.0), (5, 1.5), (6, 0.8)] {
            let mut literal = BTreeMap::new();
            enumerate(&mut vec![None; nodes], concentration, DRAWS as f64, &mut literal);
            let law = PairingLaw::new(nodes, concentration);
            for proposals in [0, 1, PROPOSALS] {
                let mut counts = Tally::new();
                for draw in 0..DRAWS {
                    *counts.entry(law.draw_with(proposals, Seed(1).item(draw))).or_default() += 1.0;
                }
                assert!(counts.keys().all(|pairing| literal.contains_key(pairing)));
                assert_fits(literal.iter().map(|(key, &mean)| (*counts.get(key).unwrap_or(&0.0), mean)));
            }
        }
    }

    #[test]
    fn a_direct_draw_weighs_scattered_free_ranks_exactly() {
        const DRAWS: usize = 40_000;
        let mut free = FreeRanks::new(500);
        Seed(2).permutation(500)[..380].iter().for_each(|&rank| free.remove(rank as usize));
        for (chooser, concentration) in [(0, 0.5), (249, 8.0), (499, 300.0)] {
            let (law, mut rng, mut counts) = (PairingLaw::new(500, concentration), Seed(3).rng(), [0.0; 500]);
            for _ in 0..DRAWS {
                counts[law.draw_among_free(chooser, &free, &mut Vec::new(), &mut rng)] += 1.0;
            }
            let weight = |rank: usize| {
                let closeness = (TAU * (rank as f64 - chooser as f64) / 500.0).cos();
                f64::from(free.contains(rank)) * (concentration * closeness).exp()
            };
            let total: f64 = (0..500).map(weight).sum();
            assert_fits((0..500).map(|rank| (counts[rank], DRAWS as f64 * weight(rank) / total)));
        }
    }
}
