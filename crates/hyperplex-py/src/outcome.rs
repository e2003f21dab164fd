//! Handles to the results of commands, and to the networks in them.

use std::path::PathBuf;

use hyperplex::commands::Results;
use hyperplex::io::{OutputFile, OutputFolder};
use hyperplex::{Multiplex, Preparation};
use hyperplex_report::{Format, map_figure, map_figure_by, page, warn_of_missing_glyphs};
use numpy::ndarray::aview2;
use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::commands::Found;
use crate::errors::exception;
use crate::job::{Context, Job};
use crate::maps::Map;
use crate::origin::Origin;
use crate::values::{Annotated, Names, Table, annotated, pack, unpack, view};

/// A network, or the results of a command.
#[derive(Serialize, Deserialize)]
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Outcome {
    found: Found,
    origin: Origin,
    /// What was done to the layers of its input.
    pub preparation: Option<Preparation>,
}

impl Outcome {
    pub fn of(found: Found, context: &Context) -> Self {
        Self { origin: context.origin(found.results().1), found, preparation: None }
    }

    fn results(&self) -> &dyn Results {
        self.found.results().0
    }

    fn named(&self, tables: Vec<(String, hyperplex::table::Table)>) -> Vec<(String, Table)> {
        let part = |(name, table): (String, _)| (name.clone(), Table(table, self.origin.part(&name)));
        tables.into_iter().map(part).collect()
    }
}

#[pymethods]
impl Outcome {
    #[new]
    fn new(packed: &[u8]) -> PyResult<Self> {
        unpack(packed)
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (pack(self),)
    }

    /// The files that it was made from.
    fn inputs(&self) -> Vec<PathBuf> {
        self.origin.inputs.clone()
    }

    fn network_count(&self) -> usize {
        self.results().networks().len()
    }

    fn details(&self) -> String {
        Preparation::added_to(self.results().details().unwrap_or("null".into()), self.preparation.as_ref())
    }

    fn remarks(&self) -> Vec<String> {
        self.results().remarks()
    }

    fn table(&self) -> Table {
        Table(self.results().table(), self.origin.clone())
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        self.named(self.results().more_tables())
    }

    fn save(&self, job: &Job, path: PathBuf, force: bool) -> PyResult<()> {
        job.run(|context| {
            let (results, overwrite) = (self.results(), &self.origin.overwrite(force));
            if let Some(content) = results.file() {
                return OutputFile::new(path, overwrite)?.write(content);
            }
            let mut folder = OutputFolder::new(path, overwrite)?;
            results.write(&mut folder)?;
            self.found.drawing().map_or(Ok(()), |it| it.draw(&mut folder, &context.options()?, context))?;
            folder.commit()
        })
    }

    /// The report of an analysis.
    fn page(&self, job: &Job) -> PyResult<String> {
        let (Found::analyze(analysis) | Found::demo(analysis)) = &self.found else {
            return Ok(String::new());
        };
        job.run(|_| page(analysis))
    }
}

type Entries<'py> = (Bound<'py, PyArray1<u32>>, [Bound<'py, PyArray1<f64>>; 2], bool, bool);

/// One network of an outcome.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Network {
    outcome: Py<Outcome>,
    index: usize,
}

impl Network {
    pub fn multiplex(&self) -> &Multiplex {
        self.outcome.get().results().networks()[self.index]
    }
}

#[pymethods]
impl Network {
    #[new]
    fn new(outcome: Py<Outcome>, index: usize) -> Self {
        Self { outcome, index }
    }

    fn __getnewargs__(&self) -> (&Py<Outcome>, usize) {
        (&self.outcome, self.index)
    }

    /// The network without the rest of the outcome.
    fn alone(&self) -> Outcome {
        let found = Found::network(self.multiplex().clone());
        let origin = Origin { command: found.results().1.into(), inputs: self.outcome.get().inputs() };
        Outcome { found, origin, preparation: None }
    }

    fn node_count(&self) -> usize {
        self.multiplex().node_count()
    }

    fn names(&self) -> Names {
        Names(self.multiplex().names().clone())
    }

    /// The labels that a file gives beside the names.
    fn labels(&self) -> Option<Names> {
        self.multiplex().labels().cloned().map(Names)
    }

    /// Each layer's id, name and number of edges.
    fn layers(&self) -> Vec<(&str, &str, usize)> {
        self.multiplex().layers().iter().map(|it| (&*it.id, &*it.name, it.edges().len())).collect()
    }

    fn find_layer(&self, wanted: &str) -> PyResult<usize> {
        self.multiplex().find_layer(wanted).map_err(exception)
    }

    fn edges<'py>(this: &Bound<'py, Self>, layer: usize) -> Bound<'py, PyArray2<u32>> {
        view(this, |network| aview2(network.multiplex().layers()[layer].edges()))
    }

    fn weights<'py>(&self, py: Python<'py>, layer: usize) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_vec(py, self.multiplex().layers()[layer].weights())
    }

    /// A layer's links as they were listed: their ends in one row, weights and times, whether those are dates, and
    /// whether they are directed.
    fn entries<'py>(&self, py: Python<'py>, layer: usize) -> Entries<'py> {
        let layer = &self.multiplex().layers()[layer];
        let entries = layer.entries();
        let (weights, times) = entries.iter().map(|entry| (entry.weight, entry.time)).unzip();
        let ends = PyArray1::from_vec(py, entries.iter().flat_map(|entry| entry.ends).collect());
        (
            ends,
            [weights, times].map(|values| PyArray1::from_vec(py, values)),
            layer.has_dates(),
            layer.is_directed(),
        )
    }

    fn sides<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<bool>>> {
        self.multiplex().sides().map(|sides| PyArray1::from_slice(py, sides))
    }

    /// What was done to the layers, as JSON.
    fn preparation(&self) -> String {
        serde_json::json!(self.multiplex().preparation().or(self.outcome.get().preparation.as_ref()))
            .to_string()
    }

    fn map(&self, layer: usize) -> PyResult<Map> {
        let alone = self.multiplex().map_alone(layer).map_err(exception)?;
        Ok(Map { alone, inputs: self.outcome.get().inputs() })
    }

    /// The nodes that a layer's map places.
    fn placed(&self, layer: usize) -> PyResult<Vec<u32>> {
        Ok(self.multiplex().any_partial_map(layer).map_err(exception)?.0)
    }

    /// The radii to draw those with.
    fn radii(&self, job: &Job, layer: usize) -> PyResult<Vec<f64>> {
        job.run(|_| Ok(self.multiplex().layers_at(&[layer]).placed_nodes()?.radii(0)?.into()))
    }

    fn tables(&self) -> Vec<(String, Table)> {
        self.outcome.get().named(self.outcome.get().results().network_tables(self.index))
    }

    fn annotations(&self) -> Vec<Annotated> {
        annotated(self.multiplex())
    }

    fn save_figure(&self, job: &Job, path: PathBuf, colour: Option<&str>, force: bool) -> PyResult<()> {
        job.run(|context| {
            let (format, network) = (Format::of_path(&path)?, self.multiplex());
            let figure = if colour.is_some() { map_figure_by(network, colour) } else { map_figure(network) }?;
            warn_of_missing_glyphs(std::slice::from_ref(&figure), &[format], context);
            let overwrite = self.outcome.get().origin.part("--figure").overwrite(force);
            OutputFile::new(path, &overwrite)?.write(|out| out.write_all(&figure.render(format)))
        })
    }
}
