//! Angular coarse-graining (Eq. (1) of the clans paper): consecutive nodes of a standard layer merge into supernodes,
//! which take the circular mean of their members' angles in every layer.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::Ring;
use super::ring::common_node_count;
use crate::graph::{Names, Node};
use crate::model::Map;
use crate::model::angle::{circular_mean, wrap};
use crate::{Error, Layer, Multiplex, Result, message, require};

/// Zooming out goes on while at least this many nodes are left.
pub(super) const FEWEST_NODES: usize = 8;

/// The default block size, λ.
pub(super) const BLOCK: usize = 2;

/// The options of [`zoom`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ZoomOptions {
    /// How many consecutive nodes merge into one supernode, λ
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = BLOCK))]
    pub block: usize,
    /// The angle, in radians, at which the first block starts
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "ANGLE", default_value_t, allow_negative_numbers = true)
    )]
    pub origin: f64,
}

impl Default for ZoomOptions {
    fn default() -> Self {
        Self { block: BLOCK, origin: 0.0 }
    }
}

impl ZoomOptions {
    pub(super) fn check(&self) -> Result<()> {
        require!(self.block >= 2, "block" = self.block, "the block size must be at least 2");
        require!(self.origin.is_finite(), "origin" = self.origin, "the origin must be a finite angle");
        Ok(())
    }
}

/// A downscaled multiplex.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ZoomLevel {
    /// The supernodes, named 1, 2, … from the origin. They are linked in a layer where any of their members are, and
    /// each layer's map has their angles.
    pub multiplex: Multiplex,
    /// The supernode of each node of the original multiplex.
    pub supernodes: Vec<Node>,
}

/// The multiplex at levels 1, 2, …, while at least 8 supernodes are left. There is one ring for each layer, and
/// `standard` is the index of the layer whose order makes the blocks. The last block may be short.
///
/// # Errors
/// If the rings do not fit the multiplex, an option is out of range, or one step would leave fewer than 8 supernodes.
pub fn zoom(
    multiplex: &Multiplex,
    rings: &[&Ring],
    standard: usize,
    options: &ZoomOptions,
) -> Result<Vec<ZoomLevel>> {
    let (nodes, block) = (common_node_count(rings)?, options.block);
    options.check()?;
    require!(
        nodes == multiplex.node_count() && rings.len() == multiplex.layers().len(),
        "zooming needs an angle for each node in each layer of the multiplex"
    );
    require!(standard < rings.len(), "there is no layer at index {standard} to take as the standard");
    if nodes.div_ceil(block) < FEWEST_NODES {
        return Err(Error::Unsuitable(message!(
            "blocks of {block} would leave fewer than {FEWEST_NODES} supernodes of these {nodes} nodes"
        )));
    }
    let (mut angles, order) = angles_from(rings, standard, rings[standard].rank_at(options.origin));
    let mut places = crate::graph::inverse(&order);
    let mut levels: Vec<ZoomLevel> = Vec::new();
    while places.len().div_ceil(block) >= FEWEST_NODES {
        let merged = |node: Node| (places[node as usize] as usize / block) as Node;
        let merge_layer =
            |layer: &Layer| layer.with_edges(layer.edges().iter().map(|edge| edge.map(merged)).collect());
        let (finer, supernodes) = match levels.last() {
            Some(level) => (&level.multiplex, level.supernodes.iter().copied().map(merged).collect()),
            None => (multiplex, (0..nodes as Node).map(merged).collect()),
        };
        let layers = finer.layers().iter().map(merge_layer).collect();
        angles = angles.iter().map(|angles| merge_blocks(angles, block)).collect();
        places = (0..angles[0].len() as u32).collect();
        let coarse = Multiplex::of_valid(Names::of_integers(1..=places.len() as i64), layers);
        let multiplex = coarse.placed_by(angles.iter().cloned().map(Map::of_angles));
        levels.push(ZoomLevel { multiplex, supernodes });
    }
    Ok(levels)
}

/// Each layer's angles in the standard layer's order from rank `start`, and that order.
pub(super) fn angles_from(rings: &[&Ring], standard: usize, start: usize) -> (Vec<Vec<f64>>, Vec<Node>) {
    let (before, after) = rings[standard].order.split_at(start);
    let order = [after, before].concat();
    (rings.iter().map(|ring| order.iter().map(|&node| ring.angle(node)).collect()).collect(), order)
}

/// The circular mean of each block of consecutive angles.
pub(super) fn merge_blocks(angles: &[f64], block: usize) -> Vec<f64> {
    let mean = |members: &[f64]| match *members {
        // The mean of two is the middle of the shorter arc, which needs no trigonometry.
        [a, b] => {
            let middle = (a + b) / 2.0;
            if (a - b).abs() <= PI {
                middle
            } else {
                wrap(if middle < PI { middle + PI } else { middle - PI })
            }
        }
        _ => circular_mean(members.iter().copied()),
    };
    angles.chunks(block).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn supernodes_are_blocks_of_the_standard_layer_linked_through_their_members() {
        let ascending: Vec<f64> = (0..33).map(|node| f64::from(node) / 10.0).collect();
        let descending: Vec<f64> = ascending.iter().map(|angle| 6.0 - angle).collect();
        let rings = Ring::pair([&ascending, &descending], Seed(0)).unwrap();
        let layers = vec![Layer::new("1", "a", vec![[0, 1], [31, 32]]), Layer::new("2", "b", vec![[0, 32]])];
        let multiplex = Multiplex::of_valid(Names::of_integers(0..33), layers);

        let levels = zoom(&multiplex, &rings.each_ref(), 1, &ZoomOptions::default()).unwrap();
        assert_eq!(levels.iter().map(|level| level.multiplex.node_count()).collect::<Vec<_>>(), [17, 9]);
        assert_eq!(levels[0].multiplex.layers()[0].edges(), [[15, 16]]);
        assert_eq!(levels[1].multiplex.layers()[1].edges(), [[0, 8]]);
        assert_eq!(levels[1].supernodes[..6], [8, 7, 7, 7, 7, 6]);
        let maps = levels[1].multiplex.maps().unwrap();
        assert!((maps[0].theta[7] - 0.25).abs() < 1e-12 && (maps[1].theta[7] - 5.75).abs() < 1e-12);
    }
}
