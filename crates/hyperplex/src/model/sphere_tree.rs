//! A k-d tree of points on spheres, in which 16 cells are measured at once.
//!
//! The points are halved along their widest axis at aligned places, so each aligned run of 16ˡ points is a cell, and
//! the tree needs no pointers. It gives lower bounds on distances, in single precision, and leaves exact ones to its
//! callers. Building takes O(N log N) time, and memory is about 5 bytes a coordinate. As in any such tree, a search
//! opens more cells with each further dimension.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use rayon::prelude::*;

use crate::graph::{Node, set_bits};
use crate::simd::{LANES, lowest_lane};

/// More than the error of a difference between two coordinates, which are from −1 to 1.
const ROUNDING: f32 = 2e-7;

/// The points that tell which axis of a cell is the widest.
const PROBES: usize = 64;

type Lanes = [f32; LANES];

/// Some nodes, each with a point and a weight.
pub(crate) struct SphereTree {
    axes: usize,
    /// The node at each place.
    pub nodes: Vec<Node>,
    /// From the points up. Each 16 cells have their greatest weights, their least coordinates and, unless they are
    /// points, their greatest.
    levels: Vec<Vec<Lanes>>,
}

/// Up to 16 sibling cells, as seen from a point.
pub(crate) struct Cells<S: Simd> {
    /// Cells of level l have up to 16ˡ points.
    pub level: usize,
    /// The number of the first cell within its level.
    pub first: usize,
    /// How many of each cell's points the walk is about.
    pub counts: f32x16<S>,
    /// No point of a cell is closer than the root of this.
    pub squared_chords: f32x16<S>,
    /// No point of a cell is heavier.
    pub weights: f32x16<S>,
}

impl<S: Simd> Cells<S> {
    /// The places of a cell's points that are among some.
    #[inline(always)]
    pub fn places(&self, lane: usize, among: &Range<usize>) -> Range<usize> {
        let [start, end] = [lane, lane + 1].map(|lane| (self.first + lane) << (4 * self.level));
        start.max(among.start)..end.min(among.end)
    }

    /// A bit for each cell that has points.
    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.counts.simd_gt(0.0).to_bitmask()
    }

    /// Lower bounds on the squares of the angles on a unit sphere, from the series of the arcsine. None is 0.
    #[inline(always)]
    pub fn squared_angles(&self) -> f32x16<S> {
        let square = self.squared_chords;
        (square * (square * (square * (1.0 / 90.0) + 1.0 / 12.0) + 1.0)).max(1e-30)
    }
}

impl SphereTree {
    /// The tree of at least one node. `points` has so many coordinates for each node of the whole map.
    pub fn new(axes: usize, points: &[f64], nodes: Vec<Node>, weight: impl Fn(Node) -> f32) -> Self {
        let coordinate = |node: Node, axis: usize| points[node as usize * axes + axis] as f32;
        let nodes = arranged(axes, points, nodes, LANES);

        let mut leaves = Vec::with_capacity(nodes.len().div_ceil(LANES) * (axes + 1));
        for members in nodes.chunks(LANES) {
            leaves.push(padded(members.iter().map(|&node| weight(node))));
            leaves.extend((0..axes).map(|axis| padded(members.iter().map(|&node| coordinate(node, axis)))));
        }
        let mut tree = Self { axes, nodes, levels: vec![leaves] };
        while tree.nodes.len() > 1 << (4 * tree.levels.len()) {
            tree.levels.push(tree.level_above());
        }
        tree
    }

    /// A tree for each band of weights whose binary logarithms are within 2 of each other, lightest first. The trees'
    /// weights are these logarithms.
    pub fn bands(axes: usize, points: &[f64], log2_weights: &[f32]) -> Vec<Self> {
        let least = log2_weights.iter().copied().fold(f32::INFINITY, f32::min);
        let mut bands: Vec<Vec<Node>> = Vec::new();
        for (node, weight) in (0..).zip(log2_weights) {
            let band = ((weight - least) / 2.0) as usize;
            bands.resize(bands.len().max(band + 1), Vec::new());
            bands[band].push(node);
        }
        bands.retain(|nodes| !nodes.is_empty());
        let tree = |nodes| Self::new(axes, points, nodes, |node| log2_weights[node as usize]);
        bands.into_par_iter().map(tree).collect()
    }

    /// The rows that each 16 cells of a level take.
    #[inline(always)]
    fn rows(&self, level: usize) -> usize {
        1 + self.axes * (1 + usize::from(level > 0))
    }

    fn level_above(&self) -> Vec<Lanes> {
        let top = self.levels.len() - 1;
        let (rows, mut above) = (self.rows(top), Vec::new());
        for children in self.levels[top].chunks(LANES * rows) {
            let extremes = |row: usize, extreme: fn(f32, f32) -> f32| {
                padded(children.chunks(rows).flat_map(|cells| cells[row].into_iter().reduce(extreme)))
            };
            above.push(extremes(0, f32::max));
            above.extend((1..=self.axes).map(|row| extremes(row, f32::min)));
            above.extend((rows - self.axes..rows).map(|row| extremes(row, f32::max)));
        }
        above
    }

