//! A sweep under way, which keeps its finished cells in memory or in a folder.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::cell::{CellValues, SweepCell};
use super::design::Design;
use super::shard::Shard;
use super::spec::SweepSpec;
use crate::io::{Kept, OutputFile, OutputFolder, Overwrite, on_file, write_tsv};
use crate::table::Table;
use crate::{Muted, Progress, Result, Seed, Term, message, require};

/// The name of the table in a sweep's folder.
pub const SWEEP_FILE: &str = "sweep.tsv";

/// The options of [`sweep`](super::sweep()).
#[derive(Clone, Debug, Default)]
pub struct SweepOptions {
    /// The folder to keep the finished cells and the table in, so that a stopped run can resume.
    pub output: Option<PathBuf>,
    /// The cells to run, if not all.
    pub shard: Option<Shard>,
    /// What the table may replace.
    pub overwrite: Overwrite,
}

/// A sweep whose cells are run, here or elsewhere, and kept.
#[derive(Debug)]
pub struct Sweep {
    design: Design,
    options: SweepOptions,
    values: Vec<OnceLock<CellValues>>,
    pending: Vec<usize>,
}

impl Sweep {
    /// Finds the cells that are still to run. Where `spec` gives a number of seeds, they count up from `seed`.
    /// A table of another specification is removed, since it could be taken for this one's; its cells stay.
    ///
    /// # Errors
    /// If there are too many cells, a point of the grid is no model or does not suit a measure, or the table could
    /// not be written.
    pub fn open(spec: SweepSpec, options: &SweepOptions, seed: Seed) -> Result<Self> {
        let design = Design::new(spec, seed)?;
        let is_kept = options.shard.is_none() || options.output.is_some();
        require!(is_kept, "a shard needs ", Term::Option("output"), " to keep its cells");
        let values = vec![OnceLock::new(); design.cell_count()];
        let mut sweep = Self { design, options: options.clone(), values, pending: Vec::new() };
        let is_pending =
            |&index: &usize| options.shard.is_none_or(|it| it.has(index)) && sweep.load(index).is_none();
        sweep.pending = (0..sweep.values.len()).into_par_iter().filter(is_pending).collect();
        if let Some(folder) = &options.output {
            OutputFolder::new(folder, &options.overwrite)?;
            let path = folder.join(SWEEP_FILE);
            if !sweep.table().is_some_and(|table| sweep.holds(&table)) {
                OutputFile::new(&path, &options.overwrite)?;
                match fs::remove_file(&path) {
                    Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(on_file(&path)(cause)),
                    _ => {}
                }
            }
            fs::create_dir_all(folder.join("cells")).map_err(on_file(folder))?;
        }
        Ok(sweep)
    }

    /// The indices of the cells to run.
    pub fn pending(&self) -> &[usize] {
        &self.pending
    }

    /// The cell at this index. Seeds vary fastest, and then the last axis.
    pub fn cell(&self, index: usize) -> SweepCell {
        self.design.cell(index)
    }

    /// Runs the pending cells, one to a thread, and keeps each as soon as it is finished.
    ///
    /// # Errors
    /// As [`SweepCell::run`] and [`keep`](Self::keep).
    pub fn run(&self, progress: &dyn Progress) -> Result<()> {
        let (pending, all) = (self.pending.len(), self.values.len());
        progress.note(message!("Running {pending} of the {all} cells."));
        progress.begin("Sweeping", pending as u64);
        // Unlike a split range, a bridge starts no cell on a thread that is waiting inside another.
        self.pending.iter().par_bridge().try_for_each(|&index| {
            self.keep(index, self.cell(index).run(&Muted(progress))?)?;
            progress.advance(1)
        })
    }

    /// Keeps what a cell's [`run`](SweepCell::run) found.
    ///
    /// # Errors
    /// If its file cannot be written.
    pub fn keep(&self, index: usize, values: CellValues) -> Result<()> {
        if let Some((cells, name)) = self.file(index) {
            cells.keep(&name, &serde_json::to_vec(&values).expect("plain data"))?;
        }
        self.values[index].get_or_init(|| values);
        Ok(())
    }

    /// The table, if every cell is finished. It is then written in the folder too.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn finish(&self) -> Result<Option<Table>> {
        let Some(table) = self.table() else { return Ok(None) };
        if let Some(folder) = self.options.output.as_ref().filter(|_| !self.holds(&table)) {
            OutputFile::new(folder.join(SWEEP_FILE), &self.options.overwrite)?
                .write(|out| write_tsv(out, &table))?;
        }
        Ok(Some(table))
    }

    fn file(&self, index: usize) -> Option<(Kept, String)> {
        Some((Kept(self.options.output.as_ref()?.join("cells")), self.cell(index).key() + ".json"))
    }

    /// A file that a power cut left damaged counts as missing, and its cell is run again.
    fn load(&self, index: usize) -> Option<&CellValues> {
        self.values[index].get().or_else(|| {
            let (cells, name) = self.file(index)?;
            let values: CellValues = serde_json::from_slice(&cells.load(&name)?).ok()?;
            (values.len() == self.cell(index).measures.len())
                .then(|| self.values[index].get_or_init(|| values))
        })
    }

    fn table(&self) -> Option<Table> {
        let values: Option<Vec<_>> =
            (0..self.values.len()).into_par_iter().map(|index| self.load(index)).collect();
        Some(self.design.table(&values?))
    }

    /// Whether the folder has this very table.
    fn holds(&self, table: &Table) -> bool {
        let (mut expected, path) = (Vec::new(), self.options.output.as_ref().map(|it| it.join(SWEEP_FILE)));
        let found = path.and_then(|path| fs::read(path).ok());
        found.is_some_and(|found| write_tsv(&mut expected, table).is_ok() && found == expected)
    }
}
