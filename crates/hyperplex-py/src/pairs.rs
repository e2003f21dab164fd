//! An analysis whose pairs are studied in other processes.

use hyperplex::commands::{self, PairJob};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::calls::Inputs;
use crate::commands::Found;
use crate::job::Job;
use crate::outcome::Outcome;
use crate::values::{pack, unpack};

/// An analysis whose pairs are yet to be studied.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Plan(commands::Plan);

#[pymethods]
impl Plan {
    #[new]
    fn new(job: &Job, inputs: Inputs) -> PyResult<Self> {
        job.run(|context| {
            commands::Plan::new(&inputs.gather()?, &context.options()?, context.run()).map(Self)
        })
    }

    /// For each pair, what [`run_pair`] takes.
    fn tasks(&self) -> Vec<Vec<u8>> {
        self.0.jobs.iter().map(pack).collect()
    }

    fn finish(&self, job: &Job, results: Vec<PyBackedBytes>) -> PyResult<Outcome> {
        let pairs = results.iter().map(|packed| unpack(packed)).collect::<PyResult<_>>()?;
        job.run(|context| Ok(Outcome::of(Found::analyze(self.0.finish(pairs).into()), context)))
    }
}

#[pyfunction]
pub fn run_pair(job: &Job, task: &[u8]) -> PyResult<Vec<u8>> {
    let pair: PairJob = unpack(task)?;
    job.run(|context| Ok(pack(&pair.run(context)?)))
}
