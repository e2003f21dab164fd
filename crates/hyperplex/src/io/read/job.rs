//! From paths to networks: folders, archives, workbooks, configurations, and one file per layer.

use std::path::{Path, PathBuf};

use super::assemble::no_link;
use super::columns::Hints;
use super::companions::{self, Companion};
use super::folder;
use super::formats::xlsx::sheets;
use super::formats::{Format, edge_table, foreign, muxviz};
use super::links::too_many_layers;
use super::network::{Network, ONLY_LAYER};
use super::options::Settings;
use super::record::{Dropped, Reading, Source};
use crate::io::limits;
use crate::io::text::{Files, Text, Zip, extension, file_error, shown, stem};
use crate::{Message, Result, Term, message};

/// One reading of an input.
pub(super) struct Job<'a> {
    settings: &'a Settings<'a>,
    pub reading: Reading,
    is_in_archive: bool,
}

impl<'a> Job<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, reading: Reading::default(), is_in_archive: false }
    }

    /// Reads what is one multiplex if it is one path, and otherwise a layer for each.
    pub fn paths(&mut self, files: &Files, paths: &[PathBuf], is_one_layer: bool) -> Result<Network> {
        if let [path] = paths {
            return self.path(files, path, is_one_layer);
        } else if paths.len() > limits::LAYERS {
            return Err(too_many_layers(&paths[0]));
        }
        let layers = paths.iter().map(|path| Ok((path.clone(), stem(path), self.path(files, path, true)?)));
        join_layers(layers.collect::<Result<_>>()?)
    }

    fn path(&mut self, files: &Files, path: &Path, is_one_layer: bool) -> Result<Network> {
        if files.is_folder(path) {
            let (members, note) = folder::members(files, path)?;
            self.reading.notes.extend(note.map(Message::from));
            return self.paths(files, &members, is_one_layer);
        }
        let bytes = files.bytes(path)?;
        foreign::check_extension(path)?;
        let Some(zip) = Zip::open(path, &bytes)? else {
            let text = self.settings.decode(path, bytes)?;
            return match muxviz::entries(&text, files)? {
                Some(entries) => self.configuration(files, path, entries),
                None => self.text(
                    files,
                    text,
                    Hints { is_one_layer, ..Hints::default() },
                    companions::find(files, path),
                ),
            };
        };
        if zip.is_workbook() {
            zip.check_size()?;
            return self.workbook(path, &bytes, is_one_layer);
        } else if self.is_in_archive {
            return Err(file_error(path, "an archive within an archive is not read; unpack it first"));
        }
        self.record(path, "a zip archive");
        self.is_in_archive = true;
        let network = self.path(&zip.unpack()?, path, is_one_layer);
        self.is_in_archive = false;
        network
    }

    fn text(
        &mut self,
        files: &Files,
        text: Text,
        mut hints: Hints,
        mut beside: Vec<(Companion, PathBuf)>,
    ) -> Result<Network> {
        let format = Format::of(&text)?;
        beside.retain(|_| format == Format::EdgeList);
        let extension = extension(&text.path);
        hints.has_layer_list = beside.iter().any(|(kind, _)| *kind == Companion::Layers);
        hints.is_de_domenico = extension == "edges" || hints.has_layer_list;
        hints.is_weighted_list |= ["net", "ncol"].contains(&extension.as_str());
        let mut network = format.read(&text, hints, self.settings)?;
        check(&mut network, &text)?;
        let (path, place) = (text.path, self.reading.sources.len());
        drop(text.content);
        beside.retain(|(companion, _)| *companion != Companion::Layers || !network.is_unlayered);
        for (companion, path) in beside {
            self.accompany(files, companion, &path, &mut network);
        }
        if network.layer_names.is_empty() && network.is_unlayered && path != Path::new("-") {
            network.set_layer(ONLY_LAYER, &stem(&path));
        }
        self.reading.sources.insert(place, Source { path, read_as: network.read_as.clone() });
        Ok(network)
    }

    fn configuration(&mut self, files: &Files, path: &Path, entries: Vec<muxviz::Entry>) -> Result<Network> {
        self.record(path, "a muxViz configuration");
        // One line names either a list of layers, or the one layer.
        let is_one_layer = entries.len() > 1;
        let is_weighted_list = entries.iter().all(|entry| entry.layers.is_none());
        let hints = Hints { is_one_layer, is_weighted_list, ..Hints::default() };
        let mut layers = Vec::new();
        let mut layouts = Vec::new();
        for muxviz::Entry { edges, label, layers: layer_names, layout } in entries {
            let network = self.text(
                files,
                self.settings.decode(&edges, files.bytes(&edges)?)?,
                hints,
                Vec::from_iter(layer_names.map(|path| (Companion::Layers, path))),
            )?;
            layers.push((edges, label, network));
            layouts.extend(layout.filter(|layout| !layouts.contains(layout)));
        }
        let is_labelled =
            is_weighted_list && layers.iter().all(|(_, label, it)| it.is_unlayered && !label.is_empty());
        let mut network = if is_one_layer || is_labelled { join_layers(layers)? } else { layers.remove(0).2 };
        for layout in layouts {
            self.accompany(files, Companion::Nodes, &layout, &mut network);
        }
        Ok(network)
    }

    /// The links stand without a companion, so one that cannot be read is only reported.
    fn accompany(&mut self, files: &Files, companion: Companion, path: &Path, network: &mut Network) {
        let text = files.bytes(path).and_then(|bytes| self.settings.decode(path, bytes));
        match text.and_then(|text| companion.apply(&text, network)) {
            Ok(read_as) => self.record(path, read_as),
            Err(error) => self.reading.notes.push(message!("Not used: ", error.message(), ".")),
        }
    }

    /// Reads the sheets that have the header of an edge list or a matrix, or all if none has. Several are a layer each.
    fn workbook(&mut self, path: &Path, bytes: &[u8], is_one_layer: bool) -> Result<Network> {
        self.record(path, "a workbook");
        let mut sheets = sheets(path, bytes)?;
        if sheets.len() > 1 && sheets.iter().any(|(_, text)| edge_table::has_header(text, self.settings)) {
            for (name, _) in sheets
                .extract_if(.., |(_, text)| !edge_table::has_header(text, self.settings))
                .collect::<Vec<_>>()
            {
                self.reading.notes.push(message!(
                    "Passed over the sheet ",
                    shown(&name),
                    ", which has no header of an edge list or a matrix."
                ));
            }
        }
        let hints = Hints { is_one_layer: is_one_layer || sheets.len() > 1, ..Hints::default() };
        let mut layers = Vec::new();
        for (name, text) in sheets {
            let mut network = edge_table::read(&text, hints, self.settings)?;
            check(&mut network, &text)?;
            self.record(&text.path, &network.read_as);
            layers.push((text.path, name, network));
        }
        match layers.len() {
            0 => Err(file_error(path, "the workbook is empty")),
            1 => Ok(layers.remove(0).2),
            _ => join_layers(layers),
        }
    }

    fn record(&mut self, path: &Path, read_as: &str) {
        self.reading.sources.push(Source { path: path.into(), read_as: read_as.into() });
    }
}

