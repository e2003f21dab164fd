//! The fit of the maps that an analysis keeps.

use super::Placement;
use crate::embed::{Fit, FitOptions, fit};
use crate::graph::Multiplex;
use crate::{Muted, Progress, Result, Seed};

/// The range of this many networks holds 95% of outcomes.
const SAMPLES: usize = 39;

/// Fewer networks are drawn where they would hold more edges than this in all.
const MOST_DRAWN_EDGES: usize = 500_000;
const FEWEST_SAMPLES: usize = 3;

pub(super) fn fit_maps(
    duplex: &Multiplex,
    maps: &[Placement; 2],
    seed: Seed,
    progress: &dyn Progress,
) -> Result<[Option<Fit>; 2]> {
    progress.begin("Measuring the maps' fit", 2);
    let fit_layer = |layer: usize| -> Result<Option<Fit>> {
        let graph = duplex.graph(layer);
        let samples = Some((MOST_DRAWN_EDGES / graph.edge_count().max(1)).clamp(FEWEST_SAMPLES, SAMPLES));
        let measure = |map| fit(&graph, &map, &FitOptions { samples }, seed.item(layer), &Muted(progress));
        let found = maps[layer].map().map(measure).transpose()?;
        progress.advance(1).map(|()| found)
    };
    let (first, second) = rayon::join(|| fit_layer(0), || fit_layer(1));
    Ok([first?, second?])
}
