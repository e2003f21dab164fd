//! The embedder against planted truth, literal sums and awkward graphs.

use std::f64::consts::TAU;

use super::layout::Layout;
use super::*;
use crate::Silent;
use crate::generate::{Family, GenerateOptions, generate};
use crate::graph::{Edge, Node};
use crate::model::angle::{Turn, separation, wrap};
use crate::simd::assert_same_on_every_path;
use crate::table::Cell;

/// The giant component of an S1 network, and its true map.
pub(super) fn planted(nodes: usize, beta: f64, seed: u64) -> (Graph, Map) {
    let mean_degree = vec![if beta < 1.0 { 24.0 } else { 10.0 }];
    let options = GenerateOptions { nodes, beta: vec![beta], mean_degree, ..GenerateOptions::default() };
    let whole = generate(Family::S1, &options, Seed(seed), &Silent).unwrap();
    let planted = whole.largest_mutual_component(Seed(seed));
    (planted.graph(0), planted.map(0).unwrap().clone())
}

fn embedded(graph: &Graph, options: EmbedOptions) -> Embedding {
    embed(graph, &options, Seed(0), &Silent).unwrap()
}

fn with_method(method: Method) -> EmbedOptions {
    EmbedOptions { method, ..EmbedOptions::default() }
}

pub(super) fn alignment(a: &[f64], b: &[f64]) -> f64 {
    let turn = Turn::best(a.iter().copied().zip(b.iter().copied()));
    a.iter().zip(b).map(|(a, &b)| (a - turn.apply(b)).cos()).sum::<f64>() / a.len() as f64
}

pub(super) fn pairs(nodes: Node) -> impl Iterator<Item = Edge> {
    (0..nodes).flat_map(|a| (0..a).map(move |b| [a, b]))
}

pub(super) fn literal_nll(graph: &Graph, map: &Map) -> f64 {
    let map = map.hidden_variables().unwrap();
    let surprise = |[a, b]: Edge| {
        let against = if graph.has_edge(a, b) { -map.log_odds(a, b) } else { map.log_odds(a, b) };
        against.max(0.0) + (-against.abs()).exp().ln_1p()
    };
    pairs(graph.node_count() as Node).filter(|&[a, b]| graph.can_link(a, b)).map(surprise).sum::<f64>()
        / graph.edge_count() as f64
}

pub(super) fn literal_degree(map: &Map, node: Node) -> f64 {
    let map = map.hidden_variables().unwrap();
    let others = (0..map.kappa.len() as Node).filter(|&other| other != node);
    others.map(|other| 1.0 / (1.0 + (-map.log_odds(node, other)).exp())).sum()
}

fn floats(table: &crate::table::Table, column: &str) -> Vec<f64> {
    let number = |row| match table.column(column).unwrap().get(row) {
        Cell::Float(value) => value,
        Cell::Integer(value) => value as f64,
        other => panic!("{other:?} is not a number"),
    };
    (0..table.row_count()).map(number).collect()
}

#[test]
fn the_field_gives_the_literal_likelihood() {
    for (seed, nodes) in (0..).zip([12, 17, 40, 65, 300, 1100]) {
        for beta in [0.0, 0.5, 1.0, 1.5, 3.0, 8.0].into_iter().filter(|&beta| nodes > 30 || beta >= 1.0) {
            let (graph, mut map) = planted(nodes, beta, seed);
            for bunched in [false, true] {
                if bunched {
                    map.theta.iter_mut().for_each(|angle| *angle = *angle * *angle / TAU / 3.0);
                }
                let ratio = negative_log_likelihood(&graph, &Layout::from_map(map.full().unwrap()))
                    / literal_nll(&graph, &map);
                assert!(
                    (ratio - 1.0).abs() < 0.005,
                    "{ratio} at N = {nodes}, β = {beta}, bunched: {bunched}"
                );
            }
        }
    }
}

