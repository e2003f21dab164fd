//! One null counterpart, as a multiplex with its maps.

use serde::{Deserialize, Serialize};

use super::nodes::{component, rings, to_one_mode};
use super::results::{Results, write_tables};
use crate::correlation::{NmiOptions, NullModel};
use crate::graph::Node;
use crate::io::{OutputFolder, write_mapped};
use crate::table::Table;
use crate::{Multiplex, Result, Run, require};

/// A duplex whose layers are those of the original, paired anew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterpart {
    /// The first layer as it was, and the second with each node in the place of its partner.
    pub multiplex: Multiplex,
    /// For each node, the node whose place it takes in the second layer.
    pub partners: Vec<Node>,
    /// The original's NMI.
    pub original_nmi: f64,
    /// The counterpart's NMI.
    pub nmi: f64,
    /// The von Mises concentration of the pairing.
    pub concentration: f64,
}

/// Draws a counterpart of the component of two mapped layers, with the same NMI; see [`NullModel`].
///
/// ```
/// use hyperplex::commands::{demo_network, null};
///
/// let run = hyperplex::Run::default();
/// let counterpart = null(&demo_network(run)?, &Default::default(), run)?;
/// assert!((counterpart.nmi - counterpart.original_nmi).abs() < 0.1);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// Unless there are two one-mode layers whose maps place the nodes of their component, and enough nodes for the estimator.
pub fn null(duplex: &Multiplex, options: &NmiOptions, run: Run) -> Result<Counterpart> {
    duplex.require_layers(2..=2)?;
    duplex.require_independent_maps()?;
    duplex.require_circles("the null counterpart")?;
    Counterpart::of(&component(duplex, run)?, options, run)
}

impl Counterpart {
    /// [`null`], on all nodes of a duplex.
    pub fn of(duplex: &Multiplex, options: &NmiOptions, Run { seed, progress }: Run) -> Result<Self> {
        duplex.require_layers(2..=2)?;
        require!(duplex.sides().is_none(), "the null counterpart needs one kind of node; ", to_one_mode());
        let (rings, layers) = (rings(duplex, seed)?, duplex.layers());
        let model = NullModel::matched([&rings[0], &rings[1]], options, seed.stage("match"), progress)?;
        let draw = model.draw(seed.stage("draw"))?;
        let second = layers[1].with_edges(draw.rewire(layers[1].edges()));
        Ok(Self {
            multiplex: duplex
                .with_layers(vec![layers[0].clone(), second.with_map(duplex.map(1)?.pick(&draw.partners))]),
            partners: draw.partners,
            original_nmi: model.target,
            nmi: draw.nmi,
            concentration: model.concentration,
        })
    }
}

impl Results for Counterpart {
    /// One row: the two NMIs, the gap between them, and the paper's h.
    fn table(&self) -> Table {
        Table::new()
            .with("nodes", [self.partners.len()])
            .with("nmi", [self.original_nmi])
            .with("null_nmi", [self.nmi])
            .with("gap", [self.nmi - self.original_nmi])
            .with("h", [self.concentration / (1.0 + self.concentration)])
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        let names = self.multiplex.names();
        let partners = self.partners.iter().map(|&node| names.get(node));
        vec![("partners".into(), Table::new().with("node", names.iter()).with("partner", partners))]
    }

    fn networks(&self) -> Vec<&Multiplex> {
        vec![&self.multiplex]
    }

    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        write_mapped(folder, "", &self.multiplex)?;
        write_tables(folder, "", self.more_tables())
    }
}
