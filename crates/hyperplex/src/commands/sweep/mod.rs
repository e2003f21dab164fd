//! Sweeps: a grid of model parameters × seeds × measures, as one tidy table.
//!
//! A cell is one point of the grid with one seed. It generates the network that [`generate`](super::generate()) does
//! with that seed, and depends on nothing else, so cells may run in any order and on any machine.

mod cell;
mod design;
mod grid;
mod shard;
mod spec;
mod store;
#[cfg(all(test, feature = "toml"))]
mod tests;
#[cfg(feature = "toml")]
mod toml_file;

pub use cell::{Measure, SweepCell};
pub use shard::Shard;
pub use spec::{Axis, MOST_CELLS, Seeds, SweepSpec};
pub use store::{SWEEP_FILE, Sweep, SweepOptions};
#[cfg(feature = "toml")]
pub use toml_file::read_sweep_spec;

use crate::table::Table;
use crate::{Result, Run};

/// Runs the cells of a sweep that are not yet finished, and returns its table once all are. [`Sweep`] has the steps,
/// for cells that run elsewhere.
///
/// ```
/// use hyperplex::commands::{Seeds, SweepSpec, sweep};
///
/// let spec = SweepSpec { seeds: Seeds::Count(3), ..Default::default() };
/// let table = sweep(spec, &Default::default(), hyperplex::Run::default())?;
/// assert_eq!(table.map(|table| table.row_count()), Some(6));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// As [`Sweep::open`], and if a network does not fit in memory.
pub fn sweep(spec: SweepSpec, options: &SweepOptions, run: Run) -> Result<Option<Table>> {
    let sweep = Sweep::open(spec, options, run.seed)?;
    sweep.run(run.progress)?;
    sweep.finish()
}
