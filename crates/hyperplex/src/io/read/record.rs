//! The record of how an input was read and what was left out of it.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// How an input was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// Every file that was read, with those found beside the ones given.
    pub sources: Vec<Source>,
    /// What the files hold and the multiplex does not.
    pub dropped: Dropped,
}

/// One file of an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file.
    pub path: PathBuf,
    /// Its format and the meaning given to its columns, in words.
    pub read_as: String,
}

/// What was dropped to make the layers simple, undirected and unweighted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dropped {
    /// Links listed again with their ends in the same order.
    pub repeats: u64,
    /// Links also listed in the other direction.
    pub reversed: u64,
    /// Links that the file declares to be directed, whose direction was dropped.
    pub directed: u64,
    /// Links from a node to itself.
    pub self_loops: u64,
    /// Weights other than 0 and 1; their links are kept.
    pub weights: u64,
    /// Rows of weight 0, which state that there is no link.
    pub zero_weights: u64,
    /// Links from one layer to another.
    pub between_layers: u64,
    /// Nodes that have no link in any layer.
    pub unlinked_nodes: u64,
}

impl Reading {
    /// The files that were read, which no output should replace.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().map(|source| source.path.clone())
    }
}

impl fmt::Display for Reading {
    /// A line for each run of files that were read alike, and one for what was dropped.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.sources.chunk_by(|a, b| a.read_as == b.read_as).map(|run| {
            let Source { path, read_as } = &run[0];
            let others = if run.len() > 1 { format!(" and {} more", run.len() - 1) } else { String::new() };
            format!("Read {}{others} as {read_as}.", path.display())
        });
        let dropped = (self.dropped != Dropped::default()).then(|| format!("Dropped: {}.", self.dropped));
        f.write_str(&runs.chain(dropped).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.repeats, "", "repeated link", ""),
            (self.reversed, "", "link", " also listed in reverse"),
            (self.directed, "the direction of ", "link", ""),
            (self.self_loops, "", "self-loop", ""),
            (self.weights, "the weights of ", "link", ""),
            (self.zero_weights, "", "link", " of weight 0"),
            (self.between_layers, "", "link", " between layers"),
            (self.unlinked_nodes, "", "node", " with no link"),
        ];
        let phrases = counts.iter().filter(|(count, ..)| *count > 0).map(|&(count, before, noun, after)| {
            format!("{before}{count} {noun}{}{after}", if count == 1 { "" } else { "s" })
        });
        f.write_str(&phrases.collect::<Vec<_>>().join(", "))
    }
}
