//! The sampler against the model's probabilities.

use std::f64::consts::TAU;

use rand::RngExt;

use crate::generate::{Family, GenerateOptions, KappaLaw, generate, sample_edges};
use crate::graph::{Edge, Node};
use crate::model::{Map, S1};
use crate::{Seed, Silent};

const BETAS: [f64; 6] = [0.0, 0.5, 1.0, 2.5, 35.0, f64::INFINITY];

/// β is given over the dimension.
fn planted_map(dimension: usize, nodes: usize, beta: f64, mean_degree: f64, kappa: KappaLaw) -> Map {
    let (beta, mean_degree) = (vec![beta * dimension as f64], vec![mean_degree]);
    let options = GenerateOptions { nodes, dimension, beta, mean_degree, kappa, ..Default::default() };
    generate(Family::S1, &options, Seed(3), &Silent).unwrap().any_map(0).unwrap().clone()
}

/// A third of the nodes straddle angle 0 or crowd around a pole, and some of them coincide.
fn bunched(mut map: Map) -> Map {
    let (mut rng, axes) = (Seed(4).rng(), map.dimension() + 1);
    if let Some(vectors) = &map.sphere {
        let mut vectors = vectors.coordinates().to_vec();
        for (node, vector) in vectors.chunks_mut(axes).enumerate().step_by(3) {
            vector[0] = if node % 15 == 0 { 1e100 } else { 3.0 };
        }
        map.sphere = Map::of_vectors(axes - 1, vectors).sphere;
    }
    for (node, theta) in map.theta.iter_mut().enumerate().step_by(3) {
        *theta = if node % 15 == 0 { 0.0 } else { (TAU + 0.2 * (rng.random::<f64>() - 0.5)) % TAU };
    }
    map
}

fn probability(map: &Map, [a, b]: Edge) -> f64 {
    1.0 / (1.0 + (-map.hidden_variables().unwrap().log_odds(a, b)).exp())
}

fn pairs(map: &Map) -> impl Iterator<Item = Edge> {
    let nodes = map.node_count() as Node;
    (0..nodes).flat_map(move |a| (a + 1..nodes).map(move |b| [a, b]))
}

/// Minus the logarithm of Chernoff's bound on the chance of so extreme a count.
fn surprise(count: f64, trials: f64, probability: f64) -> f64 {
    let part =
        |seen: f64, chance: f64| if seen == 0.0 { 0.0 } else { seen * (seen / (trials * chance)).ln() };
    part(count, probability) + part(trials - count, 1.0 - probability)
}

fn assert_pair_frequencies(map: &Map) {
    const TRIALS: usize = 2500;
    let nodes = map.node_count();
    let mut counts = vec![vec![0.0; nodes]; nodes];
    for trial in 0..TRIALS {
        for [a, b] in sample_edges(map.hidden_variables().unwrap(), Seed(5).item(trial), &Silent).unwrap() {
            counts[a as usize][b as usize] += 1.0;
        }
    }
    let (mut squares, mut terms, mut excess, mut variance) = (0.0, 0.0, 0.0, 0.0);
    for pair in pairs(map) {
        let (count, p, trials) =
            (counts[pair[0] as usize][pair[1] as usize], probability(map, pair), TRIALS as f64);
        assert!(surprise(count, trials, p) < 17.0, "{:?}: {pair:?} came {count} times at p = {p}", map.model);
        let (deviation, spread) = (count - trials * p, trials * p * (1.0 - p));
        (excess, variance) = (excess + deviation, variance + spread);
        if spread > 5.0 {
            (squares, terms) = (squares + deviation * deviation / spread, terms + 1.0);
        }
    }
    assert!(excess.abs() <= 4.5 * variance.sqrt(), "{:?}: {excess} edges too many", map.model);
    let margin = 5.0 * f64::sqrt(2.0 * terms);
    assert!((squares - terms).abs() <= margin, "{:?}: χ² = {squares} on {terms}", map.model);
}

#[test]
fn each_pair_is_linked_with_its_probability() {
    for beta in BETAS {
        let map = planted_map(1, 90, beta, 4.0, KappaLaw::Pareto);
        assert_pair_frequencies(&map);
        assert_pair_frequencies(&bunched(map));
    }
}

