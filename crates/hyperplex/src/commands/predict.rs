//! Link prediction on named layers and nodes.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::results::{Results, json};
use crate::graph::{Edge, Node};
use crate::io::read_pairs;
use crate::message::shown_list;
use crate::predict::{EvaluateOptions, Evaluation, LearnOptions, Link, Predictor, evaluate};
use crate::table::{Table, with_fields};
use crate::{Error, Layer, Multiplex, Result, Run, Term, message, require};

const TOP: usize = 100;

/// The most links in one result, which then takes about a gigabyte.
const MOST_LINKS: usize = 5_000_000;

/// Some pairs of nodes, by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PairList {
    /// A table with one pair a row.
    File(PathBuf),
    /// The pairs.
    Names(Vec<[String; 2]>),
}

impl From<std::ffi::OsString> for PairList {
    fn from(path: std::ffi::OsString) -> Self {
        Self::File(path.into())
    }
}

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
    /// List only pairs that no layer of the input links
    #[cfg_attr(feature = "clap", arg(long))]
    pub novel: bool,
    /// Instead, give the probability of each pair in this table, in its order
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", conflicts_with_all = ["top", "nodes", "novel"]))]
    pub candidates: Option<PairList>,
    /// How the predictor is learnt.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub learn: LearnOptions,
    /// Instead, hide edges and measure how well they are found, beside a single map and the classical scores
    #[cfg_attr(feature = "clap", arg(long, conflicts_with_all = ["top", "nodes", "novel", "candidates"]))]
    pub evaluate: bool,
    /// How edges are hidden for that.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub evaluation: EvaluateOptions,
}

impl Default for PredictOptions {
    fn default() -> Self {
        let (learn, evaluation) = Default::default();
        Self {
            top: TOP,
            nodes: Vec::new(),
            novel: false,
            candidates: None,
            learn,
            evaluate: false,
            evaluation,
        }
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
    /// The likeliest first; node by node if nodes were chosen; in their own order if candidates were given.
    pub links: Vec<NamedLink>,
}

/// A pair of nodes, and how likely the layer is to link it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedLink {
    /// The node that was asked about, or else the lower one.
    pub source: String,
    /// The other node.
    pub target: String,
    /// As for a [`Link`]. A candidate has 1 if it is a link already, and none if it [cannot be scored](Predictor::probabilities).
    pub probability: Option<f64>,
    /// The ids of the input's layers that link the pair.
    pub layers: Vec<String>,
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
    let links = match &options.candidates {
        None => likeliest(multiplex, options, run)?,
        Some(PairList::File(path)) => scored(multiplex, read_pairs(path)?, &options.learn, run)?,
        Some(PairList::Names(pairs)) => scored(multiplex, pairs.clone(), &options.learn, run)?,
    };
    let mut helpers = multiplex.layer_ids();
    Ok(MissingLinks { layer: helpers.remove(0), helpers, missing: options.learn.missing, links })
}

fn likeliest(multiplex: &Multiplex, options: &PredictOptions, run: Run) -> Result<Vec<NamedLink>> {
    let (Run { seed, progress }, top, nodes) = (run, options.top, chosen_nodes(multiplex, &options.nodes)?);
    let (lists, others) = (nodes.len().max(1), multiplex.node_count().saturating_sub(1));
    let possible = if nodes.is_empty() { others * (others + 1) / 2 } else { others };
    let most = MOST_LINKS / lists;
    require!(top > 0 && top.min(possible) <= most, "top" = top, "must be from 1 to {most}");

    let mut predictor = Predictor::learn(multiplex, &options.learn, seed, progress)?;
    if options.novel {
        predictor = predictor.excluding(multiplex.whole().layers());
    }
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
        NamedLink { source, target, probability: Some(probability), layers: layers_with(multiplex, ends) }
    };
    let links: Vec<NamedLink> = links.into_par_iter().map(named).collect();
    if let known @ 1.. = links.iter().filter(|link| !link.layers.is_empty()).count() {
        let all = links.len();
        progress.note(message!(
            "Of these {all} pairs, {known} are links in another layer. To leave those out, add ",
            Term::Option("novel"),
            "."
        ));
    }
    Ok(links)
}

fn scored(
    multiplex: &Multiplex,
    pairs: Vec<[String; 2]>,
    learn: &LearnOptions,
    run: Run,
) -> Result<Vec<NamedLink>> {
    require!(
        pairs.len() <= MOST_LINKS,
        format!("at most {MOST_LINKS} candidates can be scored, not {}", pairs.len())
    );
    let find = |[a, b]: &[String; 2]| Some([multiplex.names().find(a)?, multiplex.names().find(b)?]);
    let ends: Vec<Option<Edge>> = pairs.par_iter().map(find).collect();
    let known: Vec<Edge> = ends.iter().flatten().copied().collect();
    let examples = shown_list(multiplex.names().iter().take(3));
    require!(
        !known.is_empty(),
        "no candidate joins two of the network's nodes, which have names such as {examples}"
    );

    let predictor = Predictor::learn(multiplex, learn, run.seed, run.progress)?;
    let mut chances = predictor.probabilities(&known, run.progress)?.into_iter();
    let link = |([source, target], ends): ([String; 2], Option<Edge>)| {
        let layers = ends.map(|ends| layers_with(multiplex, ends)).unwrap_or_default();
        NamedLink { source, target, probability: ends.and_then(|_| chances.next()?), layers }
    };
    let links: Vec<NamedLink> = pairs.into_iter().zip(ends).map(link).collect();
    let mut unscored = links.iter().filter(|link| link.probability.is_none());
    if let Some(NamedLink { source, target, .. }) = unscored.next() {
        let (count, all, layer) = (1 + unscored.count(), links.len(), &multiplex.layers()[0]);
        run.progress.note(message!(
            "Of the {all} candidates, {count} have no probability, the first being {source:?} and {target:?}. A pair \
             needs two nodes that each have a link in layer {layer}, and that it could link."
        ));
    }
    Ok(links)
}

/// The ids of the layers that link two nodes, among all of the input's.
fn layers_with(multiplex: &Multiplex, pair: Edge) -> Vec<String> {
    let linking = multiplex.whole().layers().iter().filter(|layer| layer.links(pair));
    linking.map(|Layer { id, .. }| id.clone()).collect()
}

/// The nodes of these names, each once. An entry that is no node's name is a list with commas.
fn chosen_nodes(multiplex: &Multiplex, wanted: &[String]) -> Result<Vec<Node>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let (known, layer) = (multiplex.names(), &multiplex.layers()[0]);
    let (linked, mut is_chosen, mut nodes) = (layer.linked_nodes(), vec![false; known.len()], Vec::new());
    for entry in wanted {
        let is_name = known.find(entry).is_some();
        for name in entry.split(|letter| letter == ',' && !is_name) {
            let node = known.find(name).or(known.find(name.trim())).ok_or_else(|| {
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
