use proptest::prelude::*;

use super::candidates::CandidateSet;
use super::evaluation::split_edges;
use super::search::Candidate;
use super::*;
use crate::embed::{Effort, EmbedOptions};
use crate::generate::{Family, GenerateOptions, generate};
use crate::graph::Names;
use crate::testing::{layers, seeded};
use crate::{Layer, Silent};

fn quick() -> LearnOptions {
    let embed = EmbedOptions { effort: Effort::Fast, ..Default::default() };
    LearnOptions { replicates: Some(2), embed, ..Default::default() }
}

fn planted(nodes: usize, beta: f64, correlation: f64) -> Multiplex {
    let (g, nu) = (vec![correlation], vec![correlation]);
    let options =
        GenerateOptions { nodes, beta: vec![beta], g, nu, mean_degree: vec![7.0], ..Default::default() };
    generate(Family::Gmm, &options, Seed(5), &Silent).unwrap()
}

/// The unlinked pairs of one node or of all, best first, each tallied from its definition.
fn all_pairs(predictor: &Predictor, only: Option<Node>) -> Vec<Link> {
    let evidence = &predictor.evidence;
    let nodes = || evidence.own.nodes().filter(|&node| evidence.covers(node));
    let score = |pair @ [a, b]: Edge| {
        let mut tally = Tally::default();
        for ((shared, graph), as_middle) in
            tally.shared.iter_mut().zip(evidence.graphs()).zip(&evidence.middles)
        {
            let middles = |node: Node| {
                graph.neighbours(node).iter().filter(|&&it| graph.degree(it) <= evidence.hub_degree)
            };
            for &middle in middles(a) {
                let onward = middles(middle).map(|&last| (last, graph.degree(last) * graph.degree(middle)));
                let walks = if graph.sides().is_some() {
                    onward.collect()
                } else {
                    vec![(middle, graph.degree(middle))]
                };
                for (_, degrees) in
                    walks.into_iter().filter(|&(last, _)| graph.has_edge(b, last) && last != a && middle != b)
                {
                    let through_two = graph.sides().map(|_| tally::Shared::through(degrees as f64));
                    shared.add(through_two.unwrap_or(as_middle[middle as usize]));
                }
            }
        }
        for (similarity, votes) in evidence.similarities.iter().zip(&mut tally.votes) {
            let sum = |node: Node, partner: Node| {
                let voters = similarity.to(node).iter().filter(|it| evidence.own.has_edge(it.0, partner));
                voters.fold(0.0, |sum, it| sum + it.1)
            };
            *votes = [sum(a, b), sum(b, a)];
        }
        for (index, helper) in evidence.helpers.iter().enumerate() {
            tally.links |= u32::from(helper.graph.has_edge(a, b)) << index;
        }
        Candidate { log_odds: predictor.log_odds(pair, &tally, &mut Vec::new()), pair }
    };
    let is_wanted = |&[a, b]: &Edge| only.map_or(a < b, |node| a == predictor.rank[node as usize] && a != b);
    let pairs = nodes().flat_map(|a| nodes().map(move |b| [a, b])).filter(is_wanted);
    let mut candidates: Vec<_> = pairs
        .filter(|&[a, b]| evidence.own.can_link(a, b) && !evidence.own.has_edge(a, b))
        .map(score)
        .collect();
    predictor.sort(&mut candidates);
    let ordered = |link: Link| match only {
        None if link.source > link.target => Link { source: link.target, target: link.source, ..link },
        _ => link,
    };
    candidates.into_iter().map(|candidate| ordered(predictor.link(candidate))).collect()
}

fn assert_searches_are_exact(predictor: &Predictor) {
    for only in [None, Some(0), Some(1), Some(7)] {
        let all = all_pairs(predictor, only);
        let pairs: Vec<Edge> = all.iter().map(|link| [link.target, link.source]).collect();
        let chances = predictor.probabilities(&pairs, &Silent).unwrap();
        assert!(
            all.iter()
                .zip(chances)
                .all(|(link, chance)| (chance.unwrap() / link.probability - 1.0).abs() < 1e-3)
        );
        for count in [0, 1, 10, 300, 5000, usize::MAX] {
            let found = only
                .map_or_else(|| predictor.top(count, &Silent), |node| predictor.top_of(node, count, &Silent));
            assert!(found.unwrap() == all[..count.min(all.len())], "the top {count} of {only:?} differ");
        }
    }
}

#[test]
fn the_search_equals_scoring_all_pairs_on_planted_networks() {
    for (beta, correlation, layers) in [(2.5, 0.9, &[0, 1][..]), (1.3, 0.0, &[1, 0]), (0.3, 0.5, &[0])] {
        let multiplex = planted(300, beta, correlation).layers_at(layers);
        let mut predictor = Predictor::learn(&multiplex, &quick(), Seed(0), &Silent).unwrap();
        assert_searches_are_exact(&predictor);
        // As on a large network.
        (predictor.evidence.hub_degree, predictor.evidence.faint_resource) = (12, 0.3);
        assert_searches_are_exact(&predictor);
    }
}

