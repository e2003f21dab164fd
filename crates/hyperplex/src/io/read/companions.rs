//! The files beside an edge list that name its layers and nodes: De Domenico's, muxViz's and Netzschleuder's.

use std::path::{Path, PathBuf};

use super::attributes::NodeAttributes;
use super::network::Network;
use super::node_list::NodeList;
use crate::Result;
use crate::graph::Names;
use crate::io::text::{Comments, Files, Row, Rows, Separator, Text, keyword, stem};

const LAYER_ENDINGS: &[&str] = &["_layers.txt", "_layer_mapping.txt"];
const NODE_ENDINGS: &[&str] = &["_nodes.txt", "_node_mapping.txt", "_layout.txt"];

/// What a file beside an edge list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Companion {
    Layers,
    Nodes,
    NetzschleuderProperties,
    NetzschleuderNodes,
}

/// What an edge list's name shares with its companions' names.
fn common_start(stem: &str) -> &str {
    ["_multiplex", "_edges"].iter().find_map(|ending| stem.strip_suffix(ending)).unwrap_or(stem)
}

/// The customary name of an edge list's list of layers or nodes.
pub(crate) fn companion_name(edges: &Path, companion: Companion) -> String {
    let endings = if companion == Companion::Layers { LAYER_ENDINGS } else { NODE_ENDINGS };
    format!("{}{}", common_start(&stem(edges)), endings[0])
}

/// The files that belong to an edge list.
pub(super) fn find(files: &Files, edges: &Path) -> Vec<(Companion, PathBuf)> {
    let stem = stem(edges);
    let common = common_start(&stem);
    let with_endings = |endings: &[&str]| {
        [&stem, common]
            .iter()
            .flat_map(|start| endings.iter().map(move |ending| format!("{start}{ending}")))
            .collect()
    };
    let mut wanted: Vec<(Companion, Vec<String>)> = vec![
        (Companion::Layers, with_endings(LAYER_ENDINGS)),
        (Companion::Nodes, with_endings(NODE_ENDINGS)),
    ];
    if stem == "edges" {
        wanted.push((Companion::NetzschleuderProperties, vec!["gprops.csv".into()]));
        wanted.push((Companion::NetzschleuderNodes, vec!["nodes.csv".into()]));
    }
    let existing = |(companion, names): (Companion, Vec<String>)| {
        let mut paths = names
            .into_iter()
            .flat_map(|name| [name.clone(), name + ".gz"])
            .map(|name| edges.with_file_name(name));
        Some((companion, paths.find(|path| files.is_file(path))?))
    };
    wanted.into_iter().filter_map(existing).collect()
}

/// Whether a file's name is that of a companion.
pub(super) fn is_named_as_one(path: &Path) -> bool {
    let stem = stem(path).to_lowercase();
    let last_word = stem.rsplit(['_', '-', '.']).next().unwrap_or_default();
    ["layers", "nodes", "vertices", "mapping", "layout", "gprops"].contains(&last_word)
}

impl Companion {
    /// Adds what the file says to the network, and returns that in words.
    pub(super) fn apply(self, text: &Text, network: &mut Network) -> Result<&'static str> {
        match self {
            Self::Layers => {
                let (ids, names) = labelled(text, None)?;
                let named = ids.iter().zip(names.iter()).filter(|(_, name)| !name.is_empty());
                network.layer_names.extend(named.map(|(id, name)| (id.into(), name.into())));
                Ok("the layers' names")
            }
            Self::Nodes => {
                let (ids, labels) = labelled(text, Some(&mut network.attributes))?;
                let labelled = ids.iter().zip(labels.iter()).filter(|(_, label)| !label.is_empty());
                network.labels.extend(labelled.map(|(id, label)| (id.into(), label.into())));
                network.mention(ids);
                Ok(if network.labels.is_empty() { "the list of nodes" } else { "the nodes' labels" })
            }
            Self::NetzschleuderProperties => {
                network.layer_names.extend(layer_key(text));
                Ok("Netzschleuder's properties, for the layers' names")
            }
            Self::NetzschleuderNodes => {
                netzschleuder_nodes(text, network).map(|()| "Netzschleuder's list of nodes")
            }
        }
    }
}

