//! The maps that an analysis works on, given or found.

use serde::{Deserialize, Serialize};

use super::{AnalyzeOptions, Labelled, in_batches, jobs_at_once};
use crate::embed::{EmbedOptions, Embedding, embed};
use crate::graph::{Graph, Multiplex, Names};
use crate::io::MapFile;
use crate::model::{Coordinates, Map, S1};
use crate::{Muted, Progress, Result, Seed};

/// Layers of more nodes than this are embedded one at a time, each on all threads and with its own progress.
const EMBEDDED_TOGETHER: usize = 50_000;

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

/// The two maps that are given or, if none is, independent maps of the duplex's layers for each replicate.
pub(crate) fn replicate_maps(
    duplex: &Multiplex,
    given: &[&MapFile],
    options: &AnalyzeOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<[Placement; 2]>> {
    if let [first, second] = given {
        return Ok(vec![[Placement::of(first, &duplex.names)?, Placement::of(second, &duplex.names)?]]);
    }
    let (replicates, _) = options.draws(duplex.node_count());
    let mut maps = embed_repeatedly(duplex, &options.embed, replicates, seed, progress)?.into_iter();
    Ok(std::iter::from_fn(|| Some([maps.next()?.map.into(), maps.next()?.map.into()])).collect())
}

/// The embeddings of all layers, one replicate after another.
fn embed_repeatedly(
    component: &Multiplex,
    options: &EmbedOptions,
    replicates: usize,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Embedding>> {
    let graphs: Vec<Graph> = (0..component.layers.len()).map(|layer| component.graph(layer)).collect();
    let count = replicates * graphs.len();
    let run = |job: usize, progress: &dyn Progress| {
        let (replicate, layer) = (job / graphs.len(), job % graphs.len());
        embed(&graphs[layer], options, seed.stage("maps").item(replicate).item(layer), progress)
    };
    if component.node_count() > EMBEDDED_TOGETHER {
        let labelled = |job: usize| Labelled { label: format!("Map {} of {count}: ", job + 1), progress };
        return (0..count).map(|job| run(job, &labelled(job))).collect();
    }
    progress.begin("Embedding", count as u64);
    in_batches(count, jobs_at_once(component), |job| {
        let embedding = run(job, &Muted(progress))?;
        progress.advance(1).map(|()| embedding)
    })
}
