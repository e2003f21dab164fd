//! A set of files that appear together.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::ledger::{self, Entry, Ledger};
use super::{Overwrite, keep_permissions, parent, staging};
use crate::io::on_file;
use crate::io::write::{write_json, write_tsv};
use crate::message::shown_list;
use crate::table::Table;
use crate::{Result, Term, require};

/// A folder of results. Nothing in it changes before [`commit`](Self::commit), and the user's own files stay.
#[derive(Debug)]
pub struct OutputFolder {
    path: PathBuf,
    overwrite: Overwrite,
    // Made on the first write, so that a run stopped while it computes leaves nothing behind.
    staging: Option<TempDir>,
    written: BTreeMap<String, Entry>,
}

impl OutputFolder {
    /// Checks that the folder can be written. Make it before long work, so that a refusal comes at once.
    pub fn new(path: impl AsRef<Path>, overwrite: &Overwrite) -> Result<Self> {
        let path = path.as_ref();
        require!(
            path.is_dir() || !path.exists(),
            format!("{} is a file, but a folder is to be written", path.display())
        );
        staging(path).map_err(on_file(path))?;
        Ok(Self { path: path.into(), overwrite: overwrite.clone(), staging: None, written: BTreeMap::new() })
    }

    /// Where the files will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Does some work whose files belong to another [job](Overwrite::job).
    pub fn as_job<T>(&mut self, job: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.overwrite.job, job.into());
        let result = work(self);
        self.overwrite.job = own;
        result
    }

    /// The names of the job's files that are here from an earlier run, unchanged.
    pub fn earlier_files(&self) -> Vec<String> {
        Ledger::of(&self.path).files_of(&self.overwrite.job, |_| true)
    }

    /// Refuses now what [`commit`](Self::commit) would, if these are all the files of the job.
    pub fn check(&self, names: &[impl AsRef<str>]) -> Result<()> {
        self.stale_files(&self.overwrite.job, names.iter().map(AsRef::as_ref).collect()).map(drop)
    }

    /// The files of a job's earlier run that these would not replace, if they may go and these may be written.
    fn stale_files(&self, job: &str, names: foldhash::HashSet<&str>) -> Result<Vec<String>> {
        let ledger = Ledger::of(&self.path);
        let mut in_order = Vec::from_iter(names.iter().map(|name| self.path.join(name)));
        in_order.sort();
        in_order.iter().try_for_each(|path| self.overwrite.check(path, job, &ledger))?;
        let stale = ledger
            .files_of(job, |name| !names.contains(name) && !self.overwrite.is_input(&self.path.join(name)));
        require!(
            stale.is_empty() || self.overwrite.force,
            format!("{} holds results that this run does not make again ", self.path.display()),
            format!("({}); choose another folder, or add ", shown_list(&stale)),
            Term::Option("force"),
            " to remove them"
        );
        Ok(stale)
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
            empty => empty.insert(staging(&self.path).map_err(on_file(&self.path))?),
        };
        let staged = staging.path().join("new").join(name);
        let digest = fs::create_dir_all(parent(&staged))
            .and_then(|()| ledger::write_digested(&staged, content))
            .map_err(on_file(&path))?;
        self.written.insert(
            name.into(),
            Entry { name: name.into(), job: self.overwrite.job.clone(), digest, lone: false },
        );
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

    /// Puts every file in place. A new folder appears in one rename. In one that exists, all old files leave before
    /// any new one comes, so that it never mixes two runs, and a failure moves everything back.
    pub fn commit(self) -> Result<()> {
        let Some(staging) = &self.staging else { return Ok(()) };
        let (new, old) = (staging.path().join("new"), staging.path().join("old"));
        let (mut jobs, mut stale) = (BTreeMap::<&str, foldhash::HashSet<&str>>::new(), Vec::new());
        for Entry { name, job, .. } in self.written.values() {
            new.join(name).metadata().map_err(on_file(&self.path.join(name)))?;
            jobs.entry(job).or_default().insert(name);
        }
        if !self.path.exists() {
            return (Ledger::of(&new).add(self.written.values()))
                .and_then(|()| move_to(&new, &self.path))
                .map_err(on_file(&self.path));
        }
        for (job, names) in jobs {
            stale.extend(self.stale_files(job, names)?);
        }
        Ledger::of(&self.path).add(self.written.values()).map_err(on_file(&self.path))?;

        let replaced = self.written.keys().filter(|name| self.path.join(name).exists());
        let leaving = replaced.chain(&stale).map(|name| [self.path.join(name), old.join(name)]);
        let coming = self.written.keys().map(|name| [new.join(name), self.path.join(name)]);
        let moves: Vec<[PathBuf; 2]> = leaving.chain(coming.clone()).collect();
        for [staged, path] in coming {
            keep_permissions(&path, &staged).map_err(on_file(&path))?;
        }
        for (done, [from, to]) in moves.iter().enumerate() {
            if let Err(cause) = move_to(from, to) {
                moves[..done].iter().rev().for_each(|[from, to]| _ = fs::rename(to, from));
                return Err(on_file(if from.starts_with(&new) { to } else { from })(cause));
            }
        }
        for path in stale.iter().map(|name| self.path.join(name)) {
            let mut subfolders = path.ancestors().skip(1).take_while(|&folder| folder != self.path);
            let _not_empty = subfolders.try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}

fn move_to(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(parent(to)).and_then(|()| fs::rename(from, to))
}
