//! The whole study of a multiplex, pair of layers by pair of layers: maps, correlation, clans, robustness and the
//! mutual graph, each beside the null counterpart.
//!
//! A pair is embedded several times, independently, and the null draws are shared out among those replicates, each
//! matched to its own replicate's NMI.

mod comparison;
mod counterpart;
mod curves;
mod fits;
mod maps;
mod measurement;
mod options;
mod plan;
mod statistics;
mod summary;
mod uses;

pub use counterpart::{Counterpart, counterpart};
pub use curves::{AlignmentCurve, Band, ClusterCurves, Contrast, Curves, SpectrumCurve};
pub use maps::{Placement, embed_layers, embed_or_refine};
pub use options::AnalyzeOptions;
pub use plan::{PairJob, Plan};
pub use statistics::Effect;
pub use summary::{FORMAT, NullMatch, PairSummary, Summary};

pub(crate) use comparison::{Comparison, compare};
pub(crate) use maps::{Maps, embed_repeatedly};

use rayon::prelude::*;

use self::uses::Uses;
use crate::correlation::pearson;
use crate::embed::Fit;
use crate::graph::{Edge, Multiplex, Node};
use crate::io::MapFile;
use crate::predict::Link;
use crate::statistics::mean;
use crate::{Muted, Progress, Result, Seed};

/// All that [`analyze`] finds. [`io::results`](crate::io::results) writes it to a folder and reads it back.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Analysis {
    /// The figures of every pair, and how they were obtained.
    pub summary: Summary,
    /// The networks, maps and curves behind them, in the same order.
    pub pairs: Vec<PairDetail>,
}

/// What lies behind the figures of a pair of layers.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PairDetail {
    /// The two layers on their largest mutually connected component.
    pub multiplex: Multiplex,
    /// The maps that were given, or those of the first replicate.
    pub maps: [Placement; 2],
    /// One null counterpart of those maps: for each node, the node whose place it takes in the second layer.
    pub null_partners: Vec<Node>,
    /// The clans of those maps at every resolution; see [`ClanTree::links`](crate::correlation::ClanTree::links).
    pub clan_links: Vec<(f64, Edge)>,
    /// The curves of the original and of the null, over all replicates and draws.
    pub curves: Curves,
    /// How well each of those maps explains its layer, if its model is known.
    pub fits: [Option<Fit>; 2],
    /// The likeliest missing links of each layer within the component, best first, if a tenth of its links are missing.
    pub predictions: [Vec<Link>; 2],
    /// The [uncertainty](super::uncertainty::angular_uncertainty) of each angle in those maps, in radians, if they
    /// were embedded more than once.
    pub uncertainty: Option<[Vec<f64>; 2]>,
}

/// Studies the largest pairs among the layers at these indices. `given` is empty, or holds a map for each of those
/// layers to use instead of embedding it.
///
/// # Errors
/// If an option is out of range, no pair is large enough, or a given map lacks a node of a pair's component.
pub fn analyze(
    multiplex: &Multiplex,
    layers: &[usize],
    given: &[MapFile],
    options: &AnalyzeOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Analysis> {
    let (plan, jobs) = Plan::new(multiplex, layers, given, options, seed, progress)?;
    let count = jobs.len();
    let run = |(number, job): (usize, PairJob)| {
        let label = if count > 1 { format!("Pair {number} of {count}: ") } else { String::new() };
        job.run(&Labelled { label, progress })
    };
    Ok(plan.finish((1..).zip(jobs).map(run).collect::<Result<_>>()?))
}

fn analyze_pair(
    multiplex: Multiplex,
    given: &[&MapFile],
    options: &AnalyzeOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<(PairSummary, PairDetail)> {
    let (replicates, nulls) = options.draws(multiplex.node_count());
    let mut maps = Maps::new(&multiplex, given, options, seed, progress)?;
    // The mutual graph takes up the threads that the comparison leaves idle between its stages.
    let (comparison, mutual) = rayon::join(
        || compare(&multiplex, &maps, options, seed, progress),
        || super::mutual::measure(&multiplex, &options.mutual, seed, &Muted(progress)),
    );
    let (Comparison { nmi, null, m, robustness, curves, null_partners, clan_links }, mutual) =
        (comparison?, mutual?);
    let Uses { routing, predictions, uncertainty } = Uses::of(&multiplex, &maps.replicates, seed, progress)?;

    let radial = |[a, b]: &[Placement; 2]| Some(pearson(a.radius.as_ref()?, b.radius.as_ref()?)?.rho);
    let radial: Option<Vec<f64>> = maps.replicates.iter().map(radial).collect();
    let (layers, maps) = ([0, 1].map(|layer| &multiplex.layers[layer]), maps.replicates.swap_remove(0));
    let fits = fits::fit_maps(&multiplex, &maps, seed, progress)?;
    let summary = PairSummary {
        layers: layers.map(|layer| layer.id.clone()),
        layer_names: layers.map(|layer| layer.name.clone()),
        nodes: multiplex.node_count(),
        edges: layers.map(|layer| layer.edges().len()),
        replicates,
        nulls,
        map_beta: maps
            .each_ref()
            .map(|map| map.model.map(|model| model.beta).filter(|beta| beta.is_finite())),
        nmi,
        radial_correlation: radial.as_deref().map(mean),
        null,
        m,
        robustness,
        spectrum: curves.spectrum.nmi.original.mean.clone(),
        mutual,
        routing,
    };
    Ok((
        summary,
        PairDetail { multiplex, maps, null_partners, clan_links, curves, fits, predictions, uncertainty },
    ))
}

/// How many jobs on this multiplex may run at once, so that memory stays near 2 GB for any number of threads.
fn jobs_at_once(multiplex: &Multiplex) -> usize {
    let edges: usize = multiplex.layers.iter().map(|layer| layer.edges().len()).sum();
    (80_000_000 / (edges + 5 * multiplex.node_count() + 1)).max(1)
}

/// Does the jobs numbered below `count`, `at_once` at a time, and returns their results in order.
fn in_batches<T: Send>(
    count: usize,
    at_once: usize,
    job: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(count);
    for start in (0..count).step_by(at_once) {
        let batch: Vec<Result<T>> =
            (start..count.min(start + at_once)).into_par_iter().with_max_len(1).map(&job).collect();
        results.extend(batch.into_iter().collect::<Result<Vec<T>>>()?);
    }
    Ok(results)
}

/// Puts a label before the name of each stage.
pub(crate) struct Labelled<'a> {
    pub(crate) label: String,
    pub(crate) progress: &'a dyn Progress,
}

impl Progress for Labelled<'_> {
    fn begin(&self, stage: &str, steps: u64) {
        self.progress.begin(&format!("{}{stage}", self.label), steps);
    }

    fn advance(&self, steps: u64) -> Result<()> {
        self.progress.advance(steps)
    }
}
