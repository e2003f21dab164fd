//! The errors that the embedder makes on a network like a given one.

use std::f64::consts::TAU;

use rand::RngExt;

use crate::embed::{EmbedOptions, embed};
use crate::generate::sample_edges;
use crate::graph::{Graph, NodeSet, mutual_components};
use crate::model::{FullMap, hidden_degrees};
use crate::{Progress, Result, Seed};

/// The embedder refuses smaller graphs.
const FEWEST_EMBEDDED: usize = 3;

/// A map's angles with the embedder's errors, by a parametric bootstrap: the angles found for an S1 network that has
/// the graph's degrees, and the map's β and order. Its true angles are uniform, as in the GMM, because a fitted map
/// bunches its nodes around the links that happen to exist, and a network drawn from it is too easy to embed.
///
/// A node outside that network's giant component shares the error of the last node before it that is inside.
pub(super) fn remap(
    graph: &Graph,
    map: FullMap,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<f64>> {
    let (nodes, mut rng) = (graph.node_count(), seed.stage("angles").rng());
    let mut around: Vec<usize> = (0..nodes).collect();
    around.sort_by(|&a, &b| map.theta[a].total_cmp(&map.theta[b]));
    let mut uniform: Vec<f64> = (0..nodes).map(|_| rng.random_range(0.0..TAU)).collect();
    uniform.sort_unstable_by(f64::total_cmp);
    let (model, kappa) = hidden_degrees(graph, map.model.beta);
    let mut theta = vec![0.0; nodes];
    around.iter().zip(uniform).for_each(|(&node, angle)| theta[node] = angle);

    let edges = sample_edges(FullMap { model, kappa: &kappa, theta: &theta }, seed.stage("edges"), progress)?;
    let giant: NodeSet = mutual_components(nodes, &[&edges]).largest(seed).into_iter().collect();
    if giant.len() < FEWEST_EMBEDDED {
        return Ok(theta);
    }
    let graph = Graph::from_edges(giant.len(), &giant.edges_within(&edges));
    drop(edges);
    let found = embed(&graph, options, seed, progress)?.map.theta;

    let error = |node: usize| giant.rank(node as u32).map(|place| found[place as usize] - theta[node]);
    let mut latest = around.iter().rev().find_map(|&node| error(node)).unwrap_or_default();
    let mut angles = theta.clone();
    for node in around {
        latest = error(node).unwrap_or(latest);
        angles[node] += latest;
    }
    Ok(angles)
}
