//! Sums over all nodes, seen from one position, in a few vector operations.
//!
//! Nodes are grouped into bands of similar κ, and each band is sorted by angle. Four consecutive nodes make a block,
//! four blocks a larger one, and so on, as in a one-dimensional fast multipole tree. A sum takes the 16 nearest nodes
//! of each band as they are, then the 12 blocks around those, then the 12 larger blocks around those. A block counts
//! as that many nodes with their mean κ at their centre. Most sums stop after the nearest nodes, and look up the
//! [`far`] ones in a table. Memory: about 50 bytes a node.
//!
//! In a two-mode graph each side has its own bands, and a node sees only those of the other side.

mod far;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use rayon::prelude::*;

use self::far::{ABSENT, Beyond};
use super::layout::{Layout, Site, distances, offset, pull_in_slope};
use crate::graph::{Graph, Node};
use crate::simd::{LANES, lane_numbers, log2, rough_exp2, rough_log2};

/// The entries of a tier that make one entry of the next.
const BLOCK: usize = 4;

/// Links whose log₂-odds are below this are summed as their odds.
const UNLIKELY: f32 = -4.0;

/// The sources that one vector holds.
pub(super) struct Sources<S: Simd> {
    /// How many nodes each stands for; 0 for a lane that is not in use.
    pub count: f32x16<S>,
    pub pull: f32x16<S>,
    /// log₂ of the distance in ticks.
    pub log_distance: f32x16<S>,
}

impl<S: Simd> Sources<S> {
    /// Their part of how a pair's log₂-odds change with β, at a constant expected degree.
    #[inline(always)]
    pub fn slope(&self, beta: f32) -> f32x16<S> {
        self.pull.mul_add_precise(pull_in_slope(beta), -self.log_distance)
    }
}

/// The far sources of each band, in a lane of their own.
pub(super) struct Far<S: Simd> {
    /// The summed odds of links to them.
    pub odds: f32x16<S>,
    /// The means, weighted by the odds, of their [slopes](Sources::slope) and of the squares.
    pub slopes: [f32x16<S>; 2],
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
    /// What lies beyond each window, by the first block that it covers in the next tier. The top tier has none.
    beyond: Vec<Beyond>,
}

/// The 16 entries of a tier around some slot.
struct Window<S: Simd> {
    start: usize,
    /// 0 for those that the tier below has covered.
    count: f32x16<S>,
    /// The first of the four entries of the next tier that these make.
    covered_above: usize,
}

impl Field {
    /// With bands narrow enough for sums that are reported or that decide κ and β.
    pub fn new(graph: &Graph, layout: &Layout) -> Self {
        Self::with_bands::<true>(graph.sides(), layout, 3.0)
    }

    /// With fewer bands, for comparing positions, where the errors of blocks all but cancel. It has no far slopes.
    pub fn coarse(graph: &Graph, layout: &Layout) -> Self {
        Self::with_bands::<false>(graph.sides(), layout, 12.0)
    }

    /// κ varies by `ratio` within a band.
    fn with_bands<const SLOPES: bool>(sides: Option<&[bool]>, layout: &Layout, ratio: f32) -> Self {
        let of_side =
            |side: bool| band_keys(layout, ratio, move |node| sides.is_some_and(|sides| sides[node]) == side);
        let mut keys = of_side(false);
        let first_side = sides.map(|_| keys.len() as u32);
        keys.extend(sides.into_iter().flat_map(|_| of_side(true)));
        let bands: Vec<Band> = keys.into_par_iter().map(|keys| Band::new::<SLOPES>(keys, layout)).collect();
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

    /// The bands that a node sees, each with the node's slot if it is there.
    #[inline(always)]
    fn seen_by(&self, viewer: Node) -> impl Iterator<Item = (&Band, Option<usize>)> {
        let home = self.homes[viewer as usize];
        let (first, end) = match self.first_side {
            Some(split) if home.band >= split => (0, split as usize),
            split => (split.unwrap_or(0), self.bands.len()),
        };
        let own_slot = move |index: u32| (index == home.band).then_some(home.slot as usize);
        self.bands[first as usize..end].iter().zip((first..).map(own_slot))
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
        for (band, own_slot) in self.seen_by(viewer) {
            let (slot, members) = (band.slot_at(position), &band.tiers[0]);
            let mut window = band.nearest(simd, slot, own_slot);
            add(members.sources(window.start, window.count, position));
            for (height, tier) in band.tiers.iter().enumerate().skip(1) {
                window = band.window(simd, height, slot, window.covered_above);
                let mut sources = tier.sources(window.start, window.count, position);
                let mut opened = open(&sources);
                while opened != 0 {
                    let lane = opened.trailing_zeros() as usize;
                    opened &= opened - 1;
                    if std::mem::take(&mut sources.count[lane]) == 0.0 {
                        continue;
                    }
                    let first = ((window.start + lane) % tier.len) << (2 * height);
                    let end = first + (1 << (2 * height));
                    for start in (first..end).step_by(LANES) {
                        let slots = lane_numbers(simd) + start as i32;
                        let count = f32x16::from_slice(simd, &members.count[start..start + LANES]);
                        let wanted =
                            slots.simd_lt(end as i32) & slots.simd_ne(own_slot.map_or(-1, |it| it as i32));
                        add(members.sources(start, wanted.select(count, f32x16::splat(simd, 0.0)), position));
                    }
                }
                add(sources);
            }
        }
    }

    /// Like [`visit`](Self::visit), with rough distances, and only as far as links are likely. Returns the rest.
    /// `odds` are the viewer's log₂-odds with no pull at one tick.
    #[inline(always)]
    pub fn visit_near<S: Simd>(
        &self,
        simd: S,
        viewer: Node,
        position: u32,
        odds: f32,
        mut add: impl FnMut(Sources<S>),
    ) -> Far<S> {
        let (mut far, mut slopes) = (f32x16::splat(simd, ABSENT), [f32x16::splat(simd, 0.0); 2]);
        for (lane, (band, own_slot)) in (0..).zip(self.seen_by(viewer)) {
            let slot = band.slot_at(position);
            let mut window = band.nearest(simd, slot, own_slot);
            for (height, tier) in band.tiers.iter().enumerate() {
                add(tier.rough_sources(window.start, window.count, position));
                let Some(beyond) = tier.beyond.get(window.covered_above) else { break };
                if beyond.peak + odds < UNLIKELY {
                    let own = lane_numbers(simd).simd_eq(lane);
                    far = own.select(f32x16::splat(simd, beyond.at(position)), far);
                    slopes[0] = own.select(f32x16::splat(simd, beyond.slopes[0]), slopes[0]);
                    slopes[1] = own.select(f32x16::splat(simd, beyond.slopes[1]), slopes[1]);
                    break;
                }
                window = band.window(simd, height + 1, slot, window.covered_above);
            }
        }
        Far { odds: rough_exp2(far + odds), slopes }
    }
}

/// An index that is at most one turn too low, brought into range.
#[inline(always)]
fn cyclic(index: isize, len: usize) -> usize {
    (index + if index < 0 { len as isize } else { 0 }) as usize
}

/// The unsorted keys of each band of some nodes. All nodes of less than about the typical κ share the first.
fn band_keys(layout: &Layout, ratio: f32, is_member: impl Fn(usize) -> bool) -> Vec<Vec<u64>> {
    // Each band's far sum takes one lane.
    const MOST_BANDS: usize = LANES;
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
    fn new<const SLOPES: bool>(mut keys: Vec<u64>, layout: &Layout) -> Self {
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
        band.sum_far_sources::<SLOPES>(layout.beta);
        band
    }

    /// The members around a slot, but for the one in `own_slot`.
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, slot: usize, own_slot: Option<usize>) -> Window<S> {
        let mut window = self.entries(simd, 0, slot, 0);
        let own_lane =
            own_slot.map_or(LANES, |own| cyclic(own as isize - window.start as isize, self.tiers[0].len));
        window.count =
            lane_numbers(simd).simd_eq(own_lane as i32).select(f32x16::splat(simd, 0.0), window.count);
        window
    }

