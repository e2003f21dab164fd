//! Reading back the JSON files of results.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::on_file;
use crate::{Error, Result, Term, message};

/// Reads a file that a command wrote.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, command: &'static str) -> Result<T> {
    serde_json::from_slice(&std::fs::read(path).map_err(on_file(path))?)
        .map_err(|cause| unusable(path, &cause.to_string(), command))
}

pub(crate) fn unusable(path: &Path, cause: &str, command: &'static str) -> Error {
    let problem = message!("these results cannot be used: {cause}; run ", Term::Command(command), " again");
    Error::Format { path: path.into(), line: None, problem }
}
