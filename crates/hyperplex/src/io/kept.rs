//! The finished parts of a long run, kept in a folder so that the run can resume.
//!
//! A part's file is named by a hash of all that decides it, and appears by renaming. So any number of processes may
//! share the folder with no locks, a kill loses only the parts that were running, and a changed run reuses exactly the
//! parts that it still has.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use super::on_file;
use crate::Result;

/// A folder of finished parts.
#[derive(Clone, Debug)]
pub(crate) struct Kept(pub PathBuf);

impl Kept {
    /// The name of the part that this description decides.
    pub(crate) fn key(description: &[u8]) -> String {
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(description))
    }

    pub(crate) fn load(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.join(name)).ok()
    }

    pub(crate) fn keep(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        // Opened as any file is, so that it gets the usual permissions and others on a cluster can read it.
        let staged = fs::create_dir_all(&self.0)
            .and_then(|()| tempfile::Builder::new().make_in(&self.0, |path| fs::File::create_new(path)));
        let kept =
            staged.and_then(|mut file| file.write_all(content).and_then(|()| Ok(file.persist(&path)?)));
        kept.map(drop).map_err(on_file(&path))
    }

    /// Removes the folder and all its parts.
    pub(crate) fn discard(&self) -> Result<()> {
        match fs::remove_dir_all(&self.0) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(on_file(&self.0)(cause)),
            _ => Ok(()),
        }
    }
}
