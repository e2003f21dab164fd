//! A sweep whose cells run here or in other processes.

use std::path::PathBuf;

use hyperplex::Error;
use hyperplex::commands::{self, SweepCell, SweepOptions, read_sweep_spec};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::job::Job;
use crate::values::{Table, pack, unpack};

type CellValues = Vec<Option<f64>>;

#[derive(FromPyObject)]
enum Spec {
    Json(pyo3::pybacked::PyBackedBytes),
    File(PathBuf),
}

#[pyclass(frozen, module = "hyperplex._native")]
pub struct Sweep(commands::Sweep);

#[pymethods]
impl Sweep {
    #[new]
    fn new(
        job: &Job,
        spec: Spec,
        output: Option<PathBuf>,
        shard: Option<&str>,
        force: bool,
    ) -> PyResult<Self> {
        job.run(|context| {
            let spec = match &spec {
                Spec::File(path) => read_sweep_spec(path)?,
                // By way of a value, so that a message cites no line of a text that the user never saw.
                Spec::Json(text) => serde_json::from_slice(text)
                    .and_then(serde_json::from_value)
                    .map_err(|cause| Error::Parameter(cause.to_string().into()))?,
            };
            let (shard, overwrite) =
                (shard.map(str::parse).transpose()?, context.origin("sweep").overwrite(force));
            commands::Sweep::open(spec, &SweepOptions { output, shard, overwrite }, context.run().seed)
                .map(Self)
        })
    }

    /// The indices of the cells to run.
    fn pending(&self) -> &[usize] {
        self.0.pending()
    }

    /// Runs the pending cells on local threads.
    fn run(&self, job: &Job) -> PyResult<()> {
        job.run(|context| self.0.run(context))
    }

    /// What [`run_cell`] takes.
    fn task(&self, index: usize) -> Vec<u8> {
        pack(&self.0.cell(index))
    }

    fn keep(&self, index: usize, values: CellValues) -> PyResult<()> {
        self.0.keep(index, values).map_err(exception)
    }

    /// The table, if every cell is finished.
    fn finish(&self, job: &Job) -> PyResult<Option<Table>> {
        job.run(|context| Ok(self.0.finish()?.map(|table| Table(table, context.origin("sweep")))))
    }
}

#[pyfunction]
pub fn run_cell(job: &Job, task: &[u8]) -> PyResult<CellValues> {
    let cell: SweepCell = unpack(task)?;
    job.run(|context| cell.run(context))
}
