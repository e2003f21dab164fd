//! What a user can choose about an analysis.

use serde::{Deserialize, Serialize};

use crate::correlation::SpectrumOptions;
use crate::embed::{Effort, EmbedOptions};
use crate::percolation::Strategy;
use crate::study::info::ScreenOptions;
use crate::study::mutual::MutualOptions;
use crate::{Result, require};

const REPLICATES: usize = 5;
const NULLS: usize = 99;

/// With this many draws the smallest p-value is 0.05.
const FEWEST_DEFAULT_NULLS: usize = 19;

const MOST_NULLS: usize = 100_000;

/// Above this many nodes the default numbers of replicates and null draws fall in inverse proportion.
const LARGE: usize = 100_000;

/// The most origins in the spectrum of a null draw of over [`LARGE`] nodes.
const LARGE_NULL_ORIGINS: usize = 4;

/// The options of [`analyze`](super::analyze).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AnalyzeOptions {
    /// Which pairs of layers are taken.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub screen: ScreenOptions,
    /// How the layers are embedded.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub embed: EmbedOptions,
    /// How many times to embed and measure each pair [default: 5, falling to 1 above 100,000 nodes]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub replicates: Option<usize>,
    /// How many null counterparts to draw for each pair [default: 99, falling to 19 above 100,000 nodes]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub nulls: Option<usize>,
    /// How the spectrum is measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub spectrum: SpectrumOptions,
    /// Which node the attack removes next
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub strategy: Strategy,
    /// How the mutual graph is measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub mutual: MutualOptions,
}

impl AnalyzeOptions {
    /// The numbers of replicates and of null draws for a pair of this size.
    pub fn draws(&self, nodes: usize) -> (usize, usize) {
        let shrunk = |full: usize, fewest: usize| (full * LARGE / nodes.max(1)).clamp(fewest, full);
        let nulls =
            self.nulls.unwrap_or(shrunk(NULLS, FEWEST_DEFAULT_NULLS).max(self.replicates.unwrap_or(0)));
        (self.replicates.unwrap_or(shrunk(REPLICATES, 1).min(nulls)), nulls)
    }

    /// The options for the null, which are cheaper for a large pair. A null has no clans for the blocks to fall in or
    /// out of step with, so it needs few origins, and maps with larger errors only make the test stricter.
    pub(super) fn for_null(&self, nodes: usize) -> Self {
        let mut options = self.clone();
        if nodes > LARGE {
            options.spectrum.origins = options.spectrum.origins.min(LARGE_NULL_ORIGINS);
            if options.embed.effort == Effort::Default {
                options.embed.effort = Effort::Fast;
            }
        }
        options
    }

    /// Refuses before any long work what would fail on a pair of this size.
    pub(crate) fn check(&self, nodes: usize) -> Result<()> {
        let (replicates, nulls) = self.draws(nodes);
        require!(
            (1..=MOST_NULLS).contains(&nulls),
            "nulls" = nulls,
            "the number of null draws must be from 1 to {MOST_NULLS}"
        );
        require!(
            (1..=nulls).contains(&replicates),
            "replicates" = replicates,
            "the number of replicates must be from 1 to the number of null draws, {nulls}"
        );
        self.mutual.check()?;
        self.spectrum.check(nodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_draws_shrink_only_above_a_hundred_thousand_nodes() {
        let draws = [100, 100_000, 200_000, 1_000_000].map(|nodes| AnalyzeOptions::default().draws(nodes));
        assert_eq!(draws, [(5, 99), (5, 99), (2, 49), (1, 19)]);
        assert_eq!(AnalyzeOptions { nulls: Some(3), ..AnalyzeOptions::default() }.draws(100), (3, 3));
    }
}
