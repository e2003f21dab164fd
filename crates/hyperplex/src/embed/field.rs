//! Sums over all nodes, seen from one position, in O(log N) vector operations.
//!
//! Nodes are grouped into bands of similar κ, and each band is sorted by angle. Four consecutive nodes make a block,
//! four blocks a larger one, and so on, as in a one-dimensional fast multipole tree. A sum takes the 16 nearest nodes
//! of each band as they are, then the 12 blocks around those, then the 12 larger blocks around those. A block counts
//! as that many nodes with their mean κ at their centre. Memory: about 45 bytes a node.
//!
//! In a two-mode graph each side has its own bands, and a node sees only those of the other side.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use rayon::prelude::*;

use super::layout::{Layout, Site, distances, offset};
use crate::graph::{Graph, Node};
use crate::simd::{LANES, lane_numbers, log2};

/// The entries of a tier that make one entry of the next.
const BLOCK: usize = 4;

/// The sources that one vector holds.
pub(super) struct Sources<S: Simd> {
    /// How many nodes each stands for; 0 for a lane that is not in use.
    pub count: f32x16<S>,
    pub pull: f32x16<S>,
    /// log₂ of the distance in ticks.
    pub log_distance: f32x16<S>,
}

/// All nodes, arranged for sums.
pub(super) struct Field {
    bands: Vec<Band>,
    homes: Vec<Home>,
    /// How many of the bands are of the first side, if there are two.
    first_side: Option<u32>,
}

/// Where a node is kept.
#[derive(Clone, Copy, Default)]
struct Home {
    band: u32,
    slot: u32,
}

struct Band {
    /// The members' positions in the high halves, in order, and the members in the low halves.
    keys: Vec<u64>,
    /// The first member at or after the start of each of some equal cells.
    cell_starts: Vec<u32>,
    /// The members, spread evenly over a number of slots that divides into whole blocks, then the blocks.
    tiers: Vec<Tier>,
    /// Slots per member, in units of 2⁻³².
    stretch: u64,
}

/// The entries of one size. The first ones come again after the last, so that any 16 in a row are one load.
struct Tier {
    len: usize,
    position: Vec<i32>,
    pull: Vec<f32>,
    count: Vec<f32>,
}

impl Field {
    /// With bands narrow enough for sums that are reported or that decide κ and β.
    pub fn new(graph: &Graph, layout: &Layout) -> Self {
        Self::with_bands(graph.sides(), layout, 3.0)
    }

    /// With fewer bands, for comparing positions, where the errors of blocks all but cancel.
    pub fn coarse(graph: &Graph, layout: &Layout) -> Self {
        Self::with_bands(graph.sides(), layout, 5.5)
    }

    /// κ varies by `ratio` within a band.
    fn with_bands(sides: Option<&[bool]>, layout: &Layout, ratio: f32) -> Self {
        let of_side =
            |side: bool| band_keys(layout, ratio, move |node| sides.is_some_and(|sides| sides[node]) == side);
        let mut keys = of_side(false);
        let first_side = sides.map(|_| keys.len() as u32);
        keys.extend(sides.into_iter().flat_map(|_| of_side(true)));
        let bands: Vec<Band> = keys.into_par_iter().map(|keys| Band::new(keys, layout)).collect();
        let mut homes = vec![Home::default(); layout.sites.len()];
        for (index, band) in (0..).zip(&bands) {
            for (member, &key) in band.keys.iter().enumerate() {
                homes[key as Node as usize] = Home { band: index, slot: band.slot(member) as u32 };
            }
        }
        Self { bands, homes, first_side }
    }

    /// Moves a node without sorting again. Nodes near its old place see it where it now is; others see it where it
    /// was. That is close enough for one sweep, in which nearly all moves are short.
    #[inline]
    pub fn relocate(&mut self, node: Node, position: u32) {
        let Home { band, slot } = self.homes[node as usize];
        let tier = &mut self.bands[band as usize].tiers[0];
        tier.position[slot as usize] = position as i32;
        if let Some(repeat) = tier.position.get_mut(slot as usize + tier.len) {
            *repeat = position as i32;
        }
    }

