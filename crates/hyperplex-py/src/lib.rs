//! `hyperplex._native`, the extension module behind the Python package.
//!
//! Each function converts its arguments, calls the library without the GIL, and returns a handle to the result. Options
//! and small results cross as JSON, and whatever grows with the network as NumPy arrays.

mod calls;
mod commands;
mod errors;
mod files;
mod job;
mod maps;
mod options;
mod origin;
mod outcome;
mod pairs;
mod sweep;
mod values;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `hyperplex` command, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| hyperplex_cli::run(words))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("NODE_COLUMNS", hyperplex::table::NODE_COLUMNS)?;
        module.add("PLACEHOLDERS", hyperplex::io::PLACEHOLDERS)?;
        module.add("DEFAULT_SEED", hyperplex::Seed::default().0)
    }

    #[pymodule_export]
    use crate::{
        calls::{convert, draw, generate, report, run},
        commands::describe,
        files::{
            annotate, frame_columns, from_links, keeps_placeholder, map_stem, prepare, read, read_analysis,
            read_fit, read_map, read_table, read_times,
        },
        job::Job,
        main,
        maps::Map,
        outcome::{Network, Outcome},
        pairs::{Plan, run_pair},
        sweep::{Sweep, run_cell},
        values::{Names, Table},
    };
}
