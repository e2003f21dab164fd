//! One null counterpart as a multiplex with its maps.

use super::Placement;
use crate::correlation::{NmiOptions, NullModel, Ring};
use crate::graph::{Multiplex, Node};
use crate::table::Table;
use crate::{Progress, Result, Seed, require};

/// A duplex whose layers are those of the original, paired anew.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Counterpart {
    /// The first layer as it was, and the second with each node in the place of its partner.
    pub multiplex: Multiplex,
    /// The two layers' maps.
    pub maps: [Placement; 2],
    /// For each node, the node whose place it takes in the second layer.
    pub partners: Vec<Node>,
    /// The original's NMI.
    pub original_nmi: f64,
    /// The counterpart's NMI.
    pub nmi: f64,
    /// The von Mises concentration of the pairing.
    pub concentration: f64,
}

/// Draws a counterpart whose NMI matches the duplex's; see [`NullModel`].
///
/// # Errors
/// If the maps do not fit the duplex, or it has too few nodes for the estimator.
pub fn counterpart(
    duplex: &Multiplex,
    maps: [Placement; 2],
    options: &NmiOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Counterpart> {
    require!(
        duplex.layers.len() == 2 && maps.iter().all(|map| map.theta.len() == duplex.node_count()),
        "a null counterpart needs two layers, and an angle for each node in each"
    );
    let rings = Ring::pair([&maps[0].theta, &maps[1].theta], seed)?;
    let model = NullModel::matched(rings.each_ref(), options, seed.stage("match"), progress)?;
    let draw = model.draw(seed.stage("draw"))?;

    let [first, Placement { theta, radius, kappa, model: s1 }] = maps;
    let [radius, kappa] = [radius, kappa].map(|values| values.map(|values| draw.reassign(&values)));
    let second = Placement { theta: draw.reassign(&theta), radius, kappa, model: s1 };
    let layers =
        vec![duplex.layers[0].clone(), duplex.layers[1].with_edges(draw.rewire(duplex.layers[1].edges()))];
    Ok(Counterpart {
        multiplex: Multiplex { names: duplex.names.clone(), layers },
        maps: [first, second],
        partners: draw.partners,
        original_nmi: model.target,
        nmi: draw.nmi,
        concentration: model.concentration,
    })
}

impl Counterpart {
    /// One row: the two NMIs, the gap between them, and the paper's h.
    pub fn match_table(&self) -> Table {
        Table::new()
            .with("nodes", [self.partners.len()])
            .with("nmi", [self.original_nmi])
            .with("null_nmi", [self.nmi])
            .with("gap", [self.nmi - self.original_nmi])
            .with("h", [self.concentration / (1.0 + self.concentration)])
    }

    /// Each node beside its partner.
    pub fn partner_table(&self) -> Table {
        let names = &self.multiplex.names;
        Table::new()
            .with("node", names.iter())
            .with("partner", self.partners.iter().map(|&node| names.get(node)))
    }
}
