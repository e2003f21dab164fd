//! The nodes in nested cells, which tell where a block of nodes is likely to find links.
//!
//! Nodes are first banded by pull, since a hub reaches farther than a leaf. Each band is then halved again and again
//! along its widest axis, down to *blocks* of 16 nodes, which the vector code takes together.

use std::ops::Range;

use rayon::prelude::*;

use super::cloud::{Cloud, Point};
use crate::graph::Node;
use crate::simd::LANES;

/// Each band leaves one in this many of its nodes, those of most pull, to the next.
const BAND_RATIO: usize = 8;

/// Cells of fewer nodes are not worth another thread.
const NODES_PER_TASK: usize = 4096;

/// A run of nodes in the [order](Cells::order), and where they are.
#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    pub nodes: Range<Node>,
    pub centre: Point,
    /// The mean squared distance from the centre.
    pub spread: f32,
    pub mean_pull: f32,
}

/// All cells, each followed by its first half's and then its second half's.
pub(super) struct Cells {
    /// The nodes, so that each cell's are consecutive.
    pub order: Vec<Node>,
    pub cells: Vec<Cell>,
    /// The cell of each whole band.
    pub bands: Vec<usize>,
}

impl Cell {
    pub fn is_block(&self) -> bool {
        self.nodes.len() <= LANES
    }
}

/// The nodes in the first half of a cell, which is whole blocks.
fn first_half(nodes: usize) -> usize {
    nodes.div_ceil(LANES) / 2 * LANES
}

/// The cells in and under a cell.
fn cell_count(nodes: usize) -> usize {
    2 * nodes.div_ceil(LANES) - 1
}

impl Cells {
    pub fn of(cloud: &Cloud) -> Self {
        let mut order: Vec<Node> = (0..cloud.points.len() as Node).collect();
        let (mut cells, mut bands, mut start) = (Vec::new(), Vec::new(), 0);
        while start < order.len() {
            let rest = &mut order[start..];
            let size = (rest.len() - rest.len() / BAND_RATIO).next_multiple_of(LANES).min(rest.len());
            if size < rest.len() {
                select_by(rest, size, |node| cloud.pulls[node]);
            }
            let root = cells.len();
            bands.push(root);
            cells.resize(root + cell_count(size), Cell::default());
            halve(cloud, &mut rest[..size], start as Node, &mut cells[root..]);
            start += size;
        }
        Self { order, cells, bands }
    }

    /// The halves of a cell that is no block.
    pub fn halves(&self, cell: usize) -> [usize; 2] {
        [cell + 1, cell + 1 + cell_count(first_half(self.cells[cell].nodes.len()))]
    }

    /// The blocks, in order.
    pub fn blocks(&self) -> Vec<&Cell> {
        self.cells.iter().filter(|cell| cell.is_block()).collect()
    }
}

/// Puts the `count` nodes of least key first. Both parts keep their order, which keeps them close in memory.
fn select_by(nodes: &mut [Node], count: usize, key: impl Fn(usize) -> f32) {
    let rank = |&node: &Node| {
        let bits = key(node as usize).to_bits();
        u64::from(if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }) << 32 | u64::from(node)
    };
    let ranks: Vec<u64> = nodes.iter().map(rank).collect();
    let cut = *ranks.clone().select_nth_unstable(count).1;
    let mut next = [0, count];
    for rank in ranks {
        let next = &mut next[usize::from(rank >= cut)];
        nodes[*next] = rank as Node;
        *next += 1;
    }
}

fn halve(cloud: &Cloud, nodes: &mut [Node], start: Node, cells: &mut [Cell]) {
    // A few dozen nodes show well enough where a cell is.
    let shown = || nodes.iter().step_by(nodes.len() / 64 + 1).map(|&node| node as usize);
    let count = shown().len() as f32;
    let centre = shown().map(|node| cloud.points[node]).sum::<Point>() / count;
    let squares: Point = shown().map(|node| (cloud.points[node] - centre).map(|part| part * part)).sum();
    let mean_pull = shown().map(|node| cloud.pulls[node]).sum::<f32>() / count;
    let (cell, rest) = cells.split_first_mut().expect("room for the cell");
    *cell =
        Cell { nodes: start..start + nodes.len() as Node, centre, spread: squares.sum() / count, mean_pull };
    if cell.is_block() {
        return;
    }
    let (size, axis, is_large) = (first_half(nodes.len()), squares.imax(), nodes.len() > NODES_PER_TASK);
    select_by(nodes, size, |node| cloud.points[node][axis]);
    let ((first, second), (first_cells, second_cells)) =
        (nodes.split_at_mut(size), rest.split_at_mut(cell_count(size)));
    let mut halves = [(first, start, first_cells), (second, start + size as Node, second_cells)];
    let halves = halves.par_iter_mut().with_min_len(if is_large { 1 } else { 2 });
    halves.for_each(|(nodes, start, cells)| halve(cloud, nodes, *start, cells));
}
