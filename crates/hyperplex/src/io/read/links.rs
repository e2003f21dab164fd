//! Collecting links by the names of their ends and layers.

use foldhash::HashMap;

use super::Dropped;
use super::interner::Interner;
use crate::graph::{Edge, Names};
use crate::io::limits;
use crate::io::text::{Text, is_placeholder, number, shown};
use crate::{Progress, Result, Term, message};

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
    pub layers: Vec<(String, Vec<Edge>)>,
    pub dropped: Dropped,
}

/// Builds a [`Part`].
pub(super) struct Links<'a> {
    pub part: Part,
    text: &'a Text,
    progress: &'a dyn Progress,
    nodes: Interner,
    layers: HashMap<String, usize>,
    last_layer: usize,
    /// The layers of the links whose ends are still to be looked up.
    waiting: Vec<usize>,
    /// Where in the text the last link was.
    at: usize,
}

impl<'a> Links<'a> {
    pub fn new(text: &'a Text, progress: &'a dyn Progress) -> Self {
        let (part, nodes, layers, waiting) = Default::default();
        Self { part, text, progress, nodes, layers, last_layer: 0, waiting, at: 0 }
    }

    /// Adds the link that stands at byte `at` of the text.
    #[inline]
    pub fn add(&mut self, at: usize, layer: &str, ends: [&str; 2]) -> Result<()> {
        self.at = at;
        if ends[0].is_empty() || ends[1].is_empty() || layer.is_empty() {
            let lacking = if layer.is_empty() { "layer" } else { "node at one end" };
            return Err(self
                .text
                .error_at(at, format!("this link has no {lacking}; fill it in or remove the link")));
        }
        let layer = self.layer(layer)?;
        self.nodes.ask(ends[0]);
        self.nodes.ask(ends[1]);
        self.waiting.push(layer);
        if self.waiting.len() == BATCH { self.look_up() } else { Ok(()) }
    }

    /// Adds a link whose ends each have a layer, unless those differ.
    #[inline]
    pub fn add_between(&mut self, at: usize, layers: [&str; 2], ends: [&str; 2]) -> Result<()> {
        if layers[0] == layers[1] || layers.contains(&"") {
            return self.add(at, layers[0].min(layers[1]), ends);
        }
        // One of two columns may have been saved as floats.
        if layers.iter().any(|layer| layer.ends_with(".0"))
            && number(layers[0]).is_some_and(|a| Some(a) == number(layers[1]))
        {
            return self.add(at, layers[0], ends);
        }
        self.part.dropped.between_layers += 1;
        ends.into_iter().for_each(|end| self.part.mentioned.push(end));
        Ok(())
    }

    /// Counts a link's weight, which must be a number or missing, lest a shifted column go unseen.
    #[inline]
    pub fn weigh(&mut self, at: usize, weight: &str) -> Result<()> {
        if weight.is_empty() || weight == "1" {
            return Ok(());
        }
        let is_decorated = || {
            weight.eq_ignore_ascii_case("inf")
                || weight.contains(|letter: char| letter.is_ascii_digit())
                    && !weight.contains(char::is_alphabetic)
        };
        match number(weight) {
            Some(1.0) => {}
            Some(0.0) => self.part.dropped.zero_weights += 1,
            None if is_placeholder(weight) => {}
            None if !is_decorated() => {
                let problem = message!(
                    "the weight ",
                    shown(weight),
                    " is not a number; mend the row, or name the columns with ",
                    Term::Option("columns")
                );
                return Err(self.text.error_at(at, problem));
            }
            _ => self.part.dropped.weights += 1,
        }
        Ok(())
    }

    #[inline]
    fn layer(&mut self, id: &str) -> Result<usize> {
        if self.part.layers.get(self.last_layer).is_some_and(|(last, _)| last.bytes().eq(id.bytes())) {
            return Ok(self.last_layer);
        }
        self.last_layer = match self.layers.get(id) {
            Some(&known) => known,
            None if self.layers.len() == limits::LAYERS => {
                return Err(super::too_many_layers(&self.text.path));
            }
            None => {
                self.layers.insert(id.into(), self.part.layers.len());
                self.part.layers.push((id.into(), Vec::new()));
                self.part.layers.len() - 1
            }
        };
        Ok(self.last_layer)
    }

    fn look_up(&mut self) -> Result<()> {
        for (layer, &link) in self.waiting.drain(..).zip(self.nodes.answer().as_chunks().0) {
            self.part.layers[layer].1.push(link);
        }
        if self.nodes.names.len() > limits::NODES {
            return Err(self
                .text
                .error_at(self.at, format!("there are more nodes than the limit of {}", limits::NODES)));
        }
        self.progress.advance(0)
    }

    pub fn finish(mut self) -> Result<Part> {
        self.look_up()?;
        Ok(Part { names: self.nodes.names, ..self.part })
    }
}
