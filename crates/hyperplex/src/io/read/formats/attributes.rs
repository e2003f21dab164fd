//! What GraphML, GEXF and GML share: nodes and edges that carry named attributes.

use std::borrow::Cow;

use foldhash::HashSet;

use crate::io::limits;
use crate::io::read::columns::{Columns, Hints, Role, Table, columns_of, is_quantity};
use crate::io::read::links::{Links, signed, too_many_layers};
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::read::node_list::{self, ListedGraph};
use crate::io::read::options::{Handling, Settings};
use crate::io::text::{Row, Text, amount, shown, shown_list};
use crate::{Result, Term, message};

/// How many edges, and how many of their attributes, are looked at to find those of the layer and the weight.
const HEAD: usize = 200;

/// A node or an edge.
#[derive(Clone, Default)]
pub(super) struct Element<'a> {
    /// Where it starts in the text.
    pub start: usize,
    /// A node's id, or an edge's ends.
    pub ids: [Cow<'a, str>; 2],
    pub is_directed: bool,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

impl Element<'_> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }
}

/// The attributes of edges that have roles.
struct Roles {
    /// That of the layer, or those of each end's layer.
    layers: Vec<String>,
    layer_name: Option<String>,
    weight: Option<String>,
    sign: Option<String>,
    time: Option<String>,
    /// Whether the user chose them.
    are_given: bool,
}

/// Gathers the elements of a file's graphs.
pub(super) struct Graphs<'a> {
    text: &'a Text,
    settings: &'a Settings<'a>,
    hints: Hints,
    links: Links<'a>,
    current: ListedGraph,
    finished: Vec<ListedGraph>,
    /// The first edges, until they have shown the roles.
    head: Vec<Element<'a>>,
    roles: Option<Roles>,
    /// The ids of the nodes that are marked as the second kind of two.
    second_side: HashSet<String>,
}

