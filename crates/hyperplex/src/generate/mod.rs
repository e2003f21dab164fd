//! Generators of S1 and S^D networks and of the two multiplex models, GMM and MGMM.
//!
//! Each layer's hidden variables are drawn from those of the layer before it. μ is then solved for the hidden degrees
//! that were drawn, so that the expected mean degree is the one asked for, and edges are drawn independently. Nodes
//! are exchangeable: their numbers say nothing about their hidden variables. A two-mode network is the pairs of such a
//! network that join its two sides.
//!
//! ```
//! use hyperplex::generate::{Family, GenerateOptions, generate};
//! use hyperplex::{Seed, Silent};
//!
//! let options = GenerateOptions { nodes: 500, beta: vec![2.5, 0.8], g: vec![0.9], ..Default::default() };
//! let planted = generate(Family::Gmm, &options, Seed(1), &Silent)?;
//! assert_eq!(planted.layers().len(), 2);
//! # Ok::<(), hyperplex::Error>(())
//! ```

mod clans;
pub(crate) mod degrees;
pub(crate) mod density;
pub(crate) mod ensemble;
mod memory;
pub(crate) mod noise;
pub(crate) mod options;
mod sampler;
#[cfg(test)]
mod tests;

pub use options::{Family, GenerateOptions, KappaLaw};
pub use sampler::sample_edges;

use rayon::prelude::*;

use self::density::PairProducts;
use self::ensemble::{Ensemble, LayerLaw};
use self::noise::Noise;
use crate::graph::Names;
use crate::model::Map;
use crate::model::angle::wrap;
use crate::random::Rng;
use crate::{Layer, Multiplex, Progress, Result, Seed, require};

/// Draws a multiplex from one of the models, exactly and in near-linear time. Each layer has its true map. Nodes
/// and layers are named 1, 2, …, and a node may have no edges.
///
/// # Errors
/// If an option is out of range or does not apply to the family, or the network would not fit in memory.
pub fn generate(
    family: Family,
    options: &GenerateOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Multiplex> {
    let ensemble = Ensemble::new(family, options)?;
    require_room(&ensemble)?;
    let maps = draw_maps(&ensemble, seed, progress)?;
    let sample = |(index, map): (usize, Map)| {
        let mut edges = sample_edges(map.hidden_variables()?, seed.stage("layer").item(index), progress)?;
        if let Some([first, _]) = ensemble.sides {
            edges.retain(|&[low, high]| (low as usize) < first && high as usize >= first);
        }
        Ok(Layer::numbered(index, edges).with_map(map))
    };
    let layers = maps.into_iter().enumerate().map(sample).collect::<Result<_>>()?;
    let sides = ensemble.sides.map(|[first, _]| (0..ensemble.nodes).map(|node| node >= first).collect());
    Ok(Multiplex::of_valid(Names::of_integers(1..=ensemble.nodes as i64), layers).with_sides(sides))
}

fn require_room(ensemble: &Ensemble) -> Result<()> {
    let nodes = ensemble.nodes;
    require!(nodes <= 1_000_000_000, "nodes" = nodes, "the number of nodes must be at most 10⁹");
    let nodes = nodes as f64;
    let counts = ensemble.layers.iter().map(|layer| nodes * layer.mean_degree / 2.0);
    let (edges, most) = (counts.clone().sum::<f64>(), counts.fold(0.0, f64::max));
    let layers = ensemble.layers.len() as f64;
    let node_bytes = match ensemble.dimension as f64 {
        1.0 => 32.0 + 16.0 * layers,
        dimension => (8.0 + 8.0 * layers) * (dimension + 2.0),
    };
    memory::require_room(edges, memory::SAMPLED_EDGE * (edges + most) / 2.0 + node_bytes * nodes)
}

fn draw_maps(ensemble: &Ensemble, seed: Seed, progress: &dyn Progress) -> Result<Vec<Map>> {
    let Ensemble { nodes, dimension, .. } = *ensemble;
    progress.begin("drawing hidden variables", ensemble.layers.len() as u64);
    // The first layer depends on nothing, so any start will do.
    let mut depths = vec![1.0; nodes];
    let mut maps: Vec<Map> = Vec::new();
    for (index, law) in ensemble.layers.iter().enumerate() {
        let LayerLaw { beta, mean_degree, degrees, nu, noise, clan_size } = *law;
        let seed = seed.stage("hidden variables").item(index);
        redraw(&mut depths, seed.stage("degrees"), |depth, rng| degrees::next_depth(depth, nu, rng));
        let mut kappa: Vec<f64> =
            depths.par_iter().with_min_len(CHUNK).map(|&depth| degrees.at(depth)).collect();
        let positions = || {
            if dimension > 1 {
                return moved_on_sphere(maps.last(), ensemble, noise, seed.stage("positions"));
            }
            let mut theta = maps.last().map_or_else(|| vec![0.0; nodes], |map| map.theta.clone());
            match clan_size {
                Some(size) => clans::trade_places(&mut theta, size, noise, seed.stage("clans")),
                None => redraw(&mut theta, seed.stage("angles"), |angle, rng| turned(angle, noise.draw(rng))),
            }
            Map::of_angles(theta)
        };
        let model = || match ensemble.sides {
            None => PairProducts::of_nodes(&kappa).model(dimension, nodes, beta, mean_degree),
            Some([first, second]) => {
                // Each side has half of the links' ends.
                let (left, right) = kappa.split_at_mut(first);
                for side in [left, right] {
                    let scale = nodes as f64 / (2 * side.len()) as f64;
                    side.iter_mut().for_each(|kappa| *kappa *= scale);
                }
                let density = mean_degree * nodes as f64 / (2.0 * first as f64 * second as f64);
                PairProducts::across(&kappa, first).model(
                    dimension,
                    nodes,
                    beta,
                    density * (nodes - 1) as f64,
                )
            }
        };
        let (model, positions) = rayon::join(model, positions);
        maps.push(positions.with_model(model, kappa));
        progress.advance(1)?;
    }
    Ok(maps)
}

/// The nodes that share a random stream.
const CHUNK: usize = 8192;

/// Replaces each node's value by one that is drawn from it.
fn redraw(values: &mut [f64], seed: Seed, next: impl Fn(f64, &mut Rng) -> f64 + Sync) {
    values.par_chunks_mut(CHUNK).enumerate().for_each(|(index, values)| {
        let mut rng = seed.item(index).rng();
        values.iter_mut().for_each(|value| *value = next(*value, &mut rng));
    });
}

/// The positions of a layer on a sphere, from those of any layer before it.
fn moved_on_sphere(before: Option<&Map>, ensemble: &Ensemble, noise: Noise, seed: Seed) -> Map {
    let axes = ensemble.dimension + 1;
    let at_pole = || (0..ensemble.nodes * axes).map(|index| f64::from(index % axes == 0)).collect();
    let mut vectors: Vec<f64> = before.map_or_else(at_pole, |map| map.positions().unit_vectors().into());
    vectors.par_chunks_mut(CHUNK * axes).enumerate().for_each(|(index, vectors)| {
        let mut rng = seed.item(index).rng();
        vectors.chunks_exact_mut(axes).for_each(|vector| noise.displace(vector, &mut rng));
    });
    Map::of_vectors(ensemble.dimension, vectors)
}

/// An angle after a turn of less than a full circle. It mostly spares `wrap` its division.
#[inline]
fn turned(angle: f64, turn: f64) -> f64 {
    wrap(angle + turn + f64::from(angle + turn < 0.0) * std::f64::consts::TAU)
}
