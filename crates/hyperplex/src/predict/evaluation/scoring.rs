//! Every method scores the hidden edges and the unlinked pairs of one split. All counts are integers, so threads may
//! add them in any order.

use rayon::prelude::*;

use crate::graph::{Edge, Graph, Node};
use crate::predict::candidates::CandidateSet;
use crate::predict::evidence::NEAR_AFFINITY;
use crate::predict::tally::Tally;
use crate::predict::walks::{for_each_walk, neighbours_from, two_steps};
use crate::predict::{LayerMaps, Predictor};
use crate::ranking::Ranking;
use crate::route::Disk;
use crate::statistics::logistic;
use crate::{Result, Run};

pub(super) const METHODS: [&str; 10] = [
    "multiplex",
    "single_map",
    "common_neighbours",
    "adamic_adar",
    "resource_allocation",
    "union_common_neighbours",
    "union_adamic_adar",
    "union_resource_allocation",
    "l3",
    "union_l3",
];

pub(super) const BIN_STARTS: [f64; 7] = [0.0, 0.001, 0.01, 0.03, 0.1, 0.3, 0.6];

/// Up to this many nodes every pair is scored; beyond, about as many pairs are.
const EXACT_UP_TO: usize = 10_000;

/// Probabilities are summed in units of one over this.
pub(super) const CERTAIN: f64 = (1u64 << 60) as f64;

type Scores = [f32; METHODS.len()];

#[derive(Clone, Copy, Default)]
pub(super) struct BinCount {
    pub(super) pairs: u64,
    pub(super) found: u64,
    /// The sum of their probabilities, where [`CERTAIN`] stands for 1.
    pub(super) probability: u128,
}

#[derive(Clone)]
pub(super) struct Outcome {
    pub(super) rankings: [Ranking; METHODS.len()],
    pub(super) bins: [BinCount; BIN_STARTS.len()],
    pub(super) is_exact: bool,
}

impl Outcome {
    #[inline]
    fn count(&mut self, scores: &Scores, pairs: u64, is_hidden: bool) {
        let stated = logistic(scores[0].into());
        let bin = &mut self.bins[BIN_STARTS[1..].iter().take_while(|&&start| start <= stated).count()];
        bin.pairs += pairs;
        bin.probability += u128::from((stated * CERTAIN) as u64) * u128::from(pairs);
        if is_hidden {
            bin.found += pairs;
        } else {
            self.rankings.iter_mut().zip(scores).for_each(|(ranking, &score)| ranking.add(score, pairs));
        }
    }

    fn merged(mut self, other: &Self) -> Self {
        self.rankings.iter_mut().zip(&other.rankings).for_each(|(ranking, other)| ranking.merge(other));
        for (bin, other) in self.bins.iter_mut().zip(&other.bins) {
            bin.pairs += other.pairs;
            bin.found += other.found;
            bin.probability += other.probability;
        }
        self
    }
}

/// Nodes have the predictor's numbers, among which those of the single map come first.
pub(super) struct Scoring<'a> {
    predictor: &'a Predictor,
    single_map: Option<Disk>,
    placed: usize,
    hidden: Graph,
}

/// One thread's view from one source.
struct Judge<'a> {
    scoring: &'a Scoring<'a>,
    source: Node,
    candidate_set: CandidateSet,
    /// The classical scores of each node, on the layer and on the union, with hubs counted.
    classical: Vec<[[f64; 3]; 2]>,
    /// The paths of two links to each node, each weighed by the roots of its last two degrees.
    two_steps: Vec<[f64; 2]>,
    touched: Vec<Node>,
}

impl<'a> Scoring<'a> {
    pub(super) fn new(predictor: &'a Predictor, maps: &LayerMaps, hidden: &[Edge]) -> Self {
        let placed = maps.nodes.len();
        let by_angle = |node: &Node| maps.nodes.partition_point(|other| other < node);
        let order: Vec<usize> = predictor.order[..placed].iter().map(by_angle).collect();
        let hidden = hidden.iter().map(|edge| edge.map(|end| predictor.rank[end as usize]));
        let hidden: Vec<Edge> =
            hidden.filter(|edge| edge.iter().all(|&end| predictor.evidence.covers(end))).collect();
        Self {
            predictor,
            single_map: maps
                .maps
                .first()
                .and_then(|map| Some(Disk::from(map.hidden_variables().ok()?).select(&order))),
            placed,
            hidden: Graph::from_edges(predictor.order.len(), &hidden),
        }
    }

