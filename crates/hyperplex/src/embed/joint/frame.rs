//! The positions that joint maps start from, all in one frame.
//!
//! A layer starts in the order of the layers' union, unless hidden links show that it needs an order of its own. That
//! is then turned and mirrored onto the frame. Links that an order has seen could not decide this: an order of the
//! layer's own always fits those better.

use rayon::prelude::*;

use super::super::arrangement::{Arrangement, EFFORT, fold_of};
use super::super::draft::spread_evenly;
use super::super::layout::{CIRCLE, apart, radians, ticks};
use super::super::order::weighted_order;
use super::Component;
use crate::graph::{Edge, Graph, Node, NodeSet, mutual_components};
use crate::model::angle::Turn;
use crate::statistics::mean_and_deviation;
use crate::{Muted, Result, Run};

/// Layers of up to this many nodes have too few links for one fold to decide, and get this many folds.
const SMALL: usize = 1500;
const FOLDS_OF_SMALL: usize = 3;

/// The most hidden links of a fold that are judged.
const MOST_JUDGED: usize = 5000;

/// Keeps a few links of equal length from counting as certain.
const LEAST_DEVIATION: f64 = 0.1;

/// A node lies apart from its surroundings if it is this many ticks from the middle of those this many ranks away.
const FAR: u32 = 1 << 29;
const REACH: usize = 4;

/// The positions of each layer's nodes, and a position for each of all nodes.
pub(super) struct Frame {
    pub layers: Vec<Vec<u32>>,
    pub nodes: Vec<Option<u32>>,
    /// The layers that start in the order of a union.
    pub shared: NodeSet,
}

/// The largest component of a union of layers, with its nodes spread evenly in order.
struct Union {
    members: NodeSet,
    positions: Vec<u32>,
}

impl Frame {
    /// The frame in which the `sharing` layers have one order. `effort` is that of a lone map's order.
    pub fn new(layers: &[Component], sharing: &[usize], effort: f32, run: Run) -> Result<Self> {
        let mut families = families(layers, sharing.to_vec());
        let shared: NodeSet = families.iter().flatten().map(|&layer| layer as Node).collect();
        families.extend(
            (0..layers.len()).filter(|&layer| !shared.contains(layer as Node)).map(|layer| vec![layer]),
        );

        run.progress.begin("Ordering the nodes", families.len() as u64);
        let quiet = Run { progress: &Muted(run.progress), ..run };
        let order = |family: &Vec<usize>| {
            let edges = family.iter().flat_map(|&layer| {
                layers[layer].graph.edges().map(move |edge| layers[layer].identities(edge))
            });
            // A union says more about the angles than a layer, and it takes longer to find what it says.
            let effort = if family.len() > 1 { effort + effort.min(1.0) } else { effort };
            let union = Union::new(edges.collect(), effort, quiet.item(family[0]))?;
            run.progress.advance(1).map(|()| union)
        };
        let unions: Vec<Union> = families.par_iter().map(order).collect::<Result<_>>()?;

        let mut frame =
            Self { layers: vec![Vec::new(); layers.len()], nodes: vec![None; node_count(layers)], shared };
        for (family, mut union) in families.iter().zip(unions) {
            frame.admit(&mut union);
            for &layer in family {
                frame.layers[layer] =
                    layers[layer].nodes.iter().filter_map(|&node| union.position(node)).collect();
            }
        }
        Ok(frame)
    }

    /// Turns and mirrors some positions onto the frame, which then takes them over.
    fn admit(&mut self, Union { members, positions }: &mut Union) {
        let angles =
            |(node, &position): (Node, &u32)| Some((radians(self.nodes[node as usize]?), radians(position)));
        let turn = Turn::best(members.iter().zip(&*positions).filter_map(angles));
        for (node, position) in members.iter().zip(positions) {
            *position = ticks(turn.apply(radians(*position)));
            self.nodes[node as usize] = Some(*position);
        }
    }
}

impl Union {
    /// A link weighs as much as the number of times that it comes among `edges`.
    fn new(edges: Vec<Edge>, effort: f32, run: Run) -> Result<Self> {
        let nodes = edges.as_flattened().iter().max().map_or(1, |&last| last as usize + 1);
        let members: NodeSet = mutual_components(nodes, &[&edges]).largest(run.seed).into_iter().collect();
        let mut inside = members.edges_within(&edges);
        drop(edges);
        inside.par_sort_unstable();
        let (links, copies): (Vec<Edge>, Vec<f32>) =
            inside.chunk_by(Edge::eq).map(|copies| (copies[0], copies.len() as f32)).unzip();
        drop(inside);
        let graph = Graph::from_edges(members.len(), &links);
        drop(links);
        Ok(Self { positions: spread_evenly(&weighted_order(&graph, &copies, effort, run)?), members })
    }

