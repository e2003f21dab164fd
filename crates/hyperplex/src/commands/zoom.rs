//! Downscaled multiplexes.

use serde::{Deserialize, Serialize};

use super::nodes::{component, rings};
use super::replicates::given_or_embedded;
use super::results::Results;
use crate::correlation::{ZoomLevel, ZoomOptions};
use crate::embed::EmbedOptions;
use crate::graph::Names;
use crate::io::{OutputFolder, write_mapped, write_maps};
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
    /// Bring each level to the mean degree and clustering of the original, which gives a smaller network like it
    #[cfg_attr(feature = "clap", arg(long))]
    pub replica: bool,
}

/// What [`zoom`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zoom {
    /// The nodes that were merged.
    pub names: Names,
    /// The levels 1, 2, …. Where a layer's map was full, they have its [renormalised](ZoomLevel::renormalised) map.
    pub levels: Vec<ZoomLevel>,
    /// The angles that each level has in the clans paper's zooming, where all members weigh the same. It has no links.
    pub mean_angles: Vec<Multiplex>,
}

/// [Downscales](crate::correlation::zoom) the component of one layer or more, level by level. Layers without maps are
/// embedded.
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
    multiplex.require_circles("zooming out")?;
    let component = component(multiplex, run)?;
    let standard = options.standard.as_deref().map_or(Ok(0), |layer| component.find_layer(layer))?;
    let component = given_or_embedded(&component, &EmbedOptions::default(), 1, run)?.remove(0);
    let rings = rings(&component, run.seed)?;
    let mut levels =
        crate::correlation::zoom(&component, &Vec::from_iter(&rings), standard, &options.blocks)?;
    let (mut mean_angles, is_joint) = (Vec::new(), component.has_joint_maps());
    for (index, level) in levels.iter_mut().enumerate() {
        let alone = (0..rings.len()).map(|layer| Ok(level.multiplex.map_alone(layer)?.layers()[0].clone()));
        mean_angles.push(level.multiplex.with_layers(alone.collect::<Result<_>>()?).marked_joint(is_joint));
        let coarse = match options.replica {
            true => level.replica(&component, run.seed.stage("replica").item(index))?,
            false => level.renormalised(&component)?,
        };
        level.multiplex = coarse.marked_joint(is_joint);
    }
    Ok(Zoom { names: component.names().clone(), levels, mean_angles })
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
        for (number, (level, angles)) in (1..).zip(self.levels.iter().zip(&self.mean_angles)) {
            let (prefix, layers) = (format!("level{number}/"), level.multiplex.layers());
            write_mapped(folder, &prefix, &level.multiplex)?;
            // The other layers' maps are these angles already.
            let full = Vec::from_iter((0..layers.len()).filter(|&layer| layers[layer].model().is_some()));
            write_maps(folder, &prefix, &angles.layers_at(&full))?;
        }
        folder.table("members.tsv", &self.table())
    }
}
