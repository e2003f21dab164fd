//! The cells of a sweep, and their table.

use super::cell::{CellValues, SweepCell};
use super::grid::Grid;
use super::spec::{MOST_CELLS, SweepSpec};
use crate::table::Table;
use crate::{Error, Result, Seed, message, require};

/// A specification that has been checked at every point of its grid.
#[derive(Clone, Debug)]
pub(super) struct Design {
    spec: SweepSpec,
    grid: Grid,
    seeds: Vec<u64>,
}

impl Design {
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
            checked.map_err(|error| Error::Parameter(message!(sweep.grid.place(point), error.message())))?;
        }
        Ok(sweep)
    }

    /// The number of points times the number of seeds.
    pub fn cell_count(&self) -> usize {
        self.grid.point_count() * self.seeds.len()
    }

    pub fn cell(&self, index: usize) -> SweepCell {
        let (point, seed) = (index / self.seeds.len(), self.seeds[index % self.seeds.len()]);
        self.cell_at(point, Seed(seed)).expect("every point is checked")
    }

    fn cell_at(&self, point: usize, seed: Seed) -> Result<SweepCell> {
        let SweepSpec { model: family, ref measures, nulls, .. } = self.spec;
        Ok(SweepCell { family, model: self.grid.model(point)?, seed, measures: measures.clone(), nulls })
    }

    /// A row for each cell and measure: the axes, then `seed measure value`.
    pub fn table(&self, values: &[&CellValues]) -> Table {
        let measures = &self.spec.measures;
        let cells = || (0..self.cell_count()).flat_map(|cell| std::iter::repeat_n(cell, measures.len()));
        self.grid
            .table(&cells().map(|cell| cell / self.seeds.len()).collect::<Vec<_>>())
            .with("seed", cells().map(|cell| self.seeds[cell % self.seeds.len()]))
            .with("measure", (0..self.cell_count()).flat_map(|_| measures.iter().map(|it| it.name())))
            .with("value", values.iter().copied().flatten().copied())
    }
}
