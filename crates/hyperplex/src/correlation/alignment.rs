//! Normalised displacement alignment (NDA), Eqs. (S10) and (S11) of the clans paper's supplement.
//!
//! A node's displacement is its rank in the standard layer less its rank in the other. DA(n) is the mean of 1 − d/π
//! between the displacements of nodes up to n ranks apart, and NDA(n) = DA(n) − DA(⌊N/2⌋).
//!
//! The sums at all lags are the L1 distances between a sequence and each of its shifts, for which no exact
//! near-linear method is known: a Fourier transform would need one pass per harmonic of d. So the lags are summed in
//! integer vectors, singly up to 6,501 and beyond that in widening groups, where each run of nodes draws one lag of
//! the group. That is under 16,000 passes over the nodes for any N, and exact up to 13,000 nodes.

use std::ops::Range;

use fearless_simd::dispatch;
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Ring;
use super::ring::common_node_count;
use crate::simd::level;
use crate::{Progress, Result, Seed, require};

/// A group of lags that starts at α is (α/`LAG_SCALE`)^1.5 wide.
const LAG_SCALE: f64 = 4096.0;

/// The consecutive nodes that share a drawn lag.
const RUN: usize = 512;

/// The options of [`alignment`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AlignmentOptions {
    /// Sum every pair of nodes, in quadratic time; otherwise, above 13,000 nodes, far pairs are sampled
    #[cfg_attr(feature = "clap", arg(long))]
    pub exact: bool,
}

/// NDA(n) for n = 1 … ⌊N/2⌋, with the first ring as the standard layer.
///
/// # Errors
/// If the rings differ in size or have fewer than two nodes.
pub fn alignment(
    rings: [&Ring; 2],
    options: &AlignmentOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<f64>> {
    let nodes = common_node_count(&rings)?;
    require!(nodes >= 2, "alignment needs at least 2 nodes, but there are {nodes}");
    let groups = lag_groups(nodes / 2, options.exact);
    // Half a turn is repeated at the end, so that every lag reads a plain slice.
    let mut displacements: Vec<i32> = (0..)
        .zip(&rings[0].order)
        .map(|(rank, &node)| (rank - rings[1].rank[node as usize] as i32).rem_euclid(nodes as i32))
        .collect();
    displacements.extend_from_within(..nodes / 2);

    // A run's distances, each at most N/2, must add up within 32 bits.
    let run = RUN.min(u32::MAX as usize / (nodes / 2));
    let add_run = |mut sums: Vec<u64>, index: usize| {
        let ranks = index * run..nodes.min((index + 1) * run);
        let mut rng = seed.stage("alignment").item(index).rng();
        dispatch!(level(), _simd => {
            for (sum, lags) in sums.iter_mut().zip(&groups) {
                let lag = if lags.len() == 1 { lags.start } else { rng.random_range(lags.start as u32..lags.end as u32) as usize };
                *sum += u64::from(distance(&displacements[ranks.clone()], &displacements[ranks.start + lag..], nodes));
            }
        });
        progress.advance(1).map(|()| sums)
    };
    progress.begin("Aligning displacements", nodes.div_ceil(run) as u64);
    let sums = (0..nodes.div_ceil(run))
        .into_par_iter()
        .try_fold(|| vec![0; groups.len()], add_run)
        .try_reduce(|| vec![0; groups.len()], |a, b| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect()))?;

    let (mut total, mut mean_distances) = (0u128, Vec::with_capacity(nodes / 2));
    for (lags, sum) in groups.into_iter().zip(sums) {
        for lag in lags {
            total += u128::from(sum);
            mean_distances.push(total as f64 / lag as f64 / (nodes as f64 * nodes as f64 / 2.0));
        }
    }
    let overall = mean_distances[nodes / 2 - 1];
    Ok(mean_distances.into_iter().map(|distance| overall - distance).collect())
}

/// The lags from 1 to `last`, in groups that are summed as one.
fn lag_groups(last: usize, exact: bool) -> Vec<Range<usize>> {
    let group = |start: usize| {
        let scaled = start as f64 / LAG_SCALE;
        let width = if exact { 1 } else { ((scaled * scaled.sqrt()) as usize).max(1) };
        (start <= last).then(|| start..(start + width).min(last + 1))
    };
    std::iter::successors(group(1), |before| group(before.end)).collect()
}

/// The summed distance between two sequences of positions on a circle of whole length.
#[inline(always)]
fn distance(first: &[i32], second: &[i32], circle: usize) -> u32 {
    first.iter().zip(second).fold(0u32, |sum, (a, b)| {
        let gap = a.wrapping_sub(*b).unsigned_abs();
        sum.wrapping_add(gap.min((circle as u32).wrapping_sub(gap)))
    })
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{PI, TAU};

    use proptest::prelude::*;

    use super::*;
    use crate::Silent;
    use crate::correlation::testing::{rings, uniform_angles};
    use crate::model::angle::separation;

    fn literal_alignment(standard: &Ring, other: &Ring) -> Vec<f64> {
        let nodes = standard.node_count();
        let shift = |rank: usize| {
            let rank = rank % nodes;
            (rank as f64 - f64::from(other.rank[standard.order[rank] as usize])) * TAU / nodes as f64
        };
        let aligned = |i: usize, j: usize| 1.0 - separation(shift(i), shift(j)) / PI;
        let da = |n: usize| {
            let around =
                |i| (1..=n).map(|lag| aligned(i, i + lag) + aligned(i, i + nodes - lag)).sum::<f64>();
            (0..nodes).map(around).sum::<f64>() / (2 * n * nodes) as f64
        };
        let overall = da(nodes / 2);
        (1..=nodes / 2).map(|n| da(n) - overall).collect()
    }

    fn largest_difference(a: &[f64], b: &[f64]) -> f64 {
        assert_eq!(a.len(), b.len());
        a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn alignment_equals_its_definition(rings in rings(2, 2..70)) {
            let found = alignment([&rings[0], &rings[1]], &AlignmentOptions::default(), Seed(0), &Silent).unwrap();
            prop_assert!(largest_difference(&found, &literal_alignment(&rings[0], &rings[1])) < 1e-12);
        }
    }

    #[test]
    fn sampled_lags_stay_close_to_the_exact_sum() {
        let (first, shifts) = (uniform_angles(60_000, Seed(1)), uniform_angles(1000, Seed(2)));
        for clans in [5.0, 1000.0] {
            let second: Vec<f64> =
                first.iter().map(|angle| angle + shifts[(angle / TAU * clans) as usize]).collect();
            let rings = Ring::pair([&first, &second], Seed(0)).unwrap();
            let [exact, sampled] = [true, false].map(|exact| {
                alignment(rings.each_ref(), &AlignmentOptions { exact }, Seed(0), &Silent).unwrap()
            });
            let error = largest_difference(&exact, &sampled);
            assert!(error < 1e-4, "{error} with {clans} clans");
        }
    }

    #[test]
    fn the_stated_limits_hold() {
        assert_eq!(lag_groups(6501, false).len(), 6501);
        assert!(lag_groups(1 << 30, false).len() < 16_000);
    }
}