#[test]
fn tables_of_far_nodes_give_the_literal_sums() {
    use fearless_simd::dispatch;

    for (seed, (nodes, beta)) in
        (0..).zip([(15, 2.0), (70, 1.5), (1500, 0.5), (1500, 1.1), (1500, 2.5), (1500, 8.0)])
    {
        let (graph, mut map) = planted(nodes, beta, seed);
        for bunched in [false, true] {
            if bunched {
                map.theta.iter_mut().for_each(|angle| *angle = *angle * *angle / TAU / 3.0);
            }
            let (map, layout) = (map.full().unwrap(), Layout::from_map(map.full().unwrap()));
            let field = field::Field::new(&graph, &layout);
            let likelihood = likelihood::Likelihood::new(&graph, &layout, &field);
            let error = |node: Node| {
                let odds =
                    graph.nodes().filter(|&other| other != node).map(|other| map.log_odds(node, other));
                let literal: f64 = odds.map(|odds| odds.max(0.0) + (-odds.abs()).exp().ln_1p()).sum();
                let position = layout.sites[node as usize].position;
                let bits =
                    dispatch!(crate::simd::level(), simd => likelihood.repulsion(simd, node, position));
                (f64::from(bits) * std::f64::consts::LN_2 - literal) / (literal + 1.0)
            };
            let errors = Vec::from_iter(graph.nodes().step_by(nodes / 200 + 1).map(error));
            let (bias, scatter) = crate::statistics::mean_and_deviation(&errors);
            assert!(
                bias.abs() < 0.03 && scatter < 0.06,
                "{bias} ± {scatter} at N = {nodes}, β = {beta}, {bunched}"
            );
        }
    }
}

#[test]
fn a_map_alone_is_that_of_an_embedding() {
    let (graph, _) = planted(100, 2.0, 0);
    for beta in [None, Some(1.7)] {
        let options = EmbedOptions { beta, effort: Effort::Fast, ..EmbedOptions::default() };
        assert_eq!(map_alone(&graph, &options, Run::default()).unwrap(), embedded(&graph, options).map);
    }
}

#[test]
fn planted_angles_and_beta_are_recovered() {
    let mut covered = 0;
    for (beta, least_alignment) in [(0.8, 0.93), (1.5, 0.97), (3.0, 0.97)] {
        let (mut aligned, mut likelier, mut mean_beta) = (0, 0, 0.0);
        for seed in 0..8 {
            let (graph, truth) = planted(400, beta, seed);
            let found = embedded(&graph, EmbedOptions::default());
            aligned += usize::from(alignment(&found.map.theta, &truth.theta) > least_alignment);
            likelier += usize::from(literal_nll(&graph, &found.map) < literal_nll(&graph, &truth));
            covered += usize::from(found.beta.low < Some(beta) && Some(beta) < found.beta.high);
            mean_beta += found.beta.value / 8.0;
        }
        assert!(aligned >= 5 && likelier >= 6, "of 8 at β = {beta}: {aligned} aligned, {likelier} likelier");
        assert!((mean_beta / beta - 1.0).abs() < 0.1, "{mean_beta} for β = {beta}");
    }
    assert!(covered >= 18, "{covered} of 24 intervals of 95% cover β");
}

