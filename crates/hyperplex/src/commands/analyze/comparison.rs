//! A duplex against its null counterparts.
//!
//! An embedder's errors move neighbouring nodes together, as clans do, so inferred maps differ from the null even if
//! the true ones do not. A fair test must give the null the same errors. So for the p-values a second set of draws
//! is paired by each replicate's maps, but measured on the angles found by embedding model networks with the same order.

use serde::{Deserialize, Serialize};

use super::curves::{AlignmentCurve, ClusterCurves, Contrast, Curves, SpectrumCurve};
use super::effect::Effect;
use super::measurement::{Clusters, Duplex, Measurement, Scores, kept_steps};
use super::remap::remap;
use crate::commands::replicates::{for_each_map, in_batches, jobs_at_once};
use crate::correlation::{NullDraw, NullModel, Ring, SpectrumOptions};
use crate::embed::{Effort, EmbedOptions};
use crate::graph::{Edge, Graph, Node};
use crate::percolation::Strategy;
use crate::statistics::{Estimate, mean};
use crate::{Multiplex, Muted, Progress, Result, Run, Seed};

/// Above this many nodes a duplex is compared with less effort.
pub(super) const LARGE: usize = 100_000;

/// The most origins in the spectrum of a null draw of over [`LARGE`] nodes.
const LARGE_NULL_ORIGINS: usize = 4;

/// A null whose NMI is farther than this from the original's is reported as unmatched.
const LARGEST_MATCHED_GAP: f64 = 0.01;

/// How a duplex is compared with its null.
#[derive(Clone, Copy)]
pub(super) struct Method {
    pub replicates: usize,
    pub nulls: usize,
    pub spectrum: SpectrumOptions,
    pub strategy: Strategy,
    /// How the maps were found, unless they were given.
    pub embed: Option<EmbedOptions>,
}

impl Method {
    /// The method for the null, which is cheaper for a large pair. A null has no clans for the blocks to fall in or
    /// out of step with, so it needs few origins, and maps with larger errors only make the test stricter.
    fn for_null(mut self, nodes: usize) -> Self {
        if nodes > LARGE {
            self.spectrum.origins = self.spectrum.origins.min(LARGE_NULL_ORIGINS);
            self.embed
                .iter_mut()
                .filter(|it| it.effort == Effort::Default)
                .for_each(|it| it.effort = Effort::Fast);
        }
        self
    }
}

/// The statistics and curves that come from setting a duplex beside its null.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The angular NMI. Its interval covers the replicates, and the estimator's scatter as the null draws show it.
    pub nmi: Estimate,
    /// How well the null matches the original.
    pub null: NullMatch,
    /// m: the most by which the null's spectrum exceeds the original's.
    pub m: Effect,
    /// R: the most by which the null's rescaled count of components under attack exceeds the original's.
    pub robustness: Effect,
    /// The curves of the original and of the null, over all replicates and draws.
    pub curves: Curves,
    /// One null counterpart of the pair's maps: for each node, the node whose place it takes in the second layer.
    pub null_partners: Vec<Node>,
    /// The clans of those maps at every resolution; see [`ClanTree::links`](crate::correlation::ClanTree::links).
    pub clan_links: Vec<(f64, Edge)>,
}

/// How well the null draws match the original.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NullMatch {
    /// Their mean NMI.
    pub nmi: f64,
    /// That less the original's.
    pub gap: f64,
    /// The mean von Mises concentration of their pairings.
    pub concentration: f64,
}

impl NullMatch {
    /// Whether the gap is at most 0.01.
    pub fn is_matched(&self) -> bool {
        self.gap.abs() <= LARGEST_MATCHED_GAP
    }
}

