//! Drawing the edges of an S1 network exactly, for any angles, hidden degrees and β.
//!
//! Nodes are grouped into bands of similar κ and sorted by angle. The pairs between two bands are split into tiles
//! until one number bounds a tile's probabilities closely, or leaves it few candidates. Geometric skips then pick
//! candidates at the bound, and rejection thins them to the true probability; nothing is truncated. This follows the
//! idea of Bringmann, Keusch and Lengler's sampler for geometric inhomogeneous random graphs, but tiles that adapt to
//! the nodes need neither even angles nor β > 1.
//!
//! Time is linear in nodes plus edges, with one more pass over the nodes for each octave of κ that is populous. Memory peaks at 32 bytes a node or 16 an edge.

mod bands;
mod sieve;
mod sort;
mod tiles;

use std::f64::consts::TAU;

use rayon::prelude::*;

use self::bands::{Band, Site};
use self::sieve::Sieve;
use self::sort::{Part, merge};
use self::tiles::{Tile, Tiling};
use super::memory;
use crate::graph::Edge;
use crate::model::{FullMap, S1};
use crate::{Progress, Result, Seed, require};

/// The nodes in one unit of work.
const CHUNK: usize = 4096;

/// The expected candidates below which splitting a tile costs more than it saves.
const GRAIN: f64 = 64.0;

/// Draws a network from a map: each pair is linked independently, with the model's probability.
///
/// The edges come sorted, lower end first. Time is near-linear in nodes plus edges.
///
/// # Errors
/// If the map's values are out of range, or its edges would not fit in memory.
pub fn sample_edges(map: FullMap, seed: Seed, progress: &dyn Progress) -> Result<Vec<Edge>> {
    check(map)?;
    let nodes = map.kappa.len();
    let (sites, bands) = bands::arrange(map);
    let tasks = tasks(&bands);
    if nodes > 2 * CHUNK {
        let edges = rough_edge_count(map, &sites, &bands);
        memory::require_room(edges, memory::SAMPLED_EDGE * edges)?;
    }
    progress.begin("drawing edges", tasks.len() as u64);
    let seed = seed.stage("edges");
    let node_bits = nodes.next_power_of_two().ilog2();
    let bucket_bits = node_bits.saturating_sub(8).max(8);
    let draw = |edges: &mut Vec<Edge>, (index, task): (usize, &Task)| {
        edges.clear();
        let mut sieve = Sieve::new(map, &sites, seed.item(index).rng(), edges);
        for (band, other, tile) in task.tiles(&bands) {
            Tiling::new(&sites, &map.model, [band.largest_kappa, other.largest_kappa], GRAIN)
                .cover(tile, &mut |tile, odds| sieve.draw(tile, odds));
        }
        sieve.judge();
        progress.advance(1)?;
        Ok(Part::new(edges, (nodes >> bucket_bits) + 1, |edge| (edge[0] >> bucket_bits) as usize))
    };
    let parts: Vec<_> = tasks.par_iter().enumerate().map_init(Vec::new, draw).collect::<Result<_>>()?;
    drop(sites);
    let key = |&[low, high]: &Edge| u64::from(low) << node_bits | u64::from(high);
    Ok(merge(&parts, bucket_bits + node_bits, key, |_| ()))
}

fn check(map: FullMap) -> Result<()> {
    let FullMap { model: S1 { nodes, beta, mu }, kappa, theta } = map;
    require!(kappa.len() == theta.len(), "a map needs as many angles as hidden degrees");
    require!(nodes > 0, "a map's circle must have a positive length");
    require!(beta >= 0.0, "beta must be 0 or more, not {beta}");
    require!(mu > 0.0 && mu.is_finite(), "mu must be positive and finite, not {mu}");
    for (kappa, theta) in kappa.iter().zip(theta) {
        let is_in_range = (1e-150..=1e150).contains(kappa);
        require!(is_in_range, "a hidden degree must be from 1e-150 to 1e150, not {kappa:e}");
        require!((0.0..=TAU).contains(theta), "an angle must be from 0 to 2π, not {theta}");
    }
    Ok(())
}

/// The pairs of a run of one band with itself, with the rest of that band, and with every less populous band.
struct Task {
    band: usize,
    rows: std::ops::Range<usize>,
}

impl Task {
    fn tiles<'a>(&self, bands: &'a [Band]) -> impl Iterator<Item = (&'a Band, &'a Band, Tile)> {
        let band = &bands[self.band];
        let own = [self.rows.clone(), self.rows.end..band.sites.end].map(|columns| (band, columns));
        let others = bands[self.band + 1..].iter().map(|other| (other, other.sites.clone()));
        (own.into_iter().chain(others))
            .filter(|(_, columns)| !columns.is_empty())
            .map(move |(other, columns)| (band, other, Tile { rows: self.rows.clone(), columns }))
    }
}

fn tasks(bands: &[Band]) -> Vec<Task> {
    let mut tasks = Vec::new();
    for (band, Band { sites, .. }) in bands.iter().enumerate() {
        let starts = sites.clone().step_by(CHUNK);
        tasks.extend(starts.map(|start| Task { band, rows: start..sites.end.min(start + CHUNK) }));
    }
    tasks
}

/// The expected number of edges, to within a factor of about 2 if they are many, from a coarse tiling.
fn rough_edge_count(map: FullMap, sites: &[Site], bands: &[Band]) -> f64 {
    let mut edges = 0.0;
    for (index, band) in bands.iter().enumerate() {
        for other in &bands[index..] {
            let whole = Tile { rows: band.sites.clone(), columns: other.sites.clone() };
            let tiling = Tiling::new(sites, &map.model, [band.largest_kappa, other.largest_kappa], 1e7);
            tiling.cover(whole, &mut |tile, _| {
                let pairs = if tile.is_diagonal() { tile.area() / 2.0 } else { tile.area() };
                edges += pairs
                    * map.model.probability(band.mean_kappa * other.mean_kappa, tile.separations(sites).1);
            });
        }
    }
    edges
}