#[test]
fn a_two_mode_network_is_mapped_and_fitted_by_its_own_model() {
    let (mut aligned, mut mean_beta) = (0, 0.0);
    for (seed, v_nodes) in (0..6).zip([300, 150].repeat(3)) {
        let options =
            GenerateOptions { nodes: 600, two_mode: true, v_nodes: Some(v_nodes), ..Default::default() };
        let whole = generate(Family::S1, &options, Seed(seed), &Silent).unwrap();
        assert!((whole.graph(0).mean_degree() - 10.0).abs() < 0.6);
        let planted = whole.largest_mutual_component(Seed(0));
        let (graph, truth) = (planted.graph(0), planted.map(0).unwrap());
        let found = embedded(&graph, EmbedOptions::default());
        assert!((found.nll / literal_nll(&graph, &found.map) - 1.0).abs() < 0.005);
        assert_eq!(
            (found.clustering_beta.verdict, found.beta.source),
            (Verdict::Undefined, BetaSource::Likelihood)
        );
        aligned += usize::from(alignment(&found.map.theta, &truth.theta) > 0.95);
        mean_beta += found.beta.value / 6.0;

        let fitted =
            fit(&graph, truth.full().unwrap(), &FitOptions { samples: Some(9) }, Seed(0), &Silent).unwrap();
        let [observed, model] = ["observed", "model"].map(|column| floats(&fitted.overall, column));
        assert!(
            observed.iter().zip(&model).all(|(a, b)| (a / b - 1.0).abs() < 0.15),
            "{observed:?} {model:?}"
        );
        let [u, v] = planted.side_sizes().unwrap();
        assert!(
            (floats(&fitted.connection, "pairs").iter().sum::<f64>() / (u * v) as f64 - 1.0).abs() < 1e-3
        );
    }
    assert!(aligned >= 4 && (mean_beta / 2.5 - 1.0).abs() < 0.1, "{aligned} of 6 aligned, β = {mean_beta}");
}

#[test]
fn more_effort_finds_a_likelier_map() {
    let (graph, _) = planted(2000, 2.0, 2);
    let nll = [Effort::Fast, Effort::Default, Effort::Thorough].map(|effort| {
        embedded(&graph, EmbedOptions { effort, beta: Some(2.0), ..EmbedOptions::default() }).nll
    });
    assert!(nll[0] > nll[1] && nll[1] > nll[2], "{nll:?}");
}

#[test]
fn the_mercator_method_recovers_angles_and_matches_degrees() {
    let (graph, truth) = planted(500, 2.5, 3);
    let found = embedded(&graph, with_method(Method::Mercator));
    assert!(alignment(&found.map.theta, &truth.theta) > 0.95);
    assert_eq!(Some(found.map.model.unwrap().beta), found.clustering_beta.value);
    let is_missed = |&node: &Node| {
        let degree = graph.degree(node) as f64;
        (literal_degree(&found.map, node) - degree).abs() > 0.5 + 0.03 * degree
    };
    let missed = graph.nodes().filter(is_missed).count();
    assert!(missed <= graph.node_count() / 50, "{missed} nodes miss their degree");
}

#[test]
fn refining_keeps_the_global_order_and_gains_likelihood() {
    let (graph, truth) = planted(500, 2.5, 4);
    let found = refine(&graph, &truth.theta, &EmbedOptions::default(), Seed(0), &Silent).unwrap();
    let turn = found.map.theta.iter().zip(&truth.theta).map(|(a, b)| (a - b).cos()).sum::<f64>();
    assert!(turn > 0.97 * graph.node_count() as f64, "the map is neither turned nor flipped");
    assert!(found.nll < literal_nll(&graph, &truth));
}

#[test]
fn nodes_that_a_map_lacks_are_placed_and_held_ones_stay() {
    let (graph, truth) = planted(600, 2.5, 8);
    // A whole arc is missing, and a quarter of the rest.
    let is_known = |node: &Node| truth.theta[*node as usize] > 0.8 && !node.is_multiple_of(4);
    let (nodes, new): (Vec<Node>, Vec<Node>) = graph.nodes().partition(is_known);
    let given = truth.pick(&nodes);
    for hold in [false, true] {
        let start = Start { nodes: &nodes, map: &given, hold };
        let found = complete(&graph, start, &EmbedOptions::default(), Seed(0), &Silent).unwrap();
        let is_near =
            |&&node: &&Node| separation(found.map.theta[node as usize], truth.theta[node as usize]) < 0.4;
        assert!(new.iter().filter(is_near).count() * 10 > new.len() * 8, "holding: {hold}");
        assert!((found.nll / literal_nll(&graph, &found.map) - 1.0).abs() < 0.01);
        let kept = found.map.pick(&nodes);
        assert_eq!(kept.theta == given.theta && kept.kappa == given.kappa, hold);
    }
}

