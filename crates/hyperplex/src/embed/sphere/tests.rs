//! The sphere's embedder against literal sums, planted truth and awkward graphs.

use nalgebra::DMatrix;
use proptest::prelude::*;
use rand::RngExt;

use super::super::tests::{literal_degree, literal_nll, pairs};
use super::super::{Dimension, Embedding, complete, embed};
use super::*;
use crate::Silent;
use crate::generate::{Family, GenerateOptions, generate};
use crate::graph::{Edge, Node};
use crate::model::Map;
use crate::simd::assert_same_on_every_path;

/// The giant component of an S^D network at this β/D, and its true map.
pub(in crate::embed) fn planted(dimension: usize, nodes: usize, coupling: f64, seed: u64) -> (Graph, Map) {
    let (beta, mean_degree) =
        (vec![coupling * dimension as f64], vec![if coupling < 1.0 { 30.0 } else { 12.0 }]);
    let options = GenerateOptions { dimension, nodes, beta, mean_degree, ..GenerateOptions::default() };
    let planted =
        generate(Family::S1, &options, Seed(seed), &Silent).unwrap().largest_mutual_component(Seed(seed));
    (planted.graph(0), planted.any_map(0).unwrap().clone())
}

fn in_dimension(dimension: usize) -> EmbedOptions {
    EmbedOptions { dimension: Dimension::Fixed(dimension), ..EmbedOptions::default() }
}

fn embedded(graph: &Graph, dimension: usize) -> Embedding {
    embed(graph, &in_dimension(dimension), Seed(0), &Silent).unwrap()
}

/// The mean cosine between the places in two maps, after the best rotation and reflection.
fn alignment(a: &Map, b: &Map) -> f64 {
    let [a, b] = [a, b].map(|map| {
        DMatrix::from_column_slice(map.dimension() + 1, map.node_count(), &map.positions().unit_vectors())
    });
    let products = &a * b.transpose();
    (&products * products.transpose()).symmetric_eigenvalues().map(f64::sqrt).sum() / a.ncols() as f64
}

/// Random places, κ and links, sorted into cells, with the map that they make.
fn random_swarm(
    dimension: usize,
    nodes: usize,
    coupling: f32,
    two_mode: bool,
    budget: usize,
    seed: u64,
) -> (Swarm, Map) {
    let mut rng = Seed(seed).rng();
    let sides = two_mode.then(|| (0..nodes).map(|node| node % 3 == 0).collect());
    let empty = Graph::from_edges(nodes, &[]).with_sides(sides);
    let may_link = pairs(nodes as Node).filter(|&[a, b]| empty.can_link(a, b));
    let graph = empty.with_edges(&Vec::from_iter(may_link.filter(|_| rng.random_bool(8.0 / nodes as f64))));
    let points = (0..nodes).map(|node| noise(dimension, Seed(seed).item(node)).normalize()).collect();
    let prior =
        KappaPrior::around(&Vec::from_iter((0..nodes).map(|_| 4.0 / rng.random_range(0.01..1f32).sqrt())));
    let mut cloud = first_cloud(&graph, dimension, points, &prior);
    cloud.set_coupling(coupling);
    let mut swarm = Swarm::new(&graph, cloud, prior, &[]);
    swarm.regroup(budget);
    let map = swarm.cloud.to_map(swarm.cloud.beta().into(), 1.0);
    (swarm, map)
}

/// The gradient of the log-likelihood, and the sum of its terms' lengths.
fn literal_force(swarm: &Swarm, map: &Map, node: Node) -> (Point, f32) {
    let (hidden, graph, points) = (map.hidden_variables().unwrap(), &swarm.graph, &swarm.cloud.points);
    let term = |other: Node| {
        let (own, toward) = (points[node as usize], points[other as usize]);
        let excess = f64::from(graph.has_edge(node, other)) - hidden.probability(node, other);
        let strength = excess * hidden.model.beta / hidden.positions.separation(node, other);
        strength as f32 * (toward - toward.dot(&own) * own).normalize()
    };
    let terms = graph.nodes().filter(|&other| other != node && graph.can_link(node, other)).map(term);
    terms.fold((Point::zeros(), 0.0), |(sum, lengths), term| (sum + term, lengths + term.norm()))
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    #[test]
    fn the_vector_sums_match_the_literal_ones(
        dimension in 2..=10usize, nodes in 20..150usize, coupling in 0.3..3f32, two_mode: bool, seed: u64,
    ) {
        let (mut swarm, map) = random_swarm(dimension, nodes, coupling, two_mode, nodes, seed);
        let (found, literal) = (swarm.surprise(Seed(0)), literal_nll(&swarm.graph, &map));
        prop_assert!((found / literal - 1.0).abs() < 2e-3, "{found} for {literal}");
        swarm.is_sharp = true;
        swarm.measure(Seed(0));
        let (mut error, mut scale) = (0.0, 0.0);
        for node in swarm.graph.nodes() {
            let (force, lengths) = literal_force(&swarm, &map, node);
            (error, scale) = (error + (swarm.strains[node as usize].force - force).norm(), scale + lengths);
        }
        prop_assert!(error < 0.01 * scale, "{error} of {scale}");
    }

    #[test]
    fn the_sampled_sums_are_right_on_average(dimension in 2..=10usize, coupling in 0.3..3f32, seed: u64) {
        let [mut swarm, mut exact] = [100, 600].map(|budget| random_swarm(dimension, 600, coupling, false, budget, seed).0);
        exact.measure(Seed(0));
        let draws = 200;
        let (mut degrees, mut surprise) = (vec![0.0; 600], 0.0);
        for draw in 0..draws {
            swarm.measure(Seed(seed).item(draw));
            surprise += swarm.surprise(Seed(seed).item(draw)) / draws as f64;
            degrees.iter_mut().zip(&swarm.moments).for_each(|(sum, node)| *sum += node.degree / draws as f32);
        }
        let errors = degrees.iter().zip(&exact.moments).map(|(found, exact)| f64::from(found / exact.degree - 1.0).abs());
        prop_assert!(mean(&Vec::from_iter(errors)) < 0.08);
        let literal = literal_nll(&exact.graph, &exact.cloud.to_map(exact.cloud.beta().into(), 1.0));
        prop_assert!((surprise / literal - 1.0).abs() < 0.01, "{surprise} for {literal}");
    }
}

