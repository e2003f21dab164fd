//! The mutual graph that the geometric multiplex model expects.

use super::results::{Results, json};
use crate::mutual::theory::{Theory, TheoryOptions};
use crate::table::Table;
use crate::{Result, Run};

/// The [expected](crate::mutual::theory::theory) mutual degree and clustering of a model, at any size.
///
/// ```
/// use hyperplex::commands::{Results, theory};
/// use hyperplex::mutual::theory::TheoryOptions;
///
/// let options = TheoryOptions { precision: 0.1, ..Default::default() };
/// assert!(theory(&options, hyperplex::Run::default())?.table().row_count() > 1);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If an option is out of range.
pub fn theory(options: &TheoryOptions, run: Run) -> Result<Theory> {
    crate::mutual::theory::theory(options, run.seed, run.progress)
}

impl Results for Theory {
    fn table(&self) -> Table {
        self.into()
    }

    fn details(&self) -> Option<String> {
        json(self)
    }
}
