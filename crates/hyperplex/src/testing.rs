//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::graph::Graph;

/// Property tests that draw the same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// `count` random graphs, from empty to well connected, on the same 1 to `most_nodes` nodes.
pub(crate) fn layers(count: usize, most_nodes: u32) -> impl Strategy<Value = Vec<Graph>> {
    (1..=most_nodes).prop_flat_map(move |nodes| {
        let edges = prop::collection::vec([0..nodes, 0..nodes], 0..=4 * nodes as usize);
        prop::collection::vec(edges.prop_map(move |edges| Graph::from_edges(nodes as usize, &edges)), count)
    })
}
