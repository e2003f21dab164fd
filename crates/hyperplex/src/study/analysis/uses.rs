//! A pair's maps put to work: routing, the likeliest missing links, and the uncertainty of the angles.

use super::{PairDetail, Placement};
use crate::graph::Multiplex;
use crate::predict::{FEWEST_EDGES, Link, Predictor};
use crate::route::{Routing, routing};
use crate::study::route::{completed, on_layers};
use crate::study::uncertainty::angular_uncertainty;
use crate::table::Table;
use crate::{Muted, Progress, Result, Seed};

/// Enough to know a success rate within 0.01.
const ROUTED_PAIRS: usize = 4000;

/// The links that are listed for each layer.
const LISTED_LINKS: usize = 20;

pub(super) struct Uses {
    pub(super) routing: Routing,
    pub(super) predictions: [Vec<Link>; 2],
    pub(super) uncertainty: Option<[Vec<f64>; 2]>,
}

impl Uses {
    /// Routes on the first replicate and judges its angles by the others; all of them predict.
    pub(super) fn of(
        duplex: &Multiplex,
        replicates: &[[Placement; 2]],
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let routing =
            on_layers(duplex, &replicates[0], |layers| routing(layers, ROUTED_PAIRS, seed, progress))?;
        let uncertainty = |layer: usize| {
            let others = replicates[1..].iter().map(|maps| &maps[layer].theta[..]);
            angular_uncertainty(&replicates[0][layer].theta, others)
        };

        progress.begin("Predicting links", 2);
        let maps_of = |layer: usize| {
            let graph = duplex.graph(layer);
            replicates.iter().map(|maps| completed(&maps[layer], &graph)).collect()
        };
        let predict = |layer: usize| {
            if duplex.layers[layer].edges().len() < FEWEST_EDGES {
                return Ok(Vec::new());
            }
            let (layers, muted) = ([layer, 1 - layer], &Muted(progress));
            let predictor =
                Predictor::from_maps(duplex, &layers, layers.map(maps_of).into(), seed.item(layer), muted)?;
            progress.advance(1).and_then(|()| predictor.top(LISTED_LINKS, muted))
        };
        let (first, second) = rayon::join(|| predict(0), || predict(1));
        Ok(Self {
            routing,
            predictions: [first?, second?],
            uncertainty: (replicates.len() > 1).then(|| [0, 1].map(uncertainty)),
        })
    }
}

impl PairDetail {
    /// The tables of the curves, `predictions`, and `uncertainty` if that is known.
    pub fn tables(&self) -> Vec<(&'static str, Table)> {
        let Multiplex { names, layers } = &self.multiplex;
        let links = || {
            layers
                .iter()
                .zip(&self.predictions)
                .flat_map(|(it, links)| links.iter().map(move |link| (it, link)))
        };
        let predictions = Table::new()
            .with("layer", links().map(|(layer, _)| &layer.id))
            .with("source", links().map(|(_, link)| names.get(link.source)))
            .with("target", links().map(|(_, link)| names.get(link.target)))
            .with("probability", links().map(|(_, link)| link.probability));
        let uncertainty = self.uncertainty.as_ref().map(|[first, second]| {
            let table = Table::new().with("node", names.iter());
            (
                "uncertainty",
                table
                    .with("uncertainty_a", first.iter().copied())
                    .with("uncertainty_b", second.iter().copied()),
            )
        });
        self.curves.tables().into_iter().chain([("predictions", predictions)]).chain(uncertainty).collect()
    }
}
