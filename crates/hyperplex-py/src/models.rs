//! From models to networks, and back.

use hyperplex::generate::{rewire_layers, sample_multiplex};
use hyperplex::graph::Multiplex;
use hyperplex::study::analysis::embed_or_refine;
use hyperplex::{Result, Seed};
use pyo3::prelude::*;

use crate::inputs::Inputs;
use crate::job::Job;
use crate::options::choice;
use crate::outcome::{Found, Outcome};
use crate::values::{Table, json};

#[pyfunction]
pub fn generate(py: Python<'_>, job: &Job, model: &str) -> PyResult<Outcome> {
    job.run(py, |context| {
        let planted = hyperplex::generate::generate(
            choice("model", model)?,
            &context.options()?,
            context.seed,
            context,
        )?;
        Ok(Outcome(Found::Planted(planted)))
    })
}

#[pyfunction]
pub fn sample(py: Python<'_>, job: &Job, inputs: Inputs, samples: usize) -> PyResult<Vec<Outcome>> {
    job.run(py, |context| {
        let files = inputs.maps(inputs.map_count().max(1))?;
        let maps =
            files.iter().map(|file| Ok((&file.names, file.map(&file.names)?))).collect::<Result<Vec<_>>>()?;
        drawn(samples, context.seed, |seed| sample_multiplex(&maps, seed, context))
    })
}

#[pyfunction]
pub fn rewire(py: Python<'_>, job: &Job, inputs: Inputs, samples: usize) -> PyResult<Vec<Outcome>> {
    job.run(py, |context| {
        let (options, multiplex, layers) = (context.options()?, inputs.whole()?, inputs.chosen()?);
        drawn(samples, context.seed, |seed| rewire_layers(multiplex, &layers, &options, seed, context))
    })
}

fn drawn(samples: usize, seed: Seed, draw: impl Fn(Seed) -> Result<Multiplex>) -> Result<Vec<Outcome>> {
    (1..=samples).map(|sample| draw(seed.item(sample)).map(Outcome::from)).collect()
}

/// Given maps are refined.
#[pyfunction]
pub fn embed(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Outcome> {
    job.run(py, |context| {
        let (options, component) = (context.options()?, inputs.component(None, context)?);
        let embeddings = embed_or_refine(&component, &inputs.given(), &options, context.seed, context)?;
        Ok(Outcome(Found::Embedded { component, embeddings }))
    })
}

#[pyfunction]
pub fn fit(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Outcome> {
    job.run(py, |context| {
        let (options, layer) = (context.options()?, inputs.component(Some(1), context)?);
        let map = inputs.maps(1)?[0].map(&layer.names)?;
        Ok(Outcome(Found::Fit(hyperplex::embed::fit(
            &layer.graph(0),
            &map,
            &options,
            context.seed,
            context,
        )?)))
    })
}

#[pyfunction]
pub fn theory(py: Python<'_>, job: &Job) -> PyResult<(String, Table)> {
    job.run(py, |context| {
        let theory = hyperplex::mutual::theory::theory(&context.options()?, context.seed, context)?;
        Ok((json(&theory), Table((&theory).into())))
    })
}
