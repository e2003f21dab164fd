//! The one place where every reader hands in its links, by the names of their ends and layers.

use std::path::Path;

use foldhash::HashMap;

use super::clock::Clock;
use super::interner::Interner;
use super::options::{Handling, Settings};
use super::record::Dropped;
use crate::graph::Names;
use crate::io::limits;
use crate::io::text::{Marks, Text, amount, file_error, is_missing, number, shown};
use crate::multiplex::Listing;
use crate::{Entry, Error, Result, Term, message};

/// Links whose ends are looked up together.
const BATCH: usize = 256;

/// The links of a part of a file, with nodes and layers numbered as they first appear.
#[derive(Default)]
pub(super) struct Part {
    /// The ends of the links.
    pub names: Names,
    /// Nodes that are named elsewhere, and may have no link.
    pub mentioned: Names,
    /// Each layer's id and links, as listed.
    pub layers: Vec<(String, Listing)>,
    pub dropped: Dropped,
    /// How many links stand where a table has no value for their weight.
    pub missing_weights: usize,
    pub marks: Marks,
    pub clock: Clock,
    /// Whether the file says that the links' first and second ends are different kinds of node.
    pub is_two_mode: bool,
}

impl Part {
    /// Turns each link so that it ends at a node of the second kind, if all join the two kinds.
    pub fn orient(&mut self, is_second: impl Fn(&str) -> bool) {
        let sides: Vec<bool> = self.names.iter().map(is_second).collect();
        let mut links = self.layers.iter().flat_map(|(_, listing)| &listing.ends);
        self.is_two_mode = links.all(|&[a, b]| sides[a as usize] != sides[b as usize]);
        for (_, listing) in self.layers.iter_mut().filter(|_| self.is_two_mode) {
            for ends in listing.ends.iter_mut().filter(|ends| sides[ends[0] as usize]) {
                ends.reverse();
                listing.is_directed = false;
            }
        }
    }
}

/// Builds a [`Part`].
pub(super) struct Links<'a> {
    pub part: Part,
    /// Whether each end is numbered on its own, so that the nodes are named `u1`, … and `v1`, ….
    pub is_two_mode: bool,
    /// Whether the file says that the next links have a direction.
    pub is_directed: bool,
    /// The time of the next links, if they have a place for one.
    time: Option<f64>,
    text: &'a Text,
    settings: &'a Settings<'a>,
    nodes: Interner,
    layers: HashMap<String, usize>,
    last_layer: usize,
    /// The layer, weight and time of the links whose ends are still to be looked up.
    waiting: Vec<(usize, f64, f64)>,
    /// Where in the text the last link was.
    at: usize,
}

impl<'a> Links<'a> {
    pub fn new(text: &'a Text, settings: &'a Settings) -> Self {
        let (part, nodes, layers, waiting) = Default::default();
        Self {
            part,
            is_two_mode: false,
            is_directed: false,
            time: None,
            text,
            settings,
            nodes,
            layers,
            last_layer: 0,
            waiting,
            at: 0,
        }
    }

    /// Adds the entry that stands at byte `at` of the text, if it is a link. Its weight is 1 if it has none.
    #[inline]
    pub fn add(&mut self, at: usize, layer: &str, ends: [&str; 2], weight: f64) -> Result<()> {
        self.at = at;
        if ends[0].is_empty() || ends[1].is_empty() || layer.is_empty() {
            return self.add_incomplete(if layer.is_empty() { "layer" } else { "node at one end" });
        }
        let layer = self.layer(layer)?;
        if !self.settings.admits(weight, &mut self.part.dropped).map_err(|it| self.text.error_at(at, it))? {
            return Ok(());
        }
        if self.time.is_some_and(f64::is_nan) && self.settings.needs_times() {
            return self.add_incomplete("time");
        }
        self.part.missing_weights += usize::from(weight.is_nan());
        if self.is_directed {
            self.part.dropped.directed += 1;
            self.part.layers[layer].1.is_directed = true;
        }
        if self.is_two_mode {
            self.nodes.ask(&format!("u{}", ends[0]));
            self.nodes.ask(&format!("v{}", ends[1]));
        } else {
            self.nodes.ask(ends[0]);
            self.nodes.ask(ends[1]);
        }
        self.waiting.push((layer, if weight.is_nan() { 1.0 } else { weight }, self.time.unwrap_or(f64::NAN)));
        if self.waiting.len() == BATCH { self.look_up() } else { Ok(()) }
    }

