//! Joint maps against planted truth, and their moves against the literal posterior.

use std::f64::consts::TAU;

use super::super::kappa_prior::KappaPrior;
use super::super::layout::{Layout, radians};
use super::super::sweep::Sweep;
use super::super::tests::{alignment, planted};
use super::sweep::Coupling;
use super::*;
use crate::embed::{Effort, embed};
use crate::generate::{Family, GenerateOptions, generate};
use crate::graph::mutual_components;
use crate::model::Map;
use crate::model::angle::{separation, wrap};
use crate::simd::assert_same_on_every_path;
use crate::{Seed, Silent};

fn component(nodes: usize, edges: &[Edge]) -> Component {
    let members: NodeSet = mutual_components(nodes, &[edges]).largest(Seed(0)).into_iter().collect();
    let graph = Graph::from_edges(members.len(), &members.edges_within(edges));
    Component { graph, nodes: members.iter().collect() }
}

/// Each layer's largest component, and the true angles of its nodes.
fn generated(family: Family, options: GenerateOptions, seed: u64) -> (Vec<Component>, Vec<Vec<f64>>) {
    let whole = generate(family, &options, Seed(seed), &Silent).unwrap();
    let layer = |index: usize| {
        let part = component(whole.node_count(), whole.layers()[index].edges());
        let truth = whole.map(index).unwrap().pick(&part.nodes).theta;
        (part, truth)
    };
    (0..whole.layers().len()).map(layer).unzip()
}

fn drawn(map: &Map, seed: Seed) -> Component {
    let (map, nodes) = (map.full().unwrap(), map.theta.len() as Node);
    let is_link = |&[a, b]: &Edge| {
        f64::from(seed.item(a as usize).item(b as usize).fraction())
            < 1.0 / (1.0 + (-map.log_odds(a, b)).exp())
    };
    let edges: Vec<Edge> =
        (0..nodes).flat_map(|a| (a + 1..nodes).map(move |b| [a, b])).filter(is_link).collect();
    component(nodes as usize, &edges)
}

fn joint(layers: &[Component], tying: Tying) -> JointMaps {
    embed_jointly(layers, tying, &EmbedOptions::default(), Run::default()).unwrap()
}

/// The share of each node's 20 true nearest nodes that are among its 20 nearest in a map.
fn recall(theta: &[f64], truth: &[f64]) -> f64 {
    let order = |angles: &[f64]| {
        let mut order: Vec<Node> = (0..angles.len() as Node).collect();
        order.sort_by(|&a, &b| angles[a as usize].total_cmp(&angles[b as usize]));
        order
    };
    let (ranks, around, nodes) = (crate::graph::inverse(&order(theta)), order(truth), truth.len());
    let is_near = |&(index, step): &(usize, usize)| {
        let gap =
            ranks[around[index] as usize].abs_diff(ranks[around[(index + step) % nodes] as usize]) as usize;
        gap.min(nodes - gap) <= 10
    };
    (0..nodes).flat_map(|index| (1..=10).map(move |step| (index, step))).filter(is_near).count() as f64
        / (10 * nodes) as f64
}

/// By how much the recall of the first layer's joint map exceeds that of its lone map, over a few networks.
fn gain(family: Family, options: &GenerateOptions, tying: Tying) -> (f64, Vec<JointMaps>) {
    let (mut gain, mut all) = (0.0, Vec::new());
    for seed in 0..3 {
        let (layers, truths) = generated(family, options.clone(), seed);
        let lone = embed(&layers[0].graph, &EmbedOptions::default(), Seed(0), &Silent).unwrap();
        let found = joint(&layers, tying);
        gain +=
            (recall(&found.embeddings[0].map.theta, &truths[0]) - recall(&lone.map.theta, &truths[0])) / 3.0;
        all.push(found);
    }
    (gain, all)
}

fn share_moved(found: &JointMaps) -> f64 {
    found.displacements.iter().filter(|node| node.has_moved()).count() as f64
        / found.displacements.len() as f64
}

#[test]
fn layers_with_the_same_angles_sharpen_each_other() {
    let sparse = GenerateOptions { nodes: 500, mean_degree: vec![5.0], ..Default::default() };
    for (layers, tying, least) in [(2, Tying::All, 0.05), (4, Tying::Neighbours, 0.1)] {
        let (gain, found) =
            gain(Family::Gmm, &GenerateOptions { layers: Some(layers), ..sparse.clone() }, tying);
        assert!(
            gain > least && found.iter().all(|found| share_moved(found) < 0.03),
            "{gain} with {layers} layers"
        );
    }
}

