//! How well hidden edges are found again, beside a single map and the classical scores.
//!
//! Edges are hidden first, uniformly at random. The layer's maps, the lessons and every score are then made from what
//! is left, and the hidden edges are ranked among all unlinked pairs of nodes that still have an edge.

mod contest;
mod ranking;

use serde::{Deserialize, Serialize};

use self::contest::{BIN_STARTS, Contest, METHODS, Outcome};
use super::lessons::hidden_count;
use super::{Course, EvaluateOptions, LayerMaps, LearnOptions, Predictor, checked_edges};
use crate::graph::{Edge, Multiplex};
use crate::statistics::mean_and_deviation;
use crate::table::Table;
use crate::{Error, Muted, Progress, Result, Seed};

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
    /// `multiplex`, `single_map`, `common_neighbours`, `adamic_adar`, `resource_allocation`, or one of the last three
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

/// Judges the prediction of the first of the layers at these indices. The time is quadratic up to 10,000 nodes; beyond
/// that it grows with the sum of the squared degrees, which the classical scores need.
///
/// # Errors
/// As [`Predictor::learn`], and if no hidden edge joins two nodes that keep an edge.
pub fn evaluate(
    multiplex: &Multiplex,
    layers: &[usize],
    options: &EvaluateOptions,
    learn: &LearnOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Evaluation> {
    options.check()?;
    let (nodes, edges) = (multiplex.node_count(), checked_edges(multiplex, layers, learn)?);
    let helper_maps = LayerMaps::of_each(nodes, &edges[1..], learn, seed.stage("helper maps"), progress)?;

    progress.begin("Evaluating", options.splits as u64);
    let (mut outcomes, muted) = (Vec::new(), &Muted(progress));
    for split in 0..options.splits {
        let seed = seed.stage("split").item(split);
        let [visible, hidden] = split_edges(edges[0], learn.missing, seed);
        let own_maps = LayerMaps::of_each(nodes, &[&visible], learn, seed.stage("maps"), muted)?.remove(0);
        let helpers = edges[1..].iter().copied().zip(&helper_maps);
        let known: Vec<_> = std::iter::once((&visible[..], &own_maps)).chain(helpers).collect();
        let course = Course::full(learn, own_maps.maps.len());
        let predictor = Predictor::with_maps(nodes, &known, &course, seed, muted)?;
        outcomes.extend(Contest::new(&predictor, &own_maps, &hidden).hold(seed.stage("contest"), muted)?);
        progress.advance(1)?;
    }
    if outcomes.is_empty() {
        return Err(Error::Unsuitable(
            format!(
                "layer {} is too sparse to evaluate: every hidden edge was the last one of some node",
                multiplex.layers[layers[0]]
            )
            .into(),
        ));
    }
    Ok(Evaluation::of(&outcomes, if layers.len() > 1 { METHODS.len() } else { 5 }))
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
    fn of(outcomes: &[Outcome], methods: usize) -> Self {
        let splits = outcomes.len();
        let score = |method: usize| {
            let figures: Vec<[f64; 2]> =
                outcomes.iter().map(|outcome| outcome.rankings[method].average_precision_and_auc()).collect();
            let [(average_precision, average_precision_error), (auc, auc_error)] = [0, 1].map(|figure| {
                let (mean, deviation) =
                    mean_and_deviation(&figures.iter().map(|both| both[figure]).collect::<Vec<_>>());
                (mean, (splits > 1).then(|| deviation / (splits as f64).sqrt()))
            });
            MethodScore {
                method: METHODS[method].into(),
                average_precision,
                average_precision_error,
                auc,
                auc_error,
            }
        };
        let bin = |index: usize| {
            let counts = || outcomes.iter().map(|outcome| &outcome.bins[index]);
            CalibrationBin {
                low: BIN_STARTS[index],
                high: BIN_STARTS.get(index + 1).copied().unwrap_or(1.0),
                pairs: counts().map(|count| count.pairs).sum(),
                expected: counts().map(|count| count.expected()).sum(),
                found: counts().map(|count| count.found).sum(),
            }
        };
        let calibration: Vec<CalibrationBin> = (0..BIN_STARTS.len()).map(bin).collect();
        Self {
            splits,
            hidden: calibration.iter().map(|bin| bin.found).sum(),
            exact: outcomes.iter().all(|outcome| outcome.is_exact),
            scores: (0..methods).map(score).collect(),
            calibration,
        }
    }
}

impl From<&Evaluation> for Table {
    /// A row for each method.
    fn from(evaluation: &Evaluation) -> Self {
        let scores = || evaluation.scores.iter();
        Table::new()
            .with("method", scores().map(|score| &score.method))
            .with("average_precision", scores().map(|score| score.average_precision))
            .with("average_precision_error", scores().map(|score| score.average_precision_error))
            .with("auc", scores().map(|score| score.auc))
            .with("auc_error", scores().map(|score| score.auc_error))
    }
}
