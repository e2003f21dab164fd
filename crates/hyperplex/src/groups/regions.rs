//! Communities on a sphere: the arcs of a tour of its nodes, joined while that adds modularity.
//!
//! A tour may pass through one region several times, which an order on the circle does not.

use std::collections::BTreeMap;

use super::arcs::{communities, settled, volumes};
use crate::correlation::Ring;
use crate::graph::{Graph, Partition, inverse};

/// The communities of a graph with one map, of which this is a [tour](Ring::tour).
pub(super) fn regions(graph: &Graph, tour: &Ring) -> Partition {
    let (mut partition, order) = (communities(graph, tour), inverse(tour.ranks()));
    while let Some(fewer) = joined(graph, &partition) {
        partition = settled(graph, fewer, &order);
    }
    partition
}

/// The partition in which pairs of parts are joined, best first and each part once, if any pair adds modularity.
fn joined(graph: &Graph, partition: &Partition) -> Option<Partition> {
    let (volumes, ends) = (volumes(graph, partition), (2 * graph.edge_count()) as f64);
    let mut links: BTreeMap<[usize; 2], f64> = BTreeMap::new();
    for [a, b] in graph.edges().map(|edge| edge.map(|node| partition.labels[node as usize] as usize)) {
        if a != b {
            *links.entry([a.min(b), a.max(b)]).or_default() += 1.0;
        }
    }
    let gain = |([a, b], links): ([usize; 2], f64)| (links - volumes[a] * volumes[b] / ends, [a, b]);
    let mut gains: Vec<_> = links.into_iter().map(gain).filter(|(gain, _)| *gain > 0.0).collect();
    gains.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (best, mut into) = (gains.first()?.0, vec![None; volumes.len()]);
    // A part whose best partner is taken waits for the next round.
    for (_, [a, b]) in gains.into_iter().take_while(|(gain, _)| *gain >= best / 2.0) {
        if into[a].or(into[b]).is_none() {
            (into[a], into[b]) = (Some(a), Some(a));
        }
    }
    let keys = partition.labels.iter().map(|&part| into[part as usize].unwrap_or(part as usize));
    Some(Partition::from_keys(keys, volumes.len()))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::generate::sample_edges;
    use crate::model::{Map, Model};
    use crate::{Seed, Silent};

    #[test]
    fn clusters_that_the_tour_cuts_are_found_whole() {
        const CLUSTERS: usize = 7;
        let mut rng = Seed(1).rng();
        let coordinate =
            |index: usize| f64::from(index % 7 == index / 7 % CLUSTERS) + rng.random_range(-0.15..0.15);
        let model = Model { dimension: 6, nodes: 700, beta: 15.0, mu: 1e-4 };
        let map = Map::on_sphere(model, vec![10.0; 700], (0..700 * 7).map(coordinate).collect());
        let edges = sample_edges(map.hidden_variables().unwrap(), Seed(0), &Silent).unwrap();
        let graph = Graph::from_edges(700, &edges);
        let found = regions(&graph, &Ring::tour(map.positions(), Seed(0)).unwrap());
        let linked =
            Vec::from_iter(graph.nodes().filter(|&node| graph.degree(node) > 0).map(|node| node as usize));
        let agree =
            |(a, b): (usize, usize)| (found.labels[a] == found.labels[b]) == (a % CLUSTERS == b % CLUSTERS);
        assert!(linked.len() > 600, "{} nodes are linked", linked.len());
        assert!(linked.iter().flat_map(|&a| linked.iter().map(move |&b| (a, b))).all(agree));
    }
}
