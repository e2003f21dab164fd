//! Where bytes come from: the disk, standard input and gzip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use super::{Text, file_error};
use crate::Result;
use crate::io::{limits, on_file};

/// The files that a reader can reach.
pub(crate) enum Files {
    /// The file system, where `-` is standard input.
    Disk,
    /// The members of an archive, which can refer to nothing outside it.
    Memory(BTreeMap<PathBuf, Vec<u8>>),
}

impl Files {
    /// A file's bytes, unpacked if they are gzip.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = match self {
            Self::Memory(members) => members.get(path).cloned().ok_or(io::ErrorKind::NotFound.into()),
            Self::Disk if path == Path::new("-") => read_within(io::stdin().lock(), 0, limits::FILE_BYTES),
            Self::Disk => File::open(path)
                .and_then(|file| read_within(&file, file.metadata()?.len(), limits::FILE_BYTES)),
        }
        .map_err(on_file(path))?;
        if !bytes.starts_with(&[0x1f, 0x8b]) {
            return Ok(bytes);
        }
        read_within(MultiGzDecoder::new(&bytes[..]), 0, unpacking_limit(bytes.len()))
            .map_err(|cause| file_error(path, format!("cannot unpack this gzip file: {cause}")))
    }

    pub fn text(&self, path: &Path) -> Result<Text> {
        Text::decode(path, self.bytes(path)?)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Memory(members) => members.contains_key(path),
        }
    }

    /// A file's size as it is stored.
    pub fn size(&self, path: &Path) -> Option<u64> {
        match self {
            Self::Disk => Some(path.metadata().ok()?.len()),
            Self::Memory(members) => Some(members.get(path)?.len() as u64),
        }
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_dir(),
            Self::Memory(members) => members.keys().any(|member| member != path && member.starts_with(path)),
        }
    }

    /// The files and folders directly in a folder.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        match self {
            Self::Disk => fs::read_dir(folder)
                .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
                .map_err(on_file(folder)),
            Self::Memory(members) => {
                let child =
                    |member: &PathBuf| Some(folder.join(member.strip_prefix(folder).ok()?.iter().next()?));
                let mut children: Vec<PathBuf> = members.keys().filter_map(child).collect();
                children.dedup();
                Ok(children)
            }
        }
    }
}

/// The most bytes that a packed file of this size may hold.
pub(crate) fn unpacking_limit(packed: usize) -> u64 {
    (packed as u64 * limits::UNPACKING_RATIO).clamp(limits::UNPACKED_BYTES, limits::FILE_BYTES)
}

pub(super) fn too_large(limit: u64) -> io::Error {
    let remedy = if limit < limits::FILE_BYTES { "; if it is genuine, unpack it first" } else { "" };
    io::Error::other(format!("its content is larger than the limit of {} MiB{remedy}", limit >> 20))
}

fn read_within(mut source: impl Read, expected: u64, limit: u64) -> io::Result<Vec<u8>> {
    if expected > limit {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected as usize + 1)?;
    // An endless run of zeros is no text; its start is enough for the refusal.
    source.by_ref().take(1 << 12).read_to_end(&mut bytes)?;
    if bytes.iter().any(|&byte| byte != 0) {
        source.take(limit).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

fn without_gz(path: &Path) -> &Path {
    let is_gzip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    Path::new(if is_gzip { path.file_stem() } else { path.file_name() }.unwrap_or_default())
}

/// A file's extension before any `.gz`, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    without_gz(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name without its extension and any `.gz`.
pub(crate) fn stem(path: &Path) -> String {
    without_gz(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
