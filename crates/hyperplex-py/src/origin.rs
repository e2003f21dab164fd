//! Where a result came from, which decides what saving it may replace.

use std::path::PathBuf;

use hyperplex::io::Overwrite;
use serde::{Deserialize, Serialize};

/// The command that made a result, and the files that it was made from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    pub command: String,
    pub inputs: Vec<PathBuf>,
}

impl Origin {
    pub fn overwrite(&self, force: bool) -> Overwrite {
        Overwrite { job: self.command.clone(), force, inputs: self.inputs.clone() }
    }

    /// The origin of a part of the result, whose file is not that of the whole.
    pub fn part(&self, name: &str) -> Self {
        Self { command: format!("{} {name}", self.command), inputs: self.inputs.clone() }
    }
}
