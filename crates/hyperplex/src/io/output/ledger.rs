//! How hyperplex knows its own output: by a digest of the content, so that a file edited since is the user's.
//!
//! A folder of results lists its files in `.hyperplex`, which only grows, so that runs need no locks. A lone file
//! carries its job and digest as an extended attribute, or is listed in the same way where the file system has none.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

pub(super) const FILE_NAME: &str = ".hyperplex";

#[cfg(unix)]
mod attribute {
    use std::io;
    use std::path::Path;

    const NAME: &str = "user.hyperplex";

    pub fn get(path: &Path) -> Option<String> {
        String::from_utf8(xattr::get(path, NAME).ok()??).ok()
    }

    pub fn set(path: &Path, value: &str) -> io::Result<()> {
        xattr::set(path, NAME, value.as_bytes())
    }
}

#[cfg(not(unix))]
mod attribute {
    use std::io;
    use std::path::Path;

    pub fn get(_: &Path) -> Option<String> {
        None
    }

    pub fn set(_: &Path, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// A file that hyperplex wrote: one line of the ledger.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Entry {
    /// The path within the folder.
    pub name: String,
    pub job: String,
    pub digest: String,
    /// Whether it is a result on its own, and no part of the job's set of files.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lone: bool,
}

/// What hyperplex has written in a folder.
#[derive(Debug)]
pub(super) struct Ledger {
    folder: PathBuf,
    entries: BTreeSet<Entry>,
}

impl Ledger {
    /// A missing or damaged ledger vouches for nothing.
    pub(super) fn of(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        let entries = text.lines().filter_map(|line| serde_json::from_str::<Entry>(line).ok());
        Self { folder: folder.into(), entries: entries.filter(|entry| stays_inside(&entry.name)).collect() }
    }

    /// The jobs that wrote a file as it is now.
    pub(super) fn writers_of(&self, path: &Path) -> Vec<String> {
        let Ok(digest) = digest_of(path) else { return Vec::new() };
        let name = path.strip_prefix(&self.folder).unwrap_or(path);
        let listed =
            self.entries.iter().filter(|entry| entry.digest == digest && name == Path::new(&entry.name));
        let marked =
            attribute::get(path).and_then(|mark| Some(mark.strip_prefix(&digest)?.trim().to_owned()));
        listed.map(|entry| entry.job.clone()).chain(marked).collect()
    }

    /// The names, among those wanted, of the files that are still as a job wrote them.
    pub(super) fn files_of(&self, job: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let is_intact =
            |entry: &&Entry| digest_of(&self.folder.join(&entry.name)).is_ok_and(|it| it == entry.digest);
        let entries =
            self.entries.iter().filter(|entry| entry.job == job && !entry.lone && is_wanted(&entry.name));
        entries.filter(is_intact).map(|entry| entry.name.clone()).collect()
    }

    pub(super) fn add<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> io::Result<()> {
        let new = entries.into_iter().filter(|entry| !self.entries.contains(entry));
        let lines: String =
            new.map(|entry| serde_json::to_string(entry).expect("plain text") + "\n").collect();
        File::options()
            .create(true)
            .append(true)
            .open(self.folder.join(FILE_NAME))?
            .write_all(lines.as_bytes())
    }
}

pub(super) fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Records that a staged file, bound for this folder, is hyperplex's.
pub(super) fn mark(staged: &Path, folder: &Path, entry: Entry) -> io::Result<()> {
    let mark = format!("{} {}", entry.digest, entry.job);
    attribute::set(staged, &mark).or_else(|_| Ledger::of(folder).add([&entry]))
}

/// Writes a new file and returns its digest.
pub(super) fn write_digested(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    let mut out = BufWriter::with_capacity(1 << 16, Digesting(File::create(path)?, Xxh3::new()));
    content(&mut out)?;
    Ok(out.into_inner()?.digest())
}

fn digest_of(path: &Path) -> io::Result<String> {
    let mut out = Digesting(io::sink(), Xxh3::new());
    io::copy(&mut io::BufReader::with_capacity(1 << 16, File::open(path)?), &mut out)?;
    Ok(out.digest())
}

struct Digesting<W>(W, Xxh3);

impl<W> Digesting<W> {
    fn digest(&self) -> String {
        format!("{:016x}", self.1.digest())
    }
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
