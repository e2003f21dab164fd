//! The maps that an analysis works on, given or found.

use std::f64::consts::TAU;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{AnalyzeOptions, Labelled, in_batches, jobs_at_once};
use crate::embed::{EmbedOptions, Embedding, embed, refine};
use crate::generate::sample_edges;
use crate::graph::{Graph, Multiplex, Names, mutual_components};
use crate::io::MapFile;
use crate::model::{Coordinates, Map, S1, hidden_degrees};
use crate::study::selection;
use crate::{Muted, Progress, Result, Seed, require};

/// Layers of more nodes than this are embedded two at a time on all threads, with the progress of the first.
const EMBEDDED_TOGETHER: usize = 50_000;

/// The embedder refuses smaller graphs.
const FEWEST_EMBEDDED: usize = 3;

/// Whatever is known of a layer's map: the angles at least.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Each node's angle, in [0, 2π).
    pub theta: Vec<f64>,
    /// Each node's hyperbolic radius.
    pub radius: Option<Vec<f64>>,
    /// Each node's hidden degree.
    pub kappa: Option<Vec<f64>>,
    /// N, β and μ.
    pub model: Option<S1>,
}

impl Placement {
    /// What a file says of these nodes.
    ///
    /// # Errors
    /// If the file lacks one of them.
    pub fn of(file: &MapFile, names: &Names) -> Result<Self> {
        let Coordinates { theta, radius } = file.coordinates(names)?;
        let (kappa, model) = file.map(names).ok().map(|map| (map.kappa, map.model)).unzip();
        Ok(Self { theta, radius, kappa, model })
    }

    /// The full map, if all of it is known.
    pub fn map(&self) -> Option<Map> {
        Some(Map { model: self.model?, kappa: self.kappa.clone()?, theta: self.theta.clone() })
    }
}

impl From<Map> for Placement {
    fn from(map: Map) -> Self {
        Self { radius: Some(map.radii()), theta: map.theta, kappa: Some(map.kappa), model: Some(map.model) }
    }
}

impl From<Vec<f64>> for Placement {
    fn from(theta: Vec<f64>) -> Self {
        Self { theta, radius: None, kappa: None, model: None }
    }
}

