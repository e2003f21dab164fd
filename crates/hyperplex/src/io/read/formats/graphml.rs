//! GraphML. Layers are an attribute of the edges, or the file's several graphs. Entities are never expanded.

use std::borrow::Cow;
use std::fmt::Display;

use foldhash::HashMap;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::Settings;
use super::attributes::{Element, Graph};
use crate::io::read::columns::Hints;
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::text::{Text, shown};
use crate::{Error, Result};

/// The attributes that matter are looked up for every edge, so a file may not give defaults to very many.
const MOST_DEFAULTS: usize = 100;

/// An open node or edge.
#[derive(Default)]
struct Open<'a> {
    element: Element<'a>,
    /// A node's id, or an edge's ends.
    ids: [String; 2],
    is_directed: bool,
}

struct Reader<'a> {
    text: &'a Text,
    graph: Graph<'a>,
    /// The name of the attribute behind each key.
    keys: HashMap<String, String>,
    /// The values that edges have unless they say otherwise.
    defaults: Vec<(String, String)>,
    /// The last key that was declared, if it applies to edges.
    edge_key: Option<String>,
    open: Vec<Open<'a>>,
    /// The attribute whose value is being read, and that value so far.
    data: Option<(String, String)>,
    /// The ids of the graphs at the top.
    graphs: Vec<String>,
    layer: String,
    is_directed: bool,
    depth: usize,
    at: usize,
}

pub(super) fn read(text: &Text, hints: Hints, settings: &Settings) -> Result<Network> {
    let (keys, defaults, edge_key, open, data, graphs, is_directed, depth, at) = Default::default();
    let (graph, layer) = (Graph::new(text, hints, settings), ONLY_LAYER.into());
    let mut reader =
        Reader { text, graph, keys, defaults, edge_key, open, data, graphs, layer, is_directed, depth, at };
    let mut xml = quick_xml::Reader::from_str(&text.content);
    xml.config_mut().expand_empty_elements = true;
    loop {
        reader.at = xml.buffer_position() as usize;
        match xml.read_event().map_err(|cause| malformed(text, xml.error_position() as usize, cause))? {
            Event::Start(tag) => reader.start(&tag)?,
            Event::End(tag) => reader.end(tag.local_name().as_ref())?,
            Event::Text(words) => reader.push_text(&words),
            Event::CData(words) => reader.push_text(&words),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                reader.push_text(
                    &quick_xml::escape::unescape(&reference)
                        .map_err(|cause| malformed(text, reader.at, cause))?,
                );
            }
            Event::Eof if reader.depth > 0 => {
                return Err(malformed(text, reader.at, "it ends early; is it cut short?"));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let are_graphs_layers = reader.graphs.len() > 1 && !reader.graph.has_layer_attribute();
    let mut network = reader.graph.finish("GraphML")?;
    if are_graphs_layers {
        network.layer_names =
            (1..).zip(reader.graphs).map(|(id, name)| (u32::to_string(&id), name)).collect();
        network.read_as += ", with a layer for each graph";
    }
    Ok(network)
}

fn malformed(text: &Text, at: usize, cause: impl Display) -> Error {
    text.error_at(at, format!("the XML is malformed: {cause}"))
}

impl Reader<'_> {
    /// The values of these attributes of a tag; empty where it lacks one.
    fn values<const N: usize>(&self, tag: &BytesStart, names: [&str; N]) -> Result<[String; N]> {
        let mut values = [const { String::new() }; N];
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|cause| malformed(self.text, self.at, cause))?;
            if let Some(index) = names.iter().position(|&name| name == attribute.key.as_ref()) {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                values[index] = value.map_err(|cause| malformed(self.text, self.at, cause))?.into_owned();
            }
        }
        Ok(values)
    }

    fn start(&mut self, tag: &BytesStart) -> Result<()> {
        self.depth += 1;
        self.graph.check_depth(self.at, self.depth)?;
        let name = tag.local_name();
        let element = Element { start: self.at, attributes: Vec::new() };
        match name.as_ref() {
            root if self.depth == 1 && root != "graphml" => {
                let problem = format!(
                    "this is XML of the kind {}, not GraphML; export the network as GraphML",
                    shown(root)
                );
                return Err(self.text.error_at(self.at, problem));
            }
            // What a drawing program nests in a value is not part of the graph.
            _ if self.data.is_some() => {}
            "key" => {
                let [id, name, domain] = self.values(tag, ["id", "attr.name", "for"])?;
                let name = if name.is_empty() { id.clone() } else { name };
                self.edge_key = ["edge", "all", ""].contains(&domain.as_str()).then(|| name.clone());
                self.keys.insert(id, name);
            }
            "default" => self.data = self.edge_key.take().map(|name| (name, String::new())),
            "graph" => {
                let [id, direction] = self.values(tag, ["id", "edgedefault"])?;
                self.is_directed = direction == "directed";
                if self.open.is_empty() {
                    self.layer = (self.graphs.len() + 1).to_string();
                    self.graphs.push(if id.is_empty() { self.layer.clone() } else { id });
                }
            }
            "node" => {
                self.open.push(Open { element, ids: self.values(tag, ["id", ""])?, is_directed: false })
            }
            "edge" => {
                let [source, target, directed] = self.values(tag, ["source", "target", "directed"])?;
                let is_directed = if directed.is_empty() { self.is_directed } else { directed == "true" };
                self.open.push(Open { element, ids: [source, target], is_directed });
            }
            "data" => {
                let [key] = self.values(tag, ["key"])?;
                self.data = Some((self.keys.get(&key).cloned().unwrap_or(key), String::new()));
            }
            "hyperedge" => {
                return Err(self.text.error_at(self.at, "hyperedges are not read; replace them with edges"));
            }
            _ => {}
        }
        Ok(())
    }

    fn push_text(&mut self, words: &str) {
        if let Some((_, value)) = &mut self.data {
            value.push_str(words);
        }
    }

    fn end(&mut self, name: &str) -> Result<()> {
        self.depth = self.depth.saturating_sub(1);
        match (name, self.data.take()) {
            ("default", Some(default)) if self.defaults.len() < MOST_DEFAULTS => self.defaults.push(default),
            ("default", Some(_)) => {
                return Err(self.text.error_at(
                    self.at,
                    format!("more keys have defaults than the limit of {MOST_DEFAULTS}"),
                ));
            }
            ("data", Some((name, value))) => {
                // Only a value that is laid out on lines of its own is trimmed.
                let value = if value.contains('\n') { value.trim().into() } else { value };
                if let Some(open) = self.open.last_mut() {
                    open.element.attributes.push((name.into(), value.into()));
                }
            }
            (_, Some(data)) => self.data = Some(data),
            ("node", None) => {
                let Open { element, ids: [id, _], .. } = self.open.pop().unwrap_or_default();
                // Ids such as igraph's n0, n1 are mere positions; other programs keep the user's ids.
                let naming: &[&str] = match id.strip_prefix('n').unwrap_or(&id).parse::<u64>() {
                    Ok(_) if id.starts_with('n') => &["name", "label"],
                    Ok(_) => &["name"],
                    Err(_) => &[],
                };
                self.graph.add_node(&element, &id, naming)?;
            }
            ("edge", None) => {
                let Open { mut element, ids, is_directed } = self.open.pop().unwrap_or_default();
                element
                    .attributes
                    .extend(self.defaults.iter().map(|(name, value)| (Cow::from(name), Cow::from(value))));
                self.graph.add_edge(&element, [&ids[0], &ids[1]], is_directed, Some(&self.layer))?;
            }
            _ => {}
        }
        Ok(())
    }
}
