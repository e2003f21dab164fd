//! Moves single groups next to those that they are tied to, however far that is.
//!
//! A group that enters a gap lengthens every tie across that gap. To first order this costs its width times the
//! *tension* there, which one running sum gives for all gaps.

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rayon::prelude::*;

use super::super::layout::{CIRCLE, distances, offset};
use super::groups::Group;
use super::ring::Ring;
use crate::Seed;
use crate::simd::{LANES, Uniforms, level, log2, lowest_lane};

const PHASES: usize = 2;
const GROUPS_PER_TASK: usize = 128;

/// The derivative of the cost with the width of a gap, up to a constant.
#[derive(Clone, Copy, Default)]
struct Tension {
    /// Of the gap before a group.
    before: f32,
    /// Of the ties that pass over the group.
    over: f32,
}

/// Offers every group one move, half of them at a time.
pub(super) fn relocate(ring: &mut Ring, seed: Seed) {
    let tensions = tensions(ring);
    let mut centres = vec![0; ring.len()];
    let frozen = ring.clone();
    for phase in 0..PHASES {
        centres.par_chunks_mut(GROUPS_PER_TASK).enumerate().for_each(|(task, centres)| {
            dispatch!(level(), simd => {
                let mut random = Uniforms::new(simd, seed.item(phase).item(task));
                for index in (phase..centres.len()).step_by(PHASES) {
                    let group = ring.order[task * GROUPS_PER_TASK + index];
                    centres[index] = best_centre(simd, ring, &frozen, &tensions, group, &mut random);
                }
            });
        });
        for (rank, &centre) in centres.iter().enumerate() {
            if rank % PHASES == phase {
                ring.places[ring.order[rank] as usize].centre = centre;
            }
        }
    }
    let key = |(&centre, &group): (&u32, &Group)| u64::from(centre) << 32 | u64::from(group);
    let mut keys: Vec<u64> = centres.iter().zip(&ring.order).map(key).collect();
    keys.par_sort();
    ring.order = keys.iter().map(|&key| key as Group).collect();
    ring.space_out();
}

/// By rank.
fn tensions(ring: &Ring) -> Vec<Tension> {
    let half_width = (CIRCLE / ring.len() as f64) as f32 / 2.0;
    let pulls = |&group: &Group| {
        let centre = ring.place(group).centre;
        let mut sides = [0.0; 2];
        for tie in ring.groups.ties(group) {
            let offset = offset(centre, ring.place(tie.to).centre) as f32;
            let pull = tie.weight / (offset.abs() + half_width);
            sides[0] += if offset < 0.0 { pull } else { 0.0 };
            sides[1] += pull;
        }
        [sides[0], sides[1] - sides[0]].map(|pull| f64::from(2.0 * LOG2_E * pull))
    };
    let pulls: Vec<[f64; 2]> = ring.order.par_iter().with_min_len(4 * GROUPS_PER_TASK).map(pulls).collect();
    let mut tension = 0.0;
    let running = pulls.iter().map(|[back, forth]| {
        let before = tension;
        tension += forth - back;
        Tension { before: before as f32, over: (before - back) as f32 }
    });
    running.collect()
}

#[inline(always)]
fn best_centre<S: Simd>(
    simd: S,
    ring: &Ring,
    frozen: &Ring,
    tensions: &[Tension],
    group: Group,
    random: &mut Uniforms<S>,
) -> u32 {
    let (own, ties) = (ring.place(group), ring.groups.ties(group));
    let width = 2.0 * own.half_width as f32;
    let mut gaps = [own.centre as i32; LANES];
    let mut costs = [width * tensions[own.rank as usize].over; LANES];
    // Ties are picked in proportion to their weights, by systematic sampling.
    let draws = random.draw();
    let stride = ties.iter().map(|tie| tie.weight).sum::<f32>() / (LANES - 1) as f32;
    let (mut next, mut passed) = (0, 0.0);
    for lane in 1..LANES {
        while next + 1 < ties.len() && passed + ties[next].weight < stride * (lane as f32 - draws[0]) {
            passed += ties[next].weight;
            next += 1;
        }
        let other = frozen.place(ties[next].to);
        let after = draws[lane] < 0.5;
        let rank = ring.rank_after(other.rank as usize, usize::from(after));
        if rank != own.rank as usize && rank != ring.rank_after(own.rank as usize, 1) {
            // A little inside the edge, so that groups which enter one gap from its two sides keep that order.
            let reach = (other.half_width as f32 * (0.99 - 0.01 * draws[lane])) as u32;
            gaps[lane] = other.centre.wrapping_add(if after { reach } else { reach.wrapping_neg() }) as i32;
            costs[lane] = width * tensions[rank].before;
        }
    }
    let gaps = i32x16::from_slice(simd, &gaps);
    let mut costs = f32x16::from_slice(simd, &costs);
    let zero = f32x16::splat(simd, 0.0);
    let pushed = gaps.simd_eq(own.centre as i32).select(zero, f32x16::splat(simd, width / 2.0));
    for tie in ties {
        let other = ring.place(tie.to);
        let distance = distances(other.centre, gaps) + pushed;
        costs = log2(distance.mul_add_precise(distance, own.blur + other.blur))
            .mul_add_precise(tie.weight, costs);
    }
    gaps[lowest_lane(costs)] as u32
}
