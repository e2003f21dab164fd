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
use super::ring::{Place, Ring};
use crate::Seed;
use crate::simd::{LANES, Uniforms, lane_numbers, level, lowest_lane, rough_log2};

const PHASES: usize = 2;
const GROUPS_PER_TASK: usize = 128;

/// Where a group was when the round began, and the derivative of the cost with the width of a gap there, up to a
/// constant.
#[derive(Clone, Copy, Default)]
struct Landmark {
    place: Place,
    /// The tension of the gaps before the group and after it.
    gaps: [f32; 2],
    /// That of the ties that pass over it.
    over: f32,
}

/// Offers every group one move, half of them at a time.
pub(super) fn relocate(ring: &mut Ring, seed: Seed) {
    let landmarks = landmarks(ring);
    let mut centres = vec![0; ring.len()];
    for phase in 0..PHASES {
        centres.par_chunks_mut(GROUPS_PER_TASK).enumerate().for_each(|(task, centres)| {
            dispatch!(level(), simd => {
                let mut random = Uniforms::new(simd, seed.item(phase).item(task));
                for index in (phase..centres.len()).step_by(PHASES) {
                    let group = ring.order[task * GROUPS_PER_TASK + index];
                    centres[index] = best_centre(simd, ring, &landmarks, group, &mut random);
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

/// By group.
fn landmarks(ring: &Ring) -> Vec<Landmark> {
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
    let (mut landmarks, mut tension) = (vec![Landmark::default(); ring.len()], 0.0);
    for (&group, [back, forth]) in ring.order.iter().zip(pulls) {
        let before = tension;
        tension += forth - back;
        let (gaps, over) = ([before as f32, tension as f32], (before - back) as f32);
        landmarks[group as usize] = Landmark { place: ring.place(group), gaps, over };
    }
    landmarks
}

#[inline(always)]
fn best_centre<S: Simd>(
    simd: S,
    ring: &Ring,
    landmarks: &[Landmark],
    group: Group,
    random: &mut Uniforms<S>,
) -> u32 {
    let (own, ties) = (ring.place(group), ring.groups.ties(group));
    let width = 2.0 * own.half_width as f32;
    // Ties are picked in proportion to their weights, by systematic sampling.
    let draws = random.draw();
    let stride = ties.iter().map(|tie| tie.weight).sum::<f32>() / (LANES - 1) as f32;
    let marks = (lane_numbers(simd).to_float::<f32x16<S>>() - draws[0]) * stride;
    let (mut picks, mut passed) = (i32x16::splat(simd, 0), 0.0);
    for tie in &ties[..ties.len() - 1] {
        passed += tie.weight;
        picks = marks.simd_gt(passed).select(picks + 1, picks);
    }
    let (mut centres, mut ranks, mut reaches, mut tensions) =
        ([0; LANES], [0; LANES], [0; LANES], [0.0; LANES]);
    for lane in 0..LANES {
        let Landmark { place, gaps, .. } = &landmarks[ties[picks[lane] as usize].to as usize];
        (centres[lane], ranks[lane], reaches[lane]) =
            (place.centre as i32, place.rank as i32, place.half_width as i32);
        tensions[lane] = gaps[usize::from(draws[lane] < 0.5)];
    }
    let is_after = draws.simd_lt(0.5);
    // A little inside the edge, so that groups which enter one gap from its two sides keep that order.
    let reaches = i32x16::from_slice(simd, &reaches).to_float::<f32x16<S>>() * (0.99 - draws * 0.01);
    let gaps = i32x16::from_slice(simd, &centres) + is_after.select(reaches, -reaches).to_int::<i32x16<S>>();
    // The first lane stays, as does any whose gap is beside the group.
    let [last, next] = [ring.len() - 1, 1].map(|steps| ring.rank_after(own.rank as usize, steps) as i32);
    let beside = is_after.select(i32x16::splat(simd, last), i32x16::splat(simd, next));
    let stays = i32x16::from_slice(simd, &ranks).simd_eq(beside) | lane_numbers(simd).simd_eq(0);
    let gaps = stays.select(i32x16::splat(simd, own.centre as i32), gaps);
    let over = f32x16::splat(simd, landmarks[group as usize].over);
    let mut costs = stays.select(over, f32x16::from_slice(simd, &tensions)) * width;
    let zero = f32x16::splat(simd, 0.0);
    let pushed = gaps.simd_eq(own.centre as i32).select(zero, f32x16::splat(simd, width / 2.0));
    for tie in ties {
        let other = ring.place(tie.to);
        let distance = distances(other.centre, gaps) + pushed;
        costs = rough_log2(distance.mul_add_precise(distance, own.blur + other.blur))
            .mul_add_precise(tie.weight, costs);
    }
    gaps[lowest_lane(costs)] as u32
}