#[test]
fn a_regular_graph_gets_equal_kappa() {
    for reach in [1, 3] {
        let edges: Vec<Edge> =
            (0..500).flat_map(|a| (1..=reach).map(move |step| [a, (a + step) % 500])).collect();
        let kappa = embedded(&Graph::from_edges(500, &edges), EmbedOptions::default()).map.kappa.unwrap();
        assert!(kappa.iter().all(|each| (each / kappa[0] - 1.0).abs() < 1e-5), "reach {reach}");
    }
}

#[test]
fn the_uncertainty_holds_the_truth_and_ignores_turns() {
    let (mut covered, fast) = (0.0, EmbedOptions { effort: Effort::Fast, ..EmbedOptions::default() });
    for seed in 0..12 {
        let (graph, truth) = planted(300, 2.5, seed);
        let [first, second, third] =
            [0, 1, 2].map(|seed| embed(&graph, &fast, Seed(seed), &Silent).unwrap().map);
        let replicates = [second.full().unwrap(), third.full().unwrap()];
        let of = |theta: &[f64]| angular_uncertainty(&graph, theta, &replicates, Run::default()).unwrap();
        let (stated, turn) =
            (of(&first.theta), Turn::best(first.theta.iter().copied().zip(truth.theta.iter().copied())));
        let is_covered = |&node: &usize| {
            separation(first.theta[node], turn.apply(truth.theta[node])) < 1.645 * stated[node]
        };
        covered += (0..stated.len()).filter(is_covered).count() as f64 / stated.len() as f64 / 12.0;

        let mut other: Vec<f64> = first.theta.iter().map(|angle| wrap(1.0 - angle)).collect();
        other[7] = wrap(other[7] + 3.0);
        let again = of(&other);
        assert!(
            again[7] > 1.5
                && (crate::statistics::mean(&again) / crate::statistics::mean(&stated) - 1.0).abs() < 0.4
        );
    }
    assert!((0.78..0.99).contains(&covered), "{covered}");
}

#[test]
fn threads_and_instruction_sets_change_neither_the_map_nor_its_fit() {
    let (graph, truth) = planted(1100, 2.0, 5);
    let fast = EmbedOptions { effort: Effort::Fast, ..EmbedOptions::default() };
    assert_same_on_every_path(|| embedded(&graph, fast));
    assert_same_on_every_path(|| {
        fit(&graph, truth.full().unwrap(), &FitOptions::default(), Seed(0), &Silent).unwrap()
    });
    let (graph, _) = planted(400, 2.0, 5);
    assert_same_on_every_path(|| embedded(&graph, with_method(Method::Mercator)));
}

#[test]
fn awkward_graphs_get_finite_maps() {
    let shapes: [(&str, Vec<Edge>); 9] = [
        ("path of three", vec![[0, 1], [1, 2]]),
        ("triangle", pairs(3).collect()),
        ("path", (1..200).map(|node| [node - 1, node]).collect()),
        ("star", (1..300).map(|node| [0, node]).collect()),
        ("tree", (1..300).map(|node| [(node - 1) / 3, node]).collect()),
        ("clique", pairs(60).collect()),
        ("dense", pairs(80).filter(|[a, b]| (a * b + a) % 10 != 1).collect()),
        ("bipartite", pairs(60).filter(|[a, b]| *a >= 20 && *b < 20).collect()),
        ("grid", pairs(225).filter(|[a, b]| a - b == 15 || a - b == 1 && a % 15 > 0).collect()),
    ];
    for (name, edges) in shapes {
        let graph = Graph::from_edges(*edges.as_flattened().iter().max().unwrap() as usize + 1, &edges);
        for method in [Method::Anneal, Method::Mercator] {
            for beta in [None, Some(0.0), Some(100.0)] {
                let found = embedded(&graph, EmbedOptions { beta, ..with_method(method) });
                let crate::model::FullMap { model, kappa, theta } = found.map.full().unwrap();
                let case = format!("{name}, {method:?}, β = {beta:?}");
                assert!(model.beta.is_finite() && model.mu.is_normal() && found.nll.is_finite(), "{case}");
                assert!(kappa.iter().all(|kappa| kappa.is_normal()), "{case}");
                assert!(theta.iter().all(|angle| (0.0..TAU).contains(angle)), "{case}");
                assert!(found.map.radii().unwrap().iter().all(|radius| radius.is_finite()), "{case}");
            }
        }
    }
}

