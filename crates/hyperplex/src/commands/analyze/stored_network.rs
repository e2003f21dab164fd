//! The study of one network as it is stored. These types are the format: change them only so that older files still open.

use serde::{Deserialize, Serialize};

use super::about_nodes::{StoredNodeSummary, StoredNodes};
use super::dismantling::{Dismantling, DismantlingSummary};
use super::network::{Breakdown, Geometry, NetworkStudy};
use crate::embed::{DimensionChoice, DimensionScore, Fit};
use crate::graph::Edge;
use crate::io::file_name_part;
use crate::model::Map;
use crate::predict::Link;
use crate::route::Routing;
use crate::{Layer, Multiplex, Result};

/// The key `network` of `summary.json`. The keys of a section that was not chosen are null.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredNetwork {
    pub layer: String,
    layer_name: String,
    nodes: usize,
    edges: usize,
    replicates: usize,
    #[serde(default = "crate::model::circle_dimension")]
    map_dimension: usize,
    map_beta: Option<f64>,
    nll: Option<f64>,
    geometry: Option<Geometry>,
    dimension: Option<usize>,
    dimension_scores: Option<Vec<DimensionScore>>,
    #[serde(flatten)]
    about_nodes: StoredNodeSummary,
    dismantling: Option<DismantlingSummary>,
    routing: Option<Routing>,
    attack_threshold: Option<f64>,
    failure_threshold: Option<f64>,
}

/// Its `detail.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredNetworkDetail {
    names: Vec<String>,
    edges: Vec<Edge>,
    map: Map,
    nodes: StoredNodes,
    attack: Option<Breakdown>,
    dismantling: Option<Dismantling>,
    predictions: Option<Vec<Link>>,
    uncertainty: Option<Vec<f64>>,
    fit: Option<Fit>,
}

/// The name of the subfolder for the layer with this id.
pub(super) fn layer_folder(id: &str) -> String {
    format!("layer-{}", file_name_part(id, &[]))
}

impl StoredNetwork {
    pub(super) fn of(study: &NetworkStudy) -> Self {
        let (layer, thresholds) =
            (&study.network.layers()[0], study.attack.as_ref().map(Breakdown::thresholds));
        Self {
            layer: layer.id.clone(),
            layer_name: layer.name.clone(),
            nodes: study.network.node_count(),
            edges: layer.edges().len(),
            replicates: study.replicates,
            map_dimension: study.map_dimension(),
            map_beta: study.map_beta(),
            nll: study.fit.as_ref().and_then(|fit| fit.nll),
            geometry: study.geometry,
            dimension: study.dimension(),
            dimension_scores: study.best_dimension.as_ref().map(|it| it.scores.clone()),
            about_nodes: StoredNodeSummary::of(&study.about_nodes),
            dismantling: study.dismantling.as_ref().map(|it| it.summary),
            routing: study.routing.clone(),
            attack_threshold: thresholds.map(|it| it[0]),
            failure_threshold: thresholds.map(|it| it[1]),
        }
    }
}

impl StoredNetworkDetail {
    pub(super) fn of(study: &NetworkStudy) -> Result<Self> {
        let NetworkStudy { network, attack, predictions, uncertainty, fit, about_nodes, .. } = study.clone();
        let map = network.any_map(0)?;
        Ok(Self {
            names: network.names().iter().map(String::from).collect(),
            edges: network.layers()[0].edges().into(),
            map: Map { radius: map.radii().map(Vec::from), ..map.clone() },
            nodes: StoredNodes::of(&network, &about_nodes),
            attack,
            dismantling: study.dismantling.clone(),
            predictions,
            uncertainty,
            fit,
        })
    }

    /// `None` unless every list has its length and every index is a node.
    pub(super) fn into_study(self, summary: StoredNetwork) -> Option<NetworkStudy> {
        let Self { names, edges, map, attack, predictions, uncertainty, fit, .. } = self;
        let StoredNetwork { nodes, replicates, geometry, routing, dimension, dimension_scores, .. } = summary;
        let fits = [names.len(), edges.len()] == [nodes, summary.edges]
            && predictions.iter().flatten().all(|link| (link.source.max(link.target) as usize) < nodes)
            && uncertainty.iter().all(|it| it.len() == nodes)
            && attack.iter().all(|it| [it.largest.len(), it.largest_random.len()] == [it.f.len(); 2])
            && self.dismantling.iter().all(|it| it.fits(nodes))
            && routing.iter().all(|it| it.layers.len() == 1);
        let layer = Layer::new(summary.layer, summary.layer_name, edges).with_map(map);
        let network = Multiplex::new(names.iter().collect(), vec![layer]).ok().filter(|_| fits)?;
        let (network, about_nodes) = self.nodes.onto(network)?;
        Some(NetworkStudy {
            network,
            replicates,
            geometry,
            best_dimension: dimension_scores
                .map(|scores| DimensionChoice { dimension: dimension.unwrap_or(1), scores }),
            about_nodes,
            attack,
            dismantling: self.dismantling,
            routing,
            predictions,
            uncertainty,
            fit,
        })
    }
}
