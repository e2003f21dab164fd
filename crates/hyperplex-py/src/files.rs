//! Networks, maps and stored results, from files and from arrays.

use std::path::PathBuf;

use hyperplex::io::{
    self, Clock, Dropped, FrameColumns, FrameHints, Input, LayerLinks, LinkHints, MatrixShape, NamedCells,
    ReadOptions, Reading,
};
use hyperplex::{Error, Multiplex, Progress, commands, require};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::commands::Found;
use crate::job::{Context, Job};
use crate::maps::Map;
use crate::outcome::{Network, Outcome};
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

/// The network with its layers prepared, or none if the options ask for nothing.
#[pyfunction]
pub fn prepare(job: &Job, network: &Network) -> PyResult<Option<Outcome>> {
    job.run(|context| {
        let (multiplex, options) = (network.multiplex(), context.options::<ReadOptions>()?);
        let has_sides = multiplex.sides().is_some();
        require!(
            !(options.two_mode && !has_sides || options.one_mode && has_sides),
            "the modes of a network are settled when it is read; give this option with its file or table"
        );
        if options.prepare == Default::default() {
            return Ok(None);
        }
        let input = Input { multiplex: multiplex.clone(), reading: Default::default() }
            .prepared(&options, context)?;
        Ok(Some(Outcome::of(Found::network(noted(input, context)), context)))
    })
}

/// The times in some fields, and whether they are dates. There are none if the kinds are mixed.
#[pyfunction]
pub fn read_times<'py>(
    py: Python<'py>,
    job: &Job,
    fields: Vec<String>,
) -> PyResult<(Bound<'py, PyArray1<f64>>, bool)> {
    let (times, are_dates) = job.run(|context| {
        let (is_needed, mut clock) =
            (context.options::<ReadOptions>()?.prepare.window.is_some(), Clock::default());
        let times = fields.iter().map(|field| clock.read(field, is_needed).map_err(Error::Parameter));
        let mut times: Vec<f64> = times.collect::<Result<_, _>>()?;
        if clock.is_mixed(is_needed).map_err(Error::Parameter)? {
            times.fill(f64::NAN);
        }
        context.note(
            Reading {
                dropped: Dropped { times: clock.unread(), ..Default::default() },
                ..Default::default()
            }
            .message(),
        );
        Ok((times, clock.dates > 0))
    })?;
    Ok((PyArray1::from_vec(py, times), are_dates))
}

type Floats<'py> = Option<PyReadonlyArray1<'py, f64>>;

/// A layer's id and name, a C-ordered array of two columns, any weights and times, whether those are dates, and whether
/// its links are directed.
type Layer<'py> = (String, Option<String>, PyReadonlyArray2<'py, i64>, Floats<'py>, Floats<'py>, bool, bool);

#[pyfunction]
pub fn from_links(
    job: &Job,
    layers: Vec<Layer<'_>>,
    names: Option<&Names>,
    is_ordered: bool,
    is_graph: bool,
    is_two_mode: bool,
) -> PyResult<Outcome> {
    let layers = layers.iter().map(|(id, name, links, weights, times, has_dates, is_directed)| {
        Ok(LayerLinks {
            id: id.clone(),
            name: name.clone(),
            times: times.as_ref().map(|times| times.as_slice()).transpose()?,
            has_dates: *has_dates,
            links: links.as_slice()?.as_chunks().0,
            weights: weights.as_ref().map(|weights| weights.as_slice()).transpose()?,
            is_directed: *is_directed,
        })
    });
    let layers = layers.collect::<PyResult<Vec<_>>>()?;
    job.run(|context| {
        let (names, hints) = (names.map(|names| &names.0), LinkHints { is_ordered, is_graph, is_two_mode });
        let input = io::multiplex_of_links(&layers, names, hints, &context.options()?, context)?;
        Ok(Outcome::of(Found::network(noted(input, context)), context))
    })
}

/// The nodes of a matrix's columns, whether its first column names the rows, and whether it has two kinds of node.
type Matrix = (Vec<String>, bool, bool);

/// Every column's role, or else the matrix that the frame is.
#[pyfunction]
pub fn frame_columns(
    job: &Job,
    rows: Vec<Vec<String>>,
    is_one_layer: bool,
    is_graph: bool,
) -> PyResult<(Vec<String>, Option<Matrix>)> {
    let hints = FrameHints { is_one_layer, is_graph };
    Ok(match job.run(|context| io::frame_columns(&rows, hints, &context.options()?))? {
        FrameColumns::List(roles) => (roles, None),
        FrameColumns::Matrix(MatrixShape { columns, has_labels, is_two_mode }) => {
            (Vec::new(), Some((columns, has_labels, is_two_mode)))
        }
    })
}

#[pyfunction]
pub fn keeps_placeholder(job: &Job, kind: &str, name: &str) -> PyResult<bool> {
    job.run(|context| {
        context.options::<ReadOptions>()?.keeps_placeholder(kind, name).map_err(Error::Parameter)
    })
}

/// A table of annotations as text or in a file, or columns of cells.
#[derive(FromPyObject)]
pub enum Annotations {
    Text(PyBackedBytes),
    File(PathBuf),
    Columns(NamedCells),
}

/// The network with the attributes of its graphs' nodes, and then with any annotations.
#[pyfunction]
pub fn annotate(
    job: &Job,
    network: &Network,
    own: NamedCells,
    given: Option<Annotations>,
) -> PyResult<Outcome> {
    job.run(|context| {
        let own = io::with_attributes(network.multiplex().clone(), own)?;
        let input = match given {
            None => own,
            Some(Annotations::Text(text)) => {
                let mut input = io::parse_annotations(
                    own.multiplex,
                    "ANNOTATIONS".as_ref(),
                    text.to_vec(),
                    &ReadOptions::default(),
                )?;
                input.reading.sources.clear();
                input
            }
            Some(Annotations::File(path)) => io::read_annotations(own.multiplex, &path, &context.options()?)?,
            Some(Annotations::Columns(columns)) => io::annotate(own.multiplex, columns)?,
        };
        Ok(Outcome::of(Found::network(noted(input, context)), context))
    })
}

/// With the index of a layer to draw, a table of hidden degrees serves as a map.
#[pyfunction]
#[pyo3(signature = (job, path, layer=None))]
pub fn read_map(job: &Job, path: PathBuf, layer: Option<usize>) -> PyResult<Map> {
    job.run(|context| {
        let input = match layer {
            Some(layer) => {
                io::read_map_or_degrees(&path, &context.options()?, context.run().seed.item(layer))
            }
            None => io::read_map(&path, &context.options()?),
        };
        let alone = noted(input?, context);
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