    fn position(&self, node: Node) -> Option<u32> {
        Some(self.positions[self.members.rank(node)? as usize])
    }
}

fn node_count(layers: &[Component]) -> usize {
    layers.iter().filter_map(|layer| layer.nodes.last()).max().map_or(0, |&last| last as usize + 1)
}

/// The sets of two layers or more, among those chosen, that common nodes connect.
fn families(layers: &[Component], mut chosen: Vec<usize>) -> Vec<Vec<usize>> {
    let star = |&layer: &usize| layers[layer].nodes.iter().map(move |&node| [layers[layer].nodes[0], node]);
    let labels =
        mutual_components(node_count(layers), &[&chosen.iter().flat_map(star).collect::<Vec<_>>()]).labels;
    let label = |&layer: &usize| labels[layers[layer].nodes[0] as usize];
    chosen.sort_by_key(label);
    chosen.chunk_by(|a, b| label(a) == label(b)).filter(|family| family.len() > 1).map(Vec::from).collect()
}

/// For each layer, by how many standard errors its hidden links are shorter in an order of its own than in that of the
/// union. `typical` is the number of nodes in a typical layer.
pub(super) fn discontent(layers: &[Component], typical: usize, run: Run) -> Result<Vec<f64>> {
    let folds = if typical <= SMALL { FOLDS_OF_SMALL } else { 1 };
    run.progress.begin("Comparing the layers' orders", (folds * layers.len()) as u64);
    let (quiet, mut deviates) = (Run { progress: &Muted(run.progress), ..run }, vec![0.0; layers.len()]);
    for family in families(layers, (0..layers.len()).collect()) {
        let mut lengths = vec![Vec::new(); family.len()];
        for fold in 0..folds {
            let split = |layer: usize| -> (Vec<Edge>, Vec<Edge>) {
                layers[layer].graph.edges().partition(|&edge| fold_of(edge, run.seed.item(layer)) != fold)
            };
            let shown =
                |&layer: &usize| split(layer).0.into_iter().map(move |edge| layers[layer].identities(edge));
            let union =
                Union::new(family.iter().flat_map(shown).collect(), EFFORT, quiet.stage("union").item(fold))?;
            family.par_iter().zip(&mut lengths).try_for_each(|(&layer, lengths)| {
                lengths.extend(hidden_lengths(
                    &layers[layer],
                    split(layer),
                    &union,
                    quiet.item(layer).item(fold),
                )?);
                run.progress.advance(1)
            })?;
        }
        for (&layer, lengths) in family.iter().zip(lengths).filter(|(_, lengths)| lengths.len() > 1) {
            let deviate = |shortest: f64| {
                let loss = |[own, common]: &[f64; 2]| ((common + shortest) / (own + shortest)).ln();
                let (mean, deviation) = mean_and_deviation(&lengths.iter().map(loss).collect::<Vec<_>>());
                mean * (lengths.len() as f64).sqrt() / deviation.max(LEAST_DEVIATION)
            };
            // The first scale sees nodes that drift, and the second groups that move.
            deviates[layer] = deviate(2.0).max(deviate(layers[layer].nodes.len() as f64 / 16.0));
        }
    }
    Ok(deviates)
}

/// The lengths in ranks of a layer's hidden links, in the order that its shown links give and in the union's.
///
/// A joint map lets single nodes leave the common order. So a node that the union puts far from its surroundings in the
/// layer's order is judged as if it lay among them.
fn hidden_lengths(
    layer: &Component,
    (shown, hidden): (Vec<Edge>, Vec<Edge>),
    union: &Union,
    run: Run,
) -> Result<Vec<[f64; 2]>> {
    let own = Arrangement::new(layer.nodes.len(), &shown, run.seed, run.progress)?;
    let mut positions = vec![0; own.len()];
    for (node, &identity) in (0..).zip(&layer.nodes) {
        if let Some(rank) = own.rank(node) {
            positions[rank as usize] = union.position(identity).unwrap_or_default();
        }
    }
    let among_surroundings = |rank: Node| {
        let around = |step: usize| positions[(rank as usize + step + REACH * own.len() - REACH) % own.len()];
        let window: [u32; 2 * REACH + 1] = std::array::from_fn(around);
        let spread = |&centre: &u32| window.iter().map(|&other| u64::from(apart(centre, other))).sum::<u64>();
        let middle = window.into_iter().min_by_key(spread).unwrap_or_default();
        if apart(middle, window[REACH]) > FAR { middle } else { window[REACH] }
    };
    let lengths = |&link: &Edge| {
        let [a, b] = own.place(link)?.map(among_surroundings);
        Some([f64::from(own.length(link)?), f64::from(apart(a, b)) / CIRCLE * own.len() as f64])
    };
    Ok(hidden.iter().step_by(hidden.len() / MOST_JUDGED + 1).filter_map(lengths).collect())
}
