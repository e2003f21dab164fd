//! How well hidden edges are found again, beside a single map and the classical scores.
//!
//! Edges are hidden first, uniformly at random. The layer's maps, the folds and every score are then made from what
//! is left, and the hidden edges are ranked among all unlinked pairs of nodes that still have an edge.

mod scoring;

use serde::{Deserialize, Serialize};

use self::scoring::{BIN_STARTS, CERTAIN, METHODS, Outcome, Scoring};
use super::training::hidden_count;
use super::{EvaluateOptions, LayerMaps, LearnOptions, Predictor, Training, checked_edges};
use crate::error::within;
use crate::graph::Edge;
use crate::statistics::mean_and_deviation;
use crate::{Error, Multiplex, Muted, Progress, Result, Run, Seed, message};

/// What [`evaluate`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// The number of splits in which a hidden edge could be ranked.
    pub splits: usize,
    /// The hidden edges that were ranked, in all splits together. Those of a node that lost every edge are not.
    pub hidden: u64,
    /// Whether every unlinked pair was scored. Above 10,000 nodes those with no evidence for them are sampled.
    pub exact: bool,
    /// The predictor, the single map, and the classical scores on the layer and on the union of the layers.
    pub scores: Vec<MethodScore>,
    /// The predictor's probabilities against the outcomes, in all splits together.
    pub calibration: Vec<CalibrationBin>,
}

/// One method's means over the splits. Their standard errors need two splits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MethodScore {
    /// `multiplex`, `single_map`, `common_neighbours`, `adamic_adar`, `resource_allocation`, `l3`, or one of the last four
    /// with `union_` before it.
    pub method: String,
    /// The mean precision at the ranks of the hidden edges.
    pub average_precision: f64,
    /// Its standard error.
    pub average_precision_error: Option<f64>,
    /// The chance that a hidden edge scores above an unlinked pair.
    pub auc: f64,
    /// Its standard error.
    pub auc_error: Option<f64>,
}

/// The pairs whose stated probability is in some range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CalibrationBin {
    /// The start of the range.
    pub low: f64,
    /// Its end.
    pub high: f64,
    /// The number of pairs.
    pub pairs: u64,
    /// The sum of their probabilities.
    pub expected: f64,
    /// How many of them are hidden edges.
    pub found: u64,
}

/// Judges the prediction of the first layer. The time is quadratic up to 10,000 nodes; beyond
/// that it grows with the sum of the squared degrees, which the classical scores need.
///
/// # Errors
/// As [`Predictor::learn`], and if no hidden edge joins two nodes that keep an edge.
pub fn evaluate(
    multiplex: &Multiplex,
    options: &EvaluateOptions,
    learn: &LearnOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Evaluation> {
    within("splits", "the number of splits", options.splits, 1..=super::options::MOST_REPEATS)?;
    let edges = checked_edges(multiplex, learn)?;
    let helper_maps =
        LayerMaps::each(multiplex, &edges[1..], learn, Run { seed, progress }.stage("helper maps"))?;

    progress.begin("Evaluating", options.splits as u64);
    let (mut outcomes, muted) = (Vec::new(), &Muted(progress));
    for split in 0..options.splits {
        let run = Run { seed, progress: muted }.stage("split").item(split);
        let [visible, hidden] = split_edges(edges[0], learn.missing, run.seed);
        let own_maps = LayerMaps::each(multiplex, &[&visible], learn, run.stage("maps"))?.remove(0);
        let helpers = edges[1..].iter().copied().zip(&helper_maps);
        let known: Vec<_> = std::iter::once((&visible[..], &own_maps)).chain(helpers).collect();
        let training = Training::full(learn, own_maps.maps.len());
        let predictor = Predictor::with_maps(multiplex, &known, &training, run)?;
        outcomes.extend(Scoring::new(&predictor, &own_maps, &hidden).score(run.stage("contest"))?);
        progress.advance(1)?;
    }
    if outcomes.is_empty() {
        let own = &multiplex.layers()[0];
        let why = "every hidden edge was the last one of some node";
        return Err(Error::Unsuitable(message!("layer {own} is too sparse to evaluate: {why}")));
    }
    Ok(Evaluation::of(&outcomes, edges.len() > 1))
}

/// The edges that stay, in order, and those that are hidden.
pub(super) fn split_edges(edges: &[Edge], missing: f64, seed: Seed) -> [Vec<Edge>; 2] {
    let (mut parts, count) = ([Vec::new(), Vec::new()], hidden_count(edges.len(), missing));
    for (&edge, lot) in edges.iter().zip(seed.stage("hidden").permutation(edges.len())) {
        parts[usize::from((lot as usize) < count)].push(edge);
    }
    parts
}

impl Evaluation {
    fn of(outcomes: &[Outcome], has_union: bool) -> Self {
        let splits = outcomes.len();
        let score = |method: usize| {
            let scores: Vec<[f64; 2]> =
                outcomes.iter().map(|outcome| outcome.rankings[method].average_precision_and_auc()).collect();
            let [(average_precision, average_precision_error), (auc, auc_error)] = [0, 1].map(|score| {
                let (mean, deviation) =
                    mean_and_deviation(&scores.iter().map(|both| both[score]).collect::<Vec<_>>());
                (mean, (splits > 1).then(|| deviation / (splits as f64).sqrt()))
            });
            let method = METHODS[method].into();
            MethodScore { method, average_precision, average_precision_error, auc, auc_error }
        };
        let bin = |index: usize| {
            let counts = || outcomes.iter().map(|outcome| &outcome.bins[index]);
            CalibrationBin {
                low: BIN_STARTS[index],
                high: BIN_STARTS.get(index + 1).copied().unwrap_or(1.0),
                pairs: counts().map(|count| count.pairs).sum(),
                expected: counts().map(|count| count.probability as f64 / CERTAIN).sum(),
                found: counts().map(|count| count.found).sum(),
            }
        };
        let calibration: Vec<CalibrationBin> = (0..BIN_STARTS.len()).map(bin).collect();
        Self {
            splits,
            hidden: calibration.iter().map(|bin| bin.found).sum(),
            exact: outcomes.iter().all(|outcome| outcome.is_exact),
            scores: (0..METHODS.len())
                .filter(|&method| has_union || !METHODS[method].starts_with("union"))
                .map(score)
                .collect(),
            calibration,
        }
    }
}
