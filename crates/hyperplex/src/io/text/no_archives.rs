//! What stands for zip archives and workbooks without the feature `archives`: none can be opened.

use std::path::Path;

use super::{Files, Text, ZIP_SIGNATURE, file_error};
use crate::Result;

pub(crate) enum Zip {}

impl Zip {
    pub fn open(path: &Path, bytes: &[u8]) -> Result<Option<Self>> {
        if bytes.starts_with(ZIP_SIGNATURE) { sheets(path, bytes).map(|_| None) } else { Ok(None) }
    }

    pub fn is_workbook(&self) -> bool {
        match *self {}
    }

    pub fn unpack(self) -> Result<Files> {
        match self {}
    }

    pub fn check_size(self) -> Result<()> {
        match self {}
    }
}

pub(crate) fn sheets(path: &Path, _: &[u8]) -> Result<Vec<(String, Text)>> {
    Err(file_error(path, "zip and xlsx files are read only with the library's feature `archives`"))
}
