//! The integrals against exact values, literal sums, generated networks and the closed forms.

use std::f64::consts::TAU;

use serde_json::{Value, json};

use super::*;
use crate::Silent;
use crate::generate::density::PairProducts;
use crate::generate::generate;
use crate::graph::Clustering;
use crate::model::S1;
use crate::model::angle::separation;
use crate::mutual::mutual_layer;
use crate::statistics::mean_and_deviation;

fn model(options: Value) -> GenerateOptions {
    serde_json::from_value(options).unwrap()
}

fn predicted(options: Value) -> Prediction {
    predict(&model(options), 0.02, Seed(0), &Silent).unwrap()
}

#[track_caller]
fn assert_within_errors(found: WithError, exact: f64) {
    assert!((found.value - exact).abs() < 4.0 * found.error, "{found:?} for {exact}");
    assert!(found.error < 0.03 * exact, "{found:?}");
}

#[test]
fn random_layers_overlap_by_chance_alone() {
    let found =
        predicted(json!({"nodes": 1001, "beta": [0], "kappa": "equal", "mean_degree": [100], "g": [0.3]}));
    assert_within_errors(found.mean_degree, 10.0);
    assert_within_errors(found.clustering, 0.01);
    // A triangle has probability 10⁻⁴⁸⁰ here.
    let found = predicted(json!({"nodes": 1_000_000_001, "layers": 20, "beta": [0], "kappa": "equal"}));
    assert_within_errors(found.clustering_eq12, 1e-160);
}

#[test]
fn the_step_function_gives_three_quarters() {
    let found =
        predicted(json!({"nodes": 1_000_000_000, "beta": ["inf"], "kappa": "equal", "mean_degree": [3, 9]}));
    assert_within_errors(found.mean_degree, 3.0);
    assert_within_errors(found.clustering, 0.75);
    assert_within_errors(found.share_with_two_neighbours, 1.0 - 4.0 * f64::exp(-3.0));
}

#[test]
fn one_layer_has_the_mean_degree_asked_for() {
    for (kappa, gamma, beta) in [("pareto", 2.3, 0.0), ("pareto", 3.0, 0.6), ("cutoff", 1.9, 2.0)] {
        let options =
            json!({"nodes": 100_000_000, "layers": 1, "kappa": kappa, "gamma": [gamma], "beta": [beta]});
        let model = model(options);
        let found = [0, 1, 2].map(|seed| predict(&model, 0.05, Seed(seed), &Silent).unwrap().mean_degree);
        let close = found.iter().filter(|run| (run.value - 10.0).abs() < 4.0 * run.error && run.error < 0.6);
        assert!(close.count() >= 2, "γ = {gamma}: {found:?}");
    }
}

#[test]
fn errors_cover_the_distance_to_a_literal_sum() {
    const POINTS: usize = 6000;
    let (nodes, betas) = (300, [0.6, 2.0]);
    let layers = betas.map(|beta| S1 {
        nodes,
        beta,
        mu: PairProducts::of_nodes(&[10.0; 2]).model(1, nodes, beta, 10.0).mu,
    });
    let link = |cells: f64| -> f64 {
        let gap = separation(TAU * cells / POINTS as f64, 0.0);
        layers.iter().map(|layer| layer.probability(100.0, gap)).product()
    };
    // The probability has a cusp at 0, so it is averaged over a cell, and over the gaps between two cells.
    let inside = |parts: u32| (0..parts).map(move |part| (f64::from(part) + 0.5) / f64::from(parts));
    let in_cell = |cell: f64| inside(16).map(|part| link(cell + part)).sum::<f64>() / 16.0;
    let middles: Vec<f64> = (0..POINTS).map(|cell| in_cell(cell as f64)).collect();
    let between = |cells: usize| inside(15).map(|part| in_cell(cells as f64 - part)).sum::<f64>() / 15.0;
    let whole: Vec<f64> = (0..POINTS).map(between).collect();
    let pairs = (0..POINTS).flat_map(|a| (0..POINTS).map(move |b| (a, b)));
    let triangles: f64 = pairs.map(|(a, b)| middles[a] * middles[b] * whole[a.abs_diff(b)]).sum();
    let literal = triangles / middles.iter().sum::<f64>().powi(2);

    let model = model(json!({"nodes": nodes, "beta": betas, "kappa": "equal"}));
    let score = |seed| {
        let found = predict(&model, 0.02, Seed(seed), &Silent).unwrap().clustering;
        (found.value - literal) / found.error
    };
    let (mean, deviation) = mean_and_deviation(&(0..12).map(score).collect::<Vec<_>>());
    assert!(mean.abs() < 1.0 && (0.4..1.7).contains(&deviation), "scores of {mean} ± {deviation}");
}

