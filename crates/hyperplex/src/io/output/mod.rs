//! Output that appears whole or not at all, and destroys no result that it does not make again.
//!
//! One rule decides. Unless forced, a run replaces only what the same job wrote, file for file, and only if that is
//! unchanged, writable and no input. It deletes nothing. Content waits in a hidden folder until all of it is there.

mod folder;
mod ledger;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub use folder::OutputFolder;
use ledger::{Entry, Ledger};
use same_file::Handle;
use tempfile::TempDir;

use super::on_file;
use crate::{Error, Result, Term, message, require};

/// What an output may replace.
#[derive(Clone, Debug, Default)]
pub struct Overwrite {
    /// What writes the files, such as the command `analyze`. It may replace its own earlier files.
    pub job: String,
    /// Replace any file, and remove those of the job's earlier run that this run does not write.
    pub force: bool,
    /// The files that the job read. Standard input counts too.
    pub inputs: Vec<PathBuf>,
}

impl Overwrite {
    fn is_input(&self, path: &Path) -> bool {
        // Opening a pipe could wait for ever.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let mut inputs = self.inputs.iter().filter_map(|input| open(input)).chain(Handle::stdin().ok());
        open(path).is_some_and(|file| inputs.any(|input| input == file))
    }

    fn check(&self, path: &Path, job: &str, ledger: &Ledger) -> Result<()> {
        let (Ok(existing), file) = (path.metadata(), path.display()) else { return Ok(()) };
        require!(
            !existing.is_dir(),
            "{file} is a folder, where a file is to be written; choose another name"
        );
        let problem = if self.force {
            return Ok(());
        } else if self.is_input(path) {
            "is an input of this run"
        } else if existing.permissions().readonly() {
            "is read-only"
        } else {
            match ledger.writers_of(path) {
                jobs if jobs.iter().any(|writer| writer == job) => return Ok(()),
                jobs if !jobs.is_empty() => {
                    "holds a result of another run, which this one does not make again"
                }
                _ if existing.is_file() && existing.len() == 0 => return Ok(()),
                _ => "exists, and hyperplex did not write it or it has been changed since",
            }
        };
        let force = Term::Option("force");
        Err(Error::Parameter(message!(
            "{file} {problem}; choose another name, or add ",
            force,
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
        require!(
            path.file_name().is_some() && !path.to_string_lossy().ends_with(std::path::is_separator),
            format!("{} names a folder; give a file's name", path.display())
        );
        // A link is written through, not replaced.
        let target = path.canonicalize().ok().filter(|_| path.is_symlink() && !is_stream(path));
        let file = Self { path: target.unwrap_or_else(|| path.into()), overwrite: overwrite.clone() };
        if !file.is_stream() {
            file.check()?;
            staging(parent(&file.path)).map_err(on_file(path))?;
        }
        Ok(file)
    }

    /// Whether it is a pipe, a device or an open descriptor, which can only be written in place.
    pub(crate) fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    fn check(&self) -> Result<()> {
        self.overwrite.check(&self.path, &self.overwrite.job, &Ledger::of(parent(&self.path)))
    }

    /// Writes the file, and any folders that lead to it. On failure an earlier file is as it was.
    pub fn write(self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let (path, folder) = (&self.path, parent(&self.path));
        if self.is_stream() {
            let mut out = BufWriter::new(File::options().append(true).open(path).map_err(on_file(path))?);
            return content(&mut out).and_then(|()| out.flush()).map_err(on_file(path));
        }
        let staging = staging(folder).map_err(on_file(path))?;
        let staged = staging.path().join("file");
        let digest = ledger::write_digested(&staged, content).map_err(on_file(path))?;
        self.check()?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        fs::create_dir_all(folder)
            .and_then(|()| {
                ledger::mark(&staged, folder, Entry { name, job: self.overwrite.job, digest, lone: true })
            })
            .and_then(|()| keep_permissions(path, &staged))
            .and_then(|()| fs::rename(&staged, path))
            .map_err(on_file(path))
    }
}

/// A hidden folder in `folder`, or in its nearest ancestor that exists, so that a rename can reach `folder`. Only its
/// own run removes it, since no run can know that another has ended.
fn staging(folder: &Path) -> io::Result<TempDir> {
    let home = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."));
    Ok(tempfile::Builder::new()
        .prefix(".hyperplex-partial-")
        .tempdir_in(home)
        .map_err(|cause| cause.kind())?)
}

fn keep_permissions(earlier: &Path, staged: &Path) -> io::Result<()> {
    earlier.metadata().map_or(Ok(()), |earlier| fs::set_permissions(staged, earlier.permissions()))
}

/// Whether hyperplex wrote a file, and it is unchanged since.
pub(super) fn is_own_output(path: &Path) -> bool {
    !Ledger::of(parent(path)).writers_of(path).is_empty()
}

fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|descriptor| path.starts_with(descriptor))
        || path.metadata().is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
