//! Calling the library's commands.

use std::path::PathBuf;

use hyperplex::commands::{self, gather};
use hyperplex::io::OutputFolder;
use hyperplex::{Multiplex, Result};
use pyo3::prelude::*;

use crate::commands::Found;
use crate::job::Job;
use crate::maps::Map;
use crate::options::choice;
use crate::outcome::{Network, Outcome};

/// A call's network, chosen layers and maps.
#[derive(FromPyObject)]
pub struct Inputs(Option<Py<Network>>, Vec<String>, Vec<Py<Map>>);

impl Inputs {
    pub fn gather(&self) -> Result<Multiplex> {
        let maps: Vec<Multiplex> = self.2.iter().map(|map| map.get().alone.clone()).collect();
        gather(self.0.as_ref().map(|network| network.get().multiplex()), &self.1, &maps)
    }
}

/// Runs a command. Any other name gives the input itself, as one network.
#[pyfunction]
pub fn run(job: &Job, command: &str, inputs: Inputs) -> PyResult<Outcome> {
    job.run(|context| {
        let input = inputs.gather()?;
        let mut outcome = Outcome::of(Found::by(command, &input, context)?, context);
        outcome.preparation = input.preparation().cloned();
        Ok(outcome)
    })
}

#[pyfunction]
pub fn generate(job: &Job, model: &str) -> PyResult<Outcome> {
    job.run(|context| {
        let planted = commands::generate(choice("model", model)?, &context.options()?, context.run())?;
        Ok(Outcome::of(Found::network(planted), context))
    })
}

/// Networks drawn by rewiring a network or, if there is none, from maps.
#[pyfunction]
pub fn draw(job: &Job, inputs: Inputs) -> PyResult<Vec<Outcome>> {
    job.run(|context| {
        let (input, run) = (inputs.gather()?, context.run());
        let samples = match inputs.0 {
            Some(_) => commands::rewire(&input, &context.options()?, run)?,
            None => commands::sample(&input, &context.options()?, run)?,
        };
        samples.iter().map(|network| Ok(Outcome::of(Found::network(network?), context))).collect()
    })
}

#[pyfunction]
pub fn convert(
    job: &Job,
    inputs: Inputs,
    path: PathBuf,
    to: Option<String>,
    simple: bool,
    force: bool,
) -> PyResult<()> {
    job.run(|context| {
        let format = to.map(|to| choice("to", &to)).transpose()?;
        let multiplex = inputs.gather()?.trimmed();
        let multiplex = if simple { multiplex.simplified() } else { multiplex };
        commands::convert(&multiplex, &path, format, &context.origin("convert").overwrite(force)).map(drop)
    })
}

#[pyfunction]
pub fn report(job: &Job, results: PathBuf, output: PathBuf, force: bool) -> PyResult<()> {
    job.run(|context| {
        let mut folder = OutputFolder::new(&output, &context.origin("report").overwrite(force))?;
        hyperplex_papers::redraw(&results, &mut folder, &context.options()?, context)?;
        folder.commit()
    })
}
