//! Embedding all layers of a component, once or many times, within a bound on memory.

use rayon::prelude::*;

use crate::embed::{Dimension, EmbedOptions, Embedding, embed, map_alone};
use crate::{Labelled, Multiplex, Muted, Progress, Result, Run, Seed, Term, message, require};

/// Layers of more nodes than this are embedded two at a time on all threads, with the progress of the first.
const EMBEDDED_TOGETHER: usize = 50_000;

/// Refuses options for embedding layers that have their maps.
pub(super) fn require_use_of(options: &EmbedOptions, multiplex: &Multiplex) -> Result<()> {
    let [coords, method, effort, beta, dimension] =
        ["coords", "method", "effort", "beta", "dimension"].map(Term::Option);
    let remedy =
        message!("leave out either ", coords, " or ", method, ", ", effort, ", ", beta, " and ", dimension);
    let is_used = !multiplex.has_maps() || *options == EmbedOptions::default();
    require!(is_used, "given maps are not embedded again; ", remedy);
    Ok(())
}

/// Independent embeddings of all layers, one replicate after another. The first are the same for any number.
pub(super) fn embed_repeatedly(
    component: &Multiplex,
    options: &EmbedOptions,
    replicates: usize,
    run: Run,
) -> Result<Vec<Embedding>> {
    for_each_map(component, replicates, "Embedding", run.progress, |replicate, layer, progress| {
        embed(&component.graph(layer), options, map_seed(run, replicate, layer), progress)
    })
}

pub(super) fn map_seed(run: Run, replicate: usize, layer: usize) -> Seed {
    run.seed.stage("maps").item(replicate).item(layer)
}

/// The component as it is if it has maps, and otherwise with the maps of each of some replicates.
pub(super) fn given_or_embedded(
    component: &Multiplex,
    options: &EmbedOptions,
    replicates: usize,
    run: Run,
) -> Result<Vec<Multiplex>> {
    require_use_of(options, component)?;
    if component.has_maps() {
        return component.positions().map(|_| vec![component.clone()]);
    }
    let maps =
        for_each_map(component, replicates, "Embedding", run.progress, |replicate, layer, progress| {
            map_alone(
                &component.graph(layer),
                options,
                Run { seed: map_seed(run, replicate, layer), progress },
            )
        });
    let mut maps = maps?.into_iter();
    if options.dimension == Dimension::Auto {
        for (layer, map) in component.layers().iter().zip(maps.as_slice()) {
            run.progress.note(format!("Layer {layer} is mapped in dimension {}.", map.dimension()).into());
        }
    }
    Ok((0..replicates).map(|_| component.placed_by(maps.by_ref())).collect())
}

/// Does a job for each replicate and layer, and returns the results one replicate after another.
pub(super) fn for_each_map<T: Send>(
    component: &Multiplex,
    replicates: usize,
    stage: &str,
    progress: &dyn Progress,
    job: impl Fn(usize, usize, &dyn Progress) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let layers = component.layers().len();
    let count = replicates * layers;
    if component.node_count() > EMBEDDED_TOGETHER {
        let at_once = jobs_at_once(component).min(2);
        return in_batches(count, at_once, |index| {
            let labelled = Labelled(format!("{stage}, {} of {count}: ", index + 1), progress);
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

/// How many jobs on this multiplex may run at once, so that memory stays near 2 GB for any number of threads.
pub(super) fn jobs_at_once(multiplex: &Multiplex) -> usize {
    (80_000_000 / (multiplex.edge_count() + 5 * multiplex.node_count() + 1)).max(1)
}

/// Does the jobs numbered below `count`, `at_once` at a time, and returns their results in order.
pub(super) fn in_batches<T: Send>(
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
