//! The record of how an input was read and what was left out of it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{Message, Multiplex, message};

/// A multiplex, and how it was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The layers and the names of the nodes that have links.
    pub multiplex: Multiplex,
    /// How the files were read, and what was dropped.
    pub reading: Reading,
}

/// How an input was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// Every file that was read, with those found beside the ones given.
    pub sources: Vec<Source>,
    /// Anything else that the user should know, in sentences.
    pub notes: Vec<Message>,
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

/// What was dropped, or is set aside to make the layers that are measured simple, undirected and unweighted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dropped {
    /// Links listed again with their ends in the same order.
    pub repeats: u64,
    /// Links also listed in the other direction.
    pub reversed: u64,
    /// Links that the file declares to be directed.
    pub directed: u64,
    /// Links from a node to itself.
    pub self_loops: u64,
    /// Weights other than 0 and 1; their links are kept.
    pub weights: u64,
    /// Entries of weight 0, which are no links.
    pub zero_weights: u64,
    /// Links of negative weight, where the options say to drop them.
    pub negative_weights: u64,
    /// Links with a missing value or a placeholder, where the options say to drop them.
    pub placeholders: u64,
    /// Links whose times could not be read.
    pub times: u64,
    /// Links from one layer to another.
    pub between_layers: u64,
    /// Nodes that have no link in any layer.
    pub unlinked_nodes: u64,
    /// Layers that have no link.
    pub empty_layers: u64,
    /// Lines among the links that start with `#` or `%` and a word, and were taken for comments.
    pub commented_out: u64,
}

impl std::ops::AddAssign for Dropped {
    fn add_assign(&mut self, other: Self) {
        self.repeats += other.repeats;
        self.reversed += other.reversed;
        self.directed += other.directed;
        self.self_loops += other.self_loops;
        self.weights += other.weights;
        self.zero_weights += other.zero_weights;
        self.negative_weights += other.negative_weights;
        self.placeholders += other.placeholders;
        self.times += other.times;
        self.between_layers += other.between_layers;
        self.unlinked_nodes += other.unlinked_nodes;
        self.empty_layers += other.empty_layers;
        self.commented_out += other.commented_out;
    }
}

impl Reading {
    /// The files that were read, which no output should replace.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().map(|source| source.path.clone())
    }

    /// A line for each run of files that were read alike, lines for what was dropped or set aside, and the notes.
    pub fn message(&self) -> Message {
        let runs = self.sources.chunk_by(|a, b| a.read_as == b.read_as).map(|run| {
            let Source { path, read_as } = &run[0];
            let others = if run.len() > 1 { format!(" and {} more", run.len() - 1) } else { String::new() };
            message!("Read ", path.display().to_string(), "{others} as {read_as}.")
        });
        let dropped = ["Dropped", "Left aside by the measures"].into_iter().zip(self.dropped.phrases());
        let dropped = dropped.filter(|(_, it)| !it.is_empty()).map(|(start, it)| message!("{start}: {it}."));
        let lines = runs.chain(dropped).chain(self.notes.iter().cloned());
        lines.reduce(|above, line| message!(above, "\n", line)).unwrap_or_default()
    }
}

impl Dropped {
    /// What is gone, and what only the measures do without, in words.
    pub(super) fn phrases(&self) -> [String; 2] {
        let gone = [
            (self.self_loops, "", "self-loop", ""),
            (self.zero_weights, "", "pair", " of weight 0"),
            (self.negative_weights, "", "link", " of negative weight"),
            (self.placeholders, "", "link", " with a missing value or a placeholder"),
            (
                self.times,
                "the times of ",
                "link",
                " (write all as numbers, or all as dates such as 2024-01-31)",
            ),
            (self.between_layers, "", "link", " between layers"),
            (self.unlinked_nodes, "", "node", " with no link"),
            (self.empty_layers, "", "layer", " with no link"),
            (self.commented_out, "", "commented-out line", " (quote a name that starts with # or %)"),
        ];
        let aside = [
            (self.repeats, "", "repeated link", ""),
            (self.reversed, "", "link", " also listed in reverse"),
            (self.directed, "the direction of ", "link", ""),
            (self.weights, "the weights of ", "link", ""),
        ];
        [&gone[..], &aside].map(|counts| {
            let phrases =
                counts.iter().filter(|(count, ..)| *count > 0).map(|&(count, before, noun, after)| {
                    format!("{before}{count} {noun}{}{after}", if count == 1 { "" } else { "s" })
                });
            phrases.collect::<Vec<_>>().join(", ")
        })
    }
}