impl<'a> Graphs<'a> {
    pub fn new(text: &'a Text, hints: Hints, settings: &'a Settings) -> Self {
        let (links, hints) = (Links::new(text, settings), Hints { is_graph: true, ..hints });
        let (current, finished, head, roles, second_side) = Default::default();
        Self { text, settings, hints, links, current, finished, head, roles, second_side }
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
    pub fn add_node(&mut self, node: &Element, naming: &[&str]) -> Result<()> {
        let id = &*node.ids[0];
        if id.is_empty() {
            return Err(self.text.error_at(node.start, "this node has no id"));
        }
        let name = naming.iter().find_map(|attribute| node.get(attribute)).unwrap_or(id);
        self.current.nodes.push(id, name);
        // NetworkX's mark, and igraph's.
        if node.get("bipartite").or(node.get("type")).and_then(amount) == Some(1.0) {
            self.second_side.insert(id.into());
        }
        self.current
            .network
            .attributes
            .add(id, node.attributes.iter().map(|(key, value)| (&**key, &**value)));
        if let Some(label) =
            node.get("label").or(node.get("name")).filter(|&label| label != name && !label.is_empty())
        {
            self.current.network.labels.insert(name.into(), label.replace(['\r', '\n'], " "));
        }
        Ok(())
    }

    pub fn add_edge(&mut self, edge: &Element<'a>) -> Result<()> {
        let Some(roles) = &self.roles else {
            self.head.push(edge.clone());
            return if self.head.len() < HEAD { Ok(()) } else { self.settle() };
        };
        let lacks = |attribute: &str, at: usize| {
            let problem = message!(
                "this edge has no ",
                shown(attribute),
                " attribute for its layer; add it, or read all edges as one layer with ",
                Term::Setting("columns", format!("skip={attribute}")),
                format!(" (attributes seen: {})", shown_list(edge.attributes.iter().map(|(name, _)| name)))
            );
            self.text.error_at(at, problem)
        };
        let may_drop = self.settings.options.placeholders == Some(Handling::Drop);
        let layer = |index: usize| match roles.layers.get(index).or(roles.layers.first()) {
            Some(name) => edge.get(name).or(may_drop.then_some("")).ok_or_else(|| lacks(name, edge.start)),
            None if edge.get("layer").is_some() && !roles.are_given => Err(self
                .text
                .error_at(edge.start, "this edge has a \"layer\" attribute, but the first ones have none")),
            None => Ok(ONLY_LAYER),
        };
        let first = layer(0)?;
        let layers = [first, if roles.layers.len() > 1 { layer(1)? } else { first }];
        let weight = roles.weight.as_ref().and_then(|name| edge.get(name)).unwrap_or_default();
        let weight = self.links.weight(edge.start, weight, 1.0)?;
        let weight = signed(weight, roles.sign.as_ref().and_then(|name| edge.get(name)).unwrap_or_default());
        if let Some(name) = &roles.time {
            self.links.set_time(edge.start, edge.get(name).unwrap_or_default())?;
        }
        self.links.is_directed = edge.is_directed;
        self.links.add_between(edge.start, layers, [&edge.ids[0], &edge.ids[1]], weight)?;
        let names = &mut self.current.network.layer_names;
        if let Some(name) =
            roles.layer_name.as_ref().filter(|_| !names.contains_key(first)).and_then(|it| edge.get(it))
        {
            names.insert(first.into(), name.into());
        }
        Ok(())
    }

    /// Finds the roles as for a table of the first edges, and adds those.
    fn settle(&mut self) -> Result<()> {
        let edges = std::mem::take(&mut self.head);
        let mut names = vec!["source", "target"];
        for name in edges.iter().flat_map(|edge| &edge.attributes).map(|(name, _)| &**name).chain(["weight"])
        {
            if names.len() < HEAD && !names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                names.push(name);
            }
        }
        // A weight may come later, unless another attribute is the weight.
        let has_other = names.iter().any(|name| is_quantity(name));
        names.pop_if(|last| *last == "weight" && has_other && edges.iter().all(|it| it.get(last).is_none()));
        let row = |fields: Vec<&'_ str>| Row {
            start: 0,
            fields: fields.into_iter().map(|it| it.to_owned().into()).collect(),
        };
        let values = |edge: &Element| {
            let attributes = names[2..].iter().map(|name| edge.get(name).unwrap_or_default());
            row(edge.ids.iter().map(|id| &**id).chain(attributes).collect())
        };
        let (header, head) = (row(names.clone()), edges.iter().map(values).collect::<Vec<_>>());
        let table = Table {
            header: Some(&header),
            head: &head,
            width: names.len(),
            sample: &|_| head.clone(),
            hints: self.hints,
        };
        let given = self.settings.columns.as_ref().and_then(Columns::of_attributes);
        let roles =
            table.roles(given.as_ref()).map_err(|problem| self.text.error_at(edges[0].start, problem))?;
        let named = |role| columns_of(&roles, role).into_iter().map(|column| names[column].to_owned());
        let layers = named(Role::Layer).collect();
        let [layer_name, weight, sign, time] =
            [Role::LayerName, Role::Weight, Role::Sign, Role::Time].map(|role| named(role).next());
        self.roles = Some(Roles { layers, layer_name, weight, sign, time, are_given: given.is_some() });
        edges.iter().try_for_each(|edge| self.add_edge(edge))
    }

    /// Ends a graph, which has this name or none.
    pub fn end_graph(&mut self, name: &str) -> Result<()> {
        if !self.head.is_empty() {
            self.settle()?;
        } else if self.finished.len() > limits::LAYERS {
            return Err(too_many_layers(&self.text.path));
        }
        let links = std::mem::replace(&mut self.links, Links::new(self.text, self.settings));
        let (mut part, second_side) = (links.finish()?, std::mem::take(&mut self.second_side));
        if !second_side.is_empty() {
            part.orient(|id| second_side.contains(id));
        }
        self.current.network.parts.push(part);
        self.finished.push(ListedGraph { name: name.into(), ..std::mem::take(&mut self.current) });
        Ok(())
    }

    pub fn finish(self, format: &str) -> Result<Network> {
        let layers = self.roles.map(|roles| roles.layers).unwrap_or_default();
        let read_as = match &layers[..] {
            [] => format!("{format} (no layer attribute)"),
            _ => format!("{format} (layers from the attribute {})", shown_list(&layers)),
        };
        let is_unlayered = layers.is_empty() && self.finished.len() == 1;
        let joined =
            node_list::join(self.finished, layers.is_empty(), read_as).map_err(|it| self.text.error(it))?;
        let mut network = Network { is_unlayered, ..joined };
        network.respell_integers();
        Ok(network)
    }
}
