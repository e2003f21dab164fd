//! How far each node is between two layers' maps, and the probability that it moved at all.
//!
//! With all other nodes held, a node's links in a layer give a distribution for its angle there. How much two such
//! distributions overlap is the evidence that the node stayed, drifted or jumped, and the shares of nodes that do each
//! are fitted to the evidence of all. The integrals are sums over angles drawn around the node's neighbours. A node that
//! moves also loses links, which is evidence that needs no map. The verdict is the mean of several samples', as much of
//! each hangs on the order of communities that it happened to find.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::super::Embedding;
use super::super::layout::{CIRCLE, distances, radians};
use super::super::likelihood::{Likelihood, Link};
use super::super::moves::{Proposer, heavy_tail};
use super::super::sweep::NODES_PER_TASK;
use super::sample::Sample;
use super::tie::WIDEST;
use super::{Component, Tying};
use crate::graph::Node;
use crate::model::angle::separation;
use crate::simd::{LANES, Uniforms, exp2, level, log2};
use crate::statistics::logistic;
use crate::{Result, Run, Seed};

/// Up to this many layers, all pairs are compared; of more, each layer with the next.
const MOST_PAIRED: usize = 5;

/// The vectors of angles drawn for a node, in turn from each of the two layers.
const POOLS: usize = 6;

/// A drift of fewer spacings than this is within the error of a map, and is no move.
const RESOLUTION: f32 = 25.0;

/// About the share of links that ignore the geometry.
const STRAY: f32 = 0.01;

/// The shares are fitted to this many nodes at most, in this many steps of EM.
const MOST_FITTED: usize = 20_000;
const EM_STEPS: usize = 50;

/// No real network follows the model closely enough for log-odds far beyond this, so they grow ever more slowly there.
const TRUSTED_LOG_ODDS: f64 = 6.0;

/// One node between two layers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Displacement {
    /// The number that the node has in all layers.
    pub node: Node,
    /// The index of one layer.
    pub from: usize,
    /// The index of a later one.
    pub to: usize,
    /// The distance between its angles in the two maps, in radians.
    pub angle: f64,
    /// The probability that its place differs between the layers.
    pub moved: f64,
}

impl Displacement {
    /// Whether the node is likelier to have moved than not.
    pub fn has_moved(&self) -> bool {
        self.moved > 0.5
    }
}

/// The likelihoods of what a node may have done, relative to that of a jump.
#[derive(Clone, Copy, Default)]
struct Evidence {
    stay: f64,
    /// Of a drift that is too short to count as a move, and of a longer one.
    drift: [f64; 2],
    /// Of the jumps, the shares that are too short to count as a move, and that are longer.
    jump: [f64; 2],
}

/// Two layers that are compared.
struct Pair<'a> {
    layers: [Proposer<'a, ()>; 2],
    /// The width of a drift, and the shortest that counts, in ticks.
    width: f32,
    resolution: f32,
}

/// By one sample, the log-odds that each common node of each compared pair of layers moved. Nodes rise.
pub(super) type Opinion = Vec<Vec<(Node, f64)>>;

fn compared_pairs(layers: usize, tying: Tying) -> Vec<[usize; 2]> {
    let reach = if tying == Tying::All && layers <= MOST_PAIRED { MOST_PAIRED } else { 1 };
    (0..layers).flat_map(|from| (from + 1..layers).take(reach).map(move |to| [from, to])).collect()
}

/// The shortest distance between two layers that is a move, in ticks.
fn resolution(layers: &[Component], pair: [usize; 2]) -> f32 {
    let [one, other] = pair.map(|layer| layers[layer].nodes.len());
    (RESOLUTION * (CIRCLE / one.min(other) as f64) as f32).min(WIDEST)
}

/// What a sample says of the nodes' moves.
pub(super) fn weigh(layers: &[Component], sample: &Sample, tying: Tying, run: Run) -> Result<Opinion> {
    let (drafts, ties) = (&sample.drafts, &sample.coupling.ties);
    let proposer =
        |layer: usize| Proposer::new(Likelihood::new(&drafts[layer].graph, &drafts[layer].layout, ()));
    let compare = |[from, to]: [usize; 2]| {
        let members = layers[to].members();
        let numbers = |(&identity, &own): (&Node, &Node)| {
            Some((identity, [own, drafts[to].ranks[members.rank(identity)? as usize]]))
        };
        let mut common: Vec<_> =
            layers[from].nodes.iter().zip(&drafts[from].ranks).filter_map(numbers).collect();
        // By angle, for the cache.
        common.sort_unstable_by_key(|&(_, [own, _])| own);
        let (identities, nodes): (Vec<Node>, Vec<[Node; 2]>) = common.into_iter().unzip();
        let resolution = resolution(layers, [from, to]);
        let pair = Pair { layers: [from, to].map(proposer), width: ties[to].width, resolution };
        let log_odds = pair.log_odds(&nodes, run.seed.stage("moved").item(from).item(to));
        let mut rows = Vec::from_iter(identities.into_iter().zip(log_odds));
        rows.sort_unstable_by_key(|row| row.0);
        run.progress.advance(0).map(|()| rows)
    };
    compared_pairs(layers.len(), tying).into_par_iter().map(compare).collect()
}