#[test]
fn planted_places_and_beta_are_found_in_both_regimes() {
    for (dimension, coupling, least) in [(2, 2.5, 0.95), (4, 2.0, 0.9), (2, 0.8, 0.75)] {
        let (graph, truth) = planted(dimension, 1000, coupling, 0);
        let found = embedded(&graph, dimension);
        let (aligned, ratio) =
            (alignment(&found.map, &truth), found.beta.value / coupling / dimension as f64);
        assert!(aligned > least && (ratio - 1.0).abs() < 0.2, "D = {dimension}: {aligned}, {ratio}");
        let degrees = Vec::from_iter(graph.nodes().map(|node| literal_degree(&found.map, node)));
        assert!((mean(&degrees) / graph.mean_degree() - 1.0).abs() < 0.05);
        assert!((found.nll / literal_nll(&graph, &found.map) - 1.0).abs() < 0.05);
    }
}

#[test]
fn expected_degrees_match_in_many_dimensions_and_under_a_weak_law() {
    let (graph, _) = planted(2, 400, 2.5, 0);
    for options in [in_dimension(10), EmbedOptions { beta: Some(1.0), ..in_dimension(2) }] {
        let map = embed(&graph, &options, Seed(0), &Silent).unwrap().map;
        let degrees = Vec::from_iter(graph.nodes().map(|node| literal_degree(&map, node)));
        assert!((mean(&degrees) / graph.mean_degree() - 1.0).abs() < 0.03);
        let hub = graph.nodes().max_by_key(|&node| graph.degree(node)).unwrap();
        assert!((degrees[hub as usize] / graph.degree(hub) as f64 - 1.0).abs() < 0.25);
    }
}

#[test]
fn awkward_graphs_get_valid_maps() {
    let star: Vec<Edge> = (1..300).map(|leaf| [0, leaf]).collect();
    let path: Vec<Edge> = (1..300).map(|node| [node - 1, node]).collect();
    for (nodes, edges) in [(3, &path[..2]), (300, &path), (300, &star), (20, &Vec::from_iter(pairs(20)))] {
        for dimension in [2, 10] {
            let found = embedded(&Graph::from_edges(nodes, edges), dimension);
            found.map.check(nodes).unwrap();
            assert!(found.map.dimension() == dimension && found.nll.is_finite());
        }
    }
}

#[test]
fn a_given_beta_is_kept() {
    let (graph, _) = planted(2, 200, 2.0, 0);
    for beta in [0.0, 1.3, 100.0] {
        let options = EmbedOptions { beta: Some(beta), ..in_dimension(3) };
        let found = embed(&graph, &options, Seed(0), &Silent).unwrap();
        found.map.check(graph.node_count()).unwrap();
        assert_eq!(found.map.model.unwrap().beta, beta);
    }
}

#[test]
fn held_nodes_stay_and_the_others_find_their_places() {
    let (graph, truth) = planted(3, 400, 2.5, 0);
    let nodes: Vec<Node> = graph.nodes().filter(|node| node % 4 != 0).collect();
    let start = Start { nodes: &nodes, map: &truth.pick(&nodes), hold: true };
    let found = complete(&graph, start, &in_dimension(3), Seed(0), &Silent).unwrap().map;
    let held = found.pick(&nodes);
    assert_eq!((&held.sphere, &held.kappa), (&start.map.sphere, &start.map.kappa));
    assert!(alignment(&found, &truth) > 0.97);
    assert!(complete(&graph, start, &in_dimension(1), Seed(0), &Silent).is_err());
}

#[test]
fn every_path_gives_the_same_map() {
    let (graph, _) = planted(4, 400, 2.0, 0);
    let options = EmbedOptions { effort: Effort::Fast, ..in_dimension(4) };
    assert_same_on_every_path(|| embed(&graph, &options, Seed(0), &Silent).unwrap());
}