    #[cold]
    fn add_incomplete(&mut self, lacking: &str) -> Result<()> {
        if self.settings.options.placeholders == Some(Handling::Drop) {
            self.part.dropped.placeholders += 1;
            return Ok(());
        }
        let drop = Term::Setting("placeholders", "drop".into());
        let problem = message!("this link has no {lacking}; fill it in, or leave out such links with ", drop);
        Err(self.text.error_at(self.at, problem))
    }

    /// Adds an entry whose ends each have a layer, unless those differ.
    #[inline]
    pub fn add_between(&mut self, at: usize, layers: [&str; 2], ends: [&str; 2], weight: f64) -> Result<()> {
        if layers[0] == layers[1] || layers.contains(&"") {
            return self.add(at, layers[0].min(layers[1]), ends, weight);
        }
        // One of two columns may have been saved as floats.
        if layers.iter().any(|layer| layer.ends_with(".0"))
            && number(layers[0]).is_some_and(|a| Some(a) == number(layers[1]))
        {
            return self.add(at, layers[0], ends, weight);
        }
        self.part.dropped.between_layers += 1;
        ends.into_iter().for_each(|end| self.part.mentioned.push(end));
        Ok(())
    }

    /// Takes the time of the next links from a field.
    #[inline]
    pub fn set_time(&mut self, at: usize, field: &str) -> Result<()> {
        let time = self.part.clock.read(field, self.settings.needs_times());
        self.time = Some(time.map_err(|problem| self.text.error_at(at, problem))?);
        Ok(())
    }

    /// The weight in a field, or `if_missing`. It must be a number, lest a shifted column go unseen.
    #[inline]
    pub fn weight(&mut self, at: usize, field: &str, if_missing: f64) -> Result<f64> {
        match field.as_bytes() {
            [] => return Ok(if_missing),
            [digit @ b'0'..=b'9'] => return Ok(f64::from(digit - b'0')),
            _ => {}
        }
        self.part.marks.note(field);
        amount(field).or_else(|| is_missing(field).then_some(if_missing)).ok_or_else(|| {
            let remedy = message!("mend it, or say what the columns hold with ", Term::Option("columns"));
            self.text.error_at(at, message!("the weight ", shown(field), " is not a number; ", remedy))
        })
    }

    /// Adds the cell of a matrix, in which nearly all are 0 and a missing value is no link either.
    #[inline]
    pub fn add_cell(&mut self, at: usize, layer: &str, ends: [&str; 2], cell: &str) -> Result<()> {
        let weight = self.weight(at, cell, 0.0)?;
        if weight == 0.0 { Ok(()) } else { self.add(at, layer, ends, weight) }
    }

    #[inline]
    fn layer(&mut self, id: &str) -> Result<usize> {
        if self.part.layers.get(self.last_layer).is_some_and(|(last, _)| last.bytes().eq(id.bytes())) {
            return Ok(self.last_layer);
        }
        self.last_layer = match self.layers.get(id) {
            Some(&known) => known,
            None if self.layers.len() == limits::LAYERS => {
                return Err(too_many_layers(&self.text.path));
            }
            None => {
                self.layers.insert(id.into(), self.part.layers.len());
                self.part.layers.push((id.into(), Listing::default()));
                self.part.layers.len() - 1
            }
        };
        Ok(self.last_layer)
    }

    fn look_up(&mut self) -> Result<()> {
        for ((layer, weight, time), &ends) in self.waiting.drain(..).zip(self.nodes.answer().as_chunks().0) {
            self.part.layers[layer].1.push(Entry { ends, weight, time });
        }
        if self.nodes.names.len() > limits::NODES {
            return Err(self
                .text
                .error_at(self.at, format!("there are more nodes than the limit of {}", limits::NODES)));
        }
        self.settings.progress.advance(0)
    }

    pub fn finish(mut self) -> Result<Part> {
        self.look_up()?;
        Ok(Part { names: self.nodes.names, is_two_mode: self.is_two_mode, ..self.part })
    }
}

/// A weight, or 1 for a missing one, with the sign that stands in a field of its own.
#[inline]
pub(super) fn signed(weight: f64, sign: &str) -> f64 {
    match sign {
        "-" | "−" if weight.is_nan() => -1.0,
        "-" | "−" => -weight.abs(),
        _ => weight,
    }
}

pub(super) fn too_many_layers(path: &Path) -> Error {
    let problem = format!(
        "there are more layers than the limit of {}; is another column the layer? See ",
        limits::LAYERS
    );
    file_error(path, message!(problem, Term::Option("columns")))
}
