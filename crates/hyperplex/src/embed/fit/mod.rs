//! How well a map explains a graph: its likelihood, and the graph beside networks drawn from the map.

mod connection;
mod ensemble;
mod sphere;
mod squares;

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::likelihood::negative_log_likelihood;
use crate::error::within;
use crate::graph::{Graph, inverse};
use crate::model::angle::{by_position, wrap};
use crate::model::{HiddenVariables, Map, Positions};
use crate::table::Table;
use crate::{Error, Progress, Result, Run, Seed, require};

/// A steeper model is binned as this one, whose probabilities differ from a step within 1% of its reach.
const STEEPEST_BETA: f64 = 1000.0;

/// The options of [`fit`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct FitOptions {
    /// How many networks to draw from the map [default: 99, or 19 above 100,000 edges]
    #[cfg_attr(feature = "clap", arg(long))]
    pub samples: Option<usize>,
}

/// How well a map explains a graph. The columns `low` and `high` bound the 95% of outcomes that the model expects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// The graph's nodes.
    pub nodes: usize,
    /// The graph's edges.
    pub edges: usize,
    /// The dimension of the map.
    #[serde(default = "crate::model::circle_dimension")]
    pub dimension: usize,
    /// The natural logarithm of the probability of the graph; none for β = ∞, where that is 0 or 1.
    pub log_likelihood: Option<f64>,
    /// The negative log-likelihood per edge.
    pub nll: Option<f64>,
    /// How many networks were drawn from the map.
    pub samples: usize,
    /// `measure observed model low high`: the mean degree, clustering and neighbour degree. The clustering of
    /// a two-mode graph is that of its squares.
    pub overall: Table,
    /// `measure degree nodes observed model low high`: the same, over the nodes of about one observed degree.
    pub by_degree: Table,
    /// `distance pairs edges observed model low high`: the share of pairs that are linked, by their distance
    /// d^min(D, β) / μκκ′.
    pub connection: Table,
    /// `angle observed model low high`: the density of nodes, relative to a uniform one. On a sphere it is that of
    /// the angles between two nodes.
    pub density: Table,
}

/// Compares a graph with any map of its nodes, in near-linear time. Sums over far pairs are taken in blocks, or
/// sampled on a sphere, which leaves the likelihood within 0.5% of the sum over every pair.
///
/// # Errors
/// If the graph has no edge, the map is not of its nodes, or `samples` is out of range.
pub fn fit<'a>(
    graph: &Graph,
    map: impl Into<HiddenVariables<'a>>,
    options: &FitOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Fit> {
    let (nodes, edges) = (graph.node_count(), graph.edge_count());
    let samples = options.samples.unwrap_or(if edges > 100_000 { 19 } else { 99 });
    within("samples", "the number of samples", samples, 2..=10_000)?;
    let map: HiddenVariables = map.into();
    let lengths = [map.positions.node_count(), map.kappa.len()];
    let placed = lengths[0].min(lengths[1]);
    require!(lengths == [nodes; 2], "the map has {placed} nodes, but the graph has {nodes}");
    if edges == 0 {
        return Err(Error::Unsuitable(
            "the graph has no edge, so there is nothing to fit; check the layer".into(),
        ));
    }
    let run = Run { seed, progress }.stage("fit");
    let steepest = STEEPEST_BETA * map.model.dimension as f64;
    let mut binned = map.model;
    binned.beta = map.model.beta.min(steepest);
    let ((overall, by_degree), (nll, connection), density) = match map.positions {
        Positions::Circle(theta) => {
            let (graph, mut sorted) = by_angle(graph, map, theta);
            let compared = ensemble::compare(&graph, sorted.hidden_variables()?, samples, run)?;
            sorted.model = Some(binned);
            let layout = Layout::from_map(sorted.full()?);
            let sums = (negative_log_likelihood(&graph, &layout), connection::table(&graph, &layout));
            (compared, sums, density(theta))
        }
        Positions::Sphere(vectors) => (
            ensemble::compare(graph, map, samples, run)?,
            sphere::likelihood(
                graph,
                HiddenVariables { model: binned, ..map },
                vectors,
                run.seed.stage("pairs"),
            ),
            sphere::density(map.positions, run.seed.stage("density")),
        ),
    };
    let nll = (map.model.beta <= steepest).then_some(nll);
    let (dimension, log_likelihood) = (map.model.dimension, nll.map(|nll| -nll * edges as f64));
    Ok(Fit { nodes, edges, dimension, log_likelihood, nll, samples, overall, by_degree, connection, density })
}

/// The same graph and map with the nodes numbered around the circle, which keeps linked ones close in memory.
fn by_angle(graph: &Graph, map: HiddenVariables, theta: &[f64]) -> (Graph, Map) {
    let order = by_position(theta, Seed(0));
    let [theta, kappa] =
        [theta, map.kappa].map(|values| order.iter().map(|&node| values[node as usize]).collect());
    (graph.with_numbers(&inverse(&order)), Map::of_angles(theta).with_model(map.model, kappa))
}

fn density(theta: &[f64]) -> Table {
    let bins = (theta.len() / 10).clamp(1, 60);
    let (mut counts, share) = (vec![0.0; bins], 1.0 / bins as f64);
    theta.iter().for_each(|&angle| counts[((wrap(angle) / TAU * bins as f64) as usize).min(bins - 1)] += 1.0);
    density_table((0..bins).map(|bin| (bin as f64 + 0.5) * share * TAU).collect(), &counts)
}

/// The counts in bins about these angles, which uniform positions would fill alike.
fn density_table(angles: Vec<f64>, counts: &[f64]) -> Table {
    let (bins, total, share) = (counts.len(), counts.iter().sum::<f64>(), 1.0 / counts.len() as f64);
    let [low, high] = binomial_band(total, share).map(|bound| bound / share);
    Table::new()
        .with("angle", angles)
        .with("observed", counts.iter().map(|count| count / total / share))
        .with("model", vec![1.0; bins])
        .with("low", vec![low; bins])
        .with("high", vec![high; bins])
}

/// The shares of successes between which about 95% of outcomes lie, by the arcsine transformation.
fn binomial_band(trials: f64, probability: f64) -> [f64; 2] {
    let angle = probability.clamp(0.0, 1.0).sqrt().asin();
    [-0.98, 0.98].map(|side| (angle + side / trials.sqrt()).clamp(0.0, TAU / 4.0).sin().powi(2))
}
