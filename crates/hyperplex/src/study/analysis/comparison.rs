//! A duplex against its null counterparts.
//!
//! An embedder's errors move neighbouring nodes together, as clans do, so inferred maps differ from the null even if
//! the true ones do not. A fair test must give the null the same errors. So for the p-values a second set of draws
//! is paired by each replicate's maps, but measured on the angles found by embedding model networks with the same order.

use super::curves::{AlignmentCurve, ClusterCurves, Contrast, Curves, SpectrumCurve};
use super::measurement::{Clusters, Duplex, Measurement, Scores, kept_steps};
use super::statistics::Effect;
use super::{AnalyzeOptions, Maps, NullMatch, in_batches, jobs_at_once};
use crate::correlation::{NullDraw, NullModel, Ring};
use crate::graph::{Edge, Graph, Multiplex, Node};
use crate::statistics::{Estimate, mean};
use crate::{Muted, Progress, Result, Seed};

/// The figures and curves that come from setting a duplex beside its null.
pub(crate) struct Comparison {
    pub(crate) nmi: Estimate,
    pub(crate) null: NullMatch,
    pub(crate) m: Effect,
    pub(crate) robustness: Effect,
    pub(crate) curves: Curves,
    /// The first draw's pairing, which belongs to the first pair of maps.
    pub(crate) null_partners: Vec<Node>,
    pub(crate) clan_links: Vec<(f64, Edge)>,
}

/// Measures the duplex once for each replicate, and the null draws, which go to the replicates in turn. If there is
/// one pair of maps, all replicates use it, and differ only in their origins and in how ties are broken.
pub(crate) fn compare(
    duplex: &Multiplex,
    maps: &Maps,
    options: &AnalyzeOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Comparison> {
    let (nodes, muted) = (duplex.node_count(), &Muted(progress));
    let (replicates, draws) = options.draws(nodes);
    let sets_of_draws = if maps.remapped.is_empty() { 1 } else { 2 };
    progress.begin("Comparing with the null", (replicates + sets_of_draws * (2 * replicates + draws)) as u64);
    let jobs = Jobs { at_once: jobs_at_once(duplex), seed, progress };
    let rings = jobs.run("rings", replicates, |replicate, seed| {
        let [first, second] = &maps.replicates[replicate % maps.replicates.len()];
        Ring::pair([&first.theta, &second.theta], seed)
    })?;
    let rings_of = |replicate: usize| rings[replicate % replicates].each_ref();
    let study = Study { duplex, options, progress: muted };
    let null_study = Study { options: &options.for_null(nodes), ..study };

    let (originals, mut clan_links): (Vec<_>, Vec<_>) = jobs
        .run("original", replicates, |replicate, seed| {
            let (measurement, tree) =
                study.with(rings_of(replicate), duplex.layers[1].edges()).measure(seed)?;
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
    if !maps.remapped.is_empty() {
        let seen = jobs.run("remapped rings", replicates, |replicate, seed| {
            Ring::pair(maps.remapped[replicate].each_ref().map(Vec::as_slice), seed)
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
    options: &'a AnalyzeOptions,
    progress: &'a dyn Progress,
}

impl Study<'_> {
    fn with<'b>(&'b self, rings: [&'b Ring; 2], second: &[Edge]) -> Duplex<'b> {
        let by_angle = |edges: &[Edge]| Graph::renumbered(edges.iter().copied(), rings[0].ranks());
        let graphs = [self.duplex.layers[0].edges(), second].map(by_angle);
        Duplex { rings, graphs, options: self.options, progress: self.progress }
    }

    fn on_null<T>(&self, rings: [&Ring; 2], draw: &NullDraw, job: impl FnOnce(Duplex) -> T) -> T {
        let second = rings[1].reassigned(&draw.partners);
        let null = self.with([rings[0], &second], &draw.rewire(self.duplex.layers[1].edges()));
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

    fn curves(&self, nodes: usize, options: &AnalyzeOptions) -> Curves {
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
