//! An analysis in memory.

use serde::{Deserialize, Serialize};

use super::network::NetworkStudy;
use super::options::AnalyzeOptions;
use super::sections::Pair;
use crate::correlation::{Correlation, pearson};
use crate::options::{Named, defaults, flattened, from_named};
use crate::resemblance::Resemblance;
use crate::{Multiplex, Origin, Preparation, Seed};

/// All that [`analyze`](super::analyze()) finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// How it was made.
    pub provenance: Provenance,
    /// The pairs of layers, largest first.
    pub pairs: Vec<Pair>,
    /// The study of the one layer, if there is only one. Then there are no pairs.
    pub network: Option<NetworkStudy>,
    /// Which layers resemble which, if there are three or more.
    pub resemblance: Option<Resemblance>,
    /// For the [`demo`](crate::commands::demo()), the network with its true maps.
    pub planted: Option<Multiplex>,
}

/// How an analysis was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The [layout](super::FORMAT) in which it was first stored.
    pub format: u32,
    /// The version of hyperplex.
    pub version: String,
    /// The seed.
    pub seed: Seed,
    /// The options, as that version had them.
    pub options: serde_json::Value,
    /// The files of the input, and how they were read. Format 1 lacks this and the chosen layers.
    pub input: Option<Origin>,
    /// The ids of the layers in the order that they were chosen, unless all were taken.
    pub chosen_layers: Option<Vec<String>>,
    /// The [hash](Multiplex::hash) of the whole input.
    pub input_hash: String,
    /// Whether the maps were given, rather than found.
    pub maps_given: bool,
    /// Which pairs were left out, if any.
    pub selection: Option<String>,
    /// What was done to the input's layers first, if anything was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preparation: Option<Preparation>,
}

impl Provenance {
    /// Whether the analysis had the present tests and intervals. Those of format 1 did not.
    pub fn has_verdicts(&self) -> bool {
        self.format > 1
    }

    /// The options that this version knows too, and defaults for the rest.
    pub fn known_options(&self) -> AnalyzeOptions {
        let (known, mut recorded): (_, Named) =
            (defaults::<AnalyzeOptions>(), flattened(self.options.clone()));
        recorded.retain(|name, _| known.contains_key(name));
        from_named(&recorded).unwrap_or_default()
    }
}

impl Analysis {
    /// ρ(m, R) over the pairs, if at least three were compared with their nulls.
    pub fn m_robustness_correlation(&self) -> Option<Correlation> {
        let compared = self.pairs.iter().filter_map(|pair| pair.comparison.as_ref());
        let (m, robustness): (Vec<f64>, Vec<f64>) =
            compared.map(|it| (it.m.value, it.robustness.value)).unzip();
        pearson(&m, &robustness)
    }
}
