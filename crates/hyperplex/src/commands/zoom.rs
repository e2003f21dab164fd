//! Downscaled multiplexes.

use serde::{Deserialize, Serialize};

use super::nodes::{component, rings};
use super::results::Results;
use crate::correlation::{ZoomLevel, ZoomOptions};
use crate::graph::Names;
use crate::io::{OutputFolder, write_mapped};
use crate::table::Table;
use crate::{Multiplex, Result, Run};

/// The options of [`zoom`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ZoomOutOptions {
    /// The layer whose order makes the blocks, by id or name [default: the first]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER"))]
    pub standard: Option<String>,
    /// How the blocks are cut.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub blocks: ZoomOptions,
}

/// What [`zoom`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zoom {
    /// The nodes that were merged.
    pub names: Names,
    /// The levels 1, 2, ….
    pub levels: Vec<ZoomLevel>,
}

/// [Downscales](crate::correlation::zoom) the component of two mapped layers or more, level by level.
///
/// ```
/// use hyperplex::commands::{demo_network, zoom};
///
/// let run = hyperplex::Run::default();
/// let zoomed = zoom(&demo_network(run)?, &Default::default(), run)?;
/// assert_eq!(zoomed.levels[0].multiplex.node_count(), zoomed.names.len().div_ceil(2));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If a map lacks a node of the component, an option is out of range, or there are too few nodes.
pub fn zoom(multiplex: &Multiplex, options: &ZoomOutOptions, run: Run) -> Result<Zoom> {
    multiplex.require_layers(2..=usize::MAX)?;
    let component = component(multiplex, run)?;
    let standard = options.standard.as_deref().map_or(Ok(0), |layer| component.find_layer(layer))?;
    let rings = rings(&component, run.seed)?;
    let levels = crate::correlation::zoom(&component, &Vec::from_iter(&rings), standard, &options.blocks)?;
    Ok(Zoom { names: component.names().clone(), levels })
}

fn supernodes(level: &ZoomLevel) -> impl Iterator<Item = u32> {
    level.supernodes.iter().map(|supernode| supernode + 1)
}

impl Results for Zoom {
    /// The supernode of each node at each level.
    fn table(&self) -> Table {
        let (nodes, levels) = (Table::new().with("node", self.names.iter()), (1..).zip(&self.levels));
        levels.fold(nodes, |table, (number, level)| table.with(format!("level{number}"), supernodes(level)))
    }

    fn networks(&self) -> Vec<&Multiplex> {
        self.levels.iter().map(|level| &level.multiplex).collect()
    }

    fn network_tables(&self, index: usize) -> Vec<(String, Table)> {
        let nodes = Table::new().with("node", self.names.iter());
        vec![("members".into(), nodes.with("supernode", supernodes(&self.levels[index])))]
    }

    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        for (number, level) in (1..).zip(&self.levels) {
            write_mapped(folder, &format!("level{number}/"), &level.multiplex)?;
        }
        folder.table("members.tsv", &self.table())
    }
}
