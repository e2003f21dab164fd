//! The clans of two maps or more.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::nodes::{component_or_placed, rings};
use crate::correlation::{ClanOptions, ClanTree};
use crate::graph::inverse;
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
    /// List each node's clan at this resolution, from 0 (one clan) to 1 (every node alone)
    #[cfg_attr(
        feature = "clap",
        arg(long, short, conflicts_with_all = ["steps", "splits"], allow_negative_numbers = true)
    )]
    pub z: Option<f64>,
}

/// The [clans](ClanTree) at every resolution, as `z clans largest mean_size`, or at one, as `node clan size`. Clans
/// are numbered from 1, largest first.
///
/// ```
/// use hyperplex::commands::{ClanTableOptions, clans, demo_network};
///
/// let run = hyperplex::Run::default();
/// let options = ClanTableOptions { z: Some(0.5), ..Default::default() };
/// assert!(clans(&demo_network(run)?, &options, run)?.column("clan").is_some());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// Unless there are two layers or more whose maps place the nodes of their component, and the options are in range.
pub fn clans(multiplex: &Multiplex, options: &ClanTableOptions, run: Run) -> Result<Table> {
    multiplex.require_layers(2..=usize::MAX)?;
    let component = component_or_placed(multiplex, run)?;
    let tree = ClanTree::new(&Vec::from_iter(&rings(&component, run.seed)?), run.progress)?;
    let Some(z) = options.z else {
        let rows = tree.curve(&options.curve)?;
        return Ok(with_fields!(Table::new(), rows; z, clans, largest, mean_size));
    };
    let clans = tree.clans(z)?;
    let mut by_size: Vec<u32> = (0..clans.sizes.len() as u32).collect();
    by_size.sort_by_key(|&clan| Reverse(clans.sizes[clan as usize]));
    let place = inverse(&by_size);
    Ok(Table::new()
        .with("node", component.names().iter())
        .with("clan", clans.labels.iter().map(|&clan| place[clan as usize] + 1))
        .with("size", clans.labels.iter().map(|&clan| clans.sizes[clan as usize])))
}
