//! What GraphML and GML share: nodes and edges that carry named attributes.

use std::borrow::Cow;

use super::Settings;
use crate::io::limits;
use crate::io::read::columns::{Columns, Hints, layer_attribute};
use crate::io::read::links::Links;
use crate::io::read::network::{Network, NodeList, ONLY_LAYER};
use crate::io::text::{Text, shown, shown_list};
use crate::{Result, Term, message};

/// A node or an edge.
#[derive(Default)]
pub(super) struct Element<'a> {
    /// Where it starts in the text.
    pub start: usize,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

impl Element<'_> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }
}

/// Gathers the elements of a graph.
pub(super) struct Graph<'a> {
    text: &'a Text,
    links: Links<'a>,
    nodes: NodeList,
    network: Network,
    /// The attribute that holds the layer, once it is known.
    layer: Option<String>,
    may_stand_in: bool,
    /// Where the first edge with no layer is.
    first_without_layer: Option<usize>,
}

impl<'a> Graph<'a> {
    pub fn new(text: &'a Text, hints: Hints, settings: &'a Settings) -> Self {
        let layer = settings.columns.as_ref().and_then(Columns::layer_name).map(String::from);
        let (links, (nodes, network)) = (Links::new(text, settings.progress), Default::default());
        Self {
            text,
            links,
            nodes,
            network,
            layer,
            may_stand_in: !hints.is_one_layer,
            first_without_layer: None,
        }
    }

    /// Refuses nesting beyond the limit.
    pub fn check_depth(&self, at: usize, depth: usize) -> Result<()> {
        if depth > limits::NESTING {
            return Err(self
                .text
                .error_at(at, format!("the nesting is deeper than the limit of {}", limits::NESTING)));
        }
        Ok(())
    }

    /// Adds a node. The first of `naming` that it has as an attribute takes the place of its id.
    pub fn add_node(&mut self, node: &Element, id: &str, naming: &[&str]) -> Result<()> {
        if id.is_empty() {
            return Err(self.text.error_at(node.start, "this node has no id"));
        }
        let name = naming.iter().find_map(|attribute| node.get(attribute)).unwrap_or(id);
        self.nodes.push(id, name);
        if let Some(label) =
            node.get("label").or(node.get("name")).filter(|&label| label != name && !label.is_empty())
        {
            self.network.labels.insert(name.into(), label.into());
        }
        Ok(())
    }

    /// Adds an edge, which is in `own_layer` unless it has an attribute for that.
    pub fn add_edge(
        &mut self,
        edge: &Element,
        ends: [&str; 2],
        is_directed: bool,
        own_layer: Option<&str>,
    ) -> Result<()> {
        let is_first = self.first_without_layer.is_none();
        if self.layer.is_none() && (is_first || edge.get("layer").is_some()) {
            let names: Vec<&str> = edge.attributes.iter().map(|(name, _)| &**name).collect();
            let may_stand_in = |index: usize| {
                self.may_stand_in && !edge.attributes[index].1.to_lowercase().ends_with("directed")
            };
            self.layer = layer_attribute(&names, may_stand_in).map(|index| names[index].into());
        }
        let layer = match &self.layer {
            None => {
                self.first_without_layer.get_or_insert(edge.start);
                own_layer.unwrap_or(ONLY_LAYER)
            }
            Some(attribute) => edge.get(attribute).filter(|_| is_first).ok_or_else(|| {
                let found = shown_list(edge.attributes.iter().map(|(name, _)| name));
                let problem = message!(
                    "this edge has no ",
                    shown(attribute),
                    " attribute for its layer; add it, or name another with ",
                    Term::Setting("columns", "layer=NAME".into()),
                    " (attributes seen: {found})"
                );
                self.text.error_at(self.first_without_layer.unwrap_or(edge.start), problem)
            })?,
        };
        self.links.add(edge.start, layer, ends)?;
        self.links.part.dropped.directed += u64::from(is_directed);
        if let Some(name) = edge.get("layer_name").filter(|_| !self.network.layer_names.contains_key(layer)) {
            self.network.layer_names.insert(layer.into(), name.into());
        }
        self.links.weigh(edge.start, edge.get("weight").unwrap_or_default())
    }

    pub fn has_layer_attribute(&self) -> bool {
        self.layer.is_some()
    }

    pub fn finish(self, format: &str) -> Result<Network> {
        let is_unlayered = self.layer.is_none();
        let layers = self.layer.map_or("no layer attribute".into(), |name| {
            format!("layers from the attribute {}", shown(&name))
        });
        let mut network = Network {
            parts: vec![self.links.finish()?],
            read_as: format!("{format} ({layers})"),
            is_unlayered,
            ..self.network
        };
        self.nodes
            .apply(&mut network)
            .map_err(|(id, problem)| self.text.error(format!("node {} {problem}", shown(&id))))?;
        network.respell_integers();
        Ok(network)
    }
}
