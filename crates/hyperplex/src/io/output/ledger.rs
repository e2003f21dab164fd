//! How hyperplex knows its own output: by a digest of the content, so that a file edited since is the user's.
//!
//! A folder of results lists its digests in `.hyperplex`. A lone file carries its digest as an extended attribute,
//! or is listed in the same way where the file system has none.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::parent;

pub(super) const FILE_NAME: &str = ".hyperplex";
const ATTRIBUTE: &str = "user.hyperplex";

/// A file that hyperplex wrote: one line of the ledger.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Entry {
    /// The path within the folder.
    pub name: String,
    /// The set of results that it belongs to; empty for a lone file.
    pub job: String,
    pub digest: String,
}

impl Entry {
    /// Whether the file is still as it was written.
    pub(super) fn is_intact(&self, folder: &Path) -> bool {
        digest_of(&folder.join(&self.name)).is_ok_and(|digest| digest == self.digest)
    }
}

/// What hyperplex has written in a folder.
#[derive(Debug)]
pub(super) struct Ledger {
    folder: PathBuf,
    pub entries: Vec<Entry>,
}

impl Ledger {
    /// A missing or damaged ledger vouches for nothing.
    pub(super) fn of(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        let entries = text.lines().filter_map(|line| serde_json::from_str::<Entry>(line).ok());
        Self { folder: folder.into(), entries: entries.filter(|entry| stays_inside(&entry.name)).collect() }
    }

    fn entries_at(&self, path: &Path) -> impl Iterator<Item = &Entry> {
        let name = path.strip_prefix(&self.folder).unwrap_or(path);
        self.entries.iter().filter(move |entry| name == Path::new(&entry.name))
    }

    /// Whether a file is a network or a map in the results of some other job, such as a planted truth.
    pub(super) fn holds_data_of_another(&self, job: &str, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "edges" || extension == "inf_coord")
            && self
                .entries_at(path)
                .any(|entry| !["", job].contains(&&*entry.job) && entry.is_intact(&self.folder))
    }

    pub(super) fn vouches_for(&self, path: &Path) -> bool {
        let Ok(digest) = digest_of(path) else { return false };
        self.entries_at(path).any(|entry| entry.digest == digest)
            || xattr::get(path, ATTRIBUTE).is_ok_and(|mark| mark.as_deref() == Some(digest.as_bytes()))
    }
}

pub(super) fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

pub(super) fn lines<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    entries.into_iter().map(|entry| serde_json::to_string(entry).expect("plain text") + "\n").collect()
}

/// Records that the staged file, bound for `path`, is hyperplex's.
pub(super) fn mark(staged: &Path, path: &Path, digest: String) -> io::Result<()> {
    xattr::set(staged, ATTRIBUTE, digest.as_bytes()).or_else(|_| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut ledger = File::options().create(true).append(true).open(parent(path).join(FILE_NAME))?;
        ledger.write_all(lines([&Entry { name, job: String::new(), digest }]).as_bytes())
    })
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
