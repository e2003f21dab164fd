//! Joint maps of the layers of a multiplex, and the nodes that moved between them.

use serde::{Deserialize, Serialize};

use crate::embed::{Component, Displacement, EmbedOptions, Embedding, LayerTie, Tying, embed_jointly};
use crate::graph::NodeSet;
use crate::message::shown_list;
use crate::table::Table;
use crate::{Error, Multiplex, Result, Run, message};

/// What joint maps have beyond the maps themselves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    /// How each layer is tied to the others.
    pub ties: Vec<LayerTie>,
    /// The nodes of each compared pair of layers, pair after pair, and the likeliest to have moved first.
    pub displacements: Vec<Displacement>,
}

/// The layers that can be embedded, each with a map of its own largest component, on the nodes of any of those.
pub(super) fn joint_maps(
    multiplex: &Multiplex,
    tying: Tying,
    options: &EmbedOptions,
    run: Run,
) -> Result<(Multiplex, Vec<Embedding>, Joint)> {
    let core = |layer: usize| (layer, multiplex.layers_at(&[layer]).mutual_core(run.seed));
    let (cores, tiny): (Vec<_>, Vec<_>) =
        (0..multiplex.layers().len()).map(core).partition(|(_, core)| core.len() >= 3);
    if cores.is_empty() {
        return Err(Error::Unsuitable("no layer has 3 connected nodes; check how the input was read".into()));
    } else if !tiny.is_empty() {
        let ids = shown_list(tiny.iter().map(|&(layer, _)| &*multiplex.layers()[layer].id));
        run.progress.note(message!("Left out the layers that have no 3 connected nodes: {ids}."));
    }
    let (indices, cores): (Vec<usize>, Vec<NodeSet>) = cores.into_iter().unzip();
    let chosen = multiplex.layers_at(&indices);
    let outside =
        chosen.layers().iter().zip(&cores).map(|(layer, core)| layer.linked_nodes().len() - core.len());
    if let Some(most @ 1..) = outside.max() {
        run.progress.note(message!(
            "Each layer is mapped on its own largest connected component. That leaves out up to {most} of a \
             layer's nodes with links."
        ));
    }
    let members: NodeSet = cores.iter().flat_map(NodeSet::iter).collect();
    let component = |(layer, core): (usize, &NodeSet)| Component {
        graph: chosen.layers_at(&[layer]).restricted(core).graph(0),
        nodes: core.iter().filter_map(|node| members.rank(node)).collect(),
    };
    let components: Vec<Component> = cores.iter().enumerate().map(component).collect();
    let found = embed_jointly(&components, tying, options, run.stage("joint"))?;
    let maps =
        components.into_iter().zip(&found.embeddings).map(|(part, found)| (part.nodes, found.map.clone()));
    let mapped = chosen.restricted(&members).partly_placed_by(maps).marked_joint(indices.len() > 1);
    let mapped = mapped.prepared_like(multiplex);
    Ok((mapped, found.embeddings, Joint { ties: found.ties, displacements: found.displacements }))
}

impl Joint {
    /// The name of its [`table`](Self::table).
    pub(super) const TABLE: &str = "displacement";

    /// The rows of each compared pair of layers.
    pub fn pairs(&self) -> impl Iterator<Item = &[Displacement]> {
        self.displacements.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to))
    }

    /// `node from to displacement moved`, for the multiplex that has the maps.
    pub fn table(&self, mapped: &Multiplex) -> Table {
        let (rows, layers) = (|| self.displacements.iter(), mapped.layers());
        Table::new()
            .with("node", rows().map(|row| mapped.names().get(row.node)))
            .with("from", rows().map(|row| &layers[row.from].id))
            .with("to", rows().map(|row| &layers[row.to].id))
            .with("displacement", rows().map(|row| row.angle))
            .with("moved", rows().map(|row| row.moved))
    }

    /// Sentences for people, for the multiplex that has the maps.
    pub(super) fn remarks(&self, mapped: &Multiplex) -> Vec<String> {
        const MOST_LISTED: usize = 10;
        let moved = |rows: &[Displacement]| rows.iter().filter(|row| row.has_moved()).count();
        let of_pair = |rows: &[Displacement]| {
            let [from, to] = [rows[0].from, rows[0].to].map(|layer| &mapped.layers()[layer]);
            format!(
                "From layer {from} to {to}, {} of {} common nodes probably moved.",
                moved(rows),
                rows.len()
            )
        };
        let mut remarks: Vec<String> = match self.pairs().count() {
            0 => vec!["No compared layers have a node in common, so no node could move.".into()],
            1..=MOST_LISTED => self.pairs().map(of_pair).collect(),
            _ => {
                let (moved, all) = (moved(&self.displacements), self.displacements.len());
                vec![format!("From one layer to the next, a node probably moved in {moved} of {all} cases.")]
            }
        };
        let apart = mapped.layers().iter().zip(&self.ties).filter(|(_, tie)| !tie.in_common_order);
        let apart: Vec<&str> = apart.map(|(layer, _)| &*layer.id).collect();
        if self.ties.len() > 1 && !apart.is_empty() {
            let ids = shown_list(apart);
            remarks.push(format!("These layers are ordered on their own, since many nodes shifted or groups were rearranged: {ids}."));
        }
        remarks
    }
}
