//! All that is known of a pair of nodes, as the features of the two models.

use std::sync::Arc;

use rayon::prelude::*;

use super::affinity::AffinityIndex;
use super::similarity::Similarity;
use super::tally::{Shared, Tally};
use crate::Seed;
use crate::graph::{Edge, Graph, Node};

/// A pair is near from this affinity on, at which about one pair in ten is linked.
pub(super) const NEAR_AFFINITY: f32 = 1.0;

/// A common neighbour is a hub if its degree is over this, and over thrice the mean. Hubs say little about a pair,
/// and listing their pairs would take quadratic time.
const HUB_DEGREE: usize = 64;

/// In a multiplex of over this many edges, common neighbours or votes make a pair near only if they add up to over
/// [`FAINT_RESOURCE`]. That spares describing most pairs two steps apart, which are all but never linked.
const MANY_EDGES: usize = 200_000;
const FAINT_RESOURCE: f32 = 0.15;

/// The similar nodes that each node keeps. In a multiplex of many edges they are fewer, and by the layer alone.
const SIMILAR_NODES: usize = 16;
const FEW_SIMILAR_NODES: usize = 4;

/// Another layer, which is known in full.
pub(super) struct Helper {
    pub(super) graph: Graph,
    pub(super) affinities: Vec<AffinityIndex>,
}

/// Which model judges a pair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Regime {
    Near,
    Far,
}

#[derive(Clone, Copy)]
struct Profile {
    degree: f32,
    union_degree: f32,
    log_degree: f32,
    union_log_degree: f32,
    /// The share of the node's links in helper layers that its own layer has too.
    overlap: f32,
}

pub(super) struct Evidence {
    /// The layer to predict.
    pub(super) own: Graph,
    affinities: Vec<AffinityIndex>,
    pub(super) helpers: Arc<[Helper]>,
    union: Option<Graph>,
    /// What each node adds as a common neighbour, in each of the [`graphs`](Self::graphs).
    pub(super) middles: Vec<Vec<Shared>>,
    /// In the layer and, if it is not too large, in the union.
    pub(super) similarities: Vec<Similarity>,
    profiles: Vec<Profile>,
    most_log_degree: f32,
    pub(super) hub_degree: usize,
    pub(super) faint_resource: f32,
    /// What is added to each affinity before its logarithm is taken: about that of two distant leaves.
    pub(super) floor: f32,
}

impl Evidence {
    pub(super) fn new(own: Graph, affinities: Vec<AffinityIndex>, helpers: Arc<[Helper]>) -> Self {
        Self::like(None, own, affinities, helpers)
    }

    /// The same evidence with another version of the layer to predict.
    pub(super) fn with_own(&self, own: Graph, affinities: Vec<AffinityIndex>) -> Self {
        Self::like(Some(self), own, affinities, self.helpers.clone())
    }

    /// The thresholds are those of any `original`.
    fn like(
        original: Option<&Self>,
        own: Graph,
        affinities: Vec<AffinityIndex>,
        helpers: Arc<[Helper]>,
    ) -> Self {
        let union = (!helpers.is_empty()).then(|| {
            let edges = own.edges().chain(helpers.iter().flat_map(|helper| helper.graph.edges()));
            own.with_edges(&edges.collect::<Vec<_>>())
        });
        let all = union.as_ref().unwrap_or(&own);
        let profile = |node: Node| {
            let (degree, union_degree) = (own.degree(node) as f32, all.degree(node) as f32);
            let is_echoed = |&&other: &&Node| helpers.iter().any(|helper| helper.graph.has_edge(node, other));
            let echoed = own.neighbours(node).iter().filter(is_echoed).count() as f32;
            Profile {
                degree,
                union_degree,
                log_degree: degree.max(1.0).ln(),
                union_log_degree: union_degree.max(1.0).ln(),
                overlap: (echoed + 0.5) / (union_degree - degree + echoed + 1.0),
            }
        };
        let profiles: Vec<Profile> = own.nodes().into_par_iter().map(profile).collect();
        let linked = |graph: &Graph| graph.nodes().filter(|&node| graph.degree(node) > 0).count().max(1);
        let (hub_degree, faint_resource, floor) = match original {
            Some(original) => (original.hub_degree, original.faint_resource, original.floor),
            None => (
                HUB_DEGREE.max(6 * all.edge_count() / linked(all)),
                if all.edge_count() > MANY_EDGES { FAINT_RESOURCE } else { 0.0 },
                1.0 / linked(&own) as f32,
            ),
        };
        let (count, graphs) = if faint_resource > 0.0 { (FEW_SIMILAR_NODES, 1) } else { (SIMILAR_NODES, 2) };
        let each = || std::iter::once(&own).chain(&union);
        Self {
            middles: each().map(Shared::of_each).collect(),
            similarities: each()
                .take(graphs)
                .map(|graph| Similarity::of(graph, hub_degree, count, Seed(0)))
                .collect(),
            most_log_degree: profiles.iter().map(|profile| profile.log_degree).fold(0.0, f32::max),
            hub_degree,
            faint_resource,
            floor,
            own,
            affinities,
            helpers,
            union,
            profiles,
        }
    }

