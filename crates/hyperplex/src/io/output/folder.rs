//! A set of files that appear together.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ledger::{self, Entry, Ledger};
use super::staging::{Staging, replace};
use super::{Overwrite, parent};
use crate::io::{on_file, write_json, write_tsv};
use crate::table::Table;
use crate::{Error, Result, require};

/// A folder of results. Nothing in it changes before [`commit`](Self::commit), and the user's own files stay.
#[derive(Debug)]
pub struct OutputFolder {
    path: PathBuf,
    job: String,
    earlier_jobs: Vec<String>,
    overwrite: Overwrite,
    // Made on the first write, so that a run stopped while it computes leaves nothing behind.
    staging: Option<Staging>,
    written: BTreeMap<String, Entry>,
}

impl OutputFolder {
    /// Checks that the folder can be written. Make it before long work, so that a refusal comes at once.
    ///
    /// `job` names the set of files, such as `"analyze"`: files of an earlier run of the same job that this run does
    /// not write again are removed, so that the folder never mixes two runs. Other jobs' files stay.
    pub fn new(path: impl AsRef<Path>, job: &str, overwrite: &Overwrite) -> Result<Self> {
        let path = path.as_ref();
        require!(
            path.is_dir() || !path.exists(),
            format!("{} is a file, but a folder is to be written", path.display())
        );
        Staging::near(path).map_err(on_file(path))?;
        let (job, overwrite) = (job.to_owned(), overwrite.clone());
        Ok(Self {
            path: path.into(),
            job,
            earlier_jobs: Vec::new(),
            overwrite,
            staging: None,
            written: BTreeMap::new(),
        })
    }

    /// Makes the files added from now on belong to another job, whose stale files are removed too. Returns the job
    /// until now.
    pub fn begin_job(&mut self, job: &str) -> String {
        let earlier = std::mem::replace(&mut self.job, job.into());
        self.earlier_jobs.push(earlier.clone());
        earlier
    }

    /// Where the files will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses now if one of these files could not be replaced later.
    pub fn check<S: AsRef<str>>(&self, names: impl IntoIterator<Item = S>) -> Result<()> {
        let ledger = Ledger::of(&self.path);
        names
            .into_iter()
            .try_for_each(|name| self.overwrite.check(&self.path.join(name.as_ref()), &self.job, &ledger))
    }

    /// Adds a file. Its name may lead through subfolders, with `/`.
    pub fn write(
        &mut self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.path.join(name);
        require!(ledger::stays_inside(name), format!("{} is outside the output folder", path.display()));
        require!(!self.written.contains_key(name), format!("two results would both be {}", path.display()));
        let staging = match &mut self.staging {
            Some(staging) => staging,
            empty => empty.insert(Staging::near(&self.path).map_err(on_file(&self.path))?),
        };
        let staged = staging.path().join(name);
        let digest = fs::create_dir_all(parent(&staged))
            .and_then(|()| ledger::write_digested(&staged, content))
            .map_err(on_file(&path))?;
        self.written.insert(name.into(), Entry { name: name.into(), job: self.job.clone(), digest });
        Ok(())
    }

    /// Adds a table as TSV.
    pub fn table(&mut self, name: &str, table: &Table) -> Result<()> {
        self.write(name, |out| write_tsv(out, table))
    }

    /// Adds a value as JSON.
    pub fn json(&mut self, name: &str, value: &impl serde::Serialize) -> Result<()> {
        self.write(name, |out| write_json(out, value))
    }

    /// Puts every file in place. A new folder appears in one rename; in one that exists, the files are renamed one
    /// after another once nothing is left that needs disk space or could be refused.
    pub fn commit(self) -> Result<()> {
        let Some(staging) = &self.staging else { return Ok(()) };
        if self.path.exists() {
            let ledger = Ledger::of(&self.path);
            let check =
                |entry: &Entry| self.overwrite.check(&self.path.join(&entry.name), &entry.job, &ledger);
            self.written.values().try_for_each(check)?;
            return self.merge(&staging.path());
        }
        fs::write(staging.path().join(ledger::FILE_NAME), ledger::lines(self.written.values()))
            .and_then(|()| fs::create_dir_all(parent(&self.path)))
            .and_then(|()| fs::rename(staging.path(), &self.path))
            .map_err(|cause| Error::File { path: self.path.clone(), cause })
    }

    fn merge(&self, staged: &Path) -> Result<()> {
        let earlier = Ledger::of(&self.path).entries;
        let (stale, mut kept): (Vec<_>, Vec<_>) =
            earlier.iter().filter(|entry| !self.written.contains_key(&entry.name)).partition(|entry| {
                (entry.job == self.job || self.earlier_jobs.contains(&entry.job))
                    && !self.overwrite.is_input(&self.path.join(&entry.name))
            });
        kept.extend(self.written.values());
        kept.sort();

        // While files move, the ledger vouches for both runs, so that a rerun after a kill just works.
        let (during, after) = (staged.join(".hyperplex-during"), staged.join(ledger::FILE_NAME));
        let ledger = self.path.join(ledger::FILE_NAME);
        fs::write(&during, ledger::lines(earlier.iter().chain(self.written.values())))
            .and_then(|()| fs::write(&after, ledger::lines(kept)))
            .map_err(on_file(&ledger))?;
        for path in self.written.keys().map(|name| self.path.join(name)) {
            fs::create_dir_all(parent(&path)).map_err(on_file(parent(&path)))?;
        }
        fs::rename(during, &ledger).map_err(on_file(&ledger))?;
        for name in self.written.keys() {
            let path = self.path.join(name);
            replace(&staged.join(name), &path).map_err(on_file(&path))?;
        }
        stale.into_iter().try_for_each(|entry| self.remove(entry))?;
        fs::rename(after, &ledger).map_err(on_file(&ledger))
    }

    /// Removes an earlier result unless the user has changed it, and the subfolders that this leaves empty.
    fn remove(&self, entry: &Entry) -> Result<()> {
        let path = self.path.join(&entry.name);
        if entry.is_intact(&self.path) {
            fs::remove_file(&path).map_err(on_file(&path))?;
            let mut subfolders = path.ancestors().skip(1).take_while(|&folder| folder != self.path);
            let _not_empty = subfolders.try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}
