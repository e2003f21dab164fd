//! Whole analyses, here or pair by pair in other processes, and the papers' figures.

use std::path::PathBuf;

use hyperplex::io::results::{read_data_sets, read_table_s1};
use hyperplex::study::analysis::{self, Analysis, PairJob};
use hyperplex::study::reproduce::mutual::ReproduceMutualOptions;
use hyperplex::study::{self, reproduce};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::inputs::Inputs;
use crate::job::Job;
use crate::outcome::{Found, Outcome, Paper};
use crate::values::{pack, unpack};

impl From<Analysis> for Outcome {
    fn from(analysis: Analysis) -> Self {
        Self(Found::Analysis { analysis: analysis.into(), planted: None })
    }
}

#[pyfunction]
pub fn analyze(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Outcome> {
    job.run(py, |context| {
        let (multiplex, layers, options) = (inputs.whole()?, inputs.chosen()?, context.options()?);
        analysis::analyze(multiplex, &layers, &inputs.given(), &options, context.seed, context)
            .map(Outcome::from)
    })
}

/// An analysis whose pairs are yet to be studied.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Plan(analysis::Plan, Vec<PairJob>);

#[pymethods]
impl Plan {
    #[new]
    fn new(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Self> {
        job.run(py, |context| {
            let (multiplex, layers, options) = (inputs.whole()?, inputs.chosen()?, context.options()?);
            let (plan, jobs) =
                analysis::Plan::new(multiplex, &layers, &inputs.given(), &options, context.seed, context)?;
            Ok(Self(plan, jobs))
        })
    }

    /// For each pair, what [`run_pair`] takes.
    fn tasks(&self) -> Vec<Vec<u8>> {
        self.1.iter().map(pack).collect()
    }

    fn finish(&self, results: Vec<PyBackedBytes>) -> PyResult<Outcome> {
        Ok(self
            .0
            .clone()
            .finish(results.iter().map(|packed| unpack(packed)).collect::<PyResult<_>>()?)
            .into())
    }
}

#[pyfunction]
pub fn run_pair(py: Python<'_>, job: &Job, task: &[u8]) -> PyResult<Vec<u8>> {
    let pair: PairJob = unpack(task)?;
    job.run(py, |context| Ok(pack(&pair.run(context)?)))
}

/// The analysis, and the planted network.
#[pyfunction]
pub fn demo(py: Python<'_>, job: &Job) -> PyResult<(Outcome, Outcome)> {
    let study::demo::Demo { planted, analysis } =
        job.run(py, |context| study::demo::demo(context.seed, context))?;
    let analysis = Found::Analysis { analysis: analysis.into(), planted: Some(planted.clone()) };
    Ok((Outcome(analysis), Outcome(Found::Planted(planted))))
}

#[pyfunction]
pub fn reproduce_clans(
    py: Python<'_>,
    job: &Job,
    data: Option<PathBuf>,
    maps: Option<PathBuf>,
) -> PyResult<Outcome> {
    job.run(py, |context| {
        let data = data.map_or(Ok(Vec::new()), |folder| read_table_s1(&folder, maps.as_deref(), context))?;
        let panels = reproduce::clans::reproduce_clans(&data, &context.options()?, context.seed, context)?;
        Ok(Outcome(Found::Panels { paper: Paper::Clans, job: "reproduce clans".into(), panels }))
    })
}

#[pyfunction]
pub fn reproduce_mutual(py: Python<'_>, job: &Job, data: Option<PathBuf>) -> PyResult<Outcome> {
    job.run(py, |context| {
        let options: ReproduceMutualOptions = context.options()?;
        let data = data.map_or(Ok(Vec::new()), |folder| read_data_sets(&folder, context))?;
        let panels = reproduce::mutual::reproduce_mutual(&data, &options, context.seed, context)?;
        Ok(Outcome(Found::Panels { paper: Paper::Mutual, job: options.job(), panels }))
    })
}