#[test]
fn layers_with_other_angles_keep_their_own_maps() {
    let options = GenerateOptions { nodes: 500, ..Default::default() };
    for (family, g, least_moved) in
        [(Family::Gmm, vec![0.0], 0.8), (Family::Gmm, vec![0.7], 0.0), (Family::Mgmm, vec![], 0.6)]
    {
        let (gain, found) = gain(family, &GenerateOptions { g: g.clone(), ..options.clone() }, Tying::All);
        assert!(gain > -0.03, "{gain} for {family:?}, g = {g:?}");
        assert!(
            found.iter().all(|found| share_moved(found) >= least_moved && found.ties[0].borrowed_links == 0)
        );
    }
}

#[test]
fn the_nodes_that_moved_are_named_and_lie_apart() {
    let (mut named, mut right, mut apart, mut movers) = (0.0, 0.0, 0.0, 0.0);
    for seed in (0..3).map(Seed) {
        let mut map = planted(600, 2.5, seed.0).1;
        let before = drawn(&map, seed.item(0));
        for (node, angle) in map.theta.iter_mut().enumerate().step_by(20) {
            *angle = wrap(*angle + 1.0 + 4.0 * f64::from(seed.item(node).fraction()));
        }
        for row in joint(&[before, drawn(&map, seed.item(1))], Tying::All).displacements {
            let is_mover = row.node.is_multiple_of(20);
            (named, movers) = (named + f64::from(row.has_moved()), movers + f64::from(is_mover));
            right += f64::from(row.has_moved() && is_mover);
            apart += f64::from(row.has_moved() && is_mover && row.angle > 0.5);
        }
    }
    assert!(
        right > 0.8 * named && right > 0.8 * movers && apart > 0.9 * right,
        "{right} of {named} and {movers}"
    );
}

#[test]
fn a_node_that_trades_its_links_for_others_in_the_same_place_has_not_moved() {
    let is_restless = |node: Node| node.is_multiple_of(40);
    let layer = |time: Node| {
        let has = |a: Node, step: Node| match [a, (a + step) % 400].into_iter().any(is_restless) {
            true => step % 2 == time,
            false => step <= 5,
        };
        let pairs = (0..400).flat_map(|a| (1..=10).map(move |step| (a, step)));
        let links = pairs.filter(|&(a, step)| has(a, step)).map(|(a, step)| [a, (a + step) % 400]);
        component(400, &links.collect::<Vec<_>>())
    };
    let found = joint(&[layer(0), layer(1)], Tying::All);
    assert!(found.displacements[0].moved < 0.1, "{:?}", found.displacements[0]);
}

#[test]
fn in_a_sequence_a_move_is_dated() {
    let mut map = planted(300, 2.5, 1).1;
    let mut layers = Vec::new();
    for time in 0..6 {
        if time == 3 {
            map.theta.iter_mut().step_by(20).for_each(|angle| *angle = wrap(*angle + 2.0));
        }
        layers.push(drawn(&map, Seed(time)));
    }
    let found = joint(&layers, Tying::Neighbours);
    let named =
        |from: usize| found.displacements.iter().filter(|row| row.from == from && row.has_moved()).count();
    assert!(named(2) >= 10 && [0, 1, 3, 4].into_iter().all(|from| named(from) <= 5));
    assert!(found.displacements.iter().all(|row| row.to == row.from + 1));
}

#[test]
fn samples_of_one_layer_lend_each_other_their_links() {
    let (graph, _) = planted(500, 2.0, 2);
    let sample = |seed: Seed| {
        let kept = graph.edges().enumerate().filter(|&(index, _)| seed.item(index).fraction() < 0.85);
        component(graph.node_count(), &kept.map(|(_, edge)| edge).collect::<Vec<_>>())
    };
    let layers = [sample(Seed(1)), sample(Seed(2))];
    let found = joint(&layers, Tying::All);
    let lacking = graph.edge_count() - layers[0].graph.edge_count();
    assert!((lacking / 2..=lacking).contains(&found.ties[0].borrowed_links), "{:?} of {lacking}", found.ties);
    assert!(share_moved(&found) < 0.01);
}

