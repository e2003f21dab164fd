//! The clans of some maps.

use serde::{Deserialize, Serialize};

use super::analyze::AnalyzeOptions;
use super::members::{members, members_in_words, members_table};
use super::nodes::component_or_placed;
use super::replicates::given_or_embedded;
use crate::correlation::{ClanOptions, ClanTree};
use crate::groups::largest_first;
use crate::table::{Table, with_fields};
use crate::{Multiplex, Result, Run};

/// The options of [`clans`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ClanTableOptions {
    /// Where the clans are counted.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub curve: ClanOptions,
    /// List each node's clan at this resolution, from 0 (one clan) to 1 (every node alone); auto chooses it, and
    /// lists the members as analyze does
    #[cfg_attr(
        feature = "clap",
        arg(long, short, conflicts_with_all = ["steps", "splits"], allow_negative_numbers = true)
    )]
    pub z: Option<Resolution>,
}

/// The resolution at which clans are listed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "not a resolution, expected a number from 0 to 1, or \"auto\"")]
pub enum Resolution {
    /// The one that suits the maps; see [`clan_resolution`](crate::correlation::clan_resolution).
    Auto,
    /// This z.
    #[serde(untagged)]
    At(f64),
}

impl std::str::FromStr for Resolution {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        if word == "auto" {
            Ok(Self::Auto)
        } else {
            word.parse().map(Self::At).or(Err("expected a number from 0 to 1, or auto"))
        }
    }
}

/// The [clans](ClanTree) at every resolution, as `z clans largest mean_size`, or at one, as `node clan size`. Clans
/// are numbered from 1, largest first. Layers without maps are embedded. [`Resolution::Auto`] gives the agreed
/// [`Members`](crate::groups::Members), with their `stability`.
///
/// ```
/// use hyperplex::commands::{ClanTableOptions, Resolution, clans, demo_network};
///
/// let run = hyperplex::Run::default();
/// let options = ClanTableOptions { z: Some(Resolution::At(0.5)), ..Default::default() };
/// assert!(clans(&demo_network(run)?, &options, run)?.column("clan").is_some());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If a map lacks a node of the component, or an option is out of range.
pub fn clans(multiplex: &Multiplex, options: &ClanTableOptions, run: Run) -> Result<Table> {
    multiplex.require_independent_maps()?;
    let (component, usual) = (component_or_placed(multiplex, run)?, AnalyzeOptions::default());
    if options.z == Some(Resolution::Auto) {
        let found = members(&usual.mapped(&component, run)?.1, run)?;
        run.progress.note(members_in_words(&found).into());
        let sizes = found.sizes();
        return Ok(members_table(&component, &found)
            .with("size", found.clans.iter().map(|&clan| sizes[clan as usize])));
    }
    let component = given_or_embedded(&component, &usual.embed, 1, run)?.remove(0);
    let tree = ClanTree::of_positions(&component.positions()?, run.seed, run.progress)?;
    let Some(Resolution::At(z)) = options.z else {
        let rows = tree.curve(&options.curve)?;
        return Ok(with_fields!(Table::new(), rows; z, clans, largest, mean_size));
    };
    let clans = tree.clans(z)?;
    Ok(Table::new()
        .with("node", component.names().iter())
        .with("clan", largest_first(&clans).into_iter().map(|clan| clan + 1))
        .with("size", clans.labels.iter().map(|&clan| clans.sizes[clan as usize])))
}
