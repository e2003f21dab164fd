//! Drawing the edges of an S1 network exactly, for any angles, hidden degrees and β. Spheres are in `sphere`.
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
mod sphere;
mod tiles;

use std::f64::consts::TAU;

use rayon::prelude::*;

use self::bands::{Band, Site};
use self::sieve::Sieve;
use self::sort::{Part, merge};
use self::tiles::{Tile, Tiling};
use super::memory;
use crate::graph::Edge;
use crate::model::{FullMap, HiddenVariables, Model, Positions, S1};
use crate::{Progress, Result, Seed, require};

/// The nodes in one unit of work.
const CHUNK: usize = 4096;

/// The expected candidates below which splitting a tile costs more than it saves.
const GRAIN: f64 = 64.0;

/// Draws a network from a map in any dimension: each pair is linked independently, with the model's probability.
///
/// The edges come sorted, lower end first. Time is near-linear in nodes plus edges.
///
/// # Errors
/// If the map's values are out of range, or its edges would not fit in memory.
pub fn sample_edges<'a>(
    map: impl Into<HiddenVariables<'a>>,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Edge>> {
    let map = map.into();
    check(map)?;
    let Model { nodes, beta, mu, .. } = map.model;
    match map.positions {
        Positions::Circle(theta) => {
            on_circle(FullMap { model: S1 { nodes, beta, mu }, kappa: map.kappa, theta }, seed, progress)
        }
        Positions::Sphere(vectors) => sphere::sample_edges(map, vectors, seed, progress),
    }
}

fn on_circle(map: FullMap, seed: Seed, progress: &dyn Progress) -> Result<Vec<Edge>> {
    for theta in map.theta {
        require!((0.0..=TAU).contains(theta), "an angle must be from 0 to 2π, not {theta}");
    }
    let nodes = map.kappa.len();
    let (sites, bands) = bands::arrange(map);
    let tasks = tasks(&bands);
    if nodes > 2 * CHUNK {
        let edges = rough_edge_count(map, &sites, &bands);
        memory::require_room(edges, memory::SAMPLED_EDGE * edges)?;
    }
    let seed = seed.stage("edges");
    // The sites are moved, so that they are freed before the edges are merged.
    collect_edges(nodes, tasks.len(), progress, move |index, edges| {
        let mut sieve = Sieve::new(map, &sites, seed.item(index).rng(), edges);
        for (band, other, tile) in tasks[index].tiles(&bands) {
            Tiling::new(&sites, &map.model, [band.largest_kappa, other.largest_kappa], GRAIN)
                .cover(tile, &mut |tile, odds| sieve.draw(tile, odds));
        }
        sieve.judge();
    })
}

/// The edges that some units of work draw, sorted.
fn collect_edges(
    nodes: usize,
    tasks: usize,
    progress: &dyn Progress,
    draw: impl Fn(usize, &mut Vec<Edge>) + Sync,
) -> Result<Vec<Edge>> {
    progress.begin("drawing edges", tasks as u64);
    let node_bits = nodes.next_power_of_two().ilog2();
    let bucket_bits = node_bits.saturating_sub(8).max(8);
    let part = |edges: &mut Vec<Edge>, task: usize| {
        edges.clear();
        draw(task, edges);
        progress.advance(1)?;
        Ok(Part::new(edges, (nodes >> bucket_bits) + 1, |edge| (edge[0] >> bucket_bits) as usize))
    };
    let parts: Vec<_> = (0..tasks).into_par_iter().map_init(Vec::new, part).collect::<Result<_>>()?;
    drop(draw);
    let key = |&[low, high]: &Edge| u64::from(low) << node_bits | u64::from(high);
    Ok(merge(&parts, bucket_bits + node_bits, key, |_| ()))
}

fn check(map: HiddenVariables) -> Result<()> {
    let HiddenVariables { model: Model { dimension, nodes, beta, mu }, kappa, positions } = map;
    require!(kappa.len() == positions.node_count(), "a map needs as many positions as hidden degrees");
    require!(dimension == positions.dimension(), "a map's model must have the dimension of its positions");
    require!(nodes > 0, "a map's circle or sphere must have a positive size");
    require!(beta >= 0.0, "beta must be 0 or more, not {beta}");
    require!(mu > 0.0 && mu.is_finite(), "mu must be positive and finite, not {mu}");
    for kappa in kappa {
        let is_in_range = (1e-150..=1e150).contains(kappa);
        require!(is_in_range, "a hidden degree must be from 1e-150 to 1e150, not {kappa:e}");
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
