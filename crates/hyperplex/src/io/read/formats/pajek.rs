//! Pajek's `.net`, whose layers are numbered relations, and Infomap's multilayer sections of it.

use foldhash::HashMap;

use super::Settings;
use crate::Result;
use crate::io::limits;
use crate::io::read::links::Links;
use crate::io::read::network::{Network, NodeList, ONLY_LAYER};
use crate::io::text::{Comments, Row, Rows, Separator, Text, number, shown, shown_list};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Title,
    Vertices,
    /// `[relation:] u v [w]`
    Pairs,
    /// `u v v …`
    Lists,
    /// A row of weights for each node.
    Matrix,
    /// `layer u layer v [w]`
    Multilayer,
    /// `layer u v [w]`
    Intra,
    /// `layer u layer [w]`
    Inter,
}

/// The section that a heading opens, and whether its links are directed.
fn section(heading: &str) -> Option<(Section, bool)> {
    Some(match heading.split(':').next()?.to_lowercase().as_str() {
        "*network" => (Section::Title, false),
        "*vertices" => (Section::Vertices, false),
        "*edges" | "*links" => (Section::Pairs, false),
        "*arcs" => (Section::Pairs, true),
        "*edgeslist" => (Section::Lists, false),
        "*arcslist" => (Section::Lists, true),
        "*matrix" => (Section::Matrix, true),
        "*multilayer" | "*multiplex" => (Section::Multilayer, false),
        "*intra" => (Section::Intra, false),
        "*inter" => (Section::Inter, false),
        _ => return None,
    })
}

pub(super) fn is_heading(line: &str) -> bool {
    line.split_whitespace().next().and_then(section).is_some()
}

struct Reader<'a> {
    text: &'a Text,
    links: Links<'a>,
    nodes: NodeList,
    layer_names: HashMap<String, String>,
    section: Section,
    is_directed: bool,
    relation: String,
    /// How many rows the section has had.
    rows: usize,
    /// How many vertices the file declares.
    declared: usize,
}

pub(super) fn read(text: &Text, settings: &Settings) -> Result<Network> {
    let (nodes, layer_names) = Default::default();
    let (links, relation) = (Links::new(text, settings.progress), ONLY_LAYER.to_owned());
    let mut reader = Reader {
        text,
        links,
        nodes,
        layer_names,
        section: Section::Title,
        is_directed: false,
        relation,
        rows: 0,
        declared: 0,
    };
    let (mut rows, mut row) = (Rows::new(text, Separator::Blanks, Comments::Marked), Row::default());
    while rows.read(&mut row)? {
        if row.get(0).starts_with('*') { reader.open(&row)? } else { reader.add(&row)? }
    }
    let Reader { links, mut nodes, layer_names, declared, .. } = reader;
    nodes.is_partial = nodes.ids.len() < declared;
    let mut network =
        Network { layer_names, ..Network::new(vec![links.finish()?], "a Pajek or Infomap .net file") };
    nodes
        .apply(&mut network)
        .map_err(|(id, problem)| text.error(format!("vertex {} {problem} under *Vertices", shown(&id))))?;
    Ok(network)
}

impl Reader<'_> {
    fn open(&mut self, row: &Row) -> Result<()> {
        let error = |problem: String| self.text.error_at(row.start, problem);
        (self.section, self.is_directed) = section(row.get(0)).ok_or_else(|| {
            error(format!(
                "the section {} is not read; keep *Vertices and the links, as under *Edges or *Intra",
                shown(row.get(0))
            ))
        })?;
        self.rows = 0;
        if self.section == Section::Vertices {
            self.declared = number(row.get(1)).unwrap_or(0.0) as usize;
            if self.declared > limits::NODES {
                return Err(error(format!("there are more nodes than the limit of {}", limits::NODES)));
            }
        }
        // As in `*Arcs :2 "advice"`.
        let mut words = row.iter().skip_while(|word| !word.contains(':'));
        let relation = words.next().and_then(|word| word.split_once(':')).map(|(_, relation)| relation);
        let relation = if relation == Some("") { words.next() } else { relation };
        self.relation = ONLY_LAYER.into();
        if let Some(relation) = relation.filter(|_| self.section != Section::Title) {
            self.relation = relation.into();
            self.layer_names.extend(words.next().map(|name| (relation.into(), name.into())));
        }
        Ok(())
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        self.rows += 1;
        let (text, at, links) = (self.text, row.start, &mut self.links);
        let own_relation = row.get(0).strip_suffix(':').filter(|_| self.section == Section::Pairs);
        let first = usize::from(own_relation.is_some());
        let (needed, form) = match self.section {
            Section::Title => {
                return Err(text.error_at(at, "this row is in no section; put *Edges or *Vertices above it"));
            }
            Section::Vertices | Section::Lists => (1, "a vertex's number"),
            Section::Matrix => (0, ""),
            Section::Pairs => (2, "two vertices' numbers"),
            Section::Multilayer => (4, "the numbers of layer node layer node"),
            Section::Intra => (3, "the numbers of layer node node"),
            Section::Inter => (3, "the numbers of layer node layer"),
        };
        let is_id = |field: &str| !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit());
        if !(first..first + needed).all(|column| is_id(row.get(column))) {
            return Err(text.error_at(at, format!("expected {form}, found {}", shown_list(row.iter()))));
        }
        let mut added = 1;
        match self.section {
            Section::Title | Section::Vertices => {
                self.nodes.push(row.get(0), row.get(1));
                return Ok(());
            }
            Section::Pairs => {
                links.add(at, own_relation.unwrap_or(&self.relation), [row.get(first), row.get(first + 1)])?
            }
            Section::Multilayer => {
                links.add_between(at, [row.get(0), row.get(2)], [row.get(1), row.get(3)])?
            }
            Section::Intra => links.add(at, row.get(0), [row.get(1), row.get(2)])?,
            Section::Inter => links.part.dropped.between_layers += 1,
            Section::Lists => {
                row.iter()
                    .skip(1)
                    .try_for_each(|other| links.add(at, &self.relation, [row.get(0), other]))?;
                added = row.len() - 1;
            }
            Section::Matrix => {
                if row.len() != self.declared || row.iter().any(|weight| number(weight).is_none()) {
                    return Err(
                        text.error_at(at, format!("expected {} numbers, one for each vertex", self.declared))
                    );
                }
                added = 0;
                for (column, weight) in
                    (1..).zip(row.iter()).filter(|(_, weight)| number(weight) != Some(0.0))
                {
                    links.add(at, &self.relation, [&self.rows.to_string(), &u64::to_string(&column)])?;
                    links.weigh(at, weight)?;
                    added += 1;
                }
            }
        }
        links.part.dropped.directed += if self.is_directed { added as u64 } else { 0 };
        // Words for drawing may stand where the weight would.
        let weight = row.get(first + needed);
        let has_weight = matches!(self.section, Section::Pairs | Section::Multilayer | Section::Intra);
        if has_weight && !weight.starts_with(|letter: char| letter.is_alphabetic() || letter == '#') {
            links.weigh(at, weight)
        } else {
            Ok(())
        }
    }
}
