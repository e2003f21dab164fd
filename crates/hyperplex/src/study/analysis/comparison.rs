//! A duplex against its null counterparts.

use super::curves::{AlignmentCurve, ClusterCurves, Contrast, Curves, SpectrumCurve};
use super::measurement::{Clusters, Measurement, kept_steps, measure};
use super::statistics::{Effect, Estimate, mean};
use super::{AnalyzeOptions, NullMatch, Placement, in_batches, jobs_at_once};
use crate::correlation::{NullModel, Ring};
use crate::graph::{Edge, Graph, Multiplex, Node};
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
    maps: &[[Placement; 2]],
    options: &AnalyzeOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Comparison> {
    let (nodes, at_once, muted) = (duplex.node_count(), jobs_at_once(duplex), &Muted(progress));
    let (replicates, draws) = options.draws(nodes);
    let graphs = [0, 1].map(|layer| duplex.graph(layer));
    progress.begin("Comparing with the null", (replicates + draws) as u64);

    let rings = in_batches(replicates, at_once, |replicate| {
        let [first, second] = &maps[replicate % maps.len()];
        Ring::pair([&first.theta, &second.theta], seed.stage("rings").item(replicate))
    })?;
    let models = in_batches(replicates, at_once, |replicate| {
        let seed = seed.stage("match").item(replicate);
        NullModel::matched(rings[replicate].each_ref(), &options.spectrum.nmi, seed, muted)
    })?;
    let original = |replicate: usize| {
        let seed = seed.stage("original").item(replicate);
        let (measurement, tree) = measure(rings[replicate].each_ref(), &graphs, options, seed, muted)?;
        let clan_links = if replicate == 0 { tree.links().collect() } else { Vec::new() };
        Ok((measurement, Extra { clan_links, ..Extra::default() }))
    };
    let null = |index: usize| {
        let ([first, second], seed) = (&rings[index % replicates], seed.stage("null").item(index));
        let draw = models[index % replicates].draw(seed.stage("draw"))?;
        let graphs = [graphs[0].clone(), Graph::from_edges(nodes, &draw.rewire(duplex.layers[1].edges()))];
        let (measurement, _) =
            measure([first, &second.reassigned(&draw.partners)], &graphs, options, seed, muted)?;
        let partners = if index == 0 { draw.partners } else { Vec::new() };
        Ok((measurement, Extra { partners, unselected_nmi: draw.unselected_nmi, ..Extra::default() }))
    };
    let (measurements, mut extras): (Vec<Measurement>, Vec<Extra>) =
        in_batches(replicates + draws, at_once, |job| {
            let result: Result<_> = job.checked_sub(replicates).map_or_else(|| original(job), null);
            progress.advance(1).and(result)
        })?
        .into_iter()
        .unzip();
    let sample = Sample { originals: &measurements[..replicates], nulls: &measurements[replicates..] };

    let curves = sample.curves(nodes, options);
    let (nmi, null_nmi) = (curves.spectrum.nmi.original.mean[0], curves.spectrum.nmi.null.mean[0]);
    // Each replicate's NMI, with the scatter that its null draws have before they are matched.
    let scattered = models.iter().enumerate().flat_map(|(replicate, model)| {
        let own = extras[replicates + replicate..].iter().step_by(replicates);
        let values: Vec<f64> = own.map(|extra| extra.unselected_nmi).collect();
        let offset = model.target - mean(&values);
        values.into_iter().map(move |value| (value + offset).min(1.0))
    });
    let concentration = mean(&models.iter().map(|model| model.concentration).collect::<Vec<_>>());
    Ok(Comparison {
        nmi: Estimate::new(nmi, scattered.collect()),
        null: NullMatch { nmi: null_nmi, gap: null_nmi - nmi, concentration },
        m: sample.effect(|measurement| &measurement.spectrum, 1.0),
        robustness: sample.effect(|measurement| &measurement.components, nodes as f64),
        curves,
        null_partners: std::mem::take(&mut extras[replicates].partners),
        clan_links: std::mem::take(&mut extras[0].clan_links),
    })
}

/// What a job gives besides its curves. Only the first original and the first draw keep the long parts.
#[derive(Default)]
struct Extra {
    clan_links: Vec<(f64, Edge)>,
    partners: Vec<Node>,
    unselected_nmi: f64,
}

struct Sample<'a> {
    originals: &'a [Measurement],
    nulls: &'a [Measurement],
}

impl<'a> Sample<'a> {
    fn select<T>(&self, curve: impl Fn(&'a Measurement) -> &'a Vec<T>) -> [Vec<&'a [T]>; 2] {
        [self.originals, self.nulls]
            .map(|side| side.iter().map(|measurement| &curve(measurement)[..]).collect())
    }

    fn effect<T: Copy + Into<f64> + 'a>(
        &self,
        curve: impl Fn(&'a Measurement) -> &'a Vec<T>,
        unit: f64,
    ) -> Effect {
        let [originals, nulls] = self.select(curve);
        Effect::largest_excess(&originals, &nulls, unit)
    }

    fn contrast(&self, curve: impl Fn(&'a Measurement) -> &'a Vec<f64>) -> Contrast {
        let [original, null] = self.select(curve).map(|curves| curves[..].into());
        Contrast { original, null }
    }

    fn clusters(&self, clusters: impl Fn(&'a Measurement) -> &'a Clusters) -> ClusterCurves {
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
                nmi: self.contrast(|measurement| &measurement.spectrum),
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
