//! How far each node's angle can be trusted: its distance from the same node in independent embeddings, once those
//! are turned and mirrored onto the map. An error that every embedding makes alike does not show.

use serde::{Deserialize, Serialize};

use super::nodes::component;
use super::replicates::embed_repeatedly;
use super::results::{Results, json};
use crate::embed::EmbedOptions;
use crate::error::within;
use crate::model::angle::separation;
use crate::table::Table;
use crate::{Multiplex, Result, Run};

const REPLICATES: usize = 8;
const MOST_REPLICATES: usize = 1000;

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
    let (component, mut angles) = (component(multiplex, run)?, Vec::new());
    let (count, seed) = if component.has_maps() {
        angles.extend(component.maps()?.into_iter().map(|map| map.theta.clone()));
        // A given map may be the one that this seed finds, and must not be compared with itself.
        (replicates, run.seed.stage("uncertainty"))
    } else {
        (replicates + 1, run.seed)
    };
    let embeddings = embed_repeatedly(&component, &options.embed, count, Run { seed, ..run })?;
    angles.extend(embeddings.into_iter().map(|embedding| embedding.map.theta));
    let of_layer = |(layer, id): (usize, String)| {
        let others = angles[layer..].iter().step_by(layers).skip(1).map(Vec::as_slice);
        let uncertainty = angular_uncertainty(&angles[layer], others);
        LayerUncertainty { layer: id, theta: angles[layer].clone(), uncertainty }
    };
    let nodes = component.names().iter().map(String::from).collect();
    Ok(Uncertainty { nodes, layers: component.layer_ids().into_iter().enumerate().map(of_layer).collect() })
}

/// For each node, the root mean square of the distance in radians between its angle and its angles in the replicates,
/// each after the rotation and reflection that fit best. Unrelated maps give about π/√3 = 1.8.
pub fn angular_uncertainty<'a>(theta: &[f64], replicates: impl IntoIterator<Item = &'a [f64]>) -> Vec<f64> {
    let (mut squares, mut count) = (vec![0.0; theta.len()], 0.0);
    for replicate in replicates {
        let [kept, mirrored] = [1.0, -1.0].map(|sense| {
            let turns = theta.iter().zip(replicate).map(|(own, other)| (own - sense * other).sin_cos());
            let (sine, cosine) = turns.fold((0.0, 0.0), |sum, (s, c)| (sum.0 + s, sum.1 + c));
            (libm::hypot(sine, cosine), sense, f64::atan2(sine, cosine))
        });
        let (_, sense, turn) = if kept.0 >= mirrored.0 { kept } else { mirrored };
        for ((sum, &own), other) in squares.iter_mut().zip(theta).zip(replicate) {
            *sum += separation(own, sense * other + turn).powi(2);
        }
        count += 1.0;
    }
    squares.into_iter().map(|sum| (sum / count).sqrt()).collect()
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
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, GenerateOptions, generate};
    use crate::model::angle::wrap;
    use crate::{Seed, Silent};

    #[test]
    fn turning_and_mirroring_count_for_nothing_but_a_moved_node_does() {
        let theta: Vec<f64> = (0..600).map(|node| f64::from(node) / 100.0).collect();
        let turned: Vec<f64> = theta.iter().map(|angle| wrap(angle + 2.0)).collect();
        let mut mirrored: Vec<f64> = theta.iter().map(|angle| wrap(1.0 - angle)).collect();
        mirrored[7] += 1.0;
        let found = angular_uncertainty(&theta, [&turned[..], &mirrored]);
        assert!((found[7] - 0.5f64.sqrt()).abs() < 0.01);
        assert_eq!(found.iter().filter(|&&value| value > 0.01).count(), 1);
    }

    #[test]
    fn uncertain_nodes_are_farther_from_their_planted_angles() {
        let options = GenerateOptions { nodes: 600, beta: vec![2.0], ..Default::default() };
        let planted =
            generate(Family::S1, &options, Seed(3), &Silent).unwrap().largest_mutual_component(Seed(0));
        let found = uncertainty(&planted.without_maps(), &Default::default(), Run::default()).unwrap();
        let LayerUncertainty { theta, uncertainty, .. } = &found.layers[0];
        let errors = angular_uncertainty(theta, [&planted.map(0).unwrap().theta[..]]);
        let mut nodes: Vec<usize> = (0..theta.len()).collect();
        nodes.sort_by(|&a, &b| uncertainty[a].total_cmp(&uncertainty[b]));
        let total = |nodes: &[usize]| nodes.iter().map(|&node| errors[node]).sum::<f64>();
        let (surest, least_sure) = (total(&nodes[..100]), total(&nodes[nodes.len() - 100..]));
        assert!(least_sure > 1.5 * surest, "{least_sure} against {surest}");
    }
}