    /// The blocks of a tier around a slot, but for the four from `covered` on.
    #[inline(always)]
    fn window<S: Simd>(&self, simd: S, height: usize, slot: usize, covered: usize) -> Window<S> {
        let mut window = self.entries(simd, height, slot, covered);
        let lane = cyclic(covered as isize - window.start as isize, self.tiers[height].len) as i32;
        let is_covered = (lane_numbers(simd) - lane).cast_unsigned().simd_lt(BLOCK as u32);
        window.count = is_covered.select(f32x16::splat(simd, 0.0), window.count);
        window
    }

    /// The entries of a tier around a slot, or all those of the top tier from `first` on.
    #[inline(always)]
    fn entries<S: Simd>(&self, simd: S, height: usize, slot: usize, first: usize) -> Window<S> {
        let tier = &self.tiers[height];
        if tier.len <= LANES {
            let count = f32x16::from_slice(simd, &tier.count[first..first + LANES]);
            let count = lane_numbers(simd).simd_lt(tier.len as i32).select(count, f32x16::splat(simd, 0.0));
            return Window { start: first, count, covered_above: 0 };
        }
        let nearest = (slot + (2 << (2 * height))) >> (2 * height + 2);
        let covered_above = cyclic(nearest as isize - 2, tier.len / BLOCK);
        let start = covered_above * BLOCK;
        Window { start, count: f32x16::from_slice(simd, &tier.count[start..start + LANES]), covered_above }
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
        Self {
            len,
            position: vec![0; padded],
            pull: vec![0.0; padded],
            count: vec![0.0; padded],
            beyond: Vec::new(),
        }
    }

    /// The position of a slot, or of the next if that is empty. Empty slots are never next to each other.
    #[inline(always)]
    fn position_near(&self, slot: usize) -> u32 {
        self.position[slot + usize::from(self.count[slot] == 0.0)] as u32
    }

    #[inline(always)]
    fn sources<S: Simd>(&self, start: usize, count: f32x16<S>, from: u32) -> Sources<S> {
        let [pull, distance] = self.pulls_and_distances(count.simd, start, from);
        Sources { count, pull, log_distance: log2(distance) }
    }

    #[inline(always)]
    fn rough_sources<S: Simd>(&self, start: usize, count: f32x16<S>, from: u32) -> Sources<S> {
        let [pull, distance] = self.pulls_and_distances(count.simd, start, from);
        Sources { count, pull, log_distance: rough_log2(distance) }
    }

    #[inline(always)]
    fn pulls_and_distances<S: Simd>(&self, simd: S, start: usize, from: u32) -> [f32x16<S>; 2] {
        let positions = i32x16::from_slice(simd, &self.position[start..start + LANES]);
        [f32x16::from_slice(simd, &self.pull[start..start + LANES]), distances(from, positions)]
    }

    /// The next tier. `sizes` holds each entry's total κ√μ, and is brought up to that tier.
    fn blocks(&self, sizes: &mut [f32], kappa_power: f32) -> Self {
        let mut blocks = Self::empty(self.len / BLOCK);
        for block in 0..blocks.len {
            let entries = block * BLOCK..(block + 1) * BLOCK;
            let origin = self.position_near(entries.start);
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