/// Measures the duplex once for each replicate, and the null draws, which go to the replicates in turn. `mapped` has
/// the duplex with the maps of each. If there is one, all use it, and differ only in their origins and in how ties are
/// broken.
pub(super) fn compare(
    mapped: &[Multiplex],
    options: &Method,
    Run { seed, progress }: Run,
) -> Result<Comparison> {
    let (duplex, nodes, muted) = (&mapped[0], mapped[0].node_count(), &Muted(progress));
    let (replicates, draws, for_null) = (options.replicates, options.nulls, options.for_null(nodes));
    let with_errors = for_null.embed.map(|embed| {
        for_each_map(
            duplex,
            replicates,
            "Sampling the embedder's errors",
            progress,
            |replicate, layer, progress| {
                let seed = seed.stage("remap").item(replicate).item(layer);
                remap(&duplex.graph(layer), mapped[replicate].full_map(layer)?, &embed, seed, progress)
            },
        )
    });
    let with_errors = with_errors.transpose()?;
    let sets_of_draws = 1 + with_errors.iter().len();
    progress.begin("Comparing with the null", (replicates + sets_of_draws * (2 * replicates + draws)) as u64);
    let jobs = Jobs { at_once: jobs_at_once(duplex), seed, progress };
    let rings = jobs.run("rings", replicates, |replicate, seed| {
        let maps = mapped[replicate % mapped.len()].maps()?;
        Ring::pair([&maps[0].theta, &maps[1].theta], seed)
    })?;
    let rings_of = |replicate: usize| rings[replicate % replicates].each_ref();
    let study = Study { duplex, options, progress: muted };
    let null_study = Study { options: &for_null, ..study };

    let (originals, mut clan_links): (Vec<_>, Vec<_>) = jobs
        .run("original", replicates, |replicate, seed| {
            let (measurement, tree) =
                study.with(rings_of(replicate), duplex.layers()[1].edges()).measure(seed)?;
            Ok((measurement, if replicate == 0 { tree.links().collect() } else { Vec::new() }))
        })?
        .into_iter()
        .unzip();
    let models = jobs.run("match", replicates, |replicate, seed| {
        NullModel::matched(rings_of(replicate), &options.spectrum.nmi, seed, muted)
    })?;
    let (nulls, mut pairings): (Vec<_>, Vec<_>) = jobs
        .run("null", draws, |index, seed| {
            let draw = models[index % replicates].draw(seed.stage("draw"))?;
            let (measurement, _) = null_study.on_null(rings_of(index), &draw, |null| null.measure(seed))?;
            Ok((measurement, if index == 0 { draw } else { NullDraw { partners: Vec::new(), ..draw } }))
        })?
        .into_iter()
        .unzip();
    let mut remapped = Vec::new();
    if let Some(angles) = with_errors {
        let seen = jobs.run("remapped rings", replicates, |replicate, seed| {
            Ring::pair([&angles[2 * replicate], &angles[2 * replicate + 1]], seed)
        })?;
        let models = jobs.run("remapped match", replicates, |replicate, seed| {
            let seen = seen[replicate].each_ref();
            NullModel::matched_through(rings_of(replicate), seen, &options.spectrum.nmi, seed, muted)
        })?;
        remapped = jobs.run("remapped", draws, |index, seed| {
            let draw = models[index % replicates].draw(seed.stage("draw"))?;
            null_study.on_null(seen[index % replicates].each_ref(), &draw, |null| null.scores(seed))
        })?;
    }

    let sample = Sample { originals, nulls, remapped };
    let curves = sample.curves(nodes, options);
    let (nmi, null_nmi) = (curves.spectrum.nmi.original.mean[0], curves.spectrum.nmi.null.mean[0]);
    let concentration = mean(&models.iter().map(|model| model.concentration).collect::<Vec<_>>());
    Ok(Comparison {
        nmi: Estimate::new(nmi, scattered_nmi(&models, &pairings)),
        null: NullMatch { nmi: null_nmi, gap: null_nmi - nmi, concentration },
        m: sample.effect(|scores| &scores.spectrum, 1.0),
        robustness: sample.effect(|scores| &scores.components, nodes as f64),
        curves,
        null_partners: pairings.swap_remove(0).partners,
        clan_links: clan_links.swap_remove(0),
    })
}

