//! Nearest neighbours under the maximum norm on a torus with one axis per layer.
//!
//! A k-d tree, which unlike a grid stays balanced when angles bunch. A leaf holds as many points as a vector has
//! lanes, and its points search together, one in each lane. The tree takes about 14 bytes a node and layer.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::Ring;
use crate::graph::Node;
use crate::simd::level;

/// The points in a leaf.
pub(super) const LEAF: usize = 8;

/// One number for each point of a leaf.
pub(super) type Lanes = [f64; LEAF];

/// The tree. Cells are numbered as in a heap, from 1, with the leaves last; points are numbered leaf by leaf.
pub(super) struct TorusTree {
    axes: usize,
    /// The node at each point.
    pub(super) nodes: Vec<Node>,
    /// The points' angles, by leaf and then axis. The last leaf is filled up with copies.
    angles: Vec<Lanes>,
    /// The least and greatest angle, by cell and then axis.
    bounds: Vec<[f64; 2]>,
}

/// A division of the points into groups whose members do not count as each other's neighbours.
pub(super) struct Groups {
    /// Each point's group, by leaf. They are floats so that they compare in the same lanes as distances.
    of_point: Vec<Lanes>,
    /// The group that holds all of a cell, or NaN.
    of_cell: Vec<f64>,
}

/// A neighbour for each point of a leaf.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    pub(super) distance: Lanes,
    point: Lanes,
}

impl Neighbours {
    /// No neighbours yet; only those nearer than `distance` are wanted.
    pub(super) fn within(distance: Lanes) -> Self {
        Self { distance, point: [0.0; LEAF] }
    }

    #[inline]
    pub(super) fn point(&self, lane: usize) -> usize {
        self.point[lane] as u32 as usize
    }
}

impl TorusTree {
    /// The tree of at least one node, in O(N log N) time per axis.
    pub(super) fn new(rings: &[&Ring]) -> Self {
        let (axes, count) = (rings.len(), rings[0].node_count());
        let leaves = count.div_ceil(LEAF);
        let mut sizes = vec![LEAF; 2 * leaves];
        sizes[2 * leaves - 1] = count - (leaves - 1) * LEAF;
        for cell in (1..leaves).rev() {
            sizes[cell] = sizes[2 * cell] + sizes[2 * cell + 1];
        }
        let mut tree = Self {
            axes,
            nodes: vec![0; count],
            angles: vec![[0.0; LEAF]; leaves * axes],
            bounds: vec![[0.0; 2]; 2 * leaves * axes],
        };
        // With the nodes numbered along the first axis, those of a cell are close together in memory.
        let (first, rings) =
            (rings[0], Vec::from_iter(rings.iter().map(|ring| ring.reassigned(&rings[0].order))));
        // Each cell owns one range of every axis's order, and splitting keeps those ranges sorted.
        let mut orders: Vec<Vec<Node>> = rings.iter().map(|ring| ring.order.clone()).collect();
        let mut scratch = vec![0; count];
        let mut pending = vec![(1, 0)];
        while let Some((cell, start)) = pending.pop() {
            let end = start + sizes[cell];
            let bounds = &mut tree.bounds[cell * axes..][..axes];
            for (axis, bound) in bounds.iter_mut().enumerate() {
                *bound = [rings[axis].angle(orders[axis][start]), rings[axis].angle(orders[axis][end - 1])];
            }
            if let Some(leaf) = cell.checked_sub(leaves) {
                tree.fill_leaf(leaf, &orders[0][start..end], &rings);
                continue;
            }
            let width = |axis: usize| bounds[axis][1] - bounds[axis][0];
            let widest = (1..axes).fold(0, |best, axis| if width(axis) > width(best) { axis } else { best });
            let (middle, rank) = (start + sizes[2 * cell], &rings[widest].rank);
            let pivot = rank[orders[widest][middle] as usize];
            for axis in (0..axes).filter(|&axis| axis != widest) {
                partition(&mut orders[axis][start..end], &mut scratch, |node| rank[node as usize] < pivot);
            }
            pending.extend([(2 * cell + 1, middle), (2 * cell, start)]);
        }
        tree.nodes.iter_mut().for_each(|node| *node = first.order[*node as usize]);
        tree
    }

