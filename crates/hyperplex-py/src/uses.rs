//! The maps put to work: missing links, greedy routes, and the uncertainty of angles.

use hyperplex::study;
use pyo3::prelude::*;

use crate::inputs::Inputs;
use crate::job::Job;
use crate::values::{Table, json};

#[pyfunction]
pub fn predict(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Table> {
    job.run(py, |context| {
        let options = context.options()?;
        let links =
            study::predict::predict(inputs.whole()?, &inputs.layers, &options, context.seed, context)?;
        Ok(Table((&links).into()))
    })
}

/// The figures and their table. `splitting` holds the options of the evaluation, and `job` those of learning.
#[pyfunction]
pub fn evaluate(py: Python<'_>, job: &Job, splitting: &Job, inputs: Inputs) -> PyResult<(String, Table)> {
    let splitting = splitting.run(py, |context| context.options())?;
    job.run(py, |context| {
        let (whole, learn) = (inputs.whole()?, context.options()?);
        let found =
            study::predict::evaluate(whole, &inputs.layers, &splitting, &learn, context.seed, context)?;
        Ok((json(&found), Table((&found).into())))
    })
}

/// The figures and their table: of the routes between two nodes if those are given, and otherwise of all.
#[pyfunction]
pub fn route(
    py: Python<'_>,
    job: &Job,
    inputs: Inputs,
    ends: Option<[String; 2]>,
) -> PyResult<(String, Table)> {
    job.run(py, |context| {
        let (options, component, given) =
            (context.options()?, inputs.component(None, context)?, inputs.given());
        Ok(match &ends {
            Some([source, target]) => {
                let paths = study::route::path(
                    &component,
                    &given,
                    [source, target],
                    &options,
                    context.seed,
                    context,
                )?;
                (json(&paths), Table((&paths).into()))
            }
            None => {
                let routing = study::route::route(&component, &given, &options, context.seed, context)?;
                (json(&routing), Table((&routing).into()))
            }
        })
    })
}

#[pyfunction]
pub fn uncertainty(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Table> {
    job.run(py, |context| {
        let (options, component) = (context.options()?, inputs.component(None, context)?);
        let found =
            study::uncertainty::uncertainty(&component, &inputs.given(), &options, context.seed, context)?;
        Ok(Table((&found).into()))
    })
}
