//! Pajek's networks, whose layers are numbered relations; its projects, which hold several networks, partitions and
//! vectors; and Infomap's multilayer sections.

use crate::Result;
use crate::io::limits;
use crate::io::read::attributes::NodeAttributes;
use crate::io::read::links::{Links, too_many_layers};
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::read::node_list::{self, ListedGraph};
use crate::io::read::options::Settings;
use crate::io::text::{Text, shown, shown_list};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Title,
    Vertices,
    /// `[relation:] u v [w]`
    Pairs,
    /// `u v v …`
    Lists,
    /// The weights, row by row.
    Matrix,
    /// `layer u layer v [w]`
    Multilayer,
    /// `layer u v [w]`
    Intra,
    /// `layer u layer [w]`
    Inter,
    /// A value for each vertex, under a `*Vertices` of its own.
    Annotation,
    /// The values of a partition or vector, one for each vertex.
    Values,
    Ignored,
}

/// The section that a heading opens, and whether its links are directed.
fn section(heading: &str) -> Option<(Section, bool)> {
    Some(match heading.split(':').next()?.to_lowercase().as_str() {
        "*network" => (Section::Title, false),
        "*vertices" | "*nodes" => (Section::Vertices, false),
        "*edges" | "*links" | "*bipartite" => (Section::Pairs, false),
        "*arcs" => (Section::Pairs, true),
        "*edgeslist" => (Section::Lists, false),
        "*arcslist" => (Section::Lists, true),
        "*matrix" => (Section::Matrix, true),
        "*multilayer" | "*multiplex" => (Section::Multilayer, false),
        "*intra" => (Section::Intra, false),
        "*inter" => (Section::Inter, false),
        "*partition" | "*vector" | "*permutation" => (Section::Annotation, false),
        "*cluster" | "*hierarchy" | "*description" => (Section::Ignored, false),
        _ => return None,
    })
}

pub(super) fn is_heading(line: &str) -> bool {
    line.split_whitespace().next().and_then(section).is_some()
}

/// A line's words. Pajek has no escapes: a quoted label ends at a quotation mark before a blank, or with the line.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let (word, after) = match rest.strip_prefix('"') {
            Some(quoted) => {
                let closes = |&at: &usize| quoted.as_bytes().get(at + 1).is_none_or(u8::is_ascii_whitespace);
                let close = memchr::memchr_iter(b'"', quoted.as_bytes()).find(closes);
                close.map_or((quoted, ""), |at| (&quoted[..at], &quoted[at + 1..]))
            }
            None if rest.is_empty() => return None,
            None => {
                rest.split_at(rest.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(rest.len()))
            }
        };
        rest = after;
        Some(word)
    })
}

struct Reader<'a> {
    text: &'a Text,
    settings: &'a Settings<'a>,
    links: Links<'a>,
    current: ListedGraph,
    finished: Vec<ListedGraph>,
    has_vertices: bool,
    /// In a two-mode network, how many vertices are of the first kind.
    first_mode: usize,
    section: Section,
    relation: &'a str,
    /// Where the section starts, and how many cells of a matrix it has had.
    start: usize,
    cells: usize,
    /// The name of the partition or vector that is being read, and the values of all so far.
    heading: Option<String>,
    annotations: NodeAttributes,
}

pub(super) fn read(text: &Text, settings: &Settings) -> Result<Network> {
    let (current, finished, has_vertices, first_mode, start, cells, heading, annotations) =
        Default::default();
    let (links, section, relation) = (Links::new(text, settings), Section::Title, ONLY_LAYER);
    let mut reader = Reader {
        text,
        settings,
        links,
        current,
        finished,
        has_vertices,
        first_mode,
        section,
        relation,
        start,
        cells,
        heading,
        annotations,
    };
    let (mut at, mut row) = (0, Vec::new());
    for line in text.content.split('\n') {
        let start = at;
        at += line.len() + 1;
        if line.len() > limits::LINE_BYTES {
            return Err(text.error_at(
                start,
                format!("the line is longer than the limit of {} bytes", limits::LINE_BYTES),
            ));
        }
        row.clear();
        row.extend(words(line.trim_ascii_end()));
        match line.trim_ascii_start().as_bytes() {
            [] | [b'%' | b'#', ..] => {}
            [b'*', ..] => reader.open(start, &row)?,
            _ => reader.add(start, &row)?,
        }
    }
    reader.end_section()?;
    reader.end_network()?;
    // A partition does not say which network it is of, so the networks must have the same vertices.
    if let [first, others @ ..] = &mut reader.finished[..]
        && others.iter().all(|other| other.nodes == first.nodes)
    {
        first.network.attributes = reader.annotations;
    }
    node_list::join(reader.finished, true, "a Pajek or Infomap file".into()).map_err(|it| text.error(it))
}

