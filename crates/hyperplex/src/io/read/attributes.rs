//! What a network's own file says of its nodes, by name, until they are numbered.

use std::collections::BTreeMap;

use crate::graph::{Names, Node};
use crate::io::text::keyword;

/// The headings of a column of labels.
pub(super) const LABELS: [&str; 5] = ["label", "nodelabel", "name", "nodename", "symbol"];

/// What exports keep about a node for their own use.
const INTERNAL: [&str; 8] = ["", "id", "pos", "r", "g", "b", "nxname", "igraphnxname"];

/// The attributes that a network's own file gives its nodes.
#[derive(Default)]
pub(super) struct NodeAttributes(BTreeMap<String, Vec<(String, String)>>);

impl NodeAttributes {
    /// Adds a node's attributes, as headings with values. Its labels are the reader's business.
    pub fn add<'a>(&mut self, node: &str, attributes: impl IntoIterator<Item = (&'a str, &'a str)>) {
        for (heading, value) in attributes
            .into_iter()
            .filter(|it| is_about_node(it.0) && !LABELS.contains(&&*keyword(it.0)) && !it.1.is_empty())
        {
            self.0.entry(heading.into()).or_default().push((node.into(), value.into()));
        }
    }

    pub fn append(&mut self, other: Self) {
        other.0.into_iter().for_each(|(heading, cells)| self.0.entry(heading).or_default().extend(cells));
    }

    /// Gives each node the name that `new_name` has for it, and forgets those that have none.
    pub fn rename(&mut self, new_name: impl Fn(&str) -> Option<String>) {
        for cells in self.0.values_mut() {
            cells.retain_mut(|cell| new_name(&cell.0).map(|name| cell.0 = name).is_some());
        }
    }

    /// Each heading, with the cells of the nodes that are among these.
    pub fn columns(self, names: &Names) -> Vec<(String, Vec<(Node, String)>)> {
        let found = |(name, value): (String, String)| Some((names.find(&name)?, value));
        self.0
            .into_iter()
            .map(|(heading, cells)| (heading, cells.into_iter().filter_map(found).collect()))
            .collect()
    }
}

/// Whether an attribute says something about a node.
pub(super) fn is_about_node(heading: &str) -> bool {
    !INTERNAL.contains(&keyword(heading).trim_start_matches("node"))
}