    /// The layer to predict and, if there are others, the union.
    pub(super) fn graphs(&self) -> impl Iterator<Item = &Graph> {
        std::iter::once(&self.own).chain(&self.union)
    }

    /// The edges of all layers together.
    pub(super) fn union(&self) -> &Graph {
        self.union.as_ref().unwrap_or(&self.own)
    }

    /// The affinities of each layer, the own one first.
    #[inline]
    pub(super) fn ensembles(&self) -> impl Iterator<Item = &[AffinityIndex]> {
        std::iter::once(&self.affinities[..]).chain(self.helpers.iter().map(|helper| &helper.affinities[..]))
    }

    /// Whether a node has an edge in the layer to predict.
    #[inline]
    pub(super) fn covers(&self, node: Node) -> bool {
        self.profiles[node as usize].degree > 0.0
    }

    /// Whether a link from a covered node to another node can be predicted.
    #[inline]
    pub(super) fn admits(&self, source: Node, target: Node) -> bool {
        self.covers(target) && self.own.can_link(source, target)
    }

    /// Whether the edges alone make a pair near.
    #[inline]
    pub(super) fn is_suggested(&self, tally: &Tally) -> bool {
        let votes = (tally.votes[0][0] + tally.votes[0][1]).max(tally.votes[1][0] + tally.votes[1][1]);
        tally.links != 0
            || tally.shared[0].resource + tally.shared[1].resource > self.faint_resource
            || votes > self.faint_resource
    }

    /// The number of features of each pair in a regime.
    pub(super) fn width(&self, regime: Regime) -> usize {
        let helpers = self.helpers.len();
        match regime {
            Regime::Far => 3 + helpers,
            Regime::Near if helpers == 0 => 21,
            Regime::Near => 32 + 2 * helpers + 6 * self.similarities.len(),
        }
    }

    /// Fills in the features of a pair of covered nodes. Those of a far pair are 1, the log of the degrees' product,
    /// and each layer's mean log-affinity; those of a near pair go on from there.
    #[inline]
    pub(super) fn describe(&self, pair: Edge, tally: &Tally, features: &mut Vec<f32>) -> Regime {
        let [a, b] = pair.map(|node| &self.profiles[node as usize]);
        let popularity = a.log_degree + b.log_degree;
        features.clear();
        features.extend([1.0, popularity]);
        let mut is_near = self.is_suggested(tally);
        for affinities in self.ensembles() {
            let affinity = self.mean_affinity(affinities, pair);
            is_near |= affinity >= 0.0 && !affinities.is_empty();
            features.push(affinity);
        }
        if !is_near {
            return Regime::Far;
        }

        let closeness = features[2];
        let saturated = |affinities: &AffinityIndex| 1.0 - 1.0 / (1.0 + affinities.affinity(pair));
        let agreement =
            self.affinities.iter().map(saturated).sum::<f32>() / self.affinities.len().max(1) as f32;
        let is_placed = self.affinities.first().is_some_and(|map| pair.iter().all(|&node| map.places(node)));
        let own = describe_shared(tally.shared[0], [a.degree, b.degree]);
        let imbalance = (a.log_degree - b.log_degree).abs();
        features.extend([(agreement + self.floor).ln(), 2.0 * agreement, f32::from(!is_placed), imbalance]);
        features.extend(own);
        for (similarity, votes) in self.similarities.iter().zip(tally.votes) {
            features.extend(describe_votes(votes, pair.map(|node| similarity.total(node))));
        }
        if self.helpers.is_empty() {
            return Regime::Near;
        }

        let union = describe_shared(tally.shared[1], [a.union_degree, b.union_degree]);
        let surplus = a.union_log_degree + b.union_log_degree - popularity;
        let linked = f32::from(tally.links != 0);
        features.extend(union);
        features.extend([surplus, a.overlap + b.overlap]);
        let overlap = 2.0 * (a.overlap + b.overlap - 1.0);
        let if_linked = [closeness / 2.0, popularity - 3.0, surplus, overlap, own[1], own[3], union[3]];
        features.extend(if_linked.map(|feature| linked * feature));
        features.extend((0..self.helpers.len()).map(|helper| 3.0 * (tally.links >> helper & 1) as f32));
        Regime::Near
    }