#[test]
fn a_graph_without_geometry_gets_that_verdict() {
    let found = embedded(&planted(600, 0.0, 6).0, EmbedOptions::default());
    assert_eq!((found.beta.source, found.beta.low), (BetaSource::NoGeometry, None));
}

#[test]
fn hidden_links_find_the_geometry_that_triangles_miss() {
    let lattice: Vec<Edge> =
        (0..400).flat_map(|node| [1, 20].map(|step| [node, (node + step) % 400])).collect();
    let found = embedded(&Graph::from_edges(400, &lattice), EmbedOptions::default());
    assert_eq!(
        (found.clustering_beta.verdict, found.beta.source),
        (Verdict::NoGeometry, BetaSource::Likelihood)
    );
    let is_found =
        |&seed: &u64| arrangement::has_short_links(&planted(200, 0.0, seed).0, Seed(seed), &Silent).unwrap();
    assert!((0..30).filter(is_found).count() <= 1);
}

#[test]
fn unsuitable_input_is_refused_with_the_rule_and_the_value() {
    let refusal = |nodes, edges: &[Edge], beta| {
        let options = EmbedOptions { beta, ..EmbedOptions::default() };
        embed(&Graph::from_edges(nodes, edges), &options, Seed(0), &Silent).unwrap_err().to_string()
    };
    assert!(refusal(2, &[[0, 1]], None).contains("from 3 to 20000000 connected nodes, not 2"));
    assert!(refusal(4, &[[0, 1], [2, 3]], None).contains("has 2 components"));
    assert!(refusal(3, &[[0, 1], [1, 2]], Some(-1.0)).contains("from 0 to 100 to embed with, not -1"));
    assert!(refusal(3, &[[0, 1], [1, 2]], Some(f64::NAN)).contains("not NaN"));
}

#[test]
fn the_true_map_fits_and_a_scrambled_one_does_not() {
    let (graph, mut map) = planted(800, 2.0, 7);
    let within_bands = |table| {
        let [observed, low, high] = ["observed", "low", "high"].map(|column| floats(table, column));
        let inside = (0..observed.len()).filter(|&row| (low[row]..=high[row]).contains(&observed[row]));
        inside.count() as f64 / observed.len() as f64
    };
    let good = fit(&graph, map.full().unwrap(), &FitOptions::default(), Seed(0), &Silent).unwrap();
    assert!(within_bands(&good.connection) > 0.75 && within_bands(&good.density) > 0.85);
    assert!(within_bands(&good.overall) > 0.6);
    let all_pairs = pairs(graph.node_count() as Node).count() as f64;
    assert!((floats(&good.connection, "pairs").iter().sum::<f64>() / all_pairs - 1.0).abs() < 1e-3);

    map.theta.rotate_left(1);
    let bad = fit(&graph, map.full().unwrap(), &FitOptions::default(), Seed(0), &Silent).unwrap();
    assert!(within_bands(&bad.connection) < 0.4 && bad.nll > good.nll.map(|nll| 2.0 * nll));
}