/// The probability that each node moved, by the mean of one opinion or more. [`measure`] adds the distances.
pub(super) fn by_consensus(layers: &[Component], opinions: &[Opinion], tying: Tying) -> Vec<Displacement> {
    let of_pair = |(pair, [from, to]): (usize, [usize; 2])| {
        let row = |(index, &(node, _)): (usize, &(Node, f64))| {
            let sum: f64 = opinions.iter().map(|opinion| opinion[pair][index].1).sum();
            Displacement { node, from, to, angle: 0.0, moved: logistic(sum / opinions.len() as f64) }
        };
        Vec::from_iter(opinions[0][pair].iter().enumerate().map(row))
    };
    compared_pairs(layers.len(), tying).into_par_iter().enumerate().flat_map_iter(of_pair).collect()
}

/// Fills in the distances from the finished maps, and puts the likeliest moves of each pair of layers first.
///
/// A node that probably moved was free to go where its links lead. If it settled in its old place all the same, they
/// fit both places, and the question is open.
pub(super) fn measure(displacements: &mut [Displacement], layers: &[Component], maps: &[Embedding]) {
    displacements.par_chunk_by_mut(|a, b| (a.from, a.to) == (b.from, b.to)).for_each(|rows| {
        let least = radians(resolution(layers, [rows[0].from, rows[0].to]) as u32);
        rows.sort_by(|a, b| b.moved.total_cmp(&a.moved));
        for Displacement { node, from, to, angle, moved } in &mut *rows {
            let theta = |layer: usize| {
                maps[layer].map.theta[layers[layer].nodes.partition_point(|other| other < node)]
            };
            *angle = separation(theta(*from), theta(*to));
            *moved = if *angle < least { moved.min(0.5) } else { *moved };
        }
        rows.sort_by(|a, b| b.moved.total_cmp(&a.moved));
    });
}