    /// Hands every node that `viewer` can link to `add`, singly or in blocks, as seen from `position`. The blocks for which
    /// `open` sets a bit are handed over node by node instead.
    #[inline(always)]
    pub fn visit<S: Simd>(
        &self,
        simd: S,
        viewer: Node,
        position: u32,
        open: impl Fn(&Sources<S>) -> u64,
        mut add: impl FnMut(Sources<S>),
    ) {
        let home = self.homes[viewer as usize];
        let lanes = lane_numbers(simd);
        let none = f32x16::splat(simd, 0.0);
        let (first, end) = match self.first_side {
            Some(split) if home.band >= split => (0, split as usize),
            split => (split.unwrap_or(0), self.bands.len()),
        };
        for (index, band) in (first..).zip(&self.bands[first as usize..end]) {
            let slot = band.slot_at(position);
            let top = band.tiers.len() - 1;
            // The first of the four entries that the tier below has covered.
            let mut covered = 0;
            for (height, tier) in band.tiers.iter().enumerate() {
                let (start, covered_above) = if height < top {
                    let nearest = (slot + (2 << (2 * height))) >> (2 * height + 2);
                    let first = cyclic(nearest as isize - 2, tier.len / BLOCK);
                    (first * BLOCK, first)
                } else {
                    (covered, 0)
                };
                let mut count = f32x16::from_slice(simd, &tier.count[start..start + LANES]);
                if height == top {
                    count = lanes.simd_lt(tier.len as i32).select(count, none);
                }
                if height > 0 {
                    let lane = cyclic(covered as isize - start as isize, tier.len) as i32;
                    count = (lanes - lane).cast_unsigned().simd_lt(BLOCK as u32).select(none, count);
                } else if index == home.band {
                    let lane = cyclic(home.slot as isize - start as isize, tier.len) as i32;
                    count = lanes.simd_eq(lane).select(none, count);
                }
                let mut sources = tier.sources(start, count, position);
                let mut opened = if height > 0 { open(&sources) } else { 0 };
                while opened != 0 {
                    let lane = opened.trailing_zeros() as usize;
                    opened &= opened - 1;
                    if std::mem::take(&mut sources.count[lane]) == 0.0 {
                        continue;
                    }
                    let first = ((start + lane) % tier.len) << (2 * height);
                    let (end, members) = (first + (1 << (2 * height)), &band.tiers[0]);
                    let own_slot = if index == home.band { home.slot as i32 } else { -1 };
                    for start in (first..end).step_by(LANES) {
                        let slots = lanes + start as i32;
                        let count = f32x16::from_slice(simd, &members.count[start..start + LANES]);
                        let wanted = slots.simd_lt(end as i32) & slots.simd_ne(own_slot);
                        add(members.sources(start, wanted.select(count, none), position));
                    }
                }
                add(sources);
                covered = covered_above;
            }
        }
    }
}

/// An index that is at most one turn too low, brought into range.
#[inline(always)]
fn cyclic(index: isize, len: usize) -> usize {
    (index + if index < 0 { len as isize } else { 0 }) as usize
}

/// The unsorted keys of each band of some nodes. All nodes of less than about the typical κ share the first.
fn band_keys(layout: &Layout, ratio: f32, is_member: impl Fn(usize) -> bool) -> Vec<Vec<u64>> {
    const MOST_BANDS: usize = 24;
    let width = ratio.log2() * layout.kappa_power();
    let members = || (0u64..).zip(&layout.sites).filter(|&(node, _)| is_member(node as usize));
    let mean = members().map(|(_, site)| f64::from(site.pull)).sum::<f64>() / members().count() as f64;
    let band_of = |site: &Site| (((site.pull - mean as f32) / width + 0.5) as usize).min(MOST_BANDS - 1);
    let mut bands = vec![Vec::new(); MOST_BANDS];
    for (node, site) in members() {
        bands[band_of(site)].push(u64::from(site.position) << 32 | node);
    }
    // Bands that fit in one vector together are summed exactly anyway.
    let mut merged: Vec<Vec<u64>> = Vec::new();
    for band in bands.into_iter().rev().filter(|band| !band.is_empty()) {
        match merged.last_mut() {
            Some(last) if last.len() + band.len() <= LANES => last.extend(band),
            _ => merged.push(band),
        }
    }
    merged
}

