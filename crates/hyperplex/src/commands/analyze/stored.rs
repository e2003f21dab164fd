//! An analysis as it is stored. These types are the format: change them only so that older files still open.
//!
//! `summary.json` and each pair's `detail.json` hold everything, and are all that is read back. The tables and maps
//! beside them are for people and other programs.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::about_nodes::{StoredNodeSummary, StoredNodes};
use super::comparison::{Comparison, NullMatch};
use super::controls::Controls;
use super::curves::Curves;
use super::dismantling::{Dismantling, DismantlingSummary};
use super::effect::Effect;
use super::movement::Movement;
use super::sections::Pair;
use super::stored_network::{StoredNetwork, StoredNetworkDetail, layer_folder};
use super::study::{Analysis, Provenance};
use super::verdict::{Clans, Verdicts};
use crate::correlation::Correlation;
use crate::embed::Fit;
use crate::graph::{Edge, Node};
use crate::io::{file_name_part, read_json, unusable};
use crate::model::Map;
use crate::mutual::MutualStatistics;
use crate::predict::Link;
use crate::resemblance::Resemblance;
use crate::route::Routing;
use crate::statistics::{Estimate, Tested};
use crate::{Layer, Multiplex, Result};

/// The version of the stored results' layout. Format 2 added the verdicts, the controls, the corrected p-values, the
/// members, the annotations and the study of one network.
pub const FORMAT: u32 = 2;

/// The files that every analysis writes.
pub const SUMMARY_FILES: [&str; 2] = ["summary.json", "summary.tsv"];

pub(super) const RESEMBLANCE_FILE: &str = "resemblance.tsv";
pub(super) const DETAIL_FILE: &str = "detail.json";

/// `summary.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredSummary {
    #[serde(flatten)]
    provenance: Provenance,
    pairs: Vec<StoredPair>,
    network: Option<StoredNetwork>,
    m_robustness_correlation: Option<Correlation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resemblance: Option<Resemblance>,
}

/// A pair in `summary.json`. The keys of a section that was not chosen are null.
#[derive(Serialize, Deserialize)]
struct StoredPair {
    layers: [String; 2],
    layer_names: [String; 2],
    nodes: usize,
    edges: [usize; 2],
    replicates: usize,
    nulls: usize,
    map_beta: [Option<f64>; 2],
    nmi: Option<Estimate>,
    radial_correlation: Option<f64>,
    null: Option<NullMatch>,
    m: Option<Effect>,
    robustness: Option<Effect>,
    robustness_keeping_clans: Option<Estimate>,
    clans: Option<Clans>,
    rearrangement: Option<Tested>,
    #[serde(flatten)]
    about_nodes: StoredNodeSummary,
    geometry: Option<[bool; 2]>,
    controls: Option<Controls>,
    spectrum: Option<Vec<f64>>,
    mutual: Option<MutualStatistics>,
    dismantling: Option<DismantlingSummary>,
    routing: Option<Routing>,
}

/// `detail.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredDetail {
    curves: Option<Curves>,
    fits: [Option<Fit>; 2],
    names: Vec<String>,
    #[serde(default)]
    nodes: StoredNodes,
    edges: [Vec<Edge>; 2],
    maps: [Map; 2],
    null_partners: Option<Vec<Node>>,
    clan_links: Option<Vec<(f64, Edge)>>,
    dismantling: Option<Dismantling>,
    movement: Option<Movement>,
    predictions: Option<[Vec<Link>; 2]>,
    uncertainty: Option<[Vec<f64>; 2]>,
}

/// The name of the subfolder of one of an analysis's pairs: `pair-A-B`, after the layers' ids.
pub fn pair_folder<'a>(duplex: &Multiplex, all: impl IntoIterator<Item = &'a Multiplex>) -> String {
    folder_of(&duplex.layer_ids(), &Vec::from_iter(all.into_iter().flat_map(Multiplex::layer_ids)))
}

fn folder_of(layers: &[String], ids: &[String]) -> String {
    format!("pair-{}-{}", file_name_part(&layers[0], ids), file_name_part(&layers[1], ids))
}

impl StoredSummary {
    pub(super) fn of(analysis: &Analysis) -> Self {
        let stored = |pair: &Pair| {
            let (layers, compared) =
                ([0, 1].map(|layer| &pair.duplex.layers()[layer]), pair.comparison.as_ref());
            StoredPair {
                layers: layers.map(|layer| layer.id.clone()),
                layer_names: layers.map(|layer| layer.name.clone()),
                nodes: pair.duplex.node_count(),
                edges: layers.map(|layer| layer.edges().len()),
                replicates: pair.replicates,
                nulls: pair.nulls,
                map_beta: pair.map_beta(),
                nmi: compared.map(|it| it.nmi),
                radial_correlation: pair.radial_correlation,
                null: compared.map(|it| it.null),
                m: compared.map(|it| it.m),
                robustness: compared.map(|it| it.robustness),
                robustness_keeping_clans: compared.and_then(|it| it.robustness_keeping_clans),
                clans: pair.verdicts.map(|it| it.clans),
                rearrangement: pair.verdicts.map(|it| it.rearrangement),
                about_nodes: StoredNodeSummary::of(&pair.about_nodes),
                geometry: pair.verdicts.map(|it| it.geometry),
                controls: pair.controls,
                spectrum: compared.map(|it| it.curves.spectrum.nmi.original.mean.clone()),
                mutual: pair.mutual.clone(),
                dismantling: pair.dismantling.as_ref().map(|it| it.summary),
                routing: pair.routing.clone(),
            }
        };
        Self {
            provenance: analysis.provenance.clone(),
            pairs: analysis.pairs.iter().map(stored).collect(),
            network: analysis.network.as_ref().map(StoredNetwork::of),
            m_robustness_correlation: analysis.m_robustness_correlation(),
            resemblance: analysis.resemblance.clone(),
        }
    }
}

