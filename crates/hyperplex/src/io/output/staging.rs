//! The hidden folder in which output waits until it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = ".hyperplex-partial-";

/// A hidden folder that is removed when dropped. One left by a killed run is removed by the next run.
#[derive(Debug)]
pub(super) struct Staging {
    // Held while this run lives. Declared first, so that it is closed before the folder is removed.
    _lock: File,
    folder: TempDir,
}

impl Staging {
    /// Makes one in `folder`, or in its nearest ancestor that exists, so that a rename can reach `folder`.
    pub(super) fn near(folder: &Path) -> io::Result<Self> {
        let home = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."));
        remove_abandoned(home);
        let folder =
            tempfile::Builder::new().prefix(PREFIX).tempdir_in(home).map_err(|cause| cause.kind())?;
        // The lock gets its name only once it is held, or another run could take this folder for abandoned.
        let lock = File::create(folder.path().join("new-lock"))?;
        if lock.try_lock().is_ok() {
            fs::rename(folder.path().join("new-lock"), folder.path().join("lock"))?;
        }
        fs::create_dir(folder.path().join("content"))?;
        Ok(Self { _lock: lock, folder })
    }

    /// The folder to write in, which starts empty.
    pub(super) fn path(&self) -> PathBuf {
        self.folder.path().join("content")
    }
}

fn remove_abandoned(home: &Path) {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        let is_abandoned = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && File::options()
                .write(true)
                .open(entry.path().join("lock"))
                .is_ok_and(|lock| lock.try_lock().is_ok());
        if is_abandoned {
            // Another user's leftovers may not be ours to remove, and do no harm.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Renames a staged file into place, keeping the permissions of the file that it replaces.
pub(super) fn replace(staged: &Path, path: &Path) -> io::Result<()> {
    if let Ok(earlier) = path.metadata() {
        fs::set_permissions(staged, earlier.permissions())?;
    }
    fs::rename(staged, path)
}