impl<'a> Reader<'a> {
    /// The numbers of a matrix's rows and columns.
    fn shape(&self) -> [usize; 2] {
        let all = self.current.nodes.declared;
        if self.first_mode > 0 { [self.first_mode, all.saturating_sub(self.first_mode)] } else { [all, all] }
    }

    fn end_section(&self) -> Result<()> {
        let [height, width] = self.shape();
        if self.section == Section::Matrix && self.cells != height * width {
            let problem = format!(
                "the matrix should have {height} rows of {width} numbers, but has {} numbers",
                self.cells
            );
            return Err(self.text.error_at(self.start, problem));
        }
        Ok(())
    }

    fn end_network(&mut self) -> Result<()> {
        let mut part = std::mem::replace(&mut self.links, Links::new(self.text, self.settings)).finish()?;
        if self.first_mode > 0 {
            part.orient(|id| id.parse().is_ok_and(|id: usize| id > self.first_mode));
        }
        let mut graph = std::mem::take(&mut self.current);
        (self.has_vertices, self.first_mode) = (false, 0);
        if !part.layers.is_empty() || part.dropped != Default::default() {
            graph.network.parts.push(part);
            self.finished.push(graph);
        }
        if self.finished.len() > limits::LAYERS { Err(too_many_layers(&self.text.path)) } else { Ok(()) }
    }

