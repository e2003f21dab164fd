//! The joint maps of a pair of layers, and the nodes that moved between them. No other figure draws on these maps.

use serde::{Deserialize, Serialize};

use crate::commands::joint::{Joint, joint_maps};
use crate::embed::{EmbedOptions, Method, Tying};
use crate::model::Map;
use crate::{Multiplex, Result, Run};

/// Maps of a pair's component in one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    maps: Vec<Map>,
    /// The ties between the maps, and each node's displacement, the likeliest to have moved first.
    pub joint: Joint,
}

impl Movement {
    /// Joint maps are always annealed, whatever method the independent ones have.
    pub(super) fn of(duplex: &Multiplex, options: &EmbedOptions, run: Run) -> Result<Self> {
        let options = EmbedOptions { method: Method::Anneal, ..*options };
        let (_, embeddings, joint) = joint_maps(&duplex.without_maps(), Tying::All, &options, run)?;
        Ok(Self { maps: embeddings.into_iter().map(|found| found.map).collect(), joint })
    }

    /// The pair's duplex with these maps.
    pub fn mapped(&self, duplex: &Multiplex) -> Multiplex {
        duplex.placed_by(self.maps.iter().cloned()).marked_joint(true)
    }

    /// Whether it can belong to a duplex of this many nodes.
    pub(super) fn fits(&self, nodes: usize) -> bool {
        let rows = &self.joint.displacements;
        self.maps.len() == 2
            && self.maps.iter().all(|map| map.check(nodes).is_ok())
            && rows.iter().all(|row| (row.node as usize) < nodes && [row.from, row.to] == [0, 1])
    }
}
