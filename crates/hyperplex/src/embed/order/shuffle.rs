//! Reverses and swaps runs of consecutive groups, with their exact change in cost.
//!
//! The ring is cut into windows. In each, 15 random rearrangements are scored at once, one per vector lane, and the
//! best is kept. Every second window is handled at a time, in parallel.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rand::{Rng as _, RngExt};
use rayon::prelude::*;

use super::super::layout::offset;
use super::ring::Ring;
use crate::Seed;
use crate::random::Rng;
use crate::simd::{LANES, level, lowest_lane, rough_log2};

/// The most groups in a window.
const WIDEST: usize = 8;

const GROUPS_PER_TASK: usize = 128;

/// The runs `start..middle` and `middle..end` of a window trade places, each reversed or not.
#[derive(Clone, Copy, Default)]
struct Trade {
    start: usize,
    middle: usize,
    end: usize,
    reversed: [bool; 2],
}

type Columns = [[i32; LANES]; 5];

impl Trade {
    fn random(window: usize, rng: &mut Rng) -> Self {
        // Small rings take longer to draw their trades than to score them, so one number decides all.
        let bits = rng.next_u64();
        let below = |field: u32, count: usize| (usize::from((bits >> (16 * field)) as u16) * count) >> 16;
        let length = 2 + below(0, window - 1);
        let start = below(1, window - length + 1);
        // Reversing both runs is a plain reversal, the most useful move.
        let kind = below(3, 20);
        let reversed = if kind < 8 { [true; 2] } else { [kind & 1 != 0, kind & 2 != 0] };
        Self { start, middle: start + 1 + below(2, length - 1), end: start + length, reversed }
    }

    /// Its fields for each lane.
    fn columns(trades: &[Self; LANES]) -> Columns {
        let mut columns = Columns::default();
        for (lane, &Self { start, middle, end, reversed: [first, second] }) in trades.iter().enumerate() {
            for (column, field) in columns.iter_mut().zip([start, middle, end, first.into(), second.into()]) {
                column[lane] = field as i32;
            }
        }
        columns
    }

    fn apply<T>(self, window: &mut [T]) {
        let (first, second) = window[self.start..self.end].split_at_mut(self.middle - self.start);
        for (run, reversed) in [first, second].into_iter().zip(self.reversed) {
            if !reversed {
                run.reverse();
            }
        }
        window[self.start..self.end].reverse();
    }
}

/// Offers a trade to each window of this many groups.
pub(super) fn shuffle(ring: &mut Ring, window: usize, seed: Seed) {
    let window = window.min(ring.len() - 1);
    let mut rng = seed.rng();
    let origin = rng.random_range(0..ring.len());
    for parity in 0..2 {
        let mut trades = [Trade::default(); LANES];
        trades[1..].fill_with(|| Trade::random(window, &mut rng));
        let columns = Trade::columns(&trades);
        let windows = (parity..ring.len() / window).step_by(2);
        let firsts: Vec<usize> = windows.map(|index| ring.rank_after(origin, index * window)).collect();
        let best: Vec<usize> = firsts
            .par_iter()
            .with_min_len(GROUPS_PER_TASK / window)
            .map(|&first| dispatch!(level(), simd => best_trade(simd, ring, first, window, &columns)))
            .collect();
        for (&first, &lane) in firsts.iter().zip(&best).filter(|&(_, &lane)| lane != 0) {
            let mut groups = [0; WIDEST];
            (0..window).for_each(|index| groups[index] = ring.order[ring.rank_after(first, index)]);
            let leading = ring.place(groups[0]);
            trades[lane].apply(&mut groups);
            for (index, &group) in groups[..window].iter().enumerate() {
                let rank = ring.rank_after(first, index);
                ring.order[rank] = group;
            }
            ring.space_out_from(first, window, leading.centre.wrapping_sub(leading.half_width));
        }
    }
}

#[inline(always)]
fn best_trade<S: Simd>(simd: S, ring: &Ring, first: usize, window: usize, trades: &Columns) -> usize {
    let member = |index: usize| ring.order[ring.rank_after(first, index)];
    let mut vectors = [i32x16::splat(simd, 0); 5];
    for (vector, column) in vectors.iter_mut().zip(trades) {
        *vector = i32x16::from_slice(simd, column);
    }
    let [start, middle, end, first_reversed, second_reversed] = vectors;
    let (mut edges, [mut start_edge, mut middle_edge, mut end_edge]) =
        ([0i32; WIDEST + 1], [i32x16::splat(simd, 0); 3]);
    for index in 0..window {
        edges[index + 1] = edges[index].wrapping_add((2 * ring.place(member(index)).half_width) as i32);
        let edge = i32x16::splat(simd, edges[index + 1]);
        start_edge = start.simd_gt(index as i32).select(edge, start_edge);
        middle_edge = middle.simd_gt(index as i32).select(edge, middle_edge);
        end_edge = end.simd_gt(index as i32).select(edge, end_edge);
    }

    // How far each trade shifts each group; groups outside the window share the last entry.
    let unmoved = i32x16::splat(simd, 0);
    let mut shifts = [unmoved; WIDEST + 1];
    for index in 0..window {
        let mirrored = start_edge + end_edge - edges[index].wrapping_add(edges[index + 1]);
        let in_first = first_reversed.simd_eq(1).select(mirrored, end_edge - middle_edge);
        let in_second = second_reversed.simd_eq(1).select(mirrored, start_edge - middle_edge);
        let inside = middle.simd_gt(index as i32).select(in_first, in_second);
        shifts[index] = (start.simd_le(index as i32) & end.simd_gt(index as i32)).select(inside, unmoved);
    }

    let mut change = f32x16::splat(simd, 0.0);
    for index in 0..window {
        let own = ring.place(member(index));
        let mut cost = f32x16::splat(simd, 0.0);
        for tie in ring.groups.ties(member(index)) {
            let other = ring.place(tie.to);
            let other_index = ring.rank_after(other.rank as usize, ring.len() - first).min(window);
            let distance = (shifts[other_index] - shifts[index] + offset(own.centre, other.centre))
                .to_float::<f32x16<S>>();
            // A tie within the window is met from both ends.
            let weight = tie.weight * [0.5, 1.0][usize::from(other_index == window)];
            cost = rough_log2(distance.mul_add_precise(distance, own.blur + other.blur))
                .mul_add_precise(weight, cost);
        }
        change += cost - cost[0];
    }
    lowest_lane(change)
}

#[cfg(test)]
mod tests {
    use super::super::groups::Groups;
    use super::*;
    use crate::embed::tests::planted;

    #[test]
    fn the_chosen_trade_has_the_lowest_literal_cost() {
        let groups = Groups::singletons(&planted(60, 2.0, 0).0, &[]);
        for seed in (0..40).map(Seed) {
            let ring = Ring::new(&groups, seed.permutation(groups.len()));
            let mut rng = seed.rng();
            let first = rng.random_range(0..groups.len());
            let trades: [Trade; LANES] = std::array::from_fn(|_| Trade::random(WIDEST, &mut rng));
            let costs = trades.map(|trade| {
                let mut order = ring.order.clone();
                order.rotate_left(first);
                trade.apply(&mut order);
                Ring::new(&groups, order).cost()
            });
            let chosen =
                dispatch!(level(), simd => best_trade(simd, &ring, first, WIDEST, &Trade::columns(&trades)));
            assert!(costs.iter().all(|cost| costs[chosen] < cost + 1e-2), "{chosen} of {costs:?}");
        }
    }
}
