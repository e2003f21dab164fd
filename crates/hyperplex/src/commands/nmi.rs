//! The angular correlation of two maps of any dimensions.

use super::nodes::component_or_placed;
use crate::correlation::{NmiOptions, nmi_of_positions};
use crate::table::Table;
use crate::{Multiplex, Result, Run};

/// The [NMI](nmi_of_positions) of two mapped layers, as one row of `nodes nmi`. On the circle it is level 0 of the
/// [`spectrum`](super::spectrum()).
///
/// ```
/// use hyperplex::commands::{generate, nmi};
/// use hyperplex::generate::{Family, GenerateOptions};
///
/// let (options, run) = (GenerateOptions { dimension: 3, ..Default::default() }, hyperplex::Run::default());
/// let table = nmi(&generate(Family::Gmm, &options, run)?, &Default::default(), run)?;
/// assert!(table.column("nmi").is_some());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// Unless there are two layers whose maps place the nodes of their component, and enough nodes for the estimator.
pub fn nmi(duplex: &Multiplex, options: &NmiOptions, run: Run) -> Result<Table> {
    duplex.require_layers(2..=2)?;
    duplex.require_independent_maps()?;
    let placed = component_or_placed(duplex, run)?;
    let layers = placed.positions()?;
    let nmi = nmi_of_positions([layers[0], layers[1]], options, run.seed)?;
    Ok(Table::new().with("nodes", [placed.node_count()]).with("nmi", [nmi]))
}
