//! What a user knows about the nodes: columns of categories or numbers.

use serde::{Deserialize, Serialize};

use super::Multiplex;
use crate::graph::{Names, Node, NodeSet};
use crate::{Result, require};

/// What a column's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AnnotationKind {
    /// Words, of which a node may have several.
    Categories,
    /// A few whole numbers, which are taken for categories.
    Codes,
    /// A quantity, of which a node has one value at most.
    Numbers,
}

/// One column of annotations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    name: String,
    kind: AnnotationKind,
    values: Vec<String>,
    entries: Vec<(Node, u32)>,
}

impl Annotation {
    /// The column of these distinct values, in which each entry gives a node one of them. Numbers must be in order.
    pub(crate) fn new(
        name: String,
        kind: AnnotationKind,
        values: Vec<String>,
        mut entries: Vec<(Node, u32)>,
    ) -> Self {
        entries.sort_unstable();
        entries.dedup();
        Self { name, kind, values, entries }
    }

    /// Its heading.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its values are.
    pub fn kind(&self) -> AnnotationKind {
        self.kind
    }

    /// The distinct values. Numbers are in rising order.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// Each node with the index of each of its values, in order.
    pub fn entries(&self) -> &[(Node, u32)] {
        &self.entries
    }

    /// The entries of each node that has any.
    pub fn by_node(&self) -> impl Iterator<Item = &[(Node, u32)]> {
        self.entries.chunk_by(|a, b| a.0 == b.0)
    }

    /// The entries of one node.
    pub fn of(&self, node: Node) -> &[(Node, u32)] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.0 < node)..];
        &rest[..rest.partition_point(|entry| entry.0 == node)]
    }

    /// How many nodes have each value.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.values.len()];
        self.entries.iter().for_each(|entry| counts[entry.1 as usize] += 1);
        counts
    }

    /// Whether it can tell groups of nodes apart, as a constant or a description of each node cannot.
    pub fn is_informative(&self) -> bool {
        let repeats = self.entries.len() - self.values.len();
        self.values.len() > 1 && (self.kind == AnnotationKind::Numbers || 10 * repeats >= self.entries.len())
    }

    /// The column on some nodes, with only the values that they have.
    fn restricted(&self, nodes: &NodeSet) -> Self {
        let kept = || self.entries.iter().filter_map(|&(node, value)| Some((nodes.rank(node)?, value)));
        let used: NodeSet = kept().map(|entry| entry.1).collect();
        let values = used.iter().map(|value| self.values[value as usize].clone()).collect();
        let entries = kept().filter_map(|(node, value)| Some((node, used.rank(value)?))).collect();
        Self { name: self.name.clone(), kind: self.kind, values, entries }
    }

    fn fits(&self, nodes: usize) -> bool {
        let is_known =
            |&(node, value): &(Node, u32)| (node as usize) < nodes && (value as usize) < self.values.len();
        self.entries.is_sorted_by(|a, b| a < b)
            && self.entries.iter().all(is_known)
            && !self.counts().contains(&0)
    }
}

impl Multiplex {
    /// The columns of annotations.
    pub fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }

    /// A node's label if it has one, and otherwise its name.
    pub fn label(&self, node: Node) -> &str {
        self.labels().unwrap_or(&self.names).get(node)
    }

    /// This multiplex with the origin of one that has more nodes, and the annotations that its own have there.
    pub(super) fn with_annotations_of(self, whole: &Self, nodes: &NodeSet) -> Self {
        let restricted = whole.annotations.iter().map(|column| column.restricted(nodes));
        Self {
            annotations: Vec::from_iter(restricted.filter(|it| !it.entries.is_empty())).into(),
            origin: whole.origin.clone(),
            ..self
        }
    }

    /// This multiplex with these labels and annotations in place of its own.
    ///
    /// # Errors
    /// If they are not of its nodes.
    pub(crate) fn annotated(self, labels: Option<Names>, annotations: Vec<Annotation>) -> Result<Self> {
        let nodes = self.node_count();
        let fit = labels.iter().all(|it| it.len() == nodes) && annotations.iter().all(|it| it.fits(nodes));
        require!(fit, "the labels and annotations must be of the {nodes} nodes");
        Ok(Self { annotations: annotations.into(), ..self.with_labels(labels) })
    }
}