impl Pair<'_> {
    /// The log-odds that each of some nodes moved. Each has its numbers in the two drafts.
    fn log_odds(&self, nodes: &[[Node; 2]], seed: Seed) -> Vec<f64> {
        let mut evidence = vec![Evidence::default(); nodes.len()];
        let tasks = evidence.par_chunks_mut(NODES_PER_TASK).zip(nodes.par_chunks(NODES_PER_TASK));
        tasks.enumerate().for_each(|(task, (evidence, nodes))| {
            dispatch!(level(), simd => {
                let mut random = Uniforms::new(simd, seed.item(task));
                for (evidence, &node) in evidence.iter_mut().zip(nodes) {
                    *evidence = self.weigh(simd, node, &mut random);
                }
            });
        });
        let [stay, drift, jump] = fit_shares(&evidence);
        let trusted = |(evidence, kept): (&Evidence, f64)| {
            let Evidence { stay: stayed, drift: [near, far], jump: [returned, left] } = *evidence;
            // A node that has traded its links for others in the same place has not moved.
            let settled = (stay * stayed + drift * near) * kept.clamp(-300.0, 300.0).exp();
            let odds = (jump * left + drift * far) / (settled + jump * returned);
            TRUSTED_LOG_ODDS * libm::asinh(odds.ln() / TRUSTED_LOG_ODDS)
        };
        evidence.iter().zip(self.kept_links(nodes)).map(trusted).collect()
    }

    /// For each node, the log-likelihood ratio that it keeps its links as often as most do, and not a third as often.
    fn kept_links(&self, nodes: &[[Node; 2]]) -> Vec<f64> {
        let [first, second] = self.layers.map(|layer| layer.likelihood.graph);
        let mut twin = vec![Node::MAX; first.node_count()];
        nodes.iter().for_each(|&[own, other]| twin[own as usize] = other);
        let count = |&[own, other]: &[Node; 2]| {
            let kept = first
                .neighbours(own)
                .iter()
                .filter(|&&end| second.has_edge(other, twin[end as usize]))
                .count();
            [kept, first.degree(own).min(second.degree(other)) - kept].map(|count| count as f64)
        };
        let counts: Vec<[f64; 2]> = nodes.par_iter().map(count).collect();
        let [kept, lost] =
            counts.iter().fold([0.5; 2], |sums, count| [sums[0] + count[0], sums[1] + count[1]]);
        let share = kept / (kept + lost);
        counts
            .iter()
            .map(|[kept, lost]| kept * 3.0_f64.ln() + lost * ((1.0 - share) / (1.0 - share / 3.0)).ln())
            .collect()
    }

    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, node: [Node; 2], random: &mut Uniforms<S>) -> Evidence {
        let zero = f32x16::splat(simd, 0.0);
        let (mut positions, mut densities) = ([i32x16::splat(simd, 0); POOLS], [zero; POOLS]);
        let (mut scores, mut best) = ([[zero; POOLS]; 2], [f32::MIN; 2]);
        for pool in 0..POOLS {
            positions[pool] = self.layers[pool % 2].around_neighbours(node[pool % 2], random);
            for side in 0..2 {
                let (score, density) = robust_score(&self.layers[side], node[side], positions[pool]);
                (scores[side][pool], best[side]) = (score, best[side].max(score.reduce_max()));
                // Per circle, which keeps the weights near 1.
                densities[pool] += density * (CIRCLE as f32 / 2.0);
            }
        }
        let (mut weights, mut totals) = ([[zero; POOLS]; 2], [0.0; 2]);
        let mut stay = 0.0;
        for pool in 0..POOLS {
            let relative = [scores[0][pool] - best[0], scores[1][pool] - best[1]];
            for side in 0..2 {
                weights[side][pool] = exp2(relative[side]) / densities[pool];
                totals[side] += weights[side][pool].reduce_sum();
            }
            stay += f64::from((exp2(relative[0] + relative[1]) / densities[pool]).reduce_sum());
        }
        let (mut drift, mut jump) = ([zero; 2], [zero; 2]);
        for (pool, lane) in (0..POOLS * LANES).map(|index| (index / LANES, index % LANES)) {
            let (from, weight) = (positions[pool][lane] as u32, weights[0][pool][lane]);
            if weight < 1e-3 * totals[0] {
                continue;
            }
            for (&to, &other_weight) in positions.iter().zip(&weights[1]) {
                let distance = distances(from, to);
                let (both, tail) = (other_weight * weight, heavy_tail(distance, self.width));
                // A draw and itself are no independent pair.
                let near = (distance.simd_ge(1.0) & distance.simd_lt(self.resolution)).select(both, zero);
                let far = distance.simd_lt(self.resolution).select(zero, both);
                drift = [drift[0] + near * tail, drift[1] + far * tail];
                jump = [jump[0] + near, jump[1] + far];
            }
        }
        let total = f64::from(totals[0]) * f64::from(totals[1]);
        let drift = [f64::from(drift[0].reduce_sum()), f64::from(drift[1].reduce_sum())];
        let jump = [jump[0].reduce_sum(), jump[1].reduce_sum()].map(|sum| f64::from(sum) / total + 1e-60);
        Evidence {
            stay: stay * (POOLS * LANES) as f64 / total,
            drift: drift.map(|sum| sum * CIRCLE / total),
            jump: jump.map(|share| share / (jump[0] + jump[1])),
        }
    }
}

/// The log₂-likelihood of a node's links at some positions, and the density per tick with which those are drawn.
///
/// A few links are taken to ignore the geometry. Without that, the evidence would hang on how far apart two communities
/// lie, which differs from one map of a real network to the next.
#[inline(always)]
fn robust_score<S: Simd>(layer: &Proposer<()>, node: Node, positions: i32x16<S>) -> (f32x16<S>, f32x16<S>) {
    let (graph, zero) = (layer.likelihood.graph, f32x16::splat(positions.simd, 0.0));
    let (degree, mut score, mut density) = (graph.degree(node) as f32, zero, zero);
    let stray = STRAY * degree / (2 * graph.edge_count()) as f32;
    layer.likelihood.links(
        node,
        positions,
        #[inline(always)]
        |link: Link<S>| {
            score += log2(1.0 / (exp2(-link.log_odds) + 1.0) + stray * graph.degree(link.neighbour) as f32);
            density += heavy_tail(link.distance, layer.width(node, link.neighbour));
        },
    );
    (score, density / degree)
}

/// The shares of nodes that stay, drift and jump.
fn fit_shares(evidence: &[Evidence]) -> [f64; 3] {
    let mut shares = [1.0 / 3.0; 3];
    for _ in 0..EM_STEPS {
        let mut counts = [0.5; 3];
        for Evidence { stay, drift: [short, long], .. } in
            evidence.iter().step_by(evidence.len() / MOST_FITTED + 1)
        {
            let odds = [shares[0] * stay, shares[1] * (short + long), shares[2]];
            let total: f64 = odds.iter().sum();
            counts.iter_mut().zip(odds).for_each(|(count, odds)| *count += odds / total);
        }
        shares = counts.map(|count| count / counts.iter().sum::<f64>());
    }
    shares
}
