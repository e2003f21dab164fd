//! What a format's reader returns: links by name, and what the file says about its nodes and layers.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};

use super::attributes::NodeAttributes;
use super::links::Part;
use crate::graph::Names;
use crate::io::text::respelled_integers;

/// The id of the layer in a file that names none.
pub(super) const ONLY_LAYER: &str = "1";

/// The links of one or more files.
#[derive(Default)]
pub(super) struct Network {
    pub parts: Vec<Part>,
    /// Layers' names, by id. A layer that is here may have no links.
    pub layer_names: HashMap<String, String>,
    /// Nodes' labels, by name.
    pub labels: HashMap<String, String>,
    /// What else the file says of its nodes.
    pub attributes: NodeAttributes,
    /// The layers' ids in order, where the user gave one. Otherwise they are sorted.
    pub order: Vec<String>,
    /// The format and the meaning given to its columns, in words.
    pub read_as: String,
    /// Whether the file says nothing of layers.
    pub is_unlayered: bool,
    /// Whether nodes go by numbers that mean nothing outside this file, because their labels could not serve.
    pub has_local_ids: bool,
    /// Whether it is a graph and no table, so that the order of a link's ends means only what the file declares.
    pub is_graph: bool,
}

impl Network {
    pub fn new(parts: Vec<Part>, read_as: impl Into<String>) -> Self {
        Self { parts, read_as: read_as.into(), ..Self::default() }
    }

    /// The ids of the layers that have links, in no order.
    pub fn layer_ids(&self) -> HashSet<&str> {
        self.parts.iter().flat_map(|part| &part.layers).map(|(id, _)| id.as_str()).collect()
    }

    /// The names of the links' ends, some of them more than once.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.parts.iter().flat_map(|part| part.names.iter())
    }

    pub fn has_links(&self) -> bool {
        self.names().next().is_some()
    }

    /// Notes nodes that a list names, so that those with no link are counted.
    pub fn mention(&mut self, mentioned: Names) {
        self.parts.push(Part { mentioned, ..Part::default() });
    }

    /// Gives every node the name that `new_name` has for it, or returns a node that has none.
    pub fn rename<'a>(&mut self, new_name: impl Fn(&str) -> Option<&'a str>) -> Result<(), String> {
        if let Some(unknown) = self.names().find(|name| new_name(name).is_none()) {
            return Err(unknown.into());
        }
        self.attributes.rename(|name| new_name(name).map(String::from));
        for part in &mut self.parts {
            part.names = part.names.iter().filter_map(&new_name).collect();
            part.mentioned = part.mentioned.iter().map(|name| new_name(name).unwrap_or(name)).collect();
        }
        Ok(())
    }

    /// Spells every node's name anew.
    pub fn respell(&mut self, new_name: impl Fn(&str) -> String) {
        self.attributes.rename(|name| Some(new_name(name)));
        for part in &mut self.parts {
            part.names = part.names.iter().map(&new_name).collect();
            part.mentioned = part.mentioned.iter().map(&new_name).collect();
        }
    }

    /// Makes all links those of one layer.
    pub fn set_layer(&mut self, id: &str, name: &str) {
        self.parts.iter_mut().flat_map(|part| &mut part.layers).for_each(|layer| layer.0 = id.into());
        self.layer_names = HashMap::from_iter([(id.into(), name.into())]);
        self.order = vec![id.into()];
    }

    /// Takes in the layers of another file.
    pub fn append(&mut self, other: Self) {
        self.parts.extend(other.parts);
        self.layer_names.extend(other.layer_names);
        self.labels.extend(other.labels);
        self.attributes.append(other.attributes);
        self.order.extend(other.order);
        self.is_graph |= other.is_graph;
    }

    /// Reads ids that were saved as `12.0` as `12`, and says so.
    pub fn respell_integers(&mut self) {
        let mut changed = false;
        if let Some(ids) = respelled_integers(self.names()) {
            let mut ids = ids.into_iter();
            let names: Vec<Names> =
                self.parts.iter().map(|part| ids.by_ref().take(part.names.len()).collect()).collect();
            for (part, names) in self.parts.iter_mut().zip(names) {
                part.names = names;
                if let Some(mentioned) = respelled_integers(part.mentioned.iter()) {
                    part.mentioned = mentioned.into_iter().collect();
                }
            }
            self.attributes.rename(|name| {
                Some(respelled_integers([name].into_iter()).map_or(name.into(), |it| it.concat()))
            });
            changed = true;
        }
        if let Some(ids) =
            respelled_integers(self.parts.iter().flat_map(|part| &part.layers).map(|(id, _)| id.as_str()))
        {
            let ids: Vec<String> = ids.into_iter().map(String::from).collect();
            for (layer, id) in self.parts.iter_mut().flat_map(|part| &mut part.layers).zip(ids) {
                if let Some(name) = self.layer_names.remove(&layer.0) {
                    self.layer_names.insert(id.clone(), name);
                }
                layer.0 = id;
            }
            changed = true;
        }
        if changed {
            self.read_as += ", with ids such as 12.0 taken as 12";
        }
    }
}

/// Alphabetical order, except that runs of digits go by value: `layer2` is before `layer10`.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (bool, usize, Vec<u8>)> {
        text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|piece| {
            let is_number = piece[0].is_ascii_digit();
            (!is_number, if is_number { piece.len() } else { 0 }, piece.to_ascii_lowercase())
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}