    /// `None` if there is no hidden edge to rank.
    pub(super) fn score(&'a self, Run { seed, progress }: Run) -> Result<Option<Outcome>> {
        let (evidence, hidden) = (&self.predictor.evidence, &self.hidden);
        if hidden.edge_count() == 0 {
            return Ok(None);
        }
        let nodes: Vec<Node> = evidence.own.nodes().filter(|&node| evidence.covers(node)).collect();
        let stride = nodes.len().pow(2).div_ceil(EXACT_UP_TO.pow(2));

        let score_hidden = |judge: &mut Judge, &source: &Node| -> Vec<Scores> {
            judge.look_from(source);
            let score = |target| judge.scores(target, &judge.candidate_set.tally_of(target), &mut Vec::new());
            neighbours_from(hidden, source, source + 1).map(score).collect()
        };
        let sources =
            nodes.par_iter().filter(|&&node| neighbours_from(hidden, node, node + 1).next().is_some());
        let found: Vec<Scores> = sources.map_init(|| Judge::new(self), score_hidden).flatten_iter().collect();
        let ranking = |method: usize| Ranking::new(found.iter().map(|all| all[method]).collect());
        let rankings = std::array::from_fn(ranking);
        let empty = Outcome { rankings, bins: Default::default(), is_exact: stride == 1 };

        let add_source = |(mut outcome, mut judge): (Outcome, Judge<'a>), index: usize| {
            let (source, mut features) = (nodes[index], Vec::new());
            judge.look_from(source);
            let mut add = |target: Node, tally: &Tally, pairs: usize| {
                if evidence.own.can_link(source, target) && !hidden.has_edge(source, target) {
                    outcome.count(&judge.scores(target, tally, &mut features), pairs as u64, false);
                }
            };
            let surveyed = judge.candidate_set.partners().filter(|(target, _)| evidence.covers(*target));
            surveyed.for_each(|(target, tally)| add(*target, tally, 1));
            let sampled =
                nodes[index + 1..].iter().skip(seed.item(index).0 as usize % stride).step_by(stride);
            for &target in sampled.filter(|&&target| judge.candidate_set.passed_over(target)) {
                add(target, &Tally::default(), stride);
            }
            progress.advance(0).map(|()| (outcome, judge))
        };
        let mut outcome = (0..nodes.len())
            .into_par_iter()
            .with_min_len(nodes.len() / (8 * rayon::current_num_threads()))
            .try_fold(|| (empty.clone(), Judge::new(self)), add_source)
            .map(|part| part.map(|(outcome, _)| outcome))
            .try_reduce(|| empty.clone(), |outcome, other| Ok(outcome.merged(&other)))?;
        found.iter().for_each(|scores| outcome.count(scores, 1, true));
        Ok(Some(outcome))
    }
}

impl<'a> Judge<'a> {
    fn new(scoring: &'a Scoring<'a>) -> Self {
        let evidence = &scoring.predictor.evidence;
        let classical = vec![[[0.0; 3]; 2]; evidence.own.node_count()];
        let (candidate_set, two_steps) = (CandidateSet::new(evidence), vec![[0.0; 2]; classical.len()]);
        Self { scoring, source: 0, candidate_set, classical, two_steps, touched: vec![] }
    }

    fn look_from(&mut self, source: Node) {
        let evidence = &self.scoring.predictor.evidence;
        self.source = source;
        self.candidate_set.take(evidence, source, source + 1, NEAR_AFFINITY);
        for node in self.touched.drain(..) {
            (self.classical[node as usize], self.two_steps[node as usize]) = Default::default();
        }
        for (index, graph) in [&evidence.own, evidence.union()].into_iter().enumerate() {
            let weights = |_, degree: f64| [1.0, 1.0 / degree.ln(), 1.0 / degree];
            for_each_walk(graph, source, source + 1, usize::MAX, weights, |node, weights| {
                let sums = &mut self.classical[node as usize][index];
                if sums[0] == 0.0 {
                    self.touched.push(node);
                }
                sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            });
            for (middle, ends) in two_steps(graph, source, 0, usize::MAX) {
                for node in ends {
                    let sum = &mut self.two_steps[node as usize][index];
                    if *sum == 0.0 {
                        self.touched.push(node);
                    }
                    *sum += (graph.degree(middle) as f64 * graph.degree(node) as f64).sqrt().recip();
                }
            }
        }
    }

    #[inline]
    fn scores(&self, target: Node, tally: &Tally, features: &mut Vec<f32>) -> Scores {
        let Scoring { predictor, single_map, placed, .. } = self.scoring;
        let disk = single_map.as_ref().filter(|_| (target as usize) < *placed);
        // Rounding to single precision makes equal sums tie whatever the order of their terms.
        let [[a, b, c], [d, e, f]] = self.classical[target as usize].map(|sums| sums.map(|sum| sum as f32));
        let distance = disk.map_or(f64::INFINITY, |disk| disk.cosh_distance(self.source, target).ln());
        let l3 = |index: usize, graph: &Graph| {
            let last_steps = graph.neighbours(target).iter();
            last_steps.map(|&last| self.two_steps[last as usize][index]).sum::<f64>() as f32 + 0.0
        };
        let [g, h] = [l3(0, &predictor.evidence.own), l3(1, predictor.evidence.union())];
        [predictor.log_odds([self.source, target], tally, features), -distance as f32, a, b, c, d, e, f, g, h]
    }
}
