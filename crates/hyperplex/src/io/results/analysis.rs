//! The folder of an analysis.
//!
//! `summary.json` and each pair's `detail.json` hold everything, and are all that is read back. The tables and maps
//! beside them are for people and other programs.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{file_name_part, write_maps};
use crate::embed::Fit;
use crate::graph::{Edge, Layer, Multiplex, Node};
use crate::io::{OutputFolder, on_file};
use crate::predict::Link;
use crate::study::analysis::{Analysis, Curves, FORMAT, PairDetail, PairSummary, Placement, Summary};
use crate::{Error, Result, Term, message};

/// The files that every analysis writes, to [`check`](OutputFolder::check) before it starts.
pub const SUMMARY_FILES: [&str; 2] = ["summary.json", "summary.tsv"];

const DETAIL_FILE: &str = "detail.json";

/// A [`PairDetail`], less what its summary holds.
#[derive(Serialize, Deserialize)]
struct StoredPair<'a> {
    curves: Cow<'a, Curves>,
    fits: Cow<'a, [Option<Fit>; 2]>,
    names: Vec<Cow<'a, str>>,
    edges: [Cow<'a, [Edge]>; 2],
    maps: Cow<'a, [Placement; 2]>,
    null_partners: Cow<'a, [Node]>,
    clan_links: Cow<'a, [(f64, Edge)]>,
    predictions: Cow<'a, [Vec<Link>; 2]>,
    uncertainty: Cow<'a, Option<[Vec<f64>; 2]>>,
}

/// The name of the subfolder that holds a pair's files: `pair-A-B`, after the layers' ids.
pub fn pair_folder(pair: &PairSummary) -> String {
    format!("pair-{}-{}", file_name_part(&pair.layers[0]), file_name_part(&pair.layers[1]))
}

/// Adds an analysis to a folder. Maps that were given are stored, but not written again as files of their own.
pub fn write_analysis(folder: &mut OutputFolder, analysis: &Analysis) -> Result<()> {
    let summary = &analysis.summary;
    folder.json(SUMMARY_FILES[0], summary)?;
    folder.table(SUMMARY_FILES[1], &summary.table())?;
    for (pair, detail) in summary.pairs.iter().zip(&analysis.pairs) {
        let prefix = pair_folder(pair) + "/";
        for (name, table) in detail.tables() {
            folder.table(&format!("{prefix}{name}.tsv"), &table)?;
        }
        if !summary.maps_given {
            write_maps(folder, &prefix, &detail.multiplex, &detail.maps)?;
        }
        let stored = StoredPair {
            curves: Cow::Borrowed(&detail.curves),
            fits: Cow::Borrowed(&detail.fits),
            names: detail.multiplex.names.iter().map(Cow::Borrowed).collect(),
            edges: [0, 1].map(|layer| detail.multiplex.layers[layer].edges().into()),
            maps: Cow::Borrowed(&detail.maps),
            null_partners: Cow::Borrowed(&detail.null_partners),
            clan_links: Cow::Borrowed(&detail.clan_links),
            predictions: Cow::Borrowed(&detail.predictions),
            uncertainty: Cow::Borrowed(&detail.uncertainty),
        };
        folder.write(&(prefix + DETAIL_FILE), |out| Ok(serde_json::to_writer(out, &stored)?))?;
    }
    Ok(())
}

/// Reads back, exactly, the analysis that [`write_analysis`] put in a folder.
///
/// # Errors
/// If a file is missing or damaged, or was written in another [`FORMAT`].
pub fn read_analysis(folder: impl AsRef<Path>) -> Result<Analysis> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let path = folder.as_ref().join(SUMMARY_FILES[0]);
    let Version { format } = read_json(&path)?;
    if format != FORMAT {
        return Err(unusable(
            &path,
            format!("it has format {format}, but this version reads format {FORMAT}"),
        ));
    }
    let summary: Summary = read_json(&path)?;
    let read_pair = |pair: &PairSummary| {
        let path = folder.as_ref().join(pair_folder(pair)).join(DETAIL_FILE);
        let stored: StoredPair = read_json(&path)?;
        stored
            .into_detail(pair)
            .ok_or_else(|| unusable(&path, "it does not fit the summary beside it".into()))
    };
    let pairs = summary.pairs.iter().map(read_pair).collect::<Result<_>>()?;
    Ok(Analysis { summary, pairs })
}

impl StoredPair<'_> {
    /// `None` unless every list has its length and every index is a node.
    fn into_detail(self, pair: &PairSummary) -> Option<PairDetail> {
        let per_node =
            self.maps.iter().flat_map(|map| [Some(&map.theta), map.radius.as_ref(), map.kappa.as_ref()]);
        let per_node = per_node.flatten().chain(self.uncertainty.iter().flatten());
        let lengths = per_node.map(Vec::len).chain([self.names.len(), self.null_partners.len()]);
        let links = self
            .edges
            .iter()
            .flat_map(|edges| edges.iter())
            .chain(self.clan_links.iter().map(|link| &link.1));
        let fits = lengths.into_iter().all(|length| length == pair.nodes)
            && links.flatten().chain(self.null_partners.iter()).all(|&node| (node as usize) < pair.nodes)
            && self.edges.each_ref().map(|edges| edges.len()) == pair.edges
            && self
                .predictions
                .iter()
                .flatten()
                .all(|link| (link.source.max(link.target) as usize) < pair.nodes)
            && pair.routing.layers.len() == 2
            && self.curves.is_consistent();
        let layers = self.edges.into_iter().zip(pair.layers.iter().zip(&pair.layer_names));
        let layers = layers.map(|(edges, (id, name))| Layer::new(id, name, edges.into_owned()));
        fits.then(|| PairDetail {
            multiplex: Multiplex { names: self.names.iter().collect(), layers: layers.collect() },
            maps: self.maps.into_owned(),
            null_partners: self.null_partners.into_owned(),
            clan_links: self.clan_links.into_owned(),
            curves: self.curves.into_owned(),
            fits: self.fits.into_owned(),
            predictions: self.predictions.into_owned(),
            uncertainty: self.uncertainty.into_owned(),
        })
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&fs::read(path).map_err(on_file(path))?)
        .map_err(|cause| unusable(path, cause.to_string()))
}

fn unusable(path: &Path, cause: String) -> Error {
    let problem = message!("these results cannot be used: {cause}; run ", Term::Command("analyze"), " again");
    Error::Format { path: path.into(), line: None, problem }
}
