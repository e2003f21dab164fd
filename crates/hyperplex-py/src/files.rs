//! Networks, maps and stored results, from files and from arrays.

use std::path::PathBuf;

use hyperplex::commands;
use hyperplex::io::{self, Input, LayerLinks};
use hyperplex::{Multiplex, Progress};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::commands::Found;
use crate::job::{Context, Job};
use crate::maps::Map;
use crate::outcome::Outcome;
use crate::values::{Names, Table};

/// The multiplex, after a note on how it was read.
fn noted(Input { multiplex, reading }: Input, context: &Context) -> Multiplex {
    context.note(reading.message());
    context.protect(reading.files());
    multiplex
}

#[pyfunction]
pub fn read(job: &Job, paths: Vec<PathBuf>) -> PyResult<Outcome> {
    job.run(|context| {
        let input = io::read_multiplex(&paths, &context.options()?, context)?;
        Ok(Outcome::of(Found::network(noted(input, context)), context))
    })
}

/// Each layer comes as its id, name, and a C-ordered array of two columns.
#[pyfunction]
pub fn from_links(
    job: &Job,
    layers: Vec<(String, Option<String>, PyReadonlyArray2<'_, i64>)>,
    names: Option<&Names>,
    is_ordered: bool,
) -> PyResult<Outcome> {
    let layers = layers.iter().map(|(id, name, links)| {
        Ok(LayerLinks { id: id.clone(), name: name.clone(), links: links.as_slice()?.as_chunks().0 })
    });
    let layers = layers.collect::<PyResult<Vec<_>>>()?;
    job.run(|context| {
        let input = io::multiplex_of_links(&layers, names.map(|names| &names.0), is_ordered)?;
        Ok(Outcome::of(Found::network(noted(input, context)), context))
    })
}

/// The columns of the ends, those of the layer, and every column's role in words.
#[pyfunction]
pub fn frame_columns(
    job: &Job,
    rows: Vec<Vec<String>>,
    is_one_layer: bool,
) -> PyResult<(Vec<usize>, Vec<usize>, String)> {
    let found = job.run(|context| io::frame_columns(&rows, is_one_layer, &context.options()?))?;
    Ok((found.ends, found.layers, found.roles))
}

#[pyfunction]
pub fn read_map(job: &Job, path: PathBuf) -> PyResult<Map> {
    job.run(|context| {
        let alone = noted(io::read_map(&path, &context.options()?)?, context);
        Ok(Map { alone, inputs: context.origin("").inputs })
    })
}

#[pyfunction]
pub fn map_stem(layer: &str, layers: Vec<String>) -> String {
    io::map_stem(layer, &layers)
}

#[pyfunction]
pub fn read_analysis(job: &Job, folder: PathBuf) -> PyResult<Outcome> {
    job.run(|context| Ok(Outcome::of(Found::analyze(commands::read_analysis(folder)?.into()), context)))
}

#[pyfunction]
pub fn read_fit(job: &Job, folder: PathBuf) -> PyResult<Outcome> {
    job.run(|context| Ok(Outcome::of(Found::fit(commands::read_fit(folder)?.into()), context)))
}

#[pyfunction]
pub fn read_table(job: &Job, path: PathBuf) -> PyResult<Table> {
    job.run(|context| {
        context.protect([path.clone()]);
        Ok(Table(io::read_table(&path)?, context.origin("load")))
    })
}