/// Refuses a file with no links or an overlong name. No output could hold a line break in a name, so it is a space.
fn check(network: &mut Network, text: &Text) -> Result<()> {
    if !network.has_links() {
        let mut dropped = Dropped::default();
        network.parts.iter().for_each(|part| dropped += part.dropped);
        return Err(text.error(no_link(&dropped)));
    }
    let unfit = |network: &Network| {
        let is_unfit = |name: &&str| {
            name.len() > limits::LINE_BYTES || name.bytes().any(|byte| byte < b' ' && byte != b'\t')
        };
        network.names().chain(network.layer_ids()).find(is_unfit).map(shown)
    };
    if unfit(network).is_none() {
        return Ok(());
    }
    network.respell(|name| name.replace(['\r', '\n'], " "));
    network.read_as += ", with line breaks in names taken as spaces";
    match unfit(network) {
        Some(name) => {
            Err(text
                .error(format!("the name {name} holds a control character, or is longer than a line may be")))
        }
        None => Ok(()),
    }
}

/// Makes one multiplex of networks of one layer each, given with their paths and names.
fn join_layers(layers: Vec<(PathBuf, String, Network)>) -> Result<Network> {
    // Files that are named by numbers keep them, lest layer 1 be `0.txt`.
    let numbers: foldhash::HashSet<u64> =
        layers.iter().filter_map(|(_, name, _)| name.parse().ok()).collect();
    let are_numbered = numbers.len() == layers.len();
    let mut joined = Network::default();
    for (place, (path, name, mut network)) in (1..).zip(layers) {
        let count = network.layer_ids().len();
        if count > 1 {
            let problem = message!(
                "this holds {count} layers, but each of several inputs must be one; give it alone, ",
                "or save one of its layers with ",
                Term::Command("convert")
            );
            return Err(file_error(&path, problem));
        } else if network.has_local_ids {
            return Err(file_error(
                &path,
                "nodes are matched across files by their labels, but some here repeat or are missing",
            ));
        }
        if let Some((id, _)) = network
            .labels
            .iter()
            .find(|(id, label)| joined.labels.get(*id).is_some_and(|other| other != *label))
        {
            return Err(file_error(
                &path,
                format!(
                    "node {} has another label in an earlier file, so the layers do not number their nodes alike",
                    shown(id)
                ),
            ));
        }
        network.set_layer(&if are_numbered { name.clone() } else { u32::to_string(&place) }, &name);
        joined.append(network);
    }
    Ok(joined)
}
