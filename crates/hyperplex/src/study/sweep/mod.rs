//! Sweeps: a grid of model parameters × seeds × measures, as one tidy table.
//!
//! A cell is one point of the grid with one seed. It generates the network that [`generate`](crate::generate::generate)
//! does with that seed, and depends on nothing else, so cells may run in any order and on any machine.
//!
//! ```
//! use hyperplex::study::sweep::{Sweep, SweepSpec};
//! use hyperplex::{Seed, Silent};
//!
//! let spec: SweepSpec = "measures = ['mutual_clustering']\n[grid]\nbeta = [0.5, 2.5]".parse().unwrap();
//! let sweep = Sweep::new(spec, Seed(0))?;
//! let values = (0..sweep.cell_count()).map(|index| sweep.cell(index).run(&Silent));
//! assert_eq!(sweep.table(&values.collect::<Result<Vec<_>, _>>()?).row_count(), 2);
//! # Ok::<(), hyperplex::Error>(())
//! ```

mod cell;
mod grid;
mod shard;
mod spec;
#[cfg(test)]
mod tests;

pub use cell::{Cell, CellValues, Measure};
use rayon::prelude::*;
pub use shard::Shard;
pub use spec::{Axis, Seeds, SweepSpec};

use self::grid::Grid;
use crate::table::Table;
use crate::{Error, Muted, Progress, Result, Seed, require};

/// The most cells in a sweep.
pub const MOST_CELLS: usize = 1_000_000;

/// A specification that has been checked at every point of its grid.
#[derive(Clone, Debug)]
pub struct Sweep {
    spec: SweepSpec,
    grid: Grid,
    seeds: Vec<u64>,
}

impl Sweep {
    /// The sweep of a specification. Where that gives a number of seeds, they count up from `seed`.
    ///
    /// # Errors
    /// If there are more than [`MOST_CELLS`], or any point of the grid is no model or does not suit a measure.
    pub fn new(spec: SweepSpec, seed: Seed) -> Result<Self> {
        let (grid, seeds) = (Grid::new(&spec)?, spec.seeds.list(seed)?);
        require!(
            grid.point_count().saturating_mul(seeds.len()) <= MOST_CELLS,
            "a sweep has at most {MOST_CELLS} cells; use fewer values or seeds, or split it"
        );
        require!(!spec.measures.is_empty(), "there is nothing to measure; list at least one of `measures`");
        let sweep = Self { spec, grid, seeds };
        for point in 0..sweep.grid.point_count() {
            let checked = sweep.cell_at(point, seed).and_then(|cell| cell.check());
            checked
                .map_err(|error| Error::Parameter(format!("{}{error}", sweep.grid.place(point)).into()))?;
        }
        Ok(sweep)
    }

    /// The number of points times the number of seeds.
    pub fn cell_count(&self) -> usize {
        self.grid.point_count() * self.seeds.len()
    }

    /// The cell at this index. Seeds vary fastest, and then the last axis.
    pub fn cell(&self, index: usize) -> Cell {
        let (point, seed) = (index / self.seeds.len(), self.seeds[index % self.seeds.len()]);
        self.cell_at(point, Seed(seed)).expect("every point is checked")
    }

    fn cell_at(&self, point: usize, seed: Seed) -> Result<Cell> {
        let SweepSpec { model, measures, nulls, .. } = &self.spec;
        Ok(Cell {
            family: *model,
            model: self.grid.model(point)?,
            seed,
            measures: measures.clone(),
            nulls: *nulls,
        })
    }

    /// Runs the cells at these indices, one to a thread, and hands each to `keep` as soon as it is finished.
    pub fn run(
        &self,
        indices: &[usize],
        keep: impl Fn(usize, CellValues) -> Result<()> + Sync,
        progress: &dyn Progress,
    ) -> Result<()> {
        progress.begin("Sweeping", indices.len() as u64);
        // Unlike a split range, a bridge starts no cell on a thread that is waiting inside another.
        indices.iter().par_bridge().try_for_each(|&index| {
            keep(index, self.cell(index).run(&Muted(progress))?)?;
            progress.advance(1)
        })
    }

    /// A row for each cell and measure: the axes, then `seed measure value`.
    ///
    /// # Panics
    /// Unless `values` holds those of every cell, in order.
    pub fn table(&self, values: &[CellValues]) -> Table {
        let measures = &self.spec.measures;
        let cells = || (0..self.cell_count()).flat_map(|cell| std::iter::repeat_n(cell, measures.len()));
        self.grid
            .table(&cells().map(|cell| cell / self.seeds.len()).collect::<Vec<_>>())
            .with("seed", cells().map(|cell| self.seeds[cell % self.seeds.len()]))
            .with("measure", (0..self.cell_count()).flat_map(|_| measures.iter().map(|it| it.name())))
            .with("value", values.iter().flatten().copied())
    }
}
