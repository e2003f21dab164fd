//! What a user can choose about an analysis.

use serde::{Deserialize, Serialize};

use super::effect::FEWEST_TELLING_NULLS;
use super::sections::Section;
use super::trials::{Method, NullOrder};
use crate::commands::members::further_maps;
use crate::commands::replicates::given_or_embedded;
use crate::commands::screening::ScreenOptions;
use crate::correlation::SpectrumOptions;
use crate::embed::EmbedOptions;
use crate::error::within;
use crate::mutual::MutualOptions;
use crate::percolation::Strategy;
use crate::{Multiplex, Result, Run, require};

const REPLICATES: usize = 5;
const NULLS: usize = 99;

/// By default the draws stop at this many if R's test is settled. It is enough for the 95% range of the draws.
const FIRST_NULLS: usize = 39;

/// Above this many nodes a pair gets fewer of both.
const LARGE: usize = 100_000;

const MOST_NULLS: usize = 100_000;
const MOST_REPLICATES: usize = 1000;

/// The options of [`analyze`](super::analyze()).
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
    /// How many times to embed and measure each pair [default: 5, falling to 1 above 100,000 nodes; the members of a
    /// small pair come from up to 15 maps]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub replicates: Option<usize>,
    /// How many null counterparts to draw for each pair [default: 40, or 99 if those leave the test of R open,
    /// falling to 19 above 100,000 nodes]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub nulls: Option<usize>,
    /// How the spectrum is measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub spectrum: SpectrumOptions,
    /// Which node the attack removes next
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub strategy: Strategy,
    /// In which order the null counterpart loses its nodes
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub null_order: NullOrder,
    /// How the mutual graph is measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub mutual: MutualOptions,
    /// Also map each pair jointly, and say which nodes moved
    #[cfg_attr(feature = "clap", arg(long))]
    pub joint: bool,
    /// The parts of the study to do, beside the maps [default: all]
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_delimiter = ',', value_name = "A,B"))]
    pub sections: Vec<Section>,
}

impl AnalyzeOptions {
    /// The number of replicates, and the most null draws, for a pair of this size. The defaults fall in inverse proportion
    /// to a large one.
    pub fn draws(&self, nodes: usize) -> (usize, usize) {
        let shrunk = |full: usize, fewest: usize| (full * LARGE / nodes.max(1)).clamp(fewest, full);
        let nulls =
            self.nulls.unwrap_or(shrunk(NULLS, FEWEST_TELLING_NULLS).max(self.replicates.unwrap_or(0)));
        (self.replicates.unwrap_or(shrunk(REPLICATES, 1).min(nulls)), nulls)
    }

    /// The sections that were chosen and can be done on this component. The tests of annotations need the members.
    pub(super) fn sections_for(&self, component: &Multiplex) -> Vec<Section> {
        let is_chosen = |section| self.sections.is_empty() || self.sections.contains(&section);
        let is_done = |&section: &Section| match section {
            _ if section.needs_one_mode() && component.sides().is_some() && component.layers().len() > 1 => {
                false
            }
            Section::Members => is_chosen(section) || is_chosen(Section::Annotations),
            Section::Annotations => is_chosen(section) && !component.annotations().is_empty(),
            Section::Uncertainty => {
                is_chosen(section) && !component.has_maps() && self.draws(component.node_count()).0 > 1
            }
            _ => is_chosen(section),
        };
        Section::ALL.into_iter().filter(is_done).collect()
    }

    /// The number of replicates that the sections use, and the component with the maps of each. The members may get
    /// further maps, which follow.
    pub(crate) fn mapped(&self, component: &Multiplex, run: Run) -> Result<(usize, Vec<Multiplex>)> {
        let (sections, nodes) = (self.sections_for(component), component.node_count());
        let replicates = if sections.iter().any(|it| it.uses_replicates()) { self.draws(nodes).0 } else { 1 };
        let mut mapped = given_or_embedded(component, &self.embed, replicates, run)?;
        if sections.contains(&Section::Members) && self.replicates.is_none() {
            mapped.extend(further_maps(component, &self.embed, replicates, run)?);
        }
        Ok((replicates, mapped))
    }

    /// How a pair of this size is compared with its null, as one of this many.
    pub(super) fn method(&self, nodes: usize, replicates: usize, pairs: usize) -> Method {
        let (&Self { spectrum, strategy, null_order, .. }, most_nulls) = (self, self.draws(nodes).1);
        let nulls = self.nulls.unwrap_or(FIRST_NULLS.next_multiple_of(replicates).min(most_nulls));
        Method { replicates, nulls, most_nulls, spectrum, strategy, null_order, pairs }
    }

    /// Refuses before any long work what would fail on a pair of this size.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn check(&self, nodes: usize) -> Result<()> {
        self.check_draws(nodes)?;
        self.mutual.check()?;
        self.spectrum.check(nodes)
    }

    pub(super) fn check_draws(&self, nodes: usize) -> Result<()> {
        let (replicates, nulls) = self.draws(nodes);
        within("replicates", "the number of replicates", self.replicates.unwrap_or(1), 1..=MOST_REPLICATES)?;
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
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_default_draws_may_stop_early() {
        let draws = |nulls, nodes| {
            let method = AnalyzeOptions { nulls, ..Default::default() }.method(nodes, 5, 1);
            [method.nulls, method.most_nulls]
        };
        assert_eq!(
            [draws(None, 100), draws(Some(99), 100), draws(None, 1_000_000)],
            [[40, 99], [99, 99], [19, 19]]
        );
    }

    #[test]
    fn default_draws_shrink_only_above_a_hundred_thousand_nodes() {
        let draws = [100, 100_000, 200_000, 1_000_000].map(|nodes| AnalyzeOptions::default().draws(nodes));
        assert_eq!(draws, [(5, 99), (5, 99), (2, 49), (1, 19)]);
        assert_eq!(AnalyzeOptions { nulls: Some(3), ..AnalyzeOptions::default() }.draws(100), (3, 3));
    }
}