#[test]
fn layers_with_few_common_nodes_or_none_get_maps() {
    let (graph, truth) = planted(200, 2.5, 3);
    let shifted =
        |by: Node| Component { graph: graph.clone(), nodes: graph.nodes().map(|node| node + by).collect() };
    let triangle =
        Component { graph: Graph::from_edges(3, &[[0, 1], [1, 2], [0, 2]]), nodes: vec![0, 1, 900] };
    let layers =
        [shifted(0), triangle, shifted(1000), shifted(1000), shifted(graph.node_count() as Node - 1)];
    for tying in [Tying::All, Tying::Neighbours] {
        let found = joint(&layers, tying);
        assert!(
            found.displacements.iter().all(|row| (0.0..=1.0).contains(&row.moved) && row.angle.is_finite())
        );
        assert!(found.embeddings.iter().all(|found| found.nll.is_finite()));
        assert!(alignment(&found.embeddings[3].map.theta, &truth.theta) > 0.8);
    }
}

#[test]
fn threads_and_instruction_sets_change_nothing() {
    let (layers, _) =
        generated(Family::Gmm, GenerateOptions { nodes: 300, layers: Some(3), ..Default::default() }, 0);
    let fast = EmbedOptions { effort: Effort::Fast, ..EmbedOptions::default() };
    assert_same_on_every_path(|| embed_jointly(&layers, Tying::All, &fast, Run::default()).unwrap());
}

/// One node is in both layers, and moves while all others are held.
#[test]
fn a_node_stays_as_often_as_its_literal_posterior_says() {
    const POINTS: usize = 1500;
    let (graph, map) = planted(16, 1.5, 0);
    let draft = || {
        let mut draft = Draft::new(&graph, &vec![0; graph.node_count()], &KappaPrior::of(&graph), None);
        (draft.graph, draft.layout) = (graph.clone(), Layout::from_map(map.full().unwrap()));
        draft
    };
    let node = graph.nodes().min_by_key(|&node| graph.degree(node)).unwrap();
    let likelihood = |point: usize| {
        let mut map = map.clone();
        map.theta[node as usize] = (point as f64 + 0.5) * TAU / POINTS as f64;
        let chance = |other: Node| {
            let linked = 1.0 / (1.0 + (-map.full().unwrap().log_odds(node, other)).exp());
            if graph.has_edge(node, other) { linked } else { 1.0 - linked }
        };
        graph.nodes().filter(|&other| other != node).map(chance).product::<f64>()
    };
    let likelihoods: Vec<f64> = (0..POINTS).map(likelihood).collect();
    let mut drafts = [draft(), draft()];
    // The coupling moves only the nodes that its components name.
    drafts.iter_mut().for_each(|draft| draft.ranks = vec![node]);
    let layers = [0, 1].map(|_| Component { graph: graph.clone(), nodes: vec![0] });
    let mut coupling = Coupling::new(&layers, &drafts, &[None], Tying::All);
    coupling.ties.fill(Tie::vague(drafts[0].layout.spacing));
    let width = radians(coupling.ties[1].width as u32);
    let moving = |a: usize, b: usize| {
        let distance = separation(0.0, a.abs_diff(b) as f64 * TAU / POINTS as f64);
        let drift = width * (0.5 + width / TAU) / (width + distance).powi(2);
        likelihoods[a] * likelihoods[b] * (drift + 1.0 / TAU) * TAU / POINTS as f64
    };
    let moves: f64 =
        (0..POINTS).flat_map(|a| (0..POINTS).map(move |b| (a, b))).map(|(a, b)| moving(a, b)).sum();
    let stays: f64 = likelihoods.iter().map(|likelihood| likelihood * likelihood).sum();

    let (sweeps, mut stayed) = (20_000, 0.0);
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    alone.install(|| {
        for sweep in 0..sweeps {
            coupling
                .sweep(&mut drafts, Sweep { temperature: 1.0, local_share: 0.3, seed: Seed(1).item(sweep) });
            let [first, second] = [0, 1].map(|layer| drafts[layer].layout.sites[node as usize].position);
            stayed += f64::from(first == second) / sweeps as f64;
        }
    });
    assert!((stayed - stays / (stays + moves)).abs() < 0.04, "{stayed} for {}", stays / (stays + moves));
}