/// Embeds each layer of a mutually connected component. For two layers, these are the maps that
/// [`analyze`](super::analyze) keeps with the same seed.
///
/// # Errors
/// As [`embed`].
pub fn embed_layers(
    component: &Multiplex,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Embedding>> {
    embed_repeatedly(component, options, 1, seed, progress)
}

/// [`embed_layers`] or, given a map for each layer, [`refine`]s those.
///
/// # Errors
/// As [`embed`], and if the number of maps is wrong or one lacks a node.
pub fn embed_or_refine(
    component: &Multiplex,
    starts: &[MapFile],
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Embedding>> {
    let (layers, maps) = (component.layers.len(), starts.len());
    if maps == 0 {
        return embed_layers(component, options, seed, progress);
    }
    require!(maps == layers, "give one map per layer: {layers} here, not {maps}");
    let starts = selection::angles(starts, &component.names, progress)?;
    let refined =
        |layer| refine(&component.graph(layer), &starts[layer], options, seed.item(layer), progress);
    (0..layers).map(refined).collect()
}

/// The embeddings of all layers, one replicate after another.
pub(crate) fn embed_repeatedly(
    component: &Multiplex,
    options: &EmbedOptions,
    replicates: usize,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Embedding>> {
    for_each_map(component, replicates, "Embedding", progress, |replicate, layer, progress| {
        embed_replicate(component, options, [replicate, layer], seed, progress)
    })
}

fn embed_replicate(
    component: &Multiplex,
    options: &EmbedOptions,
    [replicate, layer]: [usize; 2],
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Embedding> {
    embed(&component.graph(layer), options, seed.stage("maps").item(replicate).item(layer), progress)
}

/// The maps of a duplex's two layers.
pub(crate) struct Maps {
    /// One pair if they were given, and otherwise one for each replicate.
    pub(crate) replicates: Vec<[Placement; 2]>,
    /// For each replicate that was embedded, its angles with the embedder's errors added; see [`remap`].
    pub(super) remapped: Vec<[Vec<f64>; 2]>,
}

impl From<[Placement; 2]> for Maps {
    fn from(given: [Placement; 2]) -> Self {
        Self { replicates: vec![given], remapped: Vec::new() }
    }
}

impl Maps {
    /// The two maps that are given or, if none is, independent embeddings for each replicate.
    pub(crate) fn new(
        duplex: &Multiplex,
        given: &[&MapFile],
        options: &AnalyzeOptions,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        if let [first, second] = given {
            return Ok([Placement::of(first, &duplex.names)?, Placement::of(second, &duplex.names)?].into());
        }
        let (replicates, _) = options.draws(duplex.node_count());
        let maps = for_each_map(duplex, replicates, "Embedding", progress, |replicate, layer, progress| {
            Ok(embed_replicate(duplex, &options.embed, [replicate, layer], seed, progress)?.map)
        })?;
        let (stage, options) = ("Sampling the embedder's errors", options.for_null(duplex.node_count()));
        let remapped = for_each_map(duplex, replicates, stage, progress, |replicate, layer, progress| {
            let seed = seed.stage("remap").item(replicate).item(layer);
            remap(&duplex.graph(layer), &maps[2 * replicate + layer], &options.embed, seed, progress)
        })?;
        Ok(Self {
            replicates: in_pairs(maps.into_iter().map(Placement::from)),
            remapped: in_pairs(remapped.into_iter()),
        })
    }
}

fn in_pairs<T>(mut items: impl Iterator<Item = T>) -> Vec<[T; 2]> {
    std::iter::from_fn(|| Some([items.next()?, items.next()?])).collect()
}

/// A map's angles with the embedder's errors, by a parametric bootstrap: the angles found for an S1 network that has
/// the graph's degrees, and the map's β and order. Its true angles are uniform, as in the GMM, because a fitted map
/// bunches its nodes around the links that happen to exist, and a network drawn from it is too easy to embed.
///
/// A node outside that network's giant component shares the error of the last node before it that is inside.
fn remap(
    graph: &Graph,
    map: &Map,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<f64>> {
    let (nodes, mut rng) = (graph.node_count(), seed.stage("angles").rng());
    let mut around: Vec<usize> = (0..nodes).collect();
    around.sort_by(|&a, &b| map.theta[a].total_cmp(&map.theta[b]));
    let mut uniform: Vec<f64> = (0..nodes).map(|_| rng.random_range(0.0..TAU)).collect();
    uniform.sort_unstable_by(f64::total_cmp);
    let (model, kappa) = hidden_degrees(graph, map.model.beta);
    let mut map = Map { model, kappa, theta: vec![0.0; nodes] };
    around.iter().zip(uniform).for_each(|(&node, angle)| map.theta[node] = angle);

    let mut edges = sample_edges(&map, seed.stage("edges"), progress)?;
    let giant = mutual_components(nodes, &[&edges]).largest(seed);
    if giant.len() < FEWEST_EMBEDDED {
        return Ok(map.theta);
    }
    let mut places = vec![None; nodes];
    giant.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = Some(place));
    edges = edges.iter().filter_map(|&[a, b]| Some([places[a as usize]?, places[b as usize]?])).collect();
    let graph = Graph::from_edges(giant.len(), &edges);
    drop(edges);
    let found = embed(&graph, options, seed, progress)?.map.theta;

    let error = |node: usize| places[node].map(|place| found[place as usize] - map.theta[node]);
    let mut latest = around.iter().rev().find_map(|&node| error(node)).unwrap_or_default();
    let mut angles = map.theta.clone();
    for node in around {
        latest = error(node).unwrap_or(latest);
        angles[node] += latest;
    }
    Ok(angles)
}

/// Does a job for each replicate and layer, and returns the results one replicate after another.
fn for_each_map<T: Send>(
    component: &Multiplex,
    replicates: usize,
    stage: &str,
    progress: &dyn Progress,
    job: impl Fn(usize, usize, &dyn Progress) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let layers = component.layers.len();
    let count = replicates * layers;
    if component.node_count() > EMBEDDED_TOGETHER {
        let at_once = jobs_at_once(component).min(2);
        return in_batches(count, at_once, |index| {
            let labelled = Labelled { label: format!("{stage}, {} of {count}: ", index + 1), progress };
            let shown: &dyn Progress = if index % at_once == 0 { &labelled } else { &Muted(progress) };
            job(index / layers, index % layers, shown)
        });
    }
    progress.begin(stage, count as u64);
    in_batches(count, jobs_at_once(component), |index| {
        let result = job(index / layers, index % layers, &Muted(progress))?;
        progress.advance(1).map(|()| result)
    })
}
