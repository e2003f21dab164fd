//! Where bytes come from: the disk, standard input, gzip and zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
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

fn too_large(limit: u64) -> io::Error {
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

/// A zip archive, which is also what a workbook is.
pub(crate) struct Zip<'a> {
    path: &'a Path,
    archive: zip::ZipArchive<Cursor<&'a [u8]>>,
    limit: u64,
}

impl<'a> Zip<'a> {
    /// The archive, if the bytes start as one does.
    pub fn open(path: &'a Path, bytes: &'a [u8]) -> Result<Option<Self>> {
        if !bytes.starts_with(b"PK\x03\x04") {
            return Ok(None);
        }
        let archive =
            zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| Self::error(path, cause.into()))?;
        Ok(Some(Self { path, archive, limit: unpacking_limit(bytes.len()) }))
    }

    fn error(path: &Path, cause: io::Error) -> crate::Error {
        file_error(path, format!("cannot unpack this zip or xlsx file: {cause}"))
    }

    pub fn is_workbook(&self) -> bool {
        self.archive.index_for_name("xl/workbook.xml").is_some()
    }

    /// The members, as files in a folder that has the archive's path.
    pub fn unpack(mut self) -> Result<Files> {
        let (folder, mut members) = (self.path, BTreeMap::new());
        self.each_member(|name, member| {
            let mut bytes = Vec::new();
            member.read_to_end(&mut bytes)?;
            members.insert(folder.join(name), bytes);
            Ok(())
        })?;
        Ok(Files::Memory(members))
    }

    /// Checks the limit, for another library to unpack the archive. Stated sizes can lie, so this unpacks too.
    pub fn check_size(mut self) -> Result<()> {
        self.each_member(|_, member| io::copy(member, &mut io::sink()).map(drop))
    }

    fn each_member(&mut self, mut visit: impl FnMut(PathBuf, &mut dyn Read) -> io::Result<()>) -> Result<()> {
        let mut room = self.limit;
        (0..self.archive.len())
            .try_for_each(|index| {
                let member = self.archive.by_index(index)?;
                if member.is_dir() {
                    return Ok(());
                }
                let name =
                    member.enclosed_name().ok_or_else(|| io::Error::other("a member's name is not valid"))?;
                let mut member =
                    if member.size() < room { member.take(room) } else { return Err(too_large(self.limit)) };
                visit(name, &mut member)?;
                room = member.limit();
                if room == 0 { Err(too_large(self.limit)) } else { Ok(()) }
            })
            .map_err(|cause| Self::error(self.path, cause))
    }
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