    fn fill_leaf(&mut self, leaf: usize, nodes: &[Node], rings: &[Ring]) {
        self.nodes[leaf * LEAF..][..nodes.len()].copy_from_slice(nodes);
        for (axis, ring) in rings.iter().enumerate() {
            for (lane, angle) in self.angles[leaf * self.axes + axis].iter_mut().enumerate() {
                *angle = ring.angle(nodes[lane.min(nodes.len() - 1)]);
            }
        }
    }

    #[inline]
    pub(super) fn leaf_count(&self) -> usize {
        self.nodes.len().div_ceil(LEAF)
    }

    /// The points of a leaf.
    #[inline]
    pub(super) fn points(&self, leaf: usize) -> std::ops::Range<usize> {
        leaf * LEAF..self.nodes.len().min((leaf + 1) * LEAF)
    }

    #[inline(always)]
    pub(super) fn leaf_angles(&self, leaf: usize, axis: usize) -> &Lanes {
        &self.angles[leaf * self.axes + axis]
    }

    #[inline]
    pub(super) fn angle(&self, point: usize, axis: usize) -> f64 {
        self.leaf_angles(point / LEAF, axis)[point % LEAF]
    }

    /// The groups in which each point has the label that `group` gives it.
    pub(super) fn groups(&self, group: impl Fn(usize) -> u32) -> Groups {
        let (leaves, last) = (self.leaf_count(), self.nodes.len() - 1);
        let of_point: Vec<Lanes> = (0..leaves)
            .map(|leaf| std::array::from_fn(|lane| group(last.min(leaf * LEAF + lane)).into()))
            .collect();
        let common = |a: f64, b: f64| if a == b { a } else { f64::NAN };
        let mut of_cell = vec![f64::NAN; leaves];
        of_cell.extend(of_point.iter().map(|lanes| lanes.iter().copied().fold(lanes[0], common)));
        for cell in (1..leaves).rev() {
            of_cell[cell] = common(of_cell[2 * cell], of_cell[2 * cell + 1]);
        }
        Groups { of_point, of_cell }
    }

    /// For each point of a leaf, improves `nearest`, which is sorted by distance, with the points of other groups.
    pub(super) fn search(&self, leaf: usize, groups: &Groups, nearest: &mut [Neighbours]) {
        dispatch!(level(), simd => {
            let own_groups = f64x8::from_slice(simd, &groups.of_point[leaf]);
            let own_angles = &self.angles[leaf * self.axes..][..self.axes];
            Search { simd, tree: self, groups, own_groups, own_angles, nearest }.run(leaf);
        });
    }
}

/// Moves the nodes that pass the test to the front, keeping the order on both sides, without branches.
fn partition(nodes: &mut [Node], scratch: &mut [Node], goes_first: impl Fn(Node) -> bool) {
    let mut kept = 0;
    for index in 0..nodes.len() {
        let node = nodes[index];
        (nodes[kept], scratch[index - kept]) = (node, node);
        kept += usize::from(goes_first(node));
    }
    let moved = nodes.len() - kept;
    nodes[kept..].copy_from_slice(&scratch[..moved]);
}

/// The search of one leaf's points.
struct Search<'a, S: Simd> {
    simd: S,
    tree: &'a TorusTree,
    groups: &'a Groups,
    own_groups: f64x8<S>,
    own_angles: &'a [Lanes],
    nearest: &'a mut [Neighbours],
}