#[test]
fn generated_networks_agree() {
    for options in [
        json!({"beta": [0.7, 2.0], "kappa": "equal", "g": [0.8]}),
        json!({"beta": [2.5, 0.8, 1.5], "kappa": "equal", "h": [0.995, 1]}),
        json!({"beta": [0], "gamma": [2.5], "nu": [0.6]}),
        json!({"beta": [1.5, 0.5, 2.5], "kappa": "pareto", "gamma": [3.5], "nu": [0.5], "g": [0.9]}),
    ] {
        let model = GenerateOptions { nodes: 2000, mean_degree: vec![40.0], ..model(options) };
        let measure = |seed| {
            let graph = mutual_layer(&generate(Family::Gmm, &model, Seed(seed), &Silent).unwrap()).graph(0);
            (graph.mean_degree(), Clustering::of(&graph).mean.unwrap())
        };
        let (degrees, clusterings): (Vec<f64>, Vec<f64>) = (0..25).map(measure).unzip();
        let found = predict(&model, 0.03, Seed(0), &Silent).unwrap();
        for (found, measured) in [(found.mean_degree, degrees), (found.clustering, clusterings)] {
            let (mean, deviation) = mean_and_deviation(&measured);
            let allowed = f64::max(0.05 * mean, 3.0 * libm::hypot(found.error, deviation / 5.0));
            assert!((found.value - mean).abs() < allowed, "{model:?}: {found:?} for {mean}");
        }
    }
}

#[test]
fn fitted_exponents_reach_the_papers_results() {
    let equal = |betas: &[f64]| json!({"beta": betas, "kappa": "equal"});
    let pareto = |gamma: f64, beta: f64| json!({"beta": [beta], "kappa": "pareto", "gamma": [gamma]});
    for (options, clustering) in [
        (equal(&[0.7, 0.7]), 0.0),
        (equal(&[0.45, 0.45, 0.45]), 0.0),
        (equal(&[0.0, 0.0]), -2.0),
        (equal(&[2.0, 0.7]), -9.0 / 35.0),
        (equal(&[0.5, 0.2]), -1.8),
        (pareto(2.5, 0.0), 0.0),
        (pareto(4.0, 0.0), -1.0),
    ] {
        let fit =
            exponents(&model(options), &[10usize.pow(14), 10usize.pow(18)], 0.06, Seed(0), &Silent).unwrap();
        assert!((fit.clustering_eq12.closed_form.unwrap() - clustering).abs() < 1e-9, "{fit:?}");
        for Exponent { fitted, closed_form } in [fit.mean_degree, fit.clustering_eq12] {
            assert!(closed_form.is_none_or(|limit| (fitted.value - limit).abs() < 0.05), "{fit:?}");
        }
    }
}

#[test]
fn power_counting_gives_the_formulas_for_one_and_two_layers() {
    let betas = || (1..40).map(|step| f64::from(step) * 0.05);
    for strong in betas() {
        let single = (2.0 - 2.0 / strong).clamp(-1.0, 0.0);
        assert!((PowerLaws::homogeneous(&[strong]).clustering - single).abs() < 1e-9);
        for weak in betas().filter(|&weak| weak <= strong.min(1.0)) {
            let [a1, a2] = [strong, weak].map(|beta| f64::min(0.0, 1.0 - 1.0 / beta));
            let degree = f64::max(-1.0, (weak - 1.0) / strong.min(1.0));
            let clustering = (2.0 * a2).max(2.0 * a1 + 3.0 * weak * (a2 - a1)).max(-4.0) - 2.0 * degree;
            let found = PowerLaws::homogeneous(&[weak, strong]);
            assert!((found.mean_degree - degree).abs() < 1e-9);
            assert!((found.clustering - clustering).abs() < 1e-9);
        }
    }
    for layers in 2..10 {
        let at = |sum: f64| PowerLaws::homogeneous(&vec![sum / layers as f64; layers]).clustering;
        assert!(at(1.01).abs() < 1e-9 && at(0.99) < -0.01);
    }
}

#[test]
fn the_five_regions_are_told_apart() {
    let points = [[2.0, f64::INFINITY], [0.5, 2.0], [0.9, 0.3], [0.6, 0.6], [0.1, 0.2]];
    assert_eq!(points.map(Region::of), [Region::I, Region::II, Region::III, Region::IV, Region::V]);
}

#[test]
fn one_layer_is_its_own_effective_layer() {
    let model = model(json!({"layers": 1, "beta": [1.4], "kappa": "equal"}));
    let found = theory(&TheoryOptions { model, ..Default::default() }, Seed(0), &Silent).unwrap();
    assert_within_errors(found.effective_beta.unwrap(), 1.4);
}
