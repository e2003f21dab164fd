//! Networks, maps and stored results, from files and from arrays.

use std::path::PathBuf;

use hyperplex::io::{self, LayerLinks, MapFile, results};
use hyperplex::study::analysis::Placement;
use hyperplex::{Error, message};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::inputs::Inputs;
use crate::job::Job;
use crate::outcome::{Found, Outcome};
use crate::values::{Map, Names, Table};

#[pyfunction]
pub fn read(py: Python<'_>, job: &Job, paths: Vec<PathBuf>) -> PyResult<Outcome> {
    job.run(py, |context| {
        let input = io::read_multiplex(&paths, &context.options()?, context)?;
        context.note(input.reading.message());
        Ok(Outcome(Found::Input(input)))
    })
}

/// Each layer comes as its id, name, and a C-ordered array of two columns.
#[pyfunction]
pub fn from_links(
    py: Python<'_>,
    job: &Job,
    layers: Vec<(String, Option<String>, PyReadonlyArray2<'_, i64>)>,
    names: Option<&Names>,
    is_ordered: bool,
) -> PyResult<Outcome> {
    let layers = layers.iter().map(|(id, name, links)| {
        Ok(LayerLinks { id: id.clone(), name: name.clone(), links: links.as_slice()?.as_chunks().0 })
    });
    let layers = layers.collect::<PyResult<Vec<_>>>()?;
    job.run(py, |context| {
        let input = io::multiplex_of_links(&layers, names.map(|names| &names.0), is_ordered)?;
        context.note(input.reading.message());
        Ok(Outcome(Found::Input(input)))
    })
}

/// The columns of the ends, those of the layer, and every column's role in words.
#[pyfunction]
pub fn frame_columns(
    py: Python<'_>,
    job: &Job,
    rows: Vec<Vec<String>>,
    is_one_layer: bool,
) -> PyResult<(Vec<usize>, Vec<usize>, String)> {
    let found = job.run(py, |context| io::frame_columns(&rows, is_one_layer, &context.options()?))?;
    Ok((found.ends, found.layers, found.roles))
}

#[pyfunction]
pub fn read_map(py: Python<'_>, job: &Job, path: PathBuf) -> PyResult<Map> {
    job.run(py, |context| {
        let map = MapFile::read(&path, &context.options()?)?;
        context.note(format!("Read {} as {}.", path.display(), map.read_as));
        Ok(Map(map))
    })
}

#[pyfunction]
pub fn map_stem(layer: &str) -> String {
    results::map_stem(layer)
}

/// A whole network with a map of each layer.
#[pyfunction]
pub fn with_maps(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Outcome> {
    job.run(py, |_| {
        let multiplex = inputs.whole()?.clone();
        let maps =
            inputs.maps(multiplex.layers.len())?.into_iter().map(|map| Placement::of(map, &multiplex.names));
        Ok(Outcome(Found::Mapped { maps: maps.collect::<Result<_, _>>()?, multiplex }))
    })
}

#[pyfunction]
pub fn read_analysis(py: Python<'_>, job: &Job, folder: PathBuf) -> PyResult<Outcome> {
    job.run(py, |_| {
        Ok(Outcome(Found::Analysis { analysis: results::read_analysis(folder)?.into(), planted: None }))
    })
}

#[pyfunction]
pub fn read_fit(py: Python<'_>, job: &Job, path: PathBuf) -> PyResult<Outcome> {
    job.run(py, |_| {
        let bytes = std::fs::read(&path).map_err(|cause| Error::File { path: path.clone(), cause })?;
        let damaged =
            |cause| Error::Format { path, line: None, problem: message!("this is no fit: {cause}") };
        Ok(Outcome(Found::Fit(serde_json::from_slice(&bytes).map_err(damaged)?)))
    })
}

#[pyfunction]
pub fn read_table(py: Python<'_>, job: &Job, path: PathBuf) -> PyResult<Table> {
    job.run(py, |_| results::read_table(&path).map(Table))
}