    /// Shows `visit` the topmost cells, and then the children of those whose bits it returns, the nearest first. Only
    /// the points from the place `start` on count.
    #[inline(always)]
    pub fn walk<S: Simd>(
        &self,
        simd: S,
        from: &[f64],
        start: usize,
        mut visit: impl FnMut(&Cells<S>) -> u64,
    ) {
        let (zero, among) = (f32x16::splat(simd, 0.0), start..self.nodes.len());
        // For each level, the first of the cells that were seen last, and those of them that are still to be opened.
        let mut pending = [(0, 0u64); 9];
        let (top, mut group) = (self.levels.len() - 1, 0);
        let mut level = top;
        loop {
            let rows = &self.levels[level][group * self.rows(level)..][..self.rows(level)];
            let (lows, highs) = (&rows[1..=self.axes], &rows[rows.len() - self.axes..]);
            let mut cells = Cells {
                level,
                first: group * LANES,
                counts: f32x16::splat(simd, (1u64 << (4 * level)) as f32),
                squared_chords: zero,
                weights: f32x16::from_slice(simd, &rows[0]),
            };
            for ((low, high), &at) in lows.iter().zip(highs).zip(from) {
                let below = f32x16::from_slice(simd, low) - (at as f32 + ROUNDING);
                let gap = below.max(-f32x16::from_slice(simd, high) + (at as f32 - ROUNDING)).max(0.0);
                cells.squared_chords = gap.mul_add_precise(gap, cells.squared_chords);
            }
            if group << (4 * level + 4) < among.start || (group + 1) << (4 * level + 4) > among.end {
                let counts: Lanes = std::array::from_fn(|lane| cells.places(lane, &among).len() as f32);
                cells.counts = f32x16::from_slice(simd, &counts);
            }
            let opened = visit(&cells) & if level > 0 { cells.occupied() } else { 0 };
            pending[level] = (cells.first, opened);
            let nearest = opened & 1 << lowest_lane(cells.squared_chords);
            let Some(next) = (level..=top).find(|&level| pending[level].1 != 0) else { return };
            let lane = set_bits(if nearest != 0 { nearest } else { pending[next].1 }).next().unwrap_or(0);
            pending[next].1 &= !(1 << lane);
            (level, group) = (next - 1, pending[next].0 + lane);
        }
    }

    /// Visits each node that lies in none but cells whose bits `admits` returns, its own point among them.
    #[inline(always)]
    pub fn for_each_admitted<S: Simd>(
        &self,
        simd: S,
        from: &[f64],
        admits: impl Fn(&Cells<S>) -> u64,
        mut visit: impl FnMut(Node),
    ) {
        self.walk(
            simd,
            from,
            0,
            #[inline(always)]
            |cells| {
                let admitted = admits(cells) & cells.occupied();
                if cells.level == 0 {
                    set_bits(admitted).for_each(|lane| visit(self.nodes[cells.first + lane]));
                }
                admitted
            },
        );
    }
}

/// From 1 to 16 values, with the last in the lanes that are left.
fn padded(mut values: impl Iterator<Item = f32>) -> Lanes {
    let mut last = 0.0;
    std::array::from_fn(|_| {
        last = values.next().unwrap_or(last);
        last
    })
}

/// Some nodes in the order of a tree whose cells are halved until they have no more than `leaf` nodes.
pub(crate) fn arranged(axes: usize, points: &[f64], nodes: Vec<Node>, leaf: usize) -> Vec<Node> {
    let mut keyed: Vec<(f32, Node)> = nodes.into_iter().map(|node| (0.0, node)).collect();
    arrange(&mut keyed, axes, points, leaf);
    keyed.into_iter().map(|(_, node)| node).collect()
}

/// The numbers beside the nodes are room for their keys.
fn arrange(nodes: &mut [(f32, Node)], axes: usize, points: &[f64], leaf: usize) {
    let coordinate = |node: Node, axis: usize| points[node as usize * axes + axis] as f32;
    if nodes.len() <= leaf {
        return nodes.sort_unstable_by_key(|&(_, node)| node);
    }
    let spread = |axis: usize| {
        let probes =
            nodes.iter().step_by(nodes.len().div_ceil(PROBES)).map(|&(_, node)| coordinate(node, axis));
        let (least, most) = probes.fold((1.0, -1.0), |(a, b), x| (x.min(a), x.max(b)));
        (most - least, axis)
    };
    let (_, axis) = (0..axes).map(spread).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    nodes.iter_mut().for_each(|(key, node)| *key = coordinate(*node, axis));
    let middle = nodes.len().next_power_of_two() / 2;
    nodes.select_nth_unstable_by(middle, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let (lower, upper) = nodes.split_at_mut(middle);
    if middle >= 4096 {
        rayon::join(|| arrange(lower, axes, points, leaf), || arrange(upper, axes, points, leaf));
    } else {
        [lower, upper].into_iter().for_each(|half| arrange(half, axes, points, leaf));
    }
}
