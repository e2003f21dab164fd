//! Learning the weights. A fold hides some edges, embeds what is left from nothing, and describes the hidden edges
//! and a weighted sample of the unlinked pairs. The maps that have seen an edge sit too close around it to learn from.

use rayon::prelude::*;

use super::candidates::CandidateSet;
use super::evidence::{Evidence, NEAR_AFFINITY, Regime};
use super::logistic::{Examples, Logistic};
use super::tally::Tally;
use super::walks::neighbours_from;
use super::{LayerMaps, LearnOptions};
use crate::embed::{Dimension, Effort, EmbedOptions};
use crate::graph::{Edge, Graph, Node};
use crate::{Result, Run, Seed};

/// About this many unlinked pairs are sampled for each hidden edge.
const PAIRS_PER_EDGE: usize = 16;

/// The sources whose examples make one batch.
const BATCH: usize = 256;

/// Far pairs are ranked by the layer's own maps at least this much, so that no search has to break ties among all.
const LEAST_OWN_WEIGHT: f64 = 0.02;

/// How much work goes into learning.
pub(super) struct Training {
    pub(super) missing: f64,
    pub(super) replicates: usize,
    pub(super) embed: EmbedOptions,
    /// Folds, which hide different edges, are added until this many were hidden.
    pub(super) enough_edges: usize,
    pub(super) most_folds: usize,
    /// A larger layer is studied on a sector of its map with this many nodes.
    pub(super) most_nodes: usize,
}

impl Training {
    pub(super) fn full(options: &LearnOptions, replicates: usize) -> Self {
        Self {
            missing: options.missing,
            replicates,
            embed: EmbedOptions { effort: Effort::Fast, ..options.embed },
            enough_edges: 4000,
            most_folds: ((1.0 / options.missing) as usize).min(10),
            most_nodes: 200_000,
        }
    }

    /// Training that costs less than one embedding, for a layer that has this many maps.
    pub(super) fn brief(replicates: usize) -> Self {
        let full = Self::full(&LearnOptions::default(), replicates.min(2));
        Self { enough_edges: 800, most_folds: 3, most_nodes: 20_000, ..full }
    }

    /// The same for a layer whose maps have this dimension, which those of its folds must share.
    pub(super) fn in_dimension(&self, dimension: usize) -> Self {
        Self { embed: EmbedOptions { dimension: Dimension::Fixed(dimension), ..self.embed }, ..*self }
    }

    /// The models of near and of far pairs.
    pub(super) fn learn(&self, evidence: &Evidence, run: Run) -> Result<[Logistic; 2]> {
        let Run { seed, progress } = run;
        // Nodes are numbered by angle, so the first of them are a sector.
        let covered = evidence.own.nodes().filter(|&node| evidence.covers(node));
        let end = covered.take(self.most_nodes).last().map_or(0, |last| last + 1);
        let edges: Vec<Edge> = evidence.own.edges().filter(|edge| edge[1] < end).collect();
        let shuffled: Vec<Edge> =
            seed.permutation(edges.len()).into_iter().map(|index| edges[index as usize]).collect();
        let hidden = hidden_count(edges.len(), self.missing);
        let count = self.enough_edges.div_ceil(hidden).min(self.most_folds);
        let folds: Vec<&[Edge]> = shuffled.chunks_exact(hidden).take(count).collect();

        progress.begin("Learning from hidden edges", folds.len() as u64);
        let study = |(index, hidden): (usize, &&[Edge])| {
            let fold = self.fold(evidence, end, hidden, run.item(index))?;
            let examples = fold.examples(seed.item(index).stage("sample"));
            progress.advance(1).map(|()| examples)
        };
        let batches: Vec<_> = folds.par_iter().enumerate().map(study).collect::<Result<_>>()?;
        let (near, far): (Vec<_>, Vec<_>) = batches.into_iter().flatten().unzip();

        let mut lowest = vec![0.0; evidence.width(Regime::Far)];
        (lowest[0], lowest[2]) = (f64::NEG_INFINITY, LEAST_OWN_WEIGHT);
        let unbounded = vec![f64::NEG_INFINITY; evidence.width(Regime::Near)];
        let fit = |examples, lowest| Logistic::fit(examples, lowest, self.missing, progress);
        // With its hidden edges back, the layer has 1/(1 − q) times as many missing links as a fold has hidden ones, but
        // the square of that times as many pairs with a common neighbour.
        Ok([fit(&near, &unbounded)?, fit(&far, &lowest)?].map(|model| model.times(1.0 - self.missing)))
    }