    fn open(&mut self, at: usize, row: &[&'a str]) -> Result<()> {
        self.end_section()?;
        let (section, is_directed) = section(row[0]).ok_or_else(|| {
            let problem = format!(
                "the section {} is not read; keep *Vertices and the links, as under *Edges or *Intra",
                shown(row[0])
            );
            self.text.error_at(at, problem)
        })?;
        let previous = std::mem::replace(&mut self.section, section);
        (self.links.is_directed, self.relation, self.start, self.cells) = (is_directed, ONLY_LAYER, at, 0);
        let count = |column: usize| row.get(column).and_then(|word| word.parse::<usize>().ok()).unwrap_or(0);
        // Infomap names the first node of the second kind.
        if row[0].eq_ignore_ascii_case("*bipartite") {
            self.first_mode = count(1).saturating_sub(1).min(limits::NODES);
        }
        match section {
            Section::Title => {
                self.end_network()?;
                self.current.name = row[1..].join(" ");
            }
            Section::Vertices if previous == Section::Annotation => self.section = Section::Values,
            Section::Vertices if count(1) > limits::NODES => {
                return Err(self
                    .text
                    .error_at(at, format!("there are more nodes than the limit of {}", limits::NODES)));
            }
            Section::Vertices => {
                if self.has_vertices {
                    self.end_network()?;
                }
                (self.has_vertices, self.current.nodes.declared) = (true, count(1));
                self.first_mode = if count(2) < count(1) { count(2) } else { 0 };
            }
            Section::Annotation => {
                let heading = if row.len() > 1 { row[1..].join(" ") } else { row[0][1..].into() };
                self.heading = (!row[0].eq_ignore_ascii_case("*permutation")).then_some(heading);
            }
            Section::Values | Section::Ignored => {}
            // As in `*Arcs :2 "advice"`.
            _ => {
                let mut words = row.iter().copied().skip_while(|word| !word.contains(':'));
                let relation =
                    words.next().and_then(|word| word.split_once(':')).map(|(_, relation)| relation);
                if let Some(relation) = if relation == Some("") { words.next() } else { relation } {
                    self.relation = relation;
                    self.current
                        .network
                        .layer_names
                        .extend(words.next().map(|name| (relation.into(), name.into())));
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, at: usize, row: &[&str]) -> Result<()> {
        let own_relation =
            row[0].strip_suffix(':').filter(|_| matches!(self.section, Section::Pairs | Section::Lists));
        let row = &row[usize::from(own_relation.is_some())..];
        let (needed, form) = match self.section {
            Section::Title if row.first().is_some_and(|word| word.starts_with(char::is_alphabetic)) => {
                return Ok(());
            }
            Section::Title => {
                return Err(self
                    .text
                    .error_at(at, "this row is in no section; put *Edges or *Vertices above it"));
            }
            Section::Values => {
                self.cells += 1;
                self.annotations
                    .add(&self.cells.to_string(), self.heading.as_deref().zip(row.first().copied()));
                return Ok(());
            }
            Section::Annotation | Section::Ignored => return Ok(()),
            Section::Matrix => return self.add_cells(at, row),
            Section::Vertices => (1, "a vertex's number"),
            Section::Lists => (row.len().max(1), "vertices' numbers"),
            Section::Pairs => (2, "two vertices' numbers"),
            Section::Multilayer => (4, "the numbers of layer node layer node"),
            Section::Intra => (3, "the numbers of layer node node"),
            Section::Inter => (3, "the numbers of layer node layer"),
        };
        // In a list, a minus sign only changes how the link is drawn.
        let is_list = self.section == Section::Lists;
        let id = |column: usize| if is_list { row[column].trim_start_matches('-') } else { row[column] };
        let is_id =
            |column: usize| !id(column).is_empty() && id(column).bytes().all(|byte| byte.is_ascii_digit());
        if row.len() < needed || !(0..needed).all(is_id) {
            return Err(self.text.error_at(at, format!("expected {form}, found {}", shown_list(row))));
        }
        // Words for drawing, or times in brackets, may stand where the weight would.
        let weight = row
            .get(needed)
            .filter(|word| !word.starts_with(|it: char| it.is_alphabetic() || "#[".contains(it)));
        let links = &mut self.links;
        let weight = |links: &mut Links| links.weight(at, weight.unwrap_or(&""), 1.0);
        // NetworkX writes an edge's attributes after its weight.
        let attribute = row[needed..].iter().skip_while(|&&word| word != "layer").nth(1).copied();
        let relation = own_relation.or(attribute).unwrap_or(self.relation);
        match self.section {
            Section::Vertices => {
                self.current.nodes.push(id(0), &html_escape::decode_html_entities(row.get(1).unwrap_or(&"")));
            }
            Section::Pairs => weight(links).and_then(|it| links.add(at, relation, [id(0), id(1)], it))?,
            Section::Multilayer => {
                weight(links).and_then(|it| links.add_between(at, [id(0), id(2)], [id(1), id(3)], it))?
            }
            Section::Intra => weight(links).and_then(|it| links.add(at, id(0), [id(1), id(2)], it))?,
            Section::Inter => links.part.dropped.between_layers += 1,
            _ => (1..needed).try_for_each(|other| links.add(at, relation, [id(0), id(other)], 1.0))?,
        }
        Ok(())
    }

    /// A matrix's rows may run over several lines. In a two-mode one, the columns are the vertices of the second kind.
    fn add_cells(&mut self, at: usize, row: &[&str]) -> Result<()> {
        let width = self.shape()[1].max(1);
        let [mut u, mut v] = [itoa::Buffer::new(); 2];
        for (place, cell) in (self.cells..).zip(row).filter(|(_, cell)| **cell != "0") {
            let ends = [u.format(1 + place / width), v.format(1 + self.first_mode + place % width)];
            self.links.add_cell(at, self.relation, ends, cell)?;
        }
        self.cells += row.len();
        Ok(())
    }
}
