//! A handle to a layer's map.

use std::path::PathBuf;

use hyperplex::Multiplex;
use hyperplex::graph::Edge;
use hyperplex::io::{OutputFile, map_notes, write_inf_coord};
use hyperplex::model::{self, S1};
use hyperplex::route::Disk;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::errors::exception;
use crate::job::Job;
use crate::origin::Origin;
use crate::values::{Annotated, Names, Table, annotated, pack, unpack, view};

/// A layer's map.
#[derive(Serialize, Deserialize)]
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Map {
    /// One layer with no links, whose map places every node.
    pub alone: Multiplex,
    /// The files that it was made from.
    #[pyo3(get)]
    pub inputs: Vec<PathBuf>,
}

type Floats<'py> = PyReadonlyArray1<'py, f64>;
type Pairs<'py> = PyReadonlyArray2<'py, u32>;

impl Map {
    fn map(&self) -> &model::Map {
        self.alone.map(0).expect("a map of every node")
    }

    fn origin(&self) -> Origin {
        Origin { command: "embed".into(), inputs: self.inputs.clone() }
    }
}

#[pymethods]
impl Map {
    #[new]
    fn new(packed: &[u8]) -> PyResult<Self> {
        unpack(packed)
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (pack(self),)
    }

    #[staticmethod]
    fn of_arrays(
        job: &Job,
        names: &Names,
        theta: Floats<'_>,
        radius: Option<Floats<'_>>,
        kappa: Option<Floats<'_>>,
        beta_and_mu: Option<(f64, f64)>,
    ) -> PyResult<Self> {
        let copy = |values: Floats<'_>| values.as_array().to_vec();
        let model = beta_and_mu.map(|(beta, mu)| S1 { nodes: names.0.len(), beta, mu }.into());
        let map = model::Map {
            theta: copy(theta),
            sphere: None,
            radius: radius.map(copy),
            kappa: kappa.map(copy),
            model,
        };
        job.run(|_| Ok(Self { alone: Multiplex::of_map(names.0.clone(), map)?, inputs: Vec::new() }))
    }

    /// The map with these hidden degrees and random angles, for the layer at this index.
    #[staticmethod]
    fn of_hidden_degrees(job: &Job, names: &Names, kappa: Floats<'_>, layer: usize) -> PyResult<Self> {
        let kappa = kappa.as_array().to_vec();
        job.run(|context| {
            let alone = Multiplex::of_hidden_degrees(names.0.clone(), kappa, context.run().seed.item(layer))?;
            Ok(Self { alone, inputs: Vec::new() })
        })
    }

    fn labels(&self) -> Option<Names> {
        self.alone.labels().cloned().map(Names)
    }

    fn annotations(&self) -> Vec<Annotated> {
        annotated(&self.alone)
    }

    /// The hyperbolic distances of pairs of the map's rows, which Python has checked.
    fn distances<'py>(&self, job: &Job, pairs: Pairs<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let rows: &[Edge] = pairs.as_slice()?.as_chunks().0;
        let found = job.run(|_| {
            let disk = match (self.map().full(), &self.map().radius) {
                (Err(_), Some(radii)) => Disk::new(&self.map().theta, radii),
                _ => self.alone.full_map(0)?.into(),
            };
            Ok(rows.iter().map(|&[a, b]| disk.distance(a, b)).collect())
        })?;
        Ok(PyArray1::from_vec(pairs.py(), found))
    }

    /// Their probabilities of a link.
    fn probabilities<'py>(&self, job: &Job, pairs: Pairs<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let rows: &[Edge] = pairs.as_slice()?.as_chunks().0;
        let found = job.run(|_| {
            self.alone.full_map(0).map(|map| rows.iter().map(|&[a, b]| map.probability(a, b)).collect())
        })?;
        Ok(PyArray1::from_vec(pairs.py(), found))
    }

    fn names(&self) -> Names {
        Names(self.alone.names().clone())
    }

    /// β and μ.
    fn model(&self) -> Option<(f64, f64)> {
        self.map().model.map(|model| (model.beta, model.mu))
    }

    fn theta<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyArray1<f64>> {
        view(this, |it| (&it.map().theta).into())
    }

    fn radius<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<f64>>> {
        self.map().radii().map(|radii| PyArray1::from_vec(py, radii.into()))
    }

    fn kappa<'py>(this: &Bound<'py, Self>) -> Option<Bound<'py, PyArray1<f64>>> {
        let is_known = this.get().map().kappa.is_some();
        is_known.then(|| view(this, |it| it.map().kappa.as_deref().unwrap_or_default().into()))
    }

    /// Writes an `.inf_coord` file.
    fn save(&self, job: &Job, path: PathBuf, force: bool) -> PyResult<()> {
        job.run(|_| {
            let (names, map) = (self.alone.names(), self.alone.full_map(0)?);
            OutputFile::new(path, &self.origin().overwrite(force))?
                .write(|out| write_inf_coord(out, names, map, &map_notes(&self.alone)))
        })
    }

    fn table(&self) -> PyResult<Table> {
        Ok(Table(self.alone.map_table(0).map_err(exception)?, self.origin()))
    }
}
