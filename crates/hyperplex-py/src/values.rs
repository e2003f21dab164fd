//! Handles to names and tables, and how handles are pickled.

use std::path::PathBuf;

use hyperplex::io::{OutputFile, TableFormat};
use hyperplex::table::Values;
use hyperplex::{graph, table};
use numpy::ndarray::{ArrayView, Dimension};
use numpy::{Element, PyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::Job;
use crate::origin::Origin;

/// A value as MessagePack, which unlike JSON keeps infinities and stores numbers in binary.
pub fn pack(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data")
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    rmp_serde::from_slice(bytes).map_err(|cause| {
        PyValueError::new_err(format!("this was pickled by another version of hyperplex: {cause}"))
    })
}

/// A read-only NumPy array on memory that a frozen handle owns.
#[allow(unsafe_code, reason = "a copy of the edges would add a tenth to the time of generating them")]
pub fn view<'py, H, T: Element, D: Dimension>(
    handle: &Bound<'py, H>,
    part: impl for<'a> FnOnce(&'a H) -> ArrayView<'a, T, D>,
) -> Bound<'py, PyArray<T, D>>
where
    H: pyo3::PyClass<Frozen = pyo3::pyclass::boolean_struct::True> + Sync,
{
    // SAFETY: the array keeps the handle alive, and what a frozen handle lends is never moved or changed.
    let array = unsafe { PyArray::borrow_from_array(&part(handle.get()), handle.clone().into_any()) };
    array.readwrite().make_nonwriteable();
    array
}

/// Nodes' names.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Names(pub graph::Names);

#[pymethods]
impl Names {
    #[staticmethod]
    fn of_text(names: Vec<pyo3::pybacked::PyBackedStr>) -> Self {
        Self(names.iter().collect())
    }

    #[staticmethod]
    fn of_integers(numbers: PyReadonlyArray1<'_, i64>) -> Self {
        Self(graph::Names::of_integers(numbers.as_array().iter().copied()))
    }

    fn text(&self) -> Vec<&str> {
        self.0.iter().collect()
    }

    /// The names as numbers, if each is the usual spelling of one.
    fn integers<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<i64>>> {
        let is_usual = |name: &str| name == "0" || !name.trim_start_matches('-').starts_with(['0', '+']);
        let numbers = self.0.iter().map(|name| name.parse().ok().filter(|_| is_usual(name)));
        Some(PyArray1::from_vec(py, numbers.collect::<Option<_>>()?))
    }
}

/// Named columns.
#[pyclass(frozen, module = "hyperplex._native")]
pub struct Table(pub table::Table, pub Origin);

#[pymethods]
impl Table {
    #[new]
    fn new(packed: &[u8]) -> PyResult<Self> {
        unpack(packed).map(|(table, origin)| Self(table, origin))
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (pack(&(&self.0, &self.1)),)
    }

    fn __len__(&self) -> usize {
        self.0.row_count()
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn headings(&self) -> Vec<&str> {
        self.0.columns().iter().map(|column| column.name.as_str()).collect()
    }

    /// An array of numbers, with NaN for missing ones, or a list of text.
    fn column<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let floats = |values: Vec<f64>| PyArray1::from_vec(py, values).into_any();
        Ok(match self.values(name)? {
            Values::Integer(values) if !values.contains(&None) => {
                PyArray1::from_iter(py, values.iter().map(|value| value.unwrap_or_default())).into_any()
            }
            Values::Integer(values) => {
                floats(values.iter().map(|it| it.map_or(f64::NAN, |it| it as f64)).collect())
            }
            Values::Float(values) => floats(values.iter().map(|value| value.unwrap_or(f64::NAN)).collect()),
            Values::Text(values) => values.into_bound_py_any(py)?,
        })
    }

    /// A column of text, with none missing, as names.
    fn names(&self, name: &str) -> PyResult<Option<Names>> {
        let Values::Text(values) = self.values(name)? else { return Ok(None) };
        Ok(values.iter().map(Option::as_deref).collect::<Option<_>>().map(Names))
    }

    /// Writes the format that the file's name ends with.
    fn save(&self, job: &Job, path: PathBuf, force: bool) -> PyResult<()> {
        job.run(|_| {
            let format = TableFormat::of(&path)?;
            OutputFile::new(path, &self.1.overwrite(force))?.write(|out| format.write(out, &self.0))
        })
    }
}

impl Table {
    fn values(&self, name: &str) -> PyResult<&Values> {
        self.0.column(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }
}

/// A column of annotations: its heading, its kind, its distinct values, and the node and value of each entry.
pub type Annotated = (String, String, Vec<String>, Vec<u32>, Vec<u32>);

pub fn annotated(multiplex: &hyperplex::Multiplex) -> Vec<Annotated> {
    let column = |it: &hyperplex::Annotation| {
        let (nodes, values) = it.entries().iter().copied().unzip();
        (it.name().into(), format!("{:?}", it.kind()).to_lowercase(), it.values().into(), nodes, values)
    };
    multiplex.annotations().iter().map(column).collect()
}