    /// The mean over the affinities of ln((affinity + floor)/([`NEAR_AFFINITY`] + floor)), which is negative for a pair
    /// that is close in none of them.
    #[inline]
    fn mean_affinity(&self, affinities: &[AffinityIndex], pair: Edge) -> f32 {
        // One logarithm serves several factors, too few for their product to leave the range of a double.
        let factor = |map: &AffinityIndex| f64::from(self.relative(map.affinity(pair)));
        let log_product = |maps: &[AffinityIndex]| maps.iter().map(factor).product::<f64>().ln();
        affinities.chunks(16).map(log_product).sum::<f64>() as f32 / affinities.len().max(1) as f32
    }

    #[inline]
    fn relative(&self, affinity: f32) -> f32 {
        (affinity + self.floor) / (NEAR_AFFINITY + self.floor)
    }

    /// Whether a node has more links than another, or as many and a lower number.
    #[inline]
    pub(super) fn outranks(&self, node: Node, other: Node) -> bool {
        (self.own.degree(node), other) > (self.own.degree(other), node)
    }

    /// The highest value of each feature among a node's far pairs that have less than this affinity in every map: all
    /// such pairs, or only those with nodes that it [outranks](Self::outranks).
    pub(super) fn far_limits(&self, source: Node, affinity: f32, outranked: bool, features: &mut Vec<f32>) {
        let own = self.profiles[source as usize].log_degree;
        features.clear();
        features.extend([1.0, own + if outranked { own } else { self.most_log_degree }]);
        features.extend(self.ensembles().map(|affinities| {
            let limit = |affinities: &AffinityIndex| {
                self.relative(if affinities.places(source) { affinity } else { 0.0 }).ln()
            };
            affinities.first().map_or(0.0, limit)
        }));
    }
}

#[inline]
fn describe_shared(Shared { count, resource, closing, clustering }: Shared, [a, b]: [f32; 2]) -> [f32; 8] {
    if count == 0.0 {
        return [0.0; 8];
    }
    let shares = [a.min(b), a.max(b)].map(|degree| 2.0 * count / degree);
    let closings = [(1.0 + 30.0 * closing).ln(), 2.0 * closing.min(1.0)];
    [
        1.0,
        (1.0 + 10.0 * resource).ln(),
        count.ln(),
        shares[0],
        shares[1],
        closings[0],
        closings[1],
        3.0 * clustering,
    ]
}

/// The votes for a pair from each end's similar nodes, and their shares of all such votes; the greater of each first.
#[inline]
fn describe_votes([first, second]: [f32; 2], totals: [f32; 2]) -> [f32; 6] {
    let log = |value: f32, least: f32| if value > 0.0 { (1.0 + value / least).ln() } else { 0.0 };
    let shares = [first / (totals[0] + 0.3), second / (totals[1] + 0.3)];
    let [more, less] = [shares[0].max(shares[1]), shares[0].min(shares[1])];
    [
        log(first.max(second), 0.01),
        log(first.min(second), 0.01),
        log(more, 0.02),
        log(less, 0.02),
        3.0 * more,
        3.0 * less,
    ]
}
