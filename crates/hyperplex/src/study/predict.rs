//! Link prediction on named layers and nodes.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::graph::{Multiplex, Node};
use crate::predict::{EvaluateOptions, Evaluation, LearnOptions, Link, Predictor};
use crate::table::Table;
use crate::{Error, Progress, Result, Seed, message, require};

const TOP: usize = 100;

/// The most links in one result, which then takes about a gigabyte.
const MOST_LINKS: usize = 5_000_000;

/// The options of [`predict`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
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
}

impl Default for PredictOptions {
    fn default() -> Self {
        Self { top: TOP, nodes: Vec::new(), learn: LearnOptions::default() }
    }
}

/// What [`predict`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Predictions {
    /// The id of the layer that is predicted.
    pub layer: String,
    /// The ids of the other layers that were drawn on.
    pub helpers: Vec<String>,
    /// The share of the layer's links that the probabilities take to be missing.
    pub missing: f64,
    /// The likeliest first; node by node if nodes were chosen.
    pub links: Vec<NamedLink>,
}

/// A [`Link`] with the names of its nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedLink {
    /// The chosen node, if nodes were chosen.
    pub source: String,
    /// The other node.
    pub target: String,
    /// The chance that the pair is a missing link.
    pub probability: f64,
}

/// The likeliest missing links of the first of these layers, with the help of the others. No layers means all.
///
/// # Errors
/// As [`Predictor::learn`], and if a layer or node is unknown or a chosen node has no edge in the first layer.
pub fn predict(
    multiplex: &Multiplex,
    layers: &[impl AsRef<str>],
    options: &PredictOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Predictions> {
    let layers = chosen_layers(multiplex, layers, progress)?;
    let (top, nodes) = (options.top, chosen_nodes(multiplex, layers[0], &options.nodes)?);
    let (lists, others) = (nodes.len().max(1), multiplex.node_count().saturating_sub(1));
    let possible = if nodes.is_empty() { others * (others + 1) / 2 } else { others };
    let most = MOST_LINKS / lists;
    require!(top > 0 && top.min(possible) <= most, "top" = top, "must be from 1 to {most}");

    let predictor = Predictor::learn(multiplex, &layers, &options.learn, seed, progress)?;
    let links = if nodes.is_empty() {
        predictor.top(top, progress)?
    } else {
        progress.begin("Searching for links", lists as u64);
        let search = |&node: &Node| progress.advance(1).and_then(|()| predictor.top_of(node, top, progress));
        nodes.par_iter().map(search).collect::<Result<Vec<_>>>()?.concat()
    };
    let name = |node| multiplex.names.get(node).into();
    let named = |Link { source, target, probability }| NamedLink {
        source: name(source),
        target: name(target),
        probability,
    };
    let id = |&layer: &usize| multiplex.layers[layer].id.clone();
    Ok(Predictions {
        layer: id(&layers[0]),
        helpers: layers[1..].iter().map(id).collect(),
        missing: options.learn.missing,
        links: links.into_iter().map(named).collect(),
    })
}

/// [`predict::evaluate`](crate::predict::evaluate), on layers that are chosen as for [`predict`].
pub fn evaluate(
    multiplex: &Multiplex,
    layers: &[impl AsRef<str>],
    options: &EvaluateOptions,
    learn: &LearnOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Evaluation> {
    let layers = chosen_layers(multiplex, layers, progress)?;
    let found = crate::predict::evaluate(multiplex, &layers, options, learn, seed, progress)?;
    if !found.exact {
        progress.note("The pairs with no evidence for them were sampled.".into());
    }
    Ok(found)
}

fn chosen_layers(
    multiplex: &Multiplex,
    wanted: &[impl AsRef<str>],
    progress: &dyn Progress,
) -> Result<Vec<usize>> {
    let layers = multiplex.choose_layers(wanted)?;
    require!(!layers.is_empty(), "there is no layer to predict");
    let (own, helpers) = (&multiplex.layers[layers[0]], layers.len() - 1);
    progress.note(message!("Predicting layer {own}; helping layers: {helpers}."));
    Ok(layers)
}

/// The nodes of these names, each once. An entry that is no node's name is a list with commas.
fn chosen_nodes(multiplex: &Multiplex, layer: usize, wanted: &[String]) -> Result<Vec<Node>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let known: HashMap<&str, Node> = multiplex.names.iter().zip(0..).collect();
    let layer = &multiplex.layers[layer];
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

impl From<&Predictions> for Table {
    fn from(Predictions { links, .. }: &Predictions) -> Self {
        Table::new()
            .with("source", links.iter().map(|link| &link.source))
            .with("target", links.iter().map(|link| &link.target))
            .with("probability", links.iter().map(|link| link.probability))
    }
}
