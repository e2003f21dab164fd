//! A handle to a layer's map.

use std::path::PathBuf;

use hyperplex::Multiplex;
use hyperplex::graph::Edge;
use hyperplex::io::{OutputFile, map_notes, write_inf_coord};
use hyperplex::model::{self, Model};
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
        self.alone.any_map(0).expect("a map of every node")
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

    /// The positions are angles in one dimension, and otherwise vectors, one after another.
    #[staticmethod]
    fn of_arrays(
        job: &Job,
        names: &Names,
        dimension: usize,
        positions: Floats<'_>,
        radius: Option<Floats<'_>>,
        kappa: Option<Floats<'_>>,
        beta_and_mu: Option<(f64, f64)>,
    ) -> PyResult<Self> {
        let copy = |values: Floats<'_>| values.as_array().to_vec();
        let model = beta_and_mu.map(|(beta, mu)| Model { dimension, nodes: names.0.len(), beta, mu });
        let placed = match dimension {
            1 => model::Map::of_angles(copy(positions)),
            _ => model::Map::of_vectors(dimension, copy(positions)),
        };
        let map = model::Map { radius: radius.map(copy), kappa: kappa.map(copy), model, ..placed };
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
            let disk = match (self.map().hidden_variables(), &self.map().radius) {
                (Err(_), Some(radii)) => Disk::of_positions(self.map().positions(), radii),
                _ => self.alone.hidden_variables(0)?.into(),
            };
            Ok(rows.iter().map(|&[a, b]| disk.distance(a, b)).collect())
        })?;
        Ok(PyArray1::from_vec(pairs.py(), found))
    }

    /// Their probabilities of a link.
    fn probabilities<'py>(&self, job: &Job, pairs: Pairs<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let rows: &[Edge] = pairs.as_slice()?.as_chunks().0;
        let found = job.run(|_| {
            self.alone
                .hidden_variables(0)
                .map(|map| rows.iter().map(|&[a, b]| map.probability(a, b)).collect())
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

    fn dimension(&self) -> usize {
        self.map().dimension()
    }

    /// None on a sphere.
    fn theta<'py>(this: &Bound<'py, Self>) -> Option<Bound<'py, PyArray1<f64>>> {
        (this.get().dimension() == 1).then(|| view(this, |it| (&it.map().theta).into()))
    }

    /// The unit vectors, one after another.
    fn positions<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_vec(py, self.map().positions().unit_vectors().into())
    }

    /// The two coordinates of each node in a flat picture, one pair after another.
    fn flattened<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let places = job.run(|_| Ok(hyperplex::flat::flattened(self.map().positions())))?;
        Ok(PyArray1::from_vec(py, places.into_flattened()))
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
            let (names, map) = (self.alone.names(), self.alone.hidden_variables(0)?);
            OutputFile::new(path, &self.origin().overwrite(force))?
                .write(|out| write_inf_coord(out, names, map, &map_notes(&self.alone)))
        })
    }

    fn table(&self) -> PyResult<Table> {
        Ok(Table(self.alone.map_table(0).map_err(exception)?, self.origin()))
    }
}
