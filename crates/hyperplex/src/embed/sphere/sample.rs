//! Which nodes stand for all others in a block's sum over pairs.
//!
//! Every neighbour of any of the block's nodes counts for itself. Of the other nodes, each cell gives every k-th, from
//! a random start, and those count k times. So any sum is right on average whatever k is. It is small where links are
//! likely, and the k are chosen so that a block meets a fixed number of nodes.

use std::collections::BinaryHeap;
use std::ops::Range;

use rayon::prelude::*;

use super::cells::{Cell, Cells};
use super::cloud::Cloud;
use crate::Seed;
use crate::graph::{Graph, Node};

/// Cells are halved until they give this many nodes each, on average.
const DRAWS_PER_CELL: usize = 3;

/// Even the farthest cell gives this many nodes, on average.
const FEWEST_DRAWS: f32 = 0.25;

/// A node that a block meets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub node: Node,
    /// The nodes that it stands for.
    pub count: f32,
    /// A bit for each of the block's nodes that it is linked to.
    pub links: u16,
}

/// Nodes of which one in `stride` is met.
struct Stratum {
    nodes: Range<Node>,
    stride: f32,
}

/// How one block samples the nodes.
pub(super) struct Plan {
    /// Each neighbour, in order, and its links.
    neighbours: Vec<(Node, u16)>,
    strata: Vec<Stratum>,
}

/// The plan of each block, for a graph and cloud that are numbered in the cells' order.
pub(super) fn plans(graph: &Graph, cloud: &Cloud, cells: &Cells, budget: usize) -> Vec<Plan> {
    let plan = |&block: &&Cell| Plan {
        neighbours: neighbours(graph, block.nodes.clone()),
        strata: strata(cloud, cells, block, budget),
    };
    cells.blocks().par_iter().map(plan).collect()
}

fn neighbours(graph: &Graph, block: Range<Node>) -> Vec<(Node, u16)> {
    let ends = |(lane, node)| graph.neighbours(node).iter().map(move |&other| (other, 1u16 << lane));
    let mut ends: Vec<_> = block.enumerate().flat_map(ends).collect();
    ends.sort_unstable_by_key(|end| end.0);
    let merged = |ends: &[(Node, u16)]| (ends[0].0, ends.iter().map(|end| end.1).sum());
    let mut merged: Vec<_> = ends.chunk_by(|a, b| a.0 == b.0).map(merged).collect();
    merged.shrink_to_fit();
    merged
}

/// log₂ to within 0.06, which is enough to share out a sample.
fn rough_log2(x: f32) -> f32 {
    x.to_bits() as f32 / 8_388_608.0 - 126.96
}

/// The inverse of [`rough_log2`], kept above 0.
fn rough_exp2(x: f32) -> f32 {
    f32::from_bits(((x.clamp(-60.0, 60.0) + 126.96) * 8_388_608.0) as u32)
}

fn strata(cloud: &Cloud, cells: &Cells, block: &Cell, budget: usize) -> Vec<Stratum> {
    let all = 0..cloud.points.len() as Node;
    if all.len() <= budget {
        return vec![Stratum { nodes: all, stride: 1.0 }];
    }
    let (half, steepness) = (cloud.dimension as f32 / 2.0, cloud.beta() / 2.0);
    let scale = 2.0 * rough_log2(cloud.radius);
    // The chance of a link is about the share of a cell that is within reach, and falls beyond both cells. The
    // factors were tuned on planted networks, where noise in the sums shows as too low a β.
    let weighed = |index: usize| {
        let cell = &cells.cells[index];
        let reach = ((block.mean_pull + cell.mean_pull) / steepness.max(0.01) - scale).clamp(-50.0, 2.0);
        let blur = rough_exp2(reach) + 0.4 * (block.spread + cell.spread);
        let within = half.min(steepness) * (reach - rough_log2(blur));
        let beyond = steepness * rough_log2(1.0 + (cell.centre - block.centre).norm_squared() / blur);
        ((cell.nodes.len() as f32 * rough_exp2(0.9 * (within - beyond))).to_bits(), index)
    };
    let mut open: BinaryHeap<_> = cells.bands.iter().copied().map(weighed).collect();
    let mut chosen = Vec::new();
    while open.len() + chosen.len() < budget / DRAWS_PER_CELL
        && let Some((need, index)) = open.pop()
    {
        match cells.cells[index].halves {
            Some(halves) => open.extend(halves.map(weighed)),
            None => chosen.push((need, index)),
        }
    }
    chosen.extend(open);
    chosen.sort_unstable_by_key(|&(_, index)| index);
    let chosen: Vec<_> =
        chosen.into_iter().map(|(need, index)| (&cells.cells[index].nodes, f32::from_bits(need))).collect();
    // A cell gives each node once at most, and what it leaves of its share goes to the others.
    let mut rate = 0.0;
    for _ in 0..4 {
        let (mut whole, mut needs) = (0, f32::MIN_POSITIVE);
        for &(nodes, need) in &chosen {
            if rate * need >= nodes.len() as f32 { whole += nodes.len() } else { needs += need }
        }
        rate = (budget.saturating_sub(whole) as f32 / needs).max(rate);
    }
    let stratum = |(nodes, need): (&Range<Node>, f32)| {
        let drawn = (rate * need).max(FEWEST_DRAWS);
        Stratum { nodes: nodes.clone(), stride: (nodes.len() as f32 / drawn).max(1.0) }
    };
    chosen.into_iter().map(stratum).collect()
}

impl Plan {
    /// Puts one sample into `sources`.
    pub fn draw(&self, seed: Seed, sources: &mut Vec<Source>) {
        sources.clear();
        sources.extend(self.neighbours.iter().map(|&(node, links)| Source { node, count: 1.0, links }));
        let (mut passed, mut phase) = (0, seed.0 as u32);
        for &Stratum { ref nodes, stride } in &self.strata {
            // Places have 32 bits after the point.
            phase = phase.wrapping_add(0x9e37_79b9);
            let step = (f64::from(stride) * 4_294_967_296.0) as u64;
            let mut place = (u64::from(nodes.start) << 32) + (f64::from(phase) * f64::from(stride)) as u64;
            while place >> 32 < nodes.end.into() {
                let node = (place >> 32) as Node;
                while self.neighbours.get(passed).is_some_and(|neighbour| neighbour.0 < node) {
                    passed += 1;
                }
                if self.neighbours.get(passed).is_none_or(|neighbour| neighbour.0 != node) {
                    sources.push(Source { node, count: stride, links: 0 });
                }
                place += step;
            }
        }
    }
}
