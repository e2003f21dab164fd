//! The nodes in nested cells, which tell where a block of nodes is likely to find links.
//!
//! Nodes are first banded by pull, since a hub reaches farther than a leaf. Each band is then a k-d tree down to
//! *blocks* of 16 nodes, which the vector code takes together.

use std::ops::Range;

use super::cloud::{Cloud, Point};
use crate::graph::Node;
use crate::model::sphere_tree::arranged;
use crate::simd::LANES;

/// Each band leaves one in this many of its nodes, those of most pull, to the next.
const BAND_RATIO: usize = 8;

/// A run of nodes in the [order](Cells::order), and where they are.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub nodes: Range<Node>,
    pub centre: Point,
    /// The mean squared distance from the centre.
    pub spread: f32,
    pub mean_pull: f32,
    /// The two cells within it, unless it is a block.
    pub halves: Option<[usize; 2]>,
}

/// The cells of a cloud.
pub(super) struct Cells {
    /// The nodes, so that each cell's are consecutive.
    pub order: Vec<Node>,
    pub cells: Vec<Cell>,
    /// The cell of each whole band.
    pub bands: Vec<usize>,
}

impl Cells {
    pub fn of(cloud: &Cloud) -> Self {
        let (vectors, mut rest) = (cloud.vectors(), Vec::from_iter(0..cloud.points.len() as Node));
        let mut all = Self { order: Vec::new(), cells: Vec::new(), bands: Vec::new() };
        while !rest.is_empty() {
            let size = (rest.len() - rest.len() / BAND_RATIO).next_multiple_of(LANES).min(rest.len());
            let pull = |node: &Node| cloud.pulls[*node as usize];
            rest.select_nth_unstable_by(size - 1, |a, b| pull(a).total_cmp(&pull(b)).then(a.cmp(b)));
            let start = all.order.len() as Node;
            all.order.extend(arranged(cloud.dimension + 1, &vectors, rest.drain(..size).collect(), LANES));
            let band = all.add(cloud, start..start + size as Node);
            all.bands.push(band);
        }
        all
    }

    /// Adds the cell of a run of the order, after those within it, and returns its number.
    fn add(&mut self, cloud: &Cloud, nodes: Range<Node>) -> usize {
        let middle = nodes.start + nodes.len().next_power_of_two() as Node / 2;
        let halves = (nodes.len() > LANES)
            .then(|| [nodes.start..middle, middle..nodes.end].map(|half| self.add(cloud, half)));
        // A few dozen nodes show well enough where a cell is.
        let members = &self.order[nodes.start as usize..nodes.end as usize];
        let shown = || members.iter().step_by(nodes.len() / 64 + 1).map(|&node| node as usize);
        let count = shown().len() as f32;
        let centre = shown().map(|node| cloud.points[node]).sum::<Point>() / count;
        let spread = shown().map(|node| (cloud.points[node] - centre).norm_squared()).sum::<f32>() / count;
        let mean_pull = shown().map(|node| cloud.pulls[node]).sum::<f32>() / count;
        self.cells.push(Cell { nodes, centre, spread, mean_pull, halves });
        self.cells.len() - 1
    }

    /// The blocks, in order.
    pub fn blocks(&self) -> Vec<&Cell> {
        self.cells.iter().filter(|cell| cell.halves.is_none()).collect()
    }
}
