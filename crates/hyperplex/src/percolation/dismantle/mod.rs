//! A search for the attack with the least area under its curve.
//!
//! It starts from a given order and tries four kinds of change on each component: a [`separator`] of one layer goes
//! first, nodes are [put back](reinsert) greedily, the first removals are [sifted](sift), and the times at which nodes
//! fall are [annealed](anneal). A change is kept if the exact area is no worse. Then the pieces that the attack leaves
//! are [searched](search) alike, with less work. Work is counted in separators, each of which stands for a fixed number
//! of near-linear passes. Memory is a few copies of the layers for each of up to four trials that run side by side.

mod anneal;
mod bisect;
mod clusters;
mod reinsert;
mod search;
mod separator;
mod sift;
mod target;
#[cfg(test)]
mod tests;

use crate::embed::Effort;
use crate::graph::{Graph, Node};
use crate::{Result, Run};
use search::{Work, improve};
use target::Target;

impl Work {
    /// The work for components of this total [volume](Target::volume). Small ones can afford more passes.
    fn of(effort: Effort, layers: usize, volume: u64) -> Self {
        let cuts = |in_all: f32, least, most| (in_all / volume as f32).clamp(least, most);
        match effort {
            Effort::Fast => Self { cuts: cuts(2e5, 0.0, 2.0), anneals: false },
            // Annealing is for cascades. On one layer it takes five times as long, and gains a percent or two.
            Effort::Default if layers == 1 => Self { cuts: cuts(2.5e6, 1.0, 5.0), anneals: false },
            Effort::Default => Self { cuts: cuts(2.5e6, 1.0, 32.0), anneals: volume < 1_000_000 },
            Effort::Thorough => Self { cuts: cuts(2.5e7, 4.0, 320.0), anneals: true },
        }
    }
}

/// Every node in an order whose area is at most that of `start`. A node without a cost is protected: it is listed, but
/// counts as staying.
pub(super) fn dismantle(
    layers: &[Graph],
    costs: Vec<Option<u32>>,
    start: Vec<Node>,
    effort: Effort,
    run: Run,
) -> Result<Vec<Node>> {
    let target = Target::new(layers.to_vec(), costs);
    let pieces = target.pieces(&start, target.len());
    let work = Work::of(effort, layers.len(), pieces.iter().map(|piece| piece.target.volume()).sum());
    let sizes = pieces.iter().map(|piece| piece.nodes.len());
    run.progress.begin("Searching for the most harmful attack", sizes.clone().sum::<usize>() as u64);
    let largest = sizes.max().unwrap_or(0);
    Ok(target.plan(improve(start, pieces, largest, work, run)?).order)
}