impl StoredDetail {
    pub(super) fn of(pair: &Pair) -> Result<Self> {
        let (maps, compared) = (pair.duplex.maps()?, pair.comparison.as_ref());
        Ok(Self {
            curves: compared.map(|it| it.curves.clone()),
            fits: pair.fits.clone(),
            names: pair.duplex.names().iter().map(String::from).collect(),
            nodes: StoredNodes::of(&pair.duplex, &pair.about_nodes),
            edges: [0, 1].map(|layer| pair.duplex.layers()[layer].edges().into()),
            maps: [maps[0], maps[1]].map(|map| Map { radius: map.radii().map(Vec::from), ..map.clone() }),
            null_partners: compared.map(|it| it.null_partners.clone()),
            clan_links: compared.map(|it| it.clan_links.clone()),
            dismantling: pair.dismantling.clone(),
            movement: pair.movement.clone(),
            predictions: pair.predictions.clone(),
            uncertainty: pair.uncertainty.clone(),
        })
    }

    /// `None` unless every list has its length and every index is a node.
    fn into_pair(self, summary: StoredPair) -> Option<Pair> {
        let StoredPair { nodes, replicates, nulls, radial_correlation, mutual, routing, .. } = summary;
        let comparison = match self.curves {
            None => None,
            Some(curves) => Some(Comparison {
                nmi: summary.nmi?,
                null: summary.null?,
                m: summary.m?,
                robustness: summary.robustness?,
                robustness_keeping_clans: summary.robustness_keeping_clans,
                curves: Some(curves).filter(Curves::is_consistent)?,
                null_partners: self.null_partners.filter(|partners| partners.len() == nodes)?,
                clan_links: self.clan_links?,
            }),
        };
        let verdicts = match summary.clans {
            None => None,
            Some(clans) => {
                Some(Verdicts { clans, rearrangement: summary.rearrangement?, geometry: summary.geometry? })
            }
        };
        let linked = comparison.iter().flat_map(|it| it.clan_links.iter().flat_map(|link| link.1));
        let partners = comparison.iter().flat_map(|it| it.null_partners.iter().copied());
        let predicted =
            self.predictions.iter().flatten().flatten().flat_map(|link| [link.source, link.target]);
        let fits = linked.chain(partners).chain(predicted).all(|node| (node as usize) < nodes)
            && self
                .uncertainty
                .iter()
                .flatten()
                .map(Vec::len)
                .chain([self.names.len()])
                .all(|it| it == nodes)
            && self.edges.each_ref().map(Vec::len) == summary.edges
            && self.movement.iter().all(|it| it.fits(nodes))
            && self.dismantling.iter().all(|it| it.fits(nodes))
            && routing.iter().all(|routing| routing.layers.len() == 2);
        let called = summary.layers.into_iter().zip(summary.layer_names);
        let layers = called.zip(self.edges).zip(self.maps);
        let layers = layers.map(|(((id, name), edges), map)| Layer::new(id, name, edges).with_map(map));
        let duplex = Multiplex::new(self.names.iter().collect(), layers.collect()).ok().filter(|_| fits)?;
        let (duplex, about_nodes) = self.nodes.onto(duplex)?;
        let Self { predictions, uncertainty, fits, .. } = self;
        Some(Pair {
            duplex,
            replicates,
            nulls,
            radial_correlation,
            comparison,
            verdicts,
            about_nodes,
            controls: summary.controls,
            mutual,
            dismantling: self.dismantling,
            movement: self.movement,
            routing,
            predictions,
            uncertainty,
            fits,
        })
    }
}

/// Reads back the analysis that was written in a folder, by this release or an earlier one.
///
/// # Errors
/// If a file is missing or damaged, or has a later [`FORMAT`].
pub fn read_analysis(folder: impl AsRef<Path>) -> Result<Analysis> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let path = folder.as_ref().join(SUMMARY_FILES[0]);
    let Version { format } = read_json(&path, "analyze")?;
    if !(1..=FORMAT).contains(&format) {
        let cause = format!("it has format {format}, but this version reads up to format {FORMAT}");
        return Err(unusable(&path, &cause, "analyze"));
    }
    let StoredSummary { provenance, pairs, network, resemblance, .. } = read_json(&path, "analyze")?;
    if !resemblance.iter().all(Resemblance::is_consistent) {
        return Err(unusable(&path, "its matrix of resemblance does not fit its layers", "analyze"));
    }
    let ids: Vec<String> = pairs.iter().flat_map(|pair| pair.layers.clone()).collect();
    let misfit = |path: &Path| unusable(path, "it does not fit the summary beside it", "analyze");
    let read_pair = |pair: StoredPair| {
        // 0.1.0 did not tell apart ids that differ only in letter case.
        let [path, earlier] =
            [&ids[..], &[]].map(|ids| folder.as_ref().join(folder_of(&pair.layers, ids)).join(DETAIL_FILE));
        let path = if path.exists() { path } else { earlier };
        read_json::<StoredDetail>(&path, "analyze")?.into_pair(pair).ok_or_else(|| misfit(&path))
    };
    let read_network = |network: StoredNetwork| {
        let path = folder.as_ref().join(layer_folder(&network.layer)).join(DETAIL_FILE);
        read_json::<StoredNetworkDetail>(&path, "analyze")?.into_study(network).ok_or_else(|| misfit(&path))
    };
    Ok(Analysis {
        provenance,
        pairs: pairs.into_iter().map(read_pair).collect::<Result<_>>()?,
        resemblance,
        network: network.map(read_network).transpose()?,
        planted: None,
    })
}
