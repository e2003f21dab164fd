//! GraphML and GEXF. Layers are an attribute of the edges, or the file's several graphs. Entities that a file declares
//! are never expanded.

use std::fmt::Display;

use foldhash::HashMap;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::attributes::{Element, Graphs};
use crate::io::read::columns::Hints;
use crate::io::read::network::Network;
use crate::io::read::options::Settings;
use crate::io::text::{Text, number, shown};
use crate::{Error, Result};

/// The attributes that matter are looked up for every edge, so a file may not give defaults to very many.
const MOST_DEFAULTS: usize = 100;

struct Reader<'a> {
    text: &'a Text,
    graphs: Graphs<'a>,
    is_gexf: bool,
    /// The name of the attribute behind each key. GEXF numbers those of nodes and of edges each on their own.
    keys: [HashMap<String, String>; 2],
    /// Whether GEXF's list of attributes, or the last node or edge, is of edges.
    is_of_edges: bool,
    /// The values that edges have unless they say otherwise.
    defaults: Vec<(String, String)>,
    /// The last key that was declared, if it applies to edges.
    edge_key: Option<String>,
    open: Vec<Element<'a>>,
    /// The attribute whose value is being read, and that value so far.
    data: Option<(String, String)>,
    /// The id of the graph at the top.
    name: String,
    is_directed: bool,
    depth: usize,
    at: usize,
}

pub(super) fn read(text: &Text, hints: Hints, settings: &Settings) -> Result<Network> {
    let (is_gexf, keys, is_of_edges, defaults, edge_key, open, data, name, is_directed, depth, at) =
        Default::default();
    let graphs = Graphs::new(text, hints, settings);
    let mut reader = Reader {
        text,
        graphs,
        is_gexf,
        keys,
        is_of_edges,
        defaults,
        edge_key,
        open,
        data,
        name,
        is_directed,
        depth,
        at,
    };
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
    reader.graphs.finish(if reader.is_gexf { "GEXF" } else { "GraphML" })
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
        self.graphs.check_depth(self.at, self.depth)?;
        let name = tag.local_name();
        let mut element = Element { start: self.at, ..Element::default() };
        match name.as_ref() {
            "graphml" | "gexf" if self.depth == 1 => self.is_gexf = name.as_ref() == "gexf",
            root if self.depth == 1 => {
                let problem = format!(
                    "this is XML of the kind {}, not GraphML or GEXF; export the network as one of those",
                    shown(root)
                );
                return Err(self.text.error_at(self.at, problem));
            }
            // What a drawing program nests in a value is not part of the graph.
            _ if self.data.is_some() => {}
            "attributes" => self.is_of_edges = self.values(tag, ["class"])? == ["edge"],
            "key" | "attribute" => {
                let [id, name, title, domain] = self.values(tag, ["id", "attr.name", "title", "for"])?;
                let name = [name, title].into_iter().find(|name| !name.is_empty()).unwrap_or(id.clone());
                let is_of_edges =
                    if self.is_gexf { self.is_of_edges } else { ["edge", "all", ""].contains(&&*domain) };
                self.edge_key = is_of_edges.then(|| name.clone());
                self.keys[usize::from(self.is_gexf && is_of_edges)].insert(id, name);
            }
            "default" => self.data = self.edge_key.take().map(|name| (name, String::new())),
            "graph" => {
                let [id, direction, kind] = self.values(tag, ["id", "edgedefault", "defaultedgetype"])?;
                self.is_directed = direction == "directed" || kind == "directed";
                if self.open.is_empty() {
                    self.name = id;
                }
            }
            "node" => {
                let [id, label] = self.values(tag, ["id", "label"])?;
                element.ids[0] = id.into();
                element.attributes.extend((!label.is_empty()).then(|| ("label".into(), label.into())));
                self.open.push(element);
                self.is_of_edges = false;
            }
            "edge" => {
                let [source, target, directed, kind, own @ ..] = self
                    .values(tag, ["source", "target", "directed", "type", "id", "weight", "kind", "label"])?;
                element.ids = [source.into(), target.into()];
                element.is_directed = match if self.is_gexf { &*kind } else { &*directed } {
                    "" => self.is_directed,
                    own => own == "true" || own == "directed",
                };
                let own = ["id", "weight", "kind", "label"]
                    .into_iter()
                    .zip(own)
                    .filter(|(_, value)| !value.is_empty());
                element.attributes.extend(own.map(|(name, value)| (name.into(), value.into())));
                self.open.push(element);
                self.is_of_edges = true;
            }
            "data" => {
                let [key] = self.values(tag, ["key"])?;
                self.data = Some((self.keys[0].get(&key).cloned().unwrap_or(key), String::new()));
            }
            "attvalue" => {
                let [key, id, value, start, moment] =
                    self.values(tag, ["for", "id", "value", "start", "timestamp"])?;
                // GEXF 1.0 gives the key as `id`. A weight that is 0 for a time does not undo a link.
                let key = key + &id;
                let name = self.keys[usize::from(self.is_of_edges)].get(&key).cloned().unwrap_or(key);
                let is_lull = !(start.is_empty() && moment.is_empty()) && number(&value) == Some(0.0);
                if let Some(open) = self.open.last_mut().filter(|_| !is_lull) {
                    open.attributes.push((name.into(), value.into()));
                }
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
                    open.attributes.push((name.into(), value.into()));
                }
            }
            (_, Some(data)) => self.data = Some(data),
            ("node", None) => {
                let node = self.open.pop().unwrap_or_default();
                // Numbers, igraph's n0, n1 and multinet's addresses are mere positions; other ids are the user's.
                let id = &*node.ids[0];
                let naming: &[&str] = match id.strip_prefix('n').unwrap_or(id).parse::<u64>() {
                    Ok(_) if self.is_gexf => &["label"],
                    Ok(_) if id.starts_with('n') => &["name", "_nx_name", "label", "id"],
                    Err(_) if !id.starts_with("0x") => &[],
                    _ => &["name"],
                };
                self.graphs.add_node(&node, naming)?;
            }
            ("edge", None) => {
                let mut edge = self.open.pop().unwrap_or_default();
                edge.attributes.extend(
                    self.defaults.iter().map(|(name, value)| (name.clone().into(), value.clone().into())),
                );
                self.graphs.add_edge(&edge)?;
            }
            ("graph", None) if self.open.is_empty() => self.graphs.end_graph(&self.name)?,
            _ => {}
        }
        Ok(())
    }
}