#[test]
fn each_pair_on_a_sphere_is_linked_with_its_probability() {
    for (dimension, beta) in [2, 3, 10, 2, 4, 3].into_iter().zip(BETAS).chain([(10, 2.5), (2, 0.01)]) {
        assert_pair_frequencies(&bunched(planted_map(dimension, 90, beta, 4.0, KappaLaw::Pareto)));
    }
}

#[test]
fn pairs_of_every_likelihood_are_linked_at_their_rate_across_units_of_work() {
    for (dimension, beta) in [(1, 0.5), (1, 2.5), (2, 0.5), (3, 2.5)] {
        let mut map = bunched(planted_map(dimension, 4500, beta, 3.0, KappaLaw::Equal));
        for (kappa, rank) in map.kappa.iter_mut().flatten().step_by(20).zip(1..) {
            *kappa *= 300.0 / f64::from(rank);
        }
        let class = |p: f64| (-p.log2() as usize).min(24);
        let (mut expected, mut seen) = ([0.0; 25], [0.0; 25]);
        pairs(&map).map(|pair| probability(&map, pair)).for_each(|p| expected[class(p)] += 10.0 * p);
        for trial in 0..10 {
            let edges = sample_edges(map.hidden_variables().unwrap(), Seed(trial), &Silent).unwrap();
            assert!(edges.is_sorted_by(|a, b| a < b) && edges.iter().all(|[a, b]| a < b));
            edges.into_iter().for_each(|edge| seen[class(probability(&map, edge))] += 1.0);
        }
        for (seen, expected) in seen.iter().zip(expected) {
            let margin = 2.0 + 4.5 * expected.sqrt();
            assert!(f64::abs(seen - expected) < margin, "β = {beta}: {seen} for {expected}");
        }
    }
}

#[test]
fn the_step_function_links_exactly_the_pairs_within_reach() {
    for dimension in [1, 2, 7] {
        let mut map = bunched(planted_map(dimension, 1500, f64::INFINITY, 8.0, KappaLaw::Pareto));
        map.kappa.as_mut().unwrap()[..4].copy_from_slice(&[1e-40, 1e-9, 1e9, 1e40]);
        let literal: Vec<Edge> = pairs(&map).filter(|&pair| probability(&map, pair) == 1.0).collect();
        assert_eq!(sample_edges(map.hidden_variables().unwrap(), Seed(0), &Silent).unwrap(), literal);
    }
}

#[test]
fn the_smallest_maps_are_sampled() {
    for nodes in 0..3 {
        let model = S1 { nodes: 5, beta: 2.0, mu: 1.0 };
        let map = Map::new(model, vec![1.0; nodes], vec![1.0; nodes]);
        assert_eq!(sample_edges(map.hidden_variables().unwrap(), Seed(0), &Silent).unwrap().len(), nodes / 2);
    }
}

#[test]
fn the_mean_degree_is_the_one_asked_for() {
    let on_circle = [(1, 50_000, 10.0, 2.5), (1, 50_000, 10.0, 1.5), (1, 600, 500.0, 2.1)];
    for (dimension, nodes, wanted, gamma) in
        on_circle.into_iter().chain([(2, 10_000, 40.0, 3.5), (10, 1500, 400.0, 2.5)])
    {
        let beta = BETAS.map(|beta| beta * dimension as f64).into();
        let (mean_degree, gamma) = (vec![wanted], vec![gamma]);
        let options = GenerateOptions { nodes, dimension, beta, gamma, mean_degree, ..Default::default() };
        for layer in generate(Family::S1, &options, Seed(0), &Silent).unwrap().layers() {
            let found = 2.0 * layer.edges().len() as f64 / nodes as f64;
            assert!((found / wanted - 1.0).abs() < 0.01, "layer {} of {options:?}: {found}", layer.id);
        }
    }
}

#[test]
fn threads_and_instruction_sets_change_nothing() {
    for (dimension, nodes) in [(1, 20_000), (3, 3000)] {
        let options = GenerateOptions { nodes, dimension, nu: vec![0.5], g: vec![0.5], ..Default::default() };
        crate::simd::assert_same_on_every_path(|| generate(Family::Gmm, &options, Seed(1), &Silent).unwrap());
    }
}