impl Band {
    fn new(mut keys: Vec<u64>, layout: &Layout) -> Self {
        let cell_starts = sort_into_cells(&mut keys);
        let heights = (0..).find(|height| keys.len() <= LANES << (2 * height)).unwrap_or_default();
        let slots = keys.len().next_multiple_of(1 << (2 * heights));
        let stretch = ((slots as u64) << 32).div_ceil(keys.len() as u64);
        let mut band = Self { keys, cell_starts, tiers: Vec::with_capacity(heights + 1), stretch };

        let mut members = Tier::empty(slots);
        for (member, &key) in band.keys.iter().enumerate() {
            let (slot, site) = (band.slot(member), layout.sites[key as Node as usize]);
            (members.position[slot], members.pull[slot]) = (site.position as i32, site.pull);
            members.count[slot] = 1.0;
        }
        let power = layout.kappa_power();
        let mut sizes = crate::simd::map(&members.pull, crate::simd::Exp2(1.0 / power));
        sizes.iter_mut().zip(&members.count).for_each(|(size, count)| *size *= count);
        band.tiers.push(members);
        for height in 0..heights {
            let blocks = band.tiers[height].blocks(&mut sizes, power);
            band.tiers.push(blocks);
        }
        band.tiers.iter_mut().for_each(Tier::repeat_start);
        band
    }

    #[inline(always)]
    fn slot(&self, member: usize) -> usize {
        ((member as u64 * self.stretch) >> 32) as usize
    }

    /// About the number of slots before a position.
    #[inline(always)]
    fn slot_at(&self, position: u32) -> usize {
        let cell = cell_of(position, self.cell_starts.len() - 1);
        let (start, end) = (self.cell_starts[cell] as usize, self.cell_starts[cell + 1] as usize);
        self.slot(if end - start <= BLOCK {
            start.midpoint(end)
        } else {
            start + self.keys[start..end].partition_point(|&key| key < u64::from(position) << 32)
        })
    }
}

#[inline(always)]
fn cell_of(position: u32, cells: usize) -> usize {
    ((u64::from(position) * cells as u64) >> 32) as usize
}

/// Sorts keys by counting them into equal cells, and returns where each cell starts.
fn sort_into_cells(keys: &mut Vec<u64>) -> Vec<u32> {
    let cells = 2 * keys.len();
    let cell = |key: u64| cell_of((key >> 32) as u32, cells);
    let mut starts = vec![0u32; cells + 1];
    keys.iter().for_each(|&key| starts[cell(key)] += 1);
    (0..cells).for_each(|cell| starts[cell + 1] += starts[cell]);
    let mut sorted = vec![0; keys.len()];
    for &key in keys.iter().rev() {
        starts[cell(key)] -= 1;
        sorted[starts[cell(key)] as usize] = key;
    }
    let mut index = 1;
    while index < sorted.len() {
        if sorted[index] < sorted[index - 1] {
            let cell = cell(sorted[index]);
            index = starts[cell + 1] as usize;
            sorted[starts[cell] as usize..index].sort_unstable();
        }
        index += 1;
    }
    *keys = sorted;
    starts
}

impl Tier {
    fn empty(len: usize) -> Self {
        let padded = len + LANES;
        Self { len, position: vec![0; padded], pull: vec![0.0; padded], count: vec![0.0; padded] }
    }

    #[inline(always)]
    fn sources<S: Simd>(&self, start: usize, count: f32x16<S>, from: u32) -> Sources<S> {
        let positions = i32x16::from_slice(count.simd, &self.position[start..start + LANES]);
        let pull = f32x16::from_slice(count.simd, &self.pull[start..start + LANES]);
        Sources { count, pull, log_distance: log2(distances(from, positions)) }
    }

    /// The next tier. `sizes` holds each entry's total κ√μ, and is brought up to that tier.
    fn blocks(&self, sizes: &mut [f32], kappa_power: f32) -> Self {
        let mut blocks = Self::empty(self.len / BLOCK);
        for block in 0..blocks.len {
            let entries = block * BLOCK..(block + 1) * BLOCK;
            // Empty slots are never next to each other.
            let origin = self.position[entries.start + usize::from(self.count[entries.start] == 0.0)] as u32;
            let (mut count, mut size, mut moment) = (0.0, 0.0, 0.0);
            for entry in entries {
                count += self.count[entry];
                size += sizes[entry];
                moment += sizes[entry] * offset(origin, self.position[entry] as u32) as f32;
            }
            blocks.position[block] = (origin as i32).wrapping_add((moment / size) as i32);
            (blocks.pull[block], blocks.count[block], sizes[block]) = (size / count, count, size);
        }
        blocks.pull = crate::simd::map(&blocks.pull, crate::simd::Log2(kappa_power));
        blocks
    }

    fn repeat_start(&mut self) {
        for entry in 0..LANES {
            self.position[self.len + entry] = self.position[entry];
            self.pull[self.len + entry] = self.pull[entry];
            self.count[self.len + entry] = self.count[entry];
        }
    }
}
