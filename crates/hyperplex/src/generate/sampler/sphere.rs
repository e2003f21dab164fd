//! Drawing the edges of a map on a sphere, by thinning a sample of its pairs.

use rand::RngExt;

use super::{collect_edges, memory};
use crate::graph::{Edge, Node};
use crate::model::{HiddenVariables, Oversampling, PairSampler, UnitVectors};
use crate::{Progress, Result, Seed};

pub(super) fn sample_edges(
    map: HiddenVariables,
    vectors: &UnitVectors,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Edge>> {
    vectors.check(map.kappa.len())?;
    let edges = rough_edge_count(map);
    memory::require_room(edges, memory::SAMPLED_EDGE * edges)?;
    let (sampler, seed) = (PairSampler::new(map.model, map.kappa, vectors), seed.stage("edges"));
    collect_edges(map.kappa.len(), sampler.parts(), progress, |part, edges| {
        let mut rng = seed.stage("thinning").item(part).rng();
        sampler.sample(part, Oversampling::NONE, seed, &mut |[a, b], chance| {
            if chance * rng.random::<f64>() < map.probability(a, b) {
                edges.push([a, b]);
            }
        });
    })
}

/// The expected number of edges, to within some tens for each node, from random pairs.
fn rough_edge_count(map: HiddenVariables) -> f64 {
    const NODES_PER_PAIR: usize = 32;
    let (nodes, mut rng) = (map.kappa.len(), Seed(0).rng());
    let mut any = || rng.random_range(0..nodes as Node);
    let links: f64 = (0..nodes / NODES_PER_PAIR).map(|_| map.probability(any(), any())).sum();
    links * (NODES_PER_PAIR * nodes) as f64 / 2.0
}
