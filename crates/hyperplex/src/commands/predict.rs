//! Link prediction on named layers and nodes.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::results::{Results, json};
use crate::graph::Node;
use crate::predict::{EvaluateOptions, Evaluation, LearnOptions, Link, Predictor, evaluate};
use crate::table::{Table, with_fields};
use crate::{Error, Multiplex, Result, Run, message, require};

const TOP: usize = 100;

/// The most links in one result, which then takes about a gigabyte.
const MOST_LINKS: usize = 5_000_000;

/// The options of [`predict`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(mut_arg("splits", |it| it.requires("evaluate"))))]
#[serde(default, deny_unknown_fields)]
pub struct PredictOptions {
    /// How many links to list, in all or for each of `nodes`
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t = TOP))]
    pub top: usize,
    /// List the likeliest links of each of these nodes
    #[cfg_attr(feature = "clap", arg(long, value_name = "U,V"))]
    pub nodes: Vec<String>,
    /// How the predictor is learnt.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub learn: LearnOptions,
    /// Instead, hide edges and measure how well they are found, beside a single map and the classical scores
    #[cfg_attr(feature = "clap", arg(long, conflicts_with_all = ["top", "nodes"]))]
    pub evaluate: bool,
    /// How edges are hidden for that.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub evaluation: EvaluateOptions,
}

impl Default for PredictOptions {
    fn default() -> Self {
        let (learn, evaluation) = Default::default();
        Self { top: TOP, nodes: Vec::new(), learn, evaluate: false, evaluation }
    }
}

/// What [`predict`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prediction {
    /// The missing links.
    Links(MissingLinks),
    /// How well hidden edges were found, if that was asked for.
    Evaluation(Evaluation),
}

/// The likeliest missing links of a layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissingLinks {
    /// The id of the layer that is predicted.
    pub layer: String,
    /// The ids of the other layers that were drawn on.
    pub helpers: Vec<String>,
    /// The share of the layer's links that the probabilities take to be missing.
    pub missing: f64,
    /// The likeliest first; node by node if nodes were chosen.
    pub links: Vec<Link<String>>,
}

/// The likeliest missing links of the first layer, with the help of the others. The layers are always embedded afresh.
///
/// ```
/// use hyperplex::commands::{PredictOptions, Results, demo_network, predict};
///
/// let run = hyperplex::Run::default();
/// let options = PredictOptions { top: 5, ..Default::default() };
/// assert_eq!(predict(&demo_network(run)?, &options, run)?.table().row_count(), 5);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// As [`Predictor::learn`], and if a chosen node is unknown or has no edge in the first layer.
pub fn predict(multiplex: &Multiplex, options: &PredictOptions, run: Run) -> Result<Prediction> {
    multiplex.require_layers(1..=usize::MAX)?;
    let (own, helpers) = (&multiplex.layers()[0], multiplex.layers().len() - 1);
    run.progress.note(message!("Predicting layer {own}; helping layers: {helpers}."));
    if !options.evaluate {
        return missing_links(multiplex, options, run).map(Prediction::Links);
    }
    let found = evaluate(multiplex, &options.evaluation, &options.learn, run.seed, run.progress)?;
    if !found.exact {
        run.progress.note("The pairs with no evidence for them were sampled.".into());
    }
    Ok(Prediction::Evaluation(found))
}

fn missing_links(multiplex: &Multiplex, options: &PredictOptions, run: Run) -> Result<MissingLinks> {
    let (Run { seed, progress }, top, nodes) = (run, options.top, chosen_nodes(multiplex, &options.nodes)?);
    let (lists, others) = (nodes.len().max(1), multiplex.node_count().saturating_sub(1));
    let possible = if nodes.is_empty() { others * (others + 1) / 2 } else { others };
    let most = MOST_LINKS / lists;
    require!(top > 0 && top.min(possible) <= most, "top" = top, "must be from 1 to {most}");

    let predictor = Predictor::learn(multiplex, &options.learn, seed, progress)?;
    let links = if nodes.is_empty() {
        predictor.top(top, progress)?
    } else {
        progress.begin("Searching for links", lists as u64);
        let search = |&node: &Node| progress.advance(1).and_then(|()| predictor.top_of(node, top, progress));
        nodes.par_iter().map(search).collect::<Result<Vec<_>>>()?.concat()
    };
    let named = |Link { source, target, probability }| {
        let ends = if nodes.is_empty() { multiplex.by_side([source, target]) } else { [source, target] };
        let [source, target] = ends.map(|node| multiplex.names().get(node).to_owned());
        Link { source, target, probability }
    };
    let (mut helpers, links) = (multiplex.layer_ids(), links.into_iter().map(named).collect());
    Ok(MissingLinks { layer: helpers.remove(0), helpers, missing: options.learn.missing, links })
}

/// The nodes of these names, each once. An entry that is no node's name is a list with commas.
fn chosen_nodes(multiplex: &Multiplex, wanted: &[String]) -> Result<Vec<Node>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let known: HashMap<&str, Node> = multiplex.names().iter().zip(0..).collect();
    let layer = &multiplex.layers()[0];
    let (linked, mut is_chosen, mut nodes) = (layer.linked_nodes(), vec![false; known.len()], Vec::new());
    for entry in wanted {
        let is_name = known.contains_key(entry.as_str());
        for name in entry.split(|letter| letter == ',' && !is_name) {
            let &node = known.get(name).or(known.get(name.trim())).ok_or_else(|| {
                Error::Parameter(message!("there is no node {name:?}; name nodes as the input's edges do"))
            })?;
            require!(
                linked.contains(node),
                "node {name:?} has no edge in layer {layer}, and links are predicted among the nodes that have one"
            );
            if !std::mem::replace(&mut is_chosen[node as usize], true) {
                nodes.push(node);
            }
        }
    }
    Ok(nodes)
}

impl Results for Prediction {
    fn table(&self) -> Table {
        match self {
            Self::Links(found) => with_fields!(Table::new(), found.links; source, target, probability),
            Self::Evaluation(found) => with_fields!(
                Table::new(), found.scores; method, average_precision, average_precision_error, auc, auc_error
            ),
        }
    }

    fn details(&self) -> Option<String> {
        match self {
            Self::Links(links) => json(links),
            Self::Evaluation(evaluation) => json(evaluation),
        }
    }
}
