//! How alike neighbouring nodes move from one map to another.

use super::nodes::{component_or_placed, rings};
use crate::correlation::AlignmentOptions;
use crate::table::Table;
use crate::{Multiplex, Result, Run};

/// The [displacement alignment](crate::correlation::alignment) of two mapped layers, as `n nda`.
///
/// ```
/// use hyperplex::commands::{alignment, demo_network};
///
/// let run = hyperplex::Run::default();
/// let table = alignment(&demo_network(run)?, &Default::default(), run)?;
/// assert!(table.column("nda").is_some());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// Unless there are two layers whose maps place the nodes of their component.
pub fn alignment(duplex: &Multiplex, options: &AlignmentOptions, run: Run) -> Result<Table> {
    duplex.require_layers(2..=2)?;
    duplex.require_independent_maps()?;
    duplex.require_circles("the alignment of displacements")?;
    let rings = rings(&component_or_placed(duplex, run)?, run.seed)?;
    let nda = crate::correlation::alignment([&rings[0], &rings[1]], options, run.seed, run.progress)?;
    Ok(Table::new().with("n", 1..=nda.len()).with("nda", nda))
}
