//! Where a multiplex came from, so that its results can say how to get them again.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Multiplex;
use crate::options::{Named, changed};

/// The files that were named as an input, and how they were read. Files go by their names, without their folders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The files of the network; none if it was in memory.
    pub files: Vec<String>,
    /// The files of any given maps.
    pub maps: Vec<String>,
    /// The options of reading that differ from their defaults.
    pub options: Named,
}

impl Origin {
    pub(crate) fn file_name(path: &Path) -> String {
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
    }

    /// This origin with that of each of some maps, which are their files or else in memory.
    pub(super) fn with_maps<'a>(&self, maps: impl Iterator<Item = &'a Self>) -> Self {
        let mut origin = Self { maps: Vec::new(), ..self.clone() };
        for map in maps.filter(|map| map.files.is_empty()) {
            origin.maps.extend_from_slice(&map.maps);
            origin.options.extend(map.options.clone());
        }
        origin
    }

    /// Records those of some options that differ from their defaults.
    pub(crate) fn with_options<T: Default + Serialize>(mut self, options: &T) -> Self {
        self.options.extend(changed(options));
        self
    }
}

/// An origin that takes no part in comparisons: the same network is equal whatever it was read from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Recorded(pub Origin);

impl PartialEq for Recorded {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Multiplex {
    /// Where it came from.
    pub fn origin(&self) -> &Origin {
        &self.origin.0
    }

    pub(crate) fn with_origin(self, origin: Origin) -> Self {
        Self { origin: Recorded(origin).into(), ..self }
    }
}
