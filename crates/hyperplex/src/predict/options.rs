//! What a user can choose about learning and judging a predictor.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::embed::EmbedOptions;
use crate::error::within;

const MISSING: f64 = 0.1;
const SPLITS: usize = 5;
const REPLICATES: usize = 4;

/// The most replicates, and the most splits.
pub(super) const MOST_REPEATS: usize = 100;

/// Above this many nodes the default number of replicates falls in inverse proportion.
const LARGE: usize = 50_000;

/// The options of [`Predictor::learn`](super::Predictor::learn).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct LearnOptions {
    /// The share of the layer's links that is taken to be missing, and that is hidden to learn or evaluate
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "SHARE", default_value_t = MISSING, allow_negative_numbers = true)
    )]
    pub missing: f64,
    /// How many times to embed each layer [default: 4, falling to 1 above 50,000 nodes]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub replicates: Option<usize>,
    /// How the layers are embedded.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub embed: EmbedOptions,
}

impl Default for LearnOptions {
    fn default() -> Self {
        Self { missing: MISSING, replicates: None, embed: EmbedOptions::default() }
    }
}

impl LearnOptions {
    pub(super) fn check(&self) -> Result<()> {
        within("missing", "the missing share of links", self.missing, 0.01..=0.5)?;
        within("replicates", "the number of replicates", self.replicates.unwrap_or(1), 1..=MOST_REPEATS)
    }

    pub(super) fn replicates(&self, nodes: usize) -> usize {
        self.replicates.unwrap_or((REPLICATES * LARGE / nodes.max(1)).clamp(1, REPLICATES))
    }
}

/// The options of [`evaluate`](super::evaluate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct EvaluateOptions {
    /// How many random sets of edges to hide, one after another
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = SPLITS))]
    pub splits: usize,
}

impl Default for EvaluateOptions {
    fn default() -> Self {
        Self { splits: SPLITS }
    }
}
