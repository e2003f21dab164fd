//! The summed odds of links to all the nodes of a band that lie beyond a window, tabulated along the circle.
//!
//! Where a link is unlikely, its probability and −ln(1 − p) both equal its odds, which are a factor for the viewer
//! times a factor for the source. So one sum over the far sources serves every viewer. It is smooth, and is kept at
//! the two ends of each stretch that shares a window. Each tier adds its blocks to the table of the tier above, as in
//! the downward pass of the fast multipole method.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::{BLOCK, Band, cyclic};
use crate::simd::{Log2, lane_numbers, level, rough_exp2};

/// The log₂-odds of a source that is not there. No viewer's pull makes up for it.
pub(super) const ABSENT: f32 = -1e9;

/// What lies beyond one window. Odds are in bits, for a viewer whose odds at one tick are even.
#[derive(Clone, Copy)]
pub(super) struct Beyond {
    /// The highest odds of any one source.
    pub peak: f32,
    /// The stretch from which that window is seen: its start, and 1 over its length in ticks.
    start: u32,
    scale: f32,
    /// The sum at both ends of the stretch.
    sums: [f32; 2],
    /// The means, weighted by the odds, of the sources' [slopes](super::Sources::slope) and of their squares.
    pub slopes: [f32; 2],
}

impl Beyond {
    const NOTHING: Self = Self { peak: ABSENT, start: 0, scale: 0.0, sums: [ABSENT; 2], slopes: [0.0; 2] };

    /// The sum at a position in the stretch, or else at its nearer end.
    #[inline(always)]
    pub fn at(&self, position: u32) -> f32 {
        let along = (position.wrapping_sub(self.start) as i32 as f32 * self.scale).clamp(0.0, 1.0);
        self.sums[0] + along * (self.sums[1] - self.sums[0])
    }
}

impl Band {
    /// Tabulates what lies beyond each window of each tier but the top one, whose window holds everything. The
    /// slopes are 0 unless they are asked for.
    pub(super) fn sum_far_sources<const SLOPES: bool>(&mut self, beta: f32) {
        for height in (1..self.tiers.len()).rev() {
            let (mut table, mut shares) = (Vec::with_capacity(self.tiers[height].len), Vec::new());
            dispatch!(level(), simd => {
                for covered in 0..self.tiers[height].len {
                    let (beyond, ends) = self.beyond::<_, SLOPES>(simd, height, covered, beta);
                    table.push(beyond);
                    shares.extend(ends);
                }
            });
            for (beyond, logs) in
                table.iter_mut().zip(crate::simd::map(&shares, Log2(1.0)).as_chunks::<2>().0)
            {
                beyond.sums = [beyond.sums[0] + logs[0], beyond.sums[1] + logs[1]];
            }
            self.tiers[height - 1].beyond = table;
        }
    }

    /// What lies beyond the four blocks of a tier from `covered` on. Its sums still lack the logarithms of the factors
    /// that come with it.
    #[inline(always)]
    fn beyond<S: Simd, const SLOPES: bool>(
        &self,
        simd: S,
        height: usize,
        covered: usize,
        beta: f32,
    ) -> (Beyond, [f32; 2]) {
        let (tier, members) = (&self.tiers[height], &self.tiers[0]);
        let middle = cyclic((covered + BLOCK / 2) as isize - tier.len as isize, tier.len) << (2 * height);
        let window = self.window(simd, height, middle, covered);
        let above = tier.beyond.get(window.covered_above).unwrap_or(&Beyond::NOTHING);
        // The sum of the tiers above takes the lane of a covered block.
        let spare =
            lane_numbers(simd).simd_eq(cyclic(covered as isize - window.start as isize, tier.len) as i32);
        let count = spare.select(f32x16::splat(simd, 1.0), window.count);

        let half = 1 << (2 * height - 1);
        let ends = [middle as isize - half - 1, middle as isize + half - 1]
            .map(|slot| members.position_near(cyclic(slot, members.len)));
        let scale = 1.0 / ends[1].wrapping_sub(ends[0]).max(1) as f32;
        let (mut beyond, mut factors) =
            (Beyond { start: ends[0], scale, slopes: [0.0; 2], ..*above }, [0.0; 2]);
        for end in 0..2 {
            let sources = tier.rough_sources(window.start, window.count, ends[end]);
            let odds = sources.log_distance.mul_add_precise(-beta, sources.pull);
            let odds = window.count.simd_gt(0.0).select(odds, f32x16::splat(simd, ABSENT));
            let (peak, farther) = (odds.reduce_max(), above.at(ends[end]));
            let highest = peak.max(farther);
            let odds = spare.select(f32x16::splat(simd, farther), odds);
            let weights = rough_exp2(odds - highest) * count;
            factors[end] = weights.reduce_sum();
            if SLOPES {
                let slope = sources.slope(beta);
                for (moment, powers) in [slope, slope * slope].into_iter().enumerate() {
                    let powers = spare.select(f32x16::splat(simd, above.slopes[moment]), powers);
                    beyond.slopes[moment] += (weights * powers).reduce_sum() / (2.0 * factors[end]);
                }
            }
            (beyond.peak, beyond.sums[end]) = (beyond.peak.max(peak), highest);
        }
        (beyond, factors)
    }
}
