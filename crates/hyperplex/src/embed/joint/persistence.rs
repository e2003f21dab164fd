//! Links that persist from layer to layer, beyond what the angles explain.
//!
//! In real multiplexes a link of one layer is often in another at any distance (Papadopoulos and Kleineberg, 2019).
//! Shared links are then one piece of evidence and not two, and a link that a layer lacks may well be missing from it.
//! A logistic regression on the other layer's links finds those that this layer is likely to have.

use std::f64::consts::LN_2;

use nalgebra::{Matrix3, Vector3};
use rayon::prelude::*;

use super::super::draft::Draft;
use super::super::layout::apart;
use super::sample::Sample;
use super::{Component, Tying};
use crate::graph::{Clustering, Edge, Graph, Node};
use crate::statistics::logistic;

/// Links persist if being in the other layer adds more than this to their log-odds. Layers that are drawn from one map
/// show up to 0.25, since no map is exact.
const LEAST_BONUS: f64 = 0.35;

/// One map explains some layers if no links persist, and at least this share of their nodes stay.
const LEAST_STAYING: f32 = 0.9;

/// The regression has a prior of this precision on each weight, and is fitted to this many links at most.
const RIDGE: f64 = 0.3;
const MOST_EXAMPLES: usize = 20_000;
const NEWTON_STEPS: usize = 8;

/// The links that a layer is missing, in its draft's numbering; `None` if one map explains both it and its lenders.
pub(super) type Loan = Option<Vec<Edge>>;

/// Whether links persist to a layer from any of its lenders.
pub(super) fn reaches(index: usize, layers: &[Component], sample: &Sample, tying: Tying) -> bool {
    lent_to(index, layers, sample, tying).iter().any(|lent| persists(&sample.drafts[index], lent))
}

/// The loan to each layer.
pub(super) fn loans(layers: &[Component], sample: &Sample, tying: Tying) -> Vec<Loan> {
    let loan = |(index, draft): (usize, &Draft)| {
        let lent = lent_to(index, layers, sample, tying);
        let stays = tying.best_of(&sample.coupling.ties, index, |tie| tie.stay) >= LEAST_STAYING;
        lent.iter().any(|lent| !stays || persists(draft, lent)).then(|| {
            // Where most triangles close, a link must be as likely as that to tell the map anything.
            let least = Clustering::of(&draft.graph).mean.unwrap_or_default().max(0.5);
            lent.iter().flat_map(|lent| missing_links(&draft.graph, lent, least)).collect()
        })
    };
    sample.drafts.par_iter().enumerate().map(loan).collect()
}

/// The links of each of a layer's lenders, in its draft's numbering. Only layers that share an order lend and borrow.
fn lent_to(index: usize, layers: &[Component], sample: &Sample, tying: Tying) -> Vec<Graph> {
    let Sample { shared, drafts, .. } = sample;
    let Some(rank) = shared.rank(index as Node) else { return Vec::new() };
    // Four lenders at most keep the cost linear in the number of layers.
    let lends = |apart: usize| match tying {
        Tying::All => (1..=2).contains(&apart.min(shared.len() - apart)),
        Tying::Neighbours => apart == 1,
    };
    let (members, ranks) = (layers[index].members(), &drafts[index].ranks);
    let lenders = shared.iter().enumerate().filter(|&(other, _)| lends(other.abs_diff(rank as usize)));
    let lent = lenders.map(|(_, lender)| {
        let lender = &layers[lender as usize];
        let number = |node: Node| Some(ranks[members.rank(lender.nodes[node as usize])? as usize]);
        let links = lender.graph.edges().filter_map(|[a, b]| Some([number(a)?, number(b)?]));
        Graph::from_edges(members.len(), &links.collect::<Vec<_>>())
    });
    lent.collect()
}

/// Whether a layer has more of some links of another than its map expects.
fn persists(draft: &Draft, lent: &Graph) -> bool {
    let (mut excess, mut variance) = (0.0, 0.0);
    for [a, b] in lent.edges() {
        let (layout, [one, other]) = (&draft.layout, [a, b].map(|end| draft.layout.sites[end as usize]));
        let distance = (apart(one.position, other.position) as f32).max(0.5);
        let bits = one.pull + other.pull + layout.odds_at_one_tick() - layout.beta * distance.log2();
        let expected = logistic(LN_2 * f64::from(bits));
        excess += f64::from(draft.graph.has_edge(a, b)) - expected;
        variance += expected * (1.0 - expected);
    }
    excess > LEAST_BONUS * variance
}

/// The links of another layer that this one lacks, though it has more than the share `least` of their like.
///
/// Links are alike in the neighbours that their ends share in this layer, and in how many of their ends' other links
/// this layer has.
fn missing_links(graph: &Graph, lent: &Graph, least: f64) -> Vec<Edge> {
    let common = |a: &[Node], b: &[Node]| {
        let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
        few.iter().filter(|node| many.binary_search(node).is_ok()).count() as f64
    };
    let kept: Vec<f64> = graph
        .nodes()
        .into_par_iter()
        .map(|node| common(graph.neighbours(node), lent.neighbours(node)))
        .collect();
    let links: Vec<Edge> = lent.edges().collect();
    let example = |&[a, b]: &Edge| {
        let is_kept = f64::from(graph.has_edge(a, b));
        let loyalty = |end: Node| {
            let others = kept[end as usize] - is_kept;
            (others + 0.5) / (lent.degree(end) as f64 - others - 0.5)
        };
        let shared = common(graph.neighbours(a), graph.neighbours(b));
        (Vector3::new(1.0, (1.0 + shared).ln(), (loyalty(a) * loyalty(b)).ln()), is_kept)
    };
    let examples: Vec<(Vector3<f64>, f64)> = links.par_iter().with_min_len(1024).map(example).collect();

    let mut weights = Vector3::zeros();
    for _ in 0..NEWTON_STEPS {
        let (mut slope, mut curvature) = (-RIDGE * weights, RIDGE * Matrix3::identity());
        for (features, is_kept) in examples.iter().step_by(examples.len() / MOST_EXAMPLES + 1) {
            let expected = logistic(features.dot(&weights));
            slope += features * (is_kept - expected);
            curvature += features * features.transpose() * (expected * (1.0 - expected));
        }
        weights += curvature.try_inverse().unwrap_or_default() * slope;
    }
    let is_missing = |(features, is_kept): &(Vector3<f64>, f64)| {
        *is_kept == 0.0 && logistic(features.dot(&weights)) > least
    };
    links
        .into_iter()
        .zip(&examples)
        .filter(|(_, example)| is_missing(example))
        .map(|(link, _)| link)
        .collect()
}
