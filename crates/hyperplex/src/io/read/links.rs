//! Collecting links by the names of their ends, which is where reading spends its time.
//!
//! A name of up to 16 bytes is its own hash key, so that looking it up touches no other memory and a large id costs
//! what a small one does. Lookups wait in a batch, so that their cache misses overlap.

use foldhash::HashMap;

use super::Dropped;
use crate::graph::{Edge, Names, Node};
use crate::io::limits;
use crate::io::text::{Text, is_placeholder, number, shown};
use crate::{Progress, Result};

const BATCH: usize = 1 << 10;
/// Marks the key of a longer name, whose low half is then the node. UTF-8 never has the byte 0xff.
const LONG: u64 = u64::MAX;

/// A name of at most 16 bytes as a big-endian number. No name holds NUL, so keys sort as [`Names::order`] does.
#[inline]
pub(super) fn short_key(name: &[u8]) -> Option<u128> {
    let length = name.len();
    // Two loads that may overlap take the place of a loop over the bytes.
    Some(match length {
        0..4 => name.iter().fold(0, |key, &byte| key << 8 | u32::from(byte)).into(),
        4..8 => {
            let [first, last] =
                [name.first_chunk()?, name.last_chunk()?].map(|&part| u64::from(u32::from_be_bytes(part)));
            (first << (8 * (length - 4)) | last).into()
        }
        8..=16 => {
            let [first, last] =
                [name.first_chunk()?, name.last_chunk()?].map(|&part| u128::from(u64::from_be_bytes(part)));
            first << (8 * (length - 8)) | last
        }
        _ => return None,
    })
}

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
    short_names: HashMap<(u64, u64), Node>,
    long_names: HashMap<Box<str>, Node>,
    layers: HashMap<String, usize>,
    last_layer: usize,
    waiting: Vec<(usize, [(u64, u64); 2])>,
    /// Where in the text the last link was.
    at: usize,
}

impl<'a> Links<'a> {
    pub fn new(text: &'a Text, progress: &'a dyn Progress) -> Self {
        let (part, short_names, long_names, layers, waiting) = Default::default();
        Self { part, text, progress, short_names, long_names, layers, last_layer: 0, waiting, at: 0 }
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
        let keys = [self.key(ends[0]), self.key(ends[1])];
        self.waiting.push((layer, keys));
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
                let problem = format!(
                    "the weight {} is not a number; mend the row, or name the columns with --columns",
                    shown(weight)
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

    #[inline]
    fn key(&mut self, name: &str) -> (u64, u64) {
        if let Some(key) = short_key(name.as_bytes()) {
            return ((key >> 64) as u64, key as u64);
        }
        let node = self.long_names.get(name).copied().unwrap_or_else(|| {
            self.long_names.insert(name.into(), self.part.names.len() as Node);
            self.part.names.push(name);
            self.part.names.len() as Node - 1
        });
        (LONG, node.into())
    }

    fn look_up(&mut self) -> Result<()> {
        let Part { names, layers, .. } = &mut self.part;
        let mut node = |key: (u64, u64)| {
            if key.0 == LONG {
                return key.1 as Node;
            }
            *self.short_names.entry(key).or_insert_with(|| {
                let key = u128::from(key.0) << 64 | u128::from(key.1);
                let bytes = key.to_be_bytes();
                names.push(
                    str::from_utf8(&bytes[key.leading_zeros() as usize / 8..]).expect("made from text"),
                );
                names.len() as Node - 1
            })
        };
        for (layer, [a, b]) in self.waiting.drain(..) {
            layers[layer].1.push([node(a), node(b)]);
        }
        if names.len() > limits::NODES {
            return Err(self
                .text
                .error_at(self.at, format!("there are more nodes than the limit of {}", limits::NODES)));
        }
        self.progress.advance(0)
    }

    pub fn finish(mut self) -> Result<Part> {
        self.look_up()?;
        Ok(self.part)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn keys_sort_as_names_do(a in "[01z]{0,16}", b in "[01z]{0,16}") {
            prop_assert_eq!(short_key(a.as_bytes()).cmp(&short_key(b.as_bytes())), Names::order(&a, &b));
            let literal = a.bytes().fold(0, |key, byte| key << 8 | u128::from(byte));
            prop_assert_eq!(short_key(a.as_bytes()), Some(literal));
        }
    }
}
