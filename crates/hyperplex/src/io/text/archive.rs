//! Zip archives.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::file_error;
use super::files::{Files, too_large, unpacking_limit};
use crate::Result;

/// A zip archive, which is also what a workbook is.
pub(crate) struct Zip<'a> {
    path: &'a Path,
    archive: zip::ZipArchive<Cursor<&'a [u8]>>,
    limit: u64,
}

impl<'a> Zip<'a> {
    /// The archive, if the bytes start as one does.
    pub fn open(path: &'a Path, bytes: &'a [u8]) -> Result<Option<Self>> {
        if !bytes.starts_with(super::ZIP_SIGNATURE) {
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
