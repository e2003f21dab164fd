//! The folder of a sweep: a small file for each finished cell, and the table once all are there.
//!
//! A cell's file is named by its [key](crate::study::sweep::Cell::key) and appears by renaming. So any number of
//! processes may share the folder with no locks, a kill loses only the cells that were running, and a changed
//! specification reuses exactly the cells that it still has.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::Result;
use crate::io::text::Files;
use crate::io::{OutputFile, OutputFolder, Overwrite, on_file, write_tsv};
use crate::study::sweep::{Cell, CellValues, Shard, Sweep, SweepSpec};
use crate::table::Table;

/// The name of the table in a sweep's folder.
pub const SWEEP_FILE: &str = "sweep.tsv";

/// Reads a sweep's TOML file.
pub fn read_sweep_spec(path: &Path) -> Result<SweepSpec> {
    let text = Files::Disk.text(path)?;
    text.content.parse().map_err(|cause: toml::de::Error| match cause.span() {
        Some(span) => text.error_at(span.start, cause.message()),
        None => text.error(cause.message()),
    })
}

/// Where a sweep keeps its finished cells.
#[derive(Debug)]
pub struct SweepFolder {
    path: PathBuf,
    overwrite: Overwrite,
}

impl SweepFolder {
    /// Checks that the table can be written, and makes the folder of cells.
    pub fn open(path: &Path, overwrite: &Overwrite) -> Result<Self> {
        OutputFolder::new(path, "sweep", overwrite)?.check([SWEEP_FILE])?;
        let folder = Self { path: path.into(), overwrite: overwrite.clone() };
        fs::create_dir_all(folder.cells()).map_err(on_file(&folder.cells()))?;
        Ok(folder)
    }

    fn cells(&self) -> PathBuf {
        self.path.join("cells")
    }

    fn file(&self, cell: &Cell) -> PathBuf {
        self.cells().join(cell.key() + ".json")
    }

    /// A file that a power cut left damaged counts as missing, and its cell is run again.
    fn load(&self, cell: &Cell) -> Option<CellValues> {
        let values: CellValues = serde_json::from_slice(&fs::read(self.file(cell)).ok()?).ok()?;
        (values.len() == cell.measures.len()).then_some(values)
    }

    /// The indices of the shard's cells that are not finished.
    pub fn pending(&self, sweep: &Sweep, shard: Shard) -> Vec<usize> {
        let is_pending = |&index: &usize| shard.has(index) && self.load(&sweep.cell(index)).is_none();
        (0..sweep.cell_count()).into_par_iter().filter(is_pending).collect()
    }

    /// Keeps a finished cell.
    pub fn keep(&self, cell: &Cell, values: &CellValues) -> Result<()> {
        let (path, content) = (self.file(cell), serde_json::to_vec(values).expect("plain data"));
        // Opened as any file is, so that it gets the usual permissions and others on a cluster can read it.
        let staged = tempfile::Builder::new().make_in(self.cells(), |path| fs::File::create_new(path));
        staged
            .and_then(|mut file| file.write_all(&content).and_then(|()| Ok(file.persist(&path)?)))
            .map(drop)
            .map_err(on_file(&path))
    }

    /// Writes the table and returns it, if every cell is finished.
    pub fn finish(&self, sweep: &Sweep) -> Result<Option<Table>> {
        let cells = (0..sweep.cell_count()).into_par_iter().map(|index| self.load(&sweep.cell(index)));
        let Some(values) = cells.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let table = sweep.table(&values);
        OutputFile::new(self.path.join(SWEEP_FILE), &self.overwrite)?.write(|out| write_tsv(out, &table))?;
        Ok(Some(table))
    }
}
