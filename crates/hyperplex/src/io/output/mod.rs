//! Output that appears whole or not at all, and replaces only what hyperplex itself wrote.
//!
//! Content is written to a hidden folder beside its destination and renamed into place when all of it is there.

mod folder;
mod ledger;
mod staging;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub use folder::OutputFolder;
use ledger::Ledger;
use staging::Staging;

use super::on_file;
use crate::{Error, Result, Term, message};

/// What an output may replace. Without `force`, that is only hyperplex's own unchanged output, and never an input.
#[derive(Clone, Debug, Default)]
pub struct Overwrite {
    /// Replace any file.
    pub force: bool,
    /// The files that the job read.
    pub inputs: Vec<PathBuf>,
}

impl Overwrite {
    fn is_input(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path))
    }

    fn check(&self, path: &Path, job: &str, ledger: &Ledger) -> Result<()> {
        let Ok(existing) = path.metadata() else { return Ok(()) };
        let file = path.display();
        let problem = if existing.is_dir() {
            return Err(Error::Parameter(message!(
                "{file} is a folder, where a file is to be written; choose another name"
            )));
        } else if self.force {
            return Ok(());
        } else if self.is_input(path) {
            "is an input of this run"
        } else if ledger.holds_data_of_another(job, path) {
            "is a network or map in another run's set of results"
        } else if existing.is_file() && (existing.len() == 0 || ledger.vouches_for(path)) {
            return Ok(());
        } else {
            "exists, and hyperplex did not write it or it has been changed since"
        };
        Err(Error::Parameter(message!(
            "{file} {problem}; choose another name, or add ",
            Term::Option("force"),
            " to replace it"
        )))
    }
}

/// A file that is yet to be written. Make it before long work, so that a refusal comes at once.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    overwrite: Overwrite,
}

impl OutputFile {
    /// Checks that the file may be written, and touches nothing.
    pub fn new(path: impl AsRef<Path>, overwrite: &Overwrite) -> Result<Self> {
        let path = path.as_ref();
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Error::Parameter(
                format!("{} names a folder; give a file's name", path.display()).into(),
            ));
        }
        // A link is written through, not replaced.
        let target = path.canonicalize().ok().filter(|_| path.is_symlink() && !is_stream(path));
        let file = Self { path: target.unwrap_or_else(|| path.into()), overwrite: overwrite.clone() };
        if !is_stream(path) {
            file.check()?;
            Staging::near(parent(&file.path)).map_err(on_file(path))?;
        }
        Ok(file)
    }

    pub(super) fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    fn check(&self) -> Result<()> {
        // A file that was written with companions is a job under its own name.
        let job = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.overwrite.check(&self.path, &job, &Ledger::of(parent(&self.path)))
    }

    /// Writes the file, and any folders that lead to it. On failure an earlier file is as it was.
    pub fn write(self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let (path, folder) = (&self.path, parent(&self.path));
        if is_stream(path) {
            let mut out = BufWriter::new(File::options().append(true).open(path).map_err(on_file(path))?);
            return content(&mut out).and_then(|()| out.flush()).map_err(on_file(path));
        }
        let staging = Staging::near(folder).map_err(on_file(path))?;
        let staged = staging.path().join("file");
        let digest = ledger::write_digested(&staged, content).map_err(on_file(path))?;
        self.check()?;
        fs::create_dir_all(folder)
            .and_then(|()| ledger::mark(&staged, path, digest))
            .and_then(|()| staging::replace(&staged, path))
            .map_err(on_file(path))
    }
}

/// Whether hyperplex wrote a file, and it is unchanged since.
pub(super) fn is_own_output(path: &Path) -> bool {
    Ledger::of(parent(path)).vouches_for(path)
}

/// Whether a path is a pipe, a device or an open descriptor, which can only be written in place.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|descriptor| path.starts_with(descriptor))
        || path.metadata().is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