/// The ids and labels in a list such as `layerID layerLabel`. A label in the last column runs to the end of its line.
/// A list of nodes adds its other columns to `attributes`.
fn labelled(text: &Text, mut attributes: Option<&mut NodeAttributes>) -> Result<(Names, Names)> {
    let is_layers = attributes.is_none();
    let is_header =
        |row: &Row| ["layerid", "nodeid", "id", "layer", "node"].contains(&keyword(row.get(0)).as_str());
    let mut rows = Rows::new(text, Separator::Blanks, Comments::Marked);
    let top = text.content.trim_start().lines().next().unwrap_or_default();
    if let Some(separator) = top.bytes().find(|byte| b" \t,;".contains(byte)).filter(|&byte| byte != b' ') {
        rows.separator = Separator::Byte(separator);
    }
    let mut below = rows.clone();
    let header = below.next().transpose()?.filter(is_header);
    let column = match &header {
        Some(header) => header
            .iter()
            .position(|heading| ["label", "name"].iter().any(|word| keyword(heading).ends_with(word))),
        None => Some(1),
    };
    let runs_on = rows.separator == Separator::Blanks
        && header.as_ref().is_none_or(|header| Some(header.len() - 1) == column);
    let (mut ids, mut labels, mut row) = (Names::default(), Names::default(), Row::default());
    let mut rows = if header.is_some() { below } else { rows };
    loop {
        match rows.read(&mut row) {
            Ok(true) => {}
            Ok(false) => break,
            // Published lists have labels with a stray quotation mark, which are taken as they stand.
            Err(_) if rows.separator == Separator::Blanks => {
                let line = text.content[row.start..].split('\n').next().unwrap_or_default();
                row.fields = line.split_whitespace().take(100).map(Into::into).collect();
                rows.rest.start = row.start + line.len();
            }
            Err(error) => return Err(error),
        }
        ids.push(row.get(0));
        // In a longer row, a label's blanks have moved the other fields.
        if let (Some(attributes), Some(header)) = (&mut attributes, &header)
            && row.len() <= header.len()
        {
            attributes.add(row.get(0), header.iter().zip(row.iter()).skip(1));
        }
        match column.or(is_layers.then_some(1)) {
            Some(column) if runs_on && row.len() > column + 1 => labels.push(&row.fields[column..].join(" ")),
            column => labels.push(column.map_or("", |column| row.get(column))),
        }
    }
    Ok((ids, labels))
}

/// The names in a line such as `layer_key,"{1: 'Tube', 2: 'Overground'}"`.
fn layer_key(text: &Text) -> Vec<(String, String)> {
    let line = text.content.lines().find(|line| line.starts_with("layer_key,")).unwrap_or_default();
    let mut rest = line.split_once('{').unwrap_or_default().1;
    let mut names = Vec::new();
    while let Some((id, after)) = rest.split_once(": '") {
        let Some((name, after)) = after.split_once('\'') else { break };
        names.push((id.trim_matches([',', ' ', '\'']).into(), name.into()));
        rest = after;
    }
    names
}

/// Netzschleuder's edges go by the nodes' positions, so the nodes take their names where those tell them apart.
fn netzschleuder_nodes(text: &Text, network: &mut Network) -> Result<()> {
    let is_header = |row: &Row| keyword(row.get(0)) == "index";
    let mut rows = Rows::new(text, Separator::Byte(b','), Comments::None);
    let header = rows.next().transpose()?.filter(is_header);
    let header = header.ok_or_else(|| text.error("its first column is not `index`"))?;
    let column = ["name", "label", "nodelabel"]
        .iter()
        .find_map(|&word| header.iter().position(|heading| keyword(heading) == word));
    let (mut nodes, mut row) = (NodeList::default(), Row::default());
    while rows.read(&mut row)? {
        network.attributes.add(row.get(0), header.iter().zip(row.iter()).skip(1));
        nodes.push(row.get(0), column.map_or("", |column| row.get(column)));
    }
    nodes.apply(network).map_err(|problem| text.error(problem))
}
