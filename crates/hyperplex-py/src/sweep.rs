//! A sweep whose cells run here or in other processes.

use std::path::PathBuf;
use std::sync::OnceLock;

use hyperplex::io::Overwrite;
use hyperplex::io::results::{SweepFolder, read_sweep_spec};
use hyperplex::study::sweep::{self, Cell, CellValues, Shard};
use hyperplex::{Error, Term, message};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::job::Job;
use crate::values::{Table, pack, unpack};

#[derive(FromPyObject)]
enum Spec {
    Json(pyo3::pybacked::PyBackedBytes),
    File(PathBuf),
}

#[pyclass(frozen, module = "hyperplex._native")]
pub struct Sweep {
    sweep: sweep::Sweep,
    store: Store,
    /// The indices of the cells to run.
    #[pyo3(get)]
    pending: Vec<usize>,
}

enum Store {
    Folder(SweepFolder),
    Memory(Vec<OnceLock<CellValues>>),
}

#[pymethods]
impl Sweep {
    #[new]
    fn new(
        py: Python<'_>,
        job: &Job,
        spec: Spec,
        output: Option<PathBuf>,
        shard: Option<&str>,
        force: bool,
    ) -> PyResult<Self> {
        job.run(py, |context| {
            let spec = match &spec {
                Spec::File(path) => read_sweep_spec(path)?,
                // By way of a value, so that a message cites no line of a text that the user never saw.
                Spec::Json(text) => serde_json::from_slice(text)
                    .and_then(serde_json::from_value)
                    .map_err(|cause| Error::Parameter(cause.to_string().into()))?,
            };
            let (sweep, shard) =
                (sweep::Sweep::new(spec, context.seed)?, shard.map(str::parse::<Shard>).transpose()?);
            let cells = sweep.cell_count();
            let (pending, store) = match (output, shard) {
                (Some(path), _) => {
                    let folder = SweepFolder::open(&path, &Overwrite { force, inputs: Vec::new() })?;
                    (folder.pending(&sweep, shard.unwrap_or_default()), Store::Folder(folder))
                }
                (None, None) => ((0..cells).collect(), Store::Memory(vec![OnceLock::new(); cells])),
                (None, Some(_)) => {
                    return Err(Error::Parameter(message!(
                        "a shard needs ",
                        Term::Option("output"),
                        " to keep its cells"
                    )));
                }
            };
            Ok(Self { sweep, store, pending })
        })
    }

    /// Runs the pending cells on local threads.
    fn run(&self, py: Python<'_>, job: &Job) -> PyResult<()> {
        job.run(py, |context| self.sweep.run(&self.pending, |index, values| self.put(index, values), context))
    }

    /// What [`run_cell`] takes.
    fn task(&self, index: usize) -> Vec<u8> {
        pack(&self.sweep.cell(index))
    }

    fn keep(&self, index: usize, values: CellValues) -> PyResult<()> {
        self.put(index, values).map_err(exception)
    }

    /// The table, if every cell is finished.
    fn finish(&self, py: Python<'_>, job: &Job) -> PyResult<Option<Table>> {
        let table = job.run(py, |_| match &self.store {
            Store::Folder(folder) => folder.finish(&self.sweep),
            Store::Memory(cells) => {
                let values: Option<Vec<CellValues>> = cells.iter().map(|cell| cell.get().cloned()).collect();
                Ok(values.map(|values| self.sweep.table(&values)))
            }
        });
        Ok(table?.map(Table))
    }
}

impl Sweep {
    fn put(&self, index: usize, values: CellValues) -> hyperplex::Result<()> {
        match &self.store {
            Store::Folder(folder) => folder.keep(&self.sweep.cell(index), &values)?,
            Store::Memory(cells) => _ = cells[index].set(values),
        }
        Ok(())
    }
}

#[pyfunction]
pub fn run_cell(py: Python<'_>, job: &Job, task: &[u8]) -> PyResult<CellValues> {
    let cell: Cell = unpack(task)?;
    job.run(py, |context| cell.run(context))
}
