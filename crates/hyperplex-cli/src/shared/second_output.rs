//! A file that a command writes beside its main result.

use std::path::{Path, absolute};

use hyperplex::io::OutputFile;
use hyperplex::{Error, Result, message};

use super::FileArguments;
use crate::context::Context;

impl FileArguments {
    /// Checks that the file given with this flag, if any, can be written and is not the main result's.
    pub fn open_second(
        &self,
        flag: &str,
        path: Option<&Path>,
        context: &Context,
    ) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let resolved = |path: &Path| path.canonicalize().or_else(|_| absolute(path)).ok();
        if self.output.as_deref().is_some_and(|output| resolved(output) == resolved(path)) {
            return Err(Error::Parameter(message!(
                "{flag} and --output name the same file; give each its own"
            )));
        }
        OutputFile::new(path, &self.overwrite(context)).map(Some)
    }
}
