//! `hyperplex._native`, the extension module behind the Python package.
//!
//! Each function converts its arguments, calls the library without the GIL, and returns a handle to the result. Options
//! and small figures cross as JSON, and whatever grows with the network as NumPy arrays.

mod errors;
mod files;
mod inputs;
mod job;
mod measures;
mod models;
mod options;
mod outcome;
mod saving;
mod studies;
mod sweep;
mod uses;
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
        module.add("DEFAULT_SEED", hyperplex::Seed::default().0)
    }

    #[pymodule_export]
    use crate::{
        files::{
            frame_columns, from_links, map_stem, read, read_analysis, read_fit, read_map, read_table,
            with_maps,
        },
        job::Job,
        main,
        measures::{alignment, attack, clans, info, mutual, null, spectrum, zoom},
        models::{embed, fit, generate, rewire, sample, theory},
        options::describe,
        outcome::{Network, Outcome},
        saving::report,
        studies::{Plan, analyze, demo, reproduce_clans, reproduce_mutual, run_pair},
        sweep::{Sweep, run_cell},
        uses::{evaluate, predict, route, uncertainty},
        values::{Map, Names, Table},
    };
}
