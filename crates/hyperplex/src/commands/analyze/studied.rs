//! What the study of a pair and that of one network have in common, for whatever shows either.

use super::about_nodes::AboutNodes;
use super::dismantling::Dismantling;
use super::network::NetworkStudy;
use super::sections::Pair;
use super::stored::pair_folder;
use super::stored_network::layer_folder;
use super::study::Analysis;
use crate::Multiplex;
use crate::embed::Fit;
use crate::predict::Link;
use crate::route::Routing;

/// A view of one study. Its lists have an item for each layer, or none if their section was not chosen.
#[derive(Clone, Debug)]
pub struct Studied<'a> {
    /// The name of its subfolder.
    pub folder: String,
    /// The component, with its maps.
    pub mapped: &'a Multiplex,
    /// The members and annotations.
    pub about_nodes: &'a AboutNodes,
    /// The most harmful attack found.
    pub dismantling: Option<&'a Dismantling>,
    /// Greedy routing.
    pub routing: Option<&'a Routing>,
    /// The likeliest missing links.
    pub predictions: &'a [Vec<Link>],
    /// The uncertainty of the angles.
    pub uncertainty: &'a [Vec<f64>],
    /// The fit of the maps.
    pub fits: &'a [Option<Fit>],
    /// The rest, if it is of a pair.
    pub pair: Option<&'a Pair>,
    /// The rest, if it is of one network.
    pub network: Option<&'a NetworkStudy>,
}

impl Analysis {
    /// The study of each pair, or that of the one network.
    pub fn studies(&self) -> Vec<Studied<'_>> {
        let pairs = self.pairs.iter().map(|pair| Studied {
            folder: pair_folder(&pair.duplex, self.pairs.iter().map(|pair| &pair.duplex)),
            mapped: &pair.duplex,
            about_nodes: &pair.about_nodes,
            dismantling: pair.dismantling.as_ref(),
            routing: pair.routing.as_ref(),
            predictions: pair.predictions.as_slice().as_flattened(),
            uncertainty: pair.uncertainty.as_slice().as_flattened(),
            fits: &pair.fits,
            pair: Some(pair),
            network: None,
        });
        let network = self.network.iter().map(|study| Studied {
            folder: layer_folder(&study.network.layers()[0].id),
            mapped: &study.network,
            about_nodes: &study.about_nodes,
            dismantling: study.dismantling.as_ref(),
            routing: study.routing.as_ref(),
            predictions: study.predictions.as_slice(),
            uncertainty: study.uncertainty.as_slice(),
            fits: std::slice::from_ref(&study.fit),
            pair: None,
            network: Some(study),
        });
        pairs.chain(network).collect()
    }
}
