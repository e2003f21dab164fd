//! Two-mode networks, in which every link joins nodes of two different kinds.

use serde::{Deserialize, Serialize};

use super::Multiplex;
use crate::graph::{Edge, Node};

/// One of the two kinds of node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The first ends of the links, or the rows of a matrix
    U,
    /// The second ends, or the columns
    V,
}

impl Multiplex {
    /// For a two-mode network, whether each node is on the side [`V`](Side::V).
    pub fn sides(&self) -> Option<&[bool]> {
        self.sides.as_deref()
    }

    /// This multiplex with these sides if every edge joins them, and otherwise with none.
    #[must_use]
    pub(crate) fn with_sides(self, sides: Option<std::sync::Arc<[bool]>>) -> Self {
        let are_joined = |sides: &[bool]| {
            let is_across = |&[a, b]: &Edge| sides[a as usize] != sides[b as usize];
            self.layers.iter().all(|layer| layer.edges().iter().all(is_across))
        };
        Self { sides: sides.filter(|sides| are_joined(sides)), ..self }
    }

    /// This multiplex [with sides](Self::with_sides), if any of its nodes are named as those of the side [`V`](Side::V).
    #[must_use]
    pub(crate) fn with_second_side(self, names: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let mut sides = vec![false; self.node_count()];
        names.filter_map(|name| self.names.find(name.as_ref())).for_each(|node| sides[node as usize] = true);
        self.with_sides(sides.contains(&true).then(|| sides.into()))
    }

    /// The numbers of nodes on the two sides.
    pub fn side_sizes(&self) -> Option<[usize; 2]> {
        let second = self.sides()?.iter().filter(|&&is_second| is_second).count();
        Some([self.node_count() - second, second])
    }

    /// The ends of a link, with that of the side [`U`](Side::U) first if there are sides.
    #[inline]
    pub(crate) fn by_side(&self, [a, b]: [Node; 2]) -> [Node; 2] {
        if self.sides().is_some_and(|sides| sides[a as usize]) { [b, a] } else { [a, b] }
    }
}