#[test]
fn only_opposite_sides_are_joined_in_a_two_mode_network() {
    let options = GenerateOptions { nodes: 300, two_mode: true, v_nodes: Some(100), ..Default::default() };
    let multiplex = generate(Family::Gmm, &options, Seed(5), &Silent).unwrap();
    let predictor = Predictor::learn(&multiplex, &quick(), Seed(0), &Silent).unwrap();
    assert_searches_are_exact(&predictor);
    assert!(
        predictor
            .top(usize::MAX, &Silent)
            .unwrap()
            .iter()
            .all(|link| link.source < 200 && link.target >= 200)
    );
    let found = evaluate(&multiplex, &EvaluateOptions { splits: 1 }, &quick(), Seed(0), &Silent).unwrap();
    let (pairs, expected) =
        found.calibration.iter().fold((0, 0.0), |sum, bin| (sum.0 + bin.pairs, sum.1 + bin.expected));
    assert!(pairs < 200 * 100 && (expected / found.hidden as f64 - 1.0).abs() < 0.3, "{found:?}");
    assert!(found.scores.iter().all(|score| score.auc > 0.7), "{found:?}");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_search_equals_scoring_all_pairs_on_ragged_layers(graphs in layers(3, 60)) {
        prop_assume!(graphs[0].edge_count() >= FEWEST_EDGES && graphs[0].node_count() > 7);
        let layers = graphs.iter().enumerate().map(|(index, graph)| Layer::numbered(index, graph.edges().collect()));
        let multiplex = Multiplex::of_valid(Names::of_integers(0..graphs[0].node_count() as i64), layers.collect());
        assert_searches_are_exact(&Predictor::learn(&multiplex, &quick(), Seed(0), &Silent).unwrap());
    }
}

#[test]
fn a_star_is_searched_in_linear_time() {
    struct Passes(std::sync::Mutex<Vec<u64>>);
    impl Progress for Passes {
        fn begin(&self, _stage: &str, steps: u64) {
            self.0.lock().unwrap().push(steps);
        }
        fn advance(&self, _steps: u64) -> Result<()> {
            Ok(())
        }
    }
    let star = Layer::numbered(0, (1..4000).map(|leaf| [0, leaf]).collect());
    let multiplex = Multiplex::of_valid(Names::of_integers(0..4000), vec![star]);
    let passes = Passes(Vec::new().into());
    Predictor::learn(&multiplex, &quick(), Seed(0), &Silent).unwrap().top(100, &passes).unwrap();
    // Each pass reaches eight times as far as the one before.
    let sources = passes.0.into_inner().unwrap();
    assert!(sources.iter().skip(3).all(|&count| count < 10), "{sources:?}");
}

#[test]
fn a_survey_finds_few_of_the_pairs() {
    let predictor = Predictor::learn(&planted(3000, 2.5, 0.9), &quick(), Seed(0), &Silent).unwrap();
    let (evidence, mut candidate_set) = (&predictor.evidence, CandidateSet::new(&predictor.evidence));
    let count = |node: Node| {
        candidate_set.take(evidence, node, node + 1, evidence::NEAR_AFFINITY);
        candidate_set.partners().count()
    };
    assert!(evidence.own.nodes().map(count).sum::<usize>() < 300 * 3000);
}

#[test]
fn stated_probabilities_come_true_also_when_learnt_on_a_sector() {
    let multiplex = planted(3000, 2.5, 0.9);
    let [visible, hidden] = split_edges(multiplex.layers()[0].edges(), 0.1, Seed(1));
    let edges = [&visible[..], multiplex.layers()[1].edges()];
    let maps =
        LayerMaps::each(&multiplex, &edges, &quick(), Run { seed: Seed(2), progress: &Silent }).unwrap();
    for most_nodes in [3000, 1000] {
        let training = Training { most_nodes, ..Training::brief(2) };
        let layers = [0, 1].map(|layer| (edges[layer], &maps[layer]));
        let run = Run { seed: Seed(3), progress: &Silent };
        let links =
            Predictor::with_maps(&multiplex, &layers, &training, run).unwrap().top(1000, &Silent).unwrap();
        let expected: f64 = links.iter().map(|link| link.probability).sum();
        let found =
            links.iter().filter(|link| hidden.binary_search(&[link.source, link.target]).is_ok()).count();
        assert!(found > 300 && (found as f64 / expected - 1.0).abs() < 0.2, "{found} against {expected}");
    }
}

#[test]
fn a_correlated_layer_helps_and_an_independent_one_does_no_harm() {
    let gain = |correlation: f64| {
        let (multiplex, options) = (planted(600, 2.5, correlation), EvaluateOptions { splits: 2 });
        let scores = evaluate(&multiplex, &options, &quick(), Seed(0), &Silent).unwrap().scores;
        scores[0].average_precision / scores[1].average_precision
    };
    let (independent, correlated) = (gain(0.0), gain(1.0));
    assert!(independent > 0.9 && correlated > 1.15 * independent, "{independent}, {correlated}");
}

/// A map or a fold that had seen the hidden edges would find them here, where nothing else can.
#[test]
fn hidden_edges_of_a_random_graph_are_found_no_better_than_by_chance() {
    let end = |edge: usize, side: usize| (Seed(9).item(edge).item(side).0 % 400) as Node;
    let layer = Layer::new("", "", (0..2000).map(|edge| [end(edge, 0), end(edge, 1)]).collect());
    let multiplex = Multiplex::of_valid(Names::of_integers(0..400), vec![layer]);
    let found = evaluate(&multiplex, &EvaluateOptions { splits: 3 }, &quick(), Seed(0), &Silent).unwrap();
    assert!(found.scores.iter().all(|score| (score.auc - 0.5).abs() < 0.05), "{:?}", found.scores);
}
