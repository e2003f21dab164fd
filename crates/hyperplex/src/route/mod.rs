//! Greedy routing: each node passes a message to the neighbour that its map puts nearest to the target.
//!
//! In mutual greedy routing a node compares its neighbours in every layer, each by that layer's map (Kleineberg,
//! Boguñá, Serrano and Papadopoulos, Nature Physics 12, 1076, 2016). A message that comes back to a node is lost.

mod disk;
#[cfg(test)]
mod tests;
mod walker;

pub use disk::Disk;
pub use walker::{Hop, MappedLayer};

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::walker::Walker;
use crate::error::within;
use crate::graph::Node;
use crate::{Progress, Result, Seed, require};

/// The most pairs of nodes to route between.
pub const MOST_PAIRS: usize = 1_000_000_000;

/// The pairs that a thread takes at a time.
const BLOCK: usize = 256;

/// How well greedy routing works, in each layer and in all together, on the same pairs of nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Routing {
    /// The number of ordered pairs tried.
    pub pairs: usize,
    /// Whether those are all the pairs, rather than a sample.
    pub exact: bool,
    /// Each layer alone.
    pub layers: Vec<RouteStatistics>,
    /// Mutual greedy routing, if there are several layers.
    pub mutual: Option<RouteStatistics>,
}

/// How well one kind of greedy routing works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteStatistics {
    /// The share of messages that arrive.
    pub success: f64,
    /// Its standard error from sampling the pairs.
    pub success_error: f64,
    /// The mean, over those that arrive, of their hops over the fewest possible on the same layers.
    pub stretch: Option<f64>,
    /// The mean number of hops of those that arrive.
    pub hops: Option<f64>,
}

/// The greedy route of one message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The steps from the source to the target, or to the node where the message is lost.
    pub hops: Vec<Hop>,
    /// Whether it reaches the target.
    pub arrives: bool,
    /// The fewest hops on the same layers, if there is a path.
    pub shortest: Option<usize>,
}

/// Routes between `pairs` random ordered pairs of nodes, or between all if there are no more than that.
///
/// # Errors
/// Unless there are from 1 to [`MOST_PAIRS`] pairs, and the layers and maps are on the same two or more nodes.
pub fn routing(layers: &[MappedLayer], pairs: usize, seed: Seed, progress: &dyn Progress) -> Result<Routing> {
    check_pairs(pairs)?;
    let nodes = node_count(layers)?;
    let (exact, pairs) = (nodes * (nodes - 1) <= pairs, pairs.min(nodes * (nodes - 1)));
    let mutual = (layers.len() > 1).then_some(layers);
    progress.begin("Routing", (pairs * (layers.len() + mutual.iter().len())) as u64);

    let measure = |layers: &[MappedLayer]| -> Result<RouteStatistics> {
        let route_block = |walker: &mut Walker, start: usize| {
            let (mut rng, mut sums) = (seed.stage("routes").item(start).rng(), [0.0; 3]);
            for index in start..pairs.min(start + BLOCK) {
                let index =
                    if exact { index } else { rng.random_range(0..(nodes * (nodes - 1)) as u64) as usize };
                let (source, step) = (index % nodes, 1 + index / nodes);
                let ends = [source as Node, ((source + step) % nodes) as Node];
                if walker.greedy(layers, ends) {
                    let hops = walker.hops.len();
                    let fewest = walker.shortest(layers, ends, hops).unwrap_or(hops);
                    sums = [sums[0] + 1.0, sums[1] + hops as f64, sums[2] + hops as f64 / fewest as f64];
                }
            }
            progress.advance(BLOCK.min(pairs - start) as u64).map(|()| sums)
        };
        let blocks = (0..pairs).into_par_iter().step_by(BLOCK);
        let sums: Vec<[f64; 3]> =
            blocks.map_init(|| Walker::new(nodes, seed), route_block).collect::<Result<_>>()?;
        let [arrived, hops, stretch] = [0, 1, 2].map(|part| sums.iter().map(|sums| sums[part]).sum::<f64>());
        let success = arrived / pairs as f64;
        Ok(RouteStatistics {
            success,
            success_error: if exact { 0.0 } else { (success * (1.0 - success) / pairs as f64).sqrt() },
            stretch: (arrived > 0.0).then(|| stretch / arrived),
            hops: (arrived > 0.0).then(|| hops / arrived),
        })
    };
    let alone = layers.chunks(1).map(measure).collect::<Result<_>>()?;
    Ok(Routing { pairs, exact, layers: alone, mutual: mutual.map(measure).transpose()? })
}

/// The greedy route from one node to another over all these layers.
///
/// # Errors
/// Unless the layers and maps are on the same two or more nodes, which include the ends.
pub fn route(layers: &[MappedLayer], ends: [Node; 2], seed: Seed) -> Result<Route> {
    let nodes = node_count(layers)?;
    require!(ends.iter().all(|&end| (end as usize) < nodes), "the ends {ends:?} must be below {nodes}");
    let mut walker = Walker::new(nodes, seed);
    let (arrives, shortest) = (walker.greedy(layers, ends), walker.shortest(layers, ends, nodes));
    Ok(Route { hops: walker.hops, arrives, shortest })
}

pub(crate) fn check_pairs(pairs: usize) -> Result<()> {
    within("pairs", "the number of pairs", pairs, 1..=MOST_PAIRS)
}

fn node_count(layers: &[MappedLayer]) -> Result<usize> {
    let nodes = layers.first().map_or(0, |(graph, _)| graph.node_count());
    require!(nodes >= 2, "routing needs at least 2 connected nodes, not {nodes}");
    require!(
        layers.iter().all(|(graph, disk)| [graph.node_count(), disk.node_count()] == [nodes; 2]),
        "routing needs every layer and map to have the same {nodes} nodes"
    );
    Ok(nodes)
}
