//! The rate of each verdict on small planted duplexes.

use rand::RngExt;

use super::*;
use crate::Silent;
use crate::generate::{Family, GenerateOptions, generate};
use crate::graph::{Edge, rewire_apart};

const NODES: usize = 320;
const DUPLEXES: u64 = 8;

fn model(family: Family, g: &[f64], seed: Seed) -> [Graph; 2] {
    let options = GenerateOptions { nodes: NODES, mean_degree: vec![8.0], g: g.into(), ..Default::default() };
    let duplex = generate(family, &options, seed, &Silent).unwrap().largest_mutual_component(seed);
    [0, 1].map(|layer| duplex.graph(layer))
}

/// Blocks of 32 nodes, with a quarter of the links between blocks. Those go anywhere, or to the next block on a ring
/// whose order the first seed decides.
fn blocks(ring: Option<Seed>, seed: Seed) -> Vec<Edge> {
    let (mut rng, count) = (seed.rng(), NODES / 32);
    let order = ring.unwrap_or(Seed(0)).permutation(count);
    let link = |_| {
        let from = rng.random_range(0..count);
        let step = if ring.is_some() { 1 } else { rng.random_range(1..count) };
        let to = if rng.random_bool(0.25) { from + step } else { from };
        [from, to % count].map(|place| 32 * order[place] + rng.random_range(0..32))
    };
    (0..4 * NODES).map(link).collect()
}

fn graphs(layers: [Vec<Edge>; 2]) -> [Graph; 2] {
    layers.map(|edges| Graph::from_edges(NODES, &edges))
}

/// How many duplexes have no groups, shared ones, and rearranged ones.
fn verdicts(duplex: impl Fn(Seed) -> [Graph; 2]) -> [u64; 3] {
    let mut counts = [0; 3];
    for seed in (0..DUPLEXES).map(Seed) {
        let found = test_groups(duplex(seed).each_ref(), 1, seed.stage("test"), &Silent).unwrap();
        counts[usize::from(found.cohesion.is_significant())
            + usize::from(found.rearrangement.is_significant())] += 1;
    }
    counts
}

#[test]
fn nodes_that_move_alone_make_no_groups() {
    for g in [0.0, 0.8] {
        assert!(verdicts(|seed| model(Family::Gmm, &[g], seed))[0] >= DUPLEXES - 1, "g = {g}");
    }
}

#[test]
fn shared_edges_alone_make_no_groups() {
    let overlap = |seed: Seed| {
        let mut edges: Vec<Edge> = model(Family::Gmm, &[], seed)[0].edges().collect();
        let sets = [edges.split_off(4 * edges.len() / 5), edges.split_off(3 * edges.len() / 4), edges];
        let [first, second, shared] = rewire_apart(sets, |_| false, seed, &Silent).unwrap();
        graphs([first, second].map(|own| [own, shared.clone()].concat()))
    };
    assert!(verdicts(overlap)[0] >= DUPLEXES - 1);
}

#[test]
fn two_draws_of_one_block_model_share_their_groups() {
    assert!(verdicts(|seed| graphs([0, 1].map(|layer| blocks(None, seed.item(layer)))))[1] >= DUPLEXES - 1);
}

#[test]
fn groups_that_trade_places_are_rearranged() {
    assert!(verdicts(|seed| model(Family::Mgmm, &[], seed))[2] >= DUPLEXES - 1);
    let ring = |seed: Seed| blocks(Some(seed.stage("ring")), seed);
    assert!(verdicts(|seed| graphs([0, 1].map(|layer| ring(seed.item(layer)))))[2] >= DUPLEXES - 1);
}

#[test]
fn equal_or_nested_layers_are_not_tested_for_what_they_cannot_show() {
    let edges = blocks(None, Seed(0));
    let test = |second: &[Edge]| {
        test_groups(graphs([edges.clone(), second.into()]).each_ref(), 1, Seed(0), &Silent).unwrap()
    };
    assert_eq!(
        test(&edges),
        GroupTests { cohesion: Tested::NOTHING, rearrangement: Tested::NOTHING, unshared: [0, 0] }
    );
    let nested = test(&edges[..3 * NODES]);
    assert!(nested.cohesion != Tested::NOTHING && nested.rearrangement == Tested::NOTHING);
    assert!(!test(&[]).cohesion.is_significant());
}