impl<S: Simd> Search<'_, S> {
    /// Scans the leaf itself, then the sibling of each of its ancestors, nearer child first.
    #[inline(always)]
    fn run(&mut self, leaf: usize) {
        let leaves = self.tree.leaf_count();
        self.scan(leaf);
        let mut ancestor = leaves + leaf;
        let mut pending = [0u32; u32::BITS as usize];
        while ancestor > 1 {
            pending[0] = ancestor as u32 ^ 1;
            ancestor /= 2;
            let mut waiting = 1;
            while waiting > 0 {
                waiting -= 1;
                let mut cell = pending[waiting] as usize;
                let mut wanted = self.gaps(cell).simd_lt(f64::INFINITY).any_true();
                while wanted && cell < leaves {
                    let (left, right) =
                        (self.gaps(2 * cell).reduce_min(), self.gaps(2 * cell + 1).reduce_min());
                    cell = 2 * cell + usize::from(right < left);
                    pending[waiting] = cell as u32 ^ 1;
                    waiting += usize::from(left < f64::INFINITY && right < f64::INFINITY);
                    wanted = left < f64::INFINITY || right < f64::INFINITY;
                }
                if wanted {
                    self.scan(cell - leaves);
                }
            }
        }
    }

    #[inline(always)]
    fn load(&self, lanes: &Lanes) -> f64x8<S> {
        f64x8::from_slice(self.simd, lanes)
    }

    #[inline(always)]
    fn splat(&self, value: f64) -> f64x8<S> {
        f64x8::splat(self.simd, value)
    }

    /// Each point's distance to a cell, or ∞ if the cell can hold no better neighbour for it.
    #[inline(always)]
    fn gaps(&self, cell: usize) -> f64x8<S> {
        let mut gaps = self.splat(0.0);
        for (axis, own) in self.own_angles.iter().enumerate() {
            let [low, high] = self.tree.bounds[cell * self.tree.axes + axis];
            let (below, above) = (self.splat(low) - self.load(own), self.load(own) - high);
            gaps = gaps.max(below.max(above).min(below.min(above) + TAU));
        }
        let never = self.splat(f64::INFINITY);
        let reach = self.load(&self.nearest[self.nearest.len() - 1].distance);
        let gaps = self.own_groups.simd_eq(self.groups.of_cell[cell]).select(never, gaps);
        gaps.simd_lt(reach).select(gaps, never)
    }

    /// Offers each point of a leaf to every lane.
    #[inline(always)]
    fn scan(&mut self, leaf: usize) {
        let mut distances = [self.splat(0.0); LEAF];
        for (axis, own) in self.own_angles.iter().enumerate() {
            let others = self.tree.leaf_angles(leaf, axis);
            for (index, distance) in distances.iter_mut().enumerate() {
                let gap = (self.load(own) - others[index]).abs();
                *distance = distance.max(gap.min(self.splat(TAU) - gap));
            }
        }
        let (never, real) = (self.splat(f64::INFINITY), self.tree.points(leaf).len());
        let mut points = [self.splat((leaf * LEAF) as f64); LEAF];
        for (index, &group) in self.groups.of_point[leaf].iter().enumerate() {
            points[index] += index as f64;
            let distance = if index < real { distances[index] } else { never };
            distances[index] = self.own_groups.simd_eq(group).select(never, distance);
        }
        // An insertion sort by exchanges: each place keeps the nearest and passes the others on.
        for held in self.nearest.iter_mut() {
            let mut held_distance = f64x8::from_slice(self.simd, &held.distance);
            let mut held_point = f64x8::from_slice(self.simd, &held.point);
            for (index, distance) in distances.iter_mut().enumerate() {
                let point = &mut points[index];
                let nearer = distance.simd_lt(held_distance);
                (held_point, *point) = (nearer.select(*point, held_point), nearer.select(held_point, *point));
                (held_distance, *distance) = (distance.min(held_distance), distance.max(held_distance));
            }
            *held = Neighbours { distance: held_distance.into(), point: held_point.into() };
        }
    }
}
