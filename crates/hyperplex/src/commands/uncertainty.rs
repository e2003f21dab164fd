//! How far each node's angle can be trusted.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::nodes::component;
use super::replicates::embed_repeatedly;
use super::results::{Results, json};
use crate::embed::{EmbedOptions, angular_uncertainty};
use crate::error::within;
use crate::model::Map;
use crate::table::Table;
use crate::{Multiplex, Result, Run};

const REPLICATES: usize = 8;
const MOST_REPLICATES: usize = 1000;

/// A normal error lies within this many standard deviations 9 times in 10.
const DEVIATIONS_90: f64 = 1.645;

/// The options of [`uncertainty`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct UncertaintyOptions {
    /// How many further embeddings each map is compared with
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = REPLICATES))]
    pub replicates: usize,
    /// How the layers are embedded.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub embed: EmbedOptions,
}

impl Default for UncertaintyOptions {
    fn default() -> Self {
        Self { replicates: REPLICATES, embed: EmbedOptions::default() }
    }
}

/// What [`uncertainty`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Uncertainty {
    /// The nodes' names.
    pub nodes: Vec<String>,
    /// The layers.
    pub layers: Vec<LayerUncertainty>,
}

/// The angles of one layer's map, and their uncertainty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerUncertainty {
    /// The layer's id.
    pub layer: String,
    /// Each node's angle.
    pub theta: Vec<f64>,
    /// Each node's [`angular_uncertainty`].
    pub uncertainty: Vec<f64>,
}

/// The uncertainty of the layers' maps on their largest mutually connected component or, if they have none, of the
/// maps that [`embed`](super::embed()) finds with the same seed.
///
/// ```
/// use hyperplex::commands::{UncertaintyOptions, demo_network, uncertainty};
///
/// let run = hyperplex::Run::default();
/// let options = UncertaintyOptions { replicates: 2, ..Default::default() };
/// assert_eq!(uncertainty(&demo_network(run)?, &options, run)?.layers.len(), 2);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If an option is out of range, the component is too small, or a map lacks one of its nodes.
pub fn uncertainty(multiplex: &Multiplex, options: &UncertaintyOptions, run: Run) -> Result<Uncertainty> {
    let (replicates, layers) = (options.replicates, multiplex.layers().len());
    within("replicates", "the number of replicates", replicates, 1..=MOST_REPLICATES)?;
    let job = "the uncertainty of an angle";
    multiplex.require_circles(job).and(options.embed.require_circle(job))?;
    let (component, mut maps) = (component(multiplex, run)?, Vec::new());
    let (count, seed) = if component.has_maps() {
        maps.extend(component.maps()?.into_iter().cloned());
        // A given map may be the one that this seed finds, and must not be compared with itself.
        (replicates, run.seed.stage("uncertainty"))
    } else {
        (replicates + 1, run.seed)
    };
    let embeddings = embed_repeatedly(&component, &options.embed, count, Run { seed, ..run })?;
    maps.extend(embeddings.into_iter().map(|embedding| embedding.map));
    let of_layer = |(layer, id): (usize, String)| {
        let uncertainty = uncertainty_of_first(&component, layer, maps[layer..].iter().step_by(layers), run)?;
        Ok(LayerUncertainty { layer: id, theta: maps[layer].theta.clone(), uncertainty })
    };
    let nodes = component.names().iter().map(String::from).collect();
    Ok(Uncertainty {
        nodes,
        layers: component.layer_ids().into_iter().enumerate().map(of_layer).collect::<Result<_>>()?,
    })
}

/// The [`angular_uncertainty`] of the first of some independent maps of a layer.
pub(super) fn uncertainty_of_first<'a>(
    component: &Multiplex,
    layer: usize,
    mut maps: impl Iterator<Item = &'a Map>,
    run: Run,
) -> Result<Vec<f64>> {
    let theta = maps.next().map_or(&[][..], |first| &first.theta);
    let replicates: Vec<_> = maps.map(Map::full).collect::<Result<_>>()?;
    angular_uncertainty(&component.graph(layer), theta, &replicates, run.stage("draws").item(layer))
}

impl Results for Uncertainty {
    fn details(&self) -> Option<String> {
        json(self)
    }

    /// A row for each node of each layer.
    fn table(&self) -> Table {
        let Self { nodes, layers } = self;
        Table::new()
            .with("layer", layers.iter().flat_map(|layer| nodes.iter().map(|_| &layer.layer)))
            .with("node", layers.iter().flat_map(|_| nodes))
            .with("theta", layers.iter().flat_map(|layer| layer.theta.iter().copied()))
            .with("uncertainty", layers.iter().flat_map(|layer| layer.uncertainty.iter().copied()))
            .with(
                "arc90",
                layers
                    .iter()
                    .flat_map(|layer| &layer.uncertainty)
                    .map(|error| (DEVIATIONS_90 * error).min(PI)),
            )
    }
}