/// Each replicate's NMI, with the scatter that its null draws have before they are matched.
fn scattered_nmi(models: &[NullModel], draws: &[NullDraw]) -> Vec<f64> {
    let scattered = |(replicate, model): (usize, &NullModel)| {
        let own = draws[replicate..].iter().step_by(models.len());
        let values: Vec<f64> = own.map(|draw| draw.unselected_nmi).collect();
        let offset = model.target - mean(&values);
        values.into_iter().map(move |value| (value + offset).min(1.0))
    };
    models.iter().enumerate().flat_map(scattered).collect()
}

/// Runs numbered jobs side by side, each with its own seed and as one step of progress.
struct Jobs<'a> {
    at_once: usize,
    seed: Seed,
    progress: &'a dyn Progress,
}

impl Jobs<'_> {
    fn run<T: Send>(
        &self,
        stage: &str,
        count: usize,
        job: impl Fn(usize, Seed) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        in_batches(count, self.at_once, |index| {
            let result = job(index, self.seed.stage(stage).item(index))?;
            self.progress.advance(1).map(|()| result)
        })
    }
}

/// What the original and all its counterparts share.
struct Study<'a> {
    duplex: &'a Multiplex,
    options: &'a Method,
    progress: &'a dyn Progress,
}

impl Study<'_> {
    fn with<'b>(&'b self, rings: [&'b Ring; 2], second: &[Edge]) -> Duplex<'b> {
        let by_angle = |edges: &[Edge]| Graph::renumbered(edges.iter().copied(), rings[0].ranks());
        let graphs = [self.duplex.layers()[0].edges(), second].map(by_angle);
        let Method { spectrum, strategy, .. } = self.options;
        Duplex { rings, graphs, spectrum, strategy: *strategy, progress: self.progress }
    }

    fn on_null<T>(&self, rings: [&Ring; 2], draw: &NullDraw, job: impl FnOnce(Duplex) -> T) -> T {
        let second = rings[1].reassigned(&draw.partners);
        let null = self.with([rings[0], &second], &draw.rewire(self.duplex.layers()[1].edges()));
        job(null)
    }
}

struct Sample {
    originals: Vec<Measurement>,
    nulls: Vec<Measurement>,
    remapped: Vec<Scores>,
}

impl Sample {
    fn select<T>(&self, curve: impl Fn(&Measurement) -> &[T]) -> [Vec<&[T]>; 2] {
        [&self.originals, &self.nulls].map(|side| side.iter().map(&curve).collect())
    }

    fn effect<T: Copy + Into<f64>>(&self, curve: fn(&Scores) -> &[T], unit: f64) -> Effect {
        let [originals, nulls] = self.select(|measurement| curve(&measurement.scores));
        Effect::largest_excess(&originals, &nulls, &self.remapped.iter().map(curve).collect::<Vec<_>>(), unit)
    }

    fn contrast(&self, curve: impl Fn(&Measurement) -> &[f64]) -> Contrast {
        let [original, null] = self.select(curve).map(|curves| curves[..].into());
        Contrast { original, null }
    }

    fn clusters(&self, clusters: fn(&Measurement) -> &Clusters) -> ClusterCurves {
        ClusterCurves {
            at: clusters(&self.originals[0]).at.clone(),
            count: self.contrast(|measurement| &clusters(measurement).count),
            largest: self.contrast(|measurement| &clusters(measurement).largest),
            mean_size: self.contrast(|measurement| &clusters(measurement).mean_size),
        }
    }

    fn curves(&self, nodes: usize, options: &Method) -> Curves {
        Curves {
            spectrum: SpectrumCurve {
                nodes: options.spectrum.level_sizes(nodes),
                nmi: self.contrast(|measurement| &measurement.scores.spectrum),
            },
            clans: self.clusters(|measurement| &measurement.clans),
            attack: self.clusters(|measurement| &measurement.attack),
            alignment: AlignmentCurve {
                n: kept_steps(nodes / 2 - 1).map(|step| step + 1).collect(),
                nda: self.contrast(|measurement| &measurement.alignment),
            },
        }
    }
}
