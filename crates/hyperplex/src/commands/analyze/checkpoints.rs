//! The finished pairs of an analysis that is under way.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::sections::Pair;
use crate::Result;
use crate::io::Kept;

const FOLDER: &str = ".hyperplex-pairs";

/// The pairs that are kept in an output folder until all results are there, so that a stopped analysis can resume.
#[derive(Clone, Debug)]
pub struct Checkpoints(Kept);

impl Checkpoints {
    /// Those of this output folder, which need not exist yet.
    pub fn of(output: impl AsRef<Path>) -> Self {
        Self(Kept(output.as_ref().join(FOLDER)))
    }

    /// Removes them, once the results are written.
    ///
    /// # Errors
    /// If they cannot be removed.
    pub fn discard(self) -> Result<()> {
        self.0.discard()
    }

    /// The name of a job's result, which changes with its input, options and seed, and with the program's version.
    pub(super) fn key(job: &impl serde::Serialize) -> String {
        Kept::key(&rmp_serde::to_vec_named(&(env!("CARGO_PKG_VERSION"), job)).expect("plain data"))
    }

    /// A file that a power cut left damaged counts as missing.
    pub(super) fn load(&self, key: &str) -> Option<Pair> {
        let file = self.0.load(key)?;
        let (content, digest) = file.split_last_chunk()?;
        (xxh3_64(content).to_le_bytes() == *digest).then(|| rmp_serde::from_slice(content).ok())?
    }

    /// MessagePack, unlike JSON, keeps every number as it is.
    pub(super) fn keep(&self, key: &str, pair: &Pair) -> Result<()> {
        let mut content = rmp_serde::to_vec_named(pair).expect("plain data");
        content.extend(xxh3_64(&content).to_le_bytes());
        self.0.keep(key, &content)
    }
}