    fn fold(&self, evidence: &Evidence, end: Node, hidden: &[Edge], run: Run) -> Result<Fold> {
        let nodes = evidence.own.node_count();
        let hidden = Graph::from_edges(nodes, hidden);
        let visible: Vec<Edge> = evidence.own.edges().filter(|&[a, b]| !hidden.has_edge(a, b)).collect();
        let sector: Vec<Edge> = visible.iter().copied().filter(|edge| edge[1] < end).collect();
        let maps = LayerMaps::new(
            end as usize,
            evidence.own.sides(),
            &sector,
            |_| self.replicates,
            &self.embed,
            run,
        )?;
        let evidence =
            evidence.with_own(evidence.own.with_edges(&visible), maps.affinities(nodes, |node| node));
        // A node that has lost all its edges is left out, as a node with no edge is left out of every prediction.
        let nodes = (0..end).filter(|&node| evidence.covers(node)).collect();
        Ok(Fold { evidence, hidden, nodes })
    }
}

/// How many of so many edges are hidden: at least one.
pub(super) fn hidden_count(edges: usize, missing: f64) -> usize {
    ((edges as f64 * missing) as usize).max(1)
}

struct Fold {
    evidence: Evidence,
    hidden: Graph,
    /// The nodes whose pairs are studied, in order.
    nodes: Vec<Node>,
}

impl Fold {
    /// Batches of near and of far examples.
    fn examples(&self, seed: Seed) -> Vec<(Examples, Examples)> {
        let Self { evidence, hidden, nodes } = self;
        let wanted = (PAIRS_PER_EDGE * hidden.edge_count() + 2000) as f32;
        // The importances of all surveyed pairs add up to about thrice the degrees.
        let degrees: usize = nodes.iter().map(|&node| evidence.union().degree(node)).sum();
        let rate = wanted / (3 * degrees + 1) as f32;
        let draws = (wanted / (2 * nodes.len() + 1) as f32).ceil();

        let batch = |candidate_set: &mut CandidateSet, start: usize| {
            let (mut near, mut far, mut features) = (Examples::default(), Examples::default(), Vec::new());
            for (index, &source) in nodes.iter().enumerate().skip(start).take(BATCH) {
                let (later, seed) = (&nodes[index + 1..], seed.item(index));
                let Some(&last) = later.last() else { break };
                candidate_set.take(evidence, source, source + 1, NEAR_AFFINITY);
                let mut add = |target: Node, tally: &Tally, is_hidden: bool, pairs: f32| {
                    let is_studied = target <= last && evidence.admits(source, target);
                    if is_studied && hidden.has_edge(source, target) == is_hidden {
                        match evidence.describe([source, target], tally, &mut features) {
                            Regime::Near => near.push(&features, is_hidden, pairs),
                            Regime::Far => far.push(&features, is_hidden, pairs),
                        }
                    }
                };
                for target in neighbours_from(hidden, source, source + 1) {
                    add(target, &candidate_set.tally_of(target), true, 1.0);
                }
                for (target, tally) in candidate_set.partners() {
                    let chance = (rate * importance(tally)).min(1.0);
                    if seed.item(*target as usize).fraction() < chance {
                        add(*target, tally, false, 1.0 / chance);
                    }
                }
                // The other pairs are drawn evenly in the logarithm of their distance in rank.
                let span = libm::log1pf(later.len() as f32);
                for draw in 0..draws as usize {
                    let fraction = seed.stage("far").item(draw).fraction();
                    let offset = ((span * fraction).exp() as usize).clamp(1, later.len());
                    if candidate_set.passed_over(later[offset - 1]) {
                        let chance = libm::log1pf(1.0 / offset as f32) / span;
                        add(later[offset - 1], &Tally::default(), false, 1.0 / (draws * chance));
                    }
                }
            }
            (near, far)
        };
        let starts = (0..nodes.len()).into_par_iter().step_by(BATCH);
        starts.map_init(|| CandidateSet::new(evidence), batch).collect()
    }
}

/// Roughly in proportion to a pair's chance of being a link, and so to what it teaches.
#[inline]
fn importance(tally: &Tally) -> f32 {
    0.01 + tally.shared[0].resource
        + tally.shared[1].resource / 2.0
        + tally.votes.as_flattened().iter().sum::<f32>() / 4.0
        + 0.2 * f32::from(tally.is_close)
        + 2.0 * f32::from(tally.links != 0)
}
