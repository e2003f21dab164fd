//! Networks drawn from maps that are already known.

use super::sample_edges;
use crate::graph::{Layer, Multiplex, Names, Node};
use crate::model::Map;
use crate::{Progress, Result, Seed};

/// Draws one layer from each map, independently. Each map comes with the names of its nodes, and the multiplex has
/// the nodes of all of them. The layers are named 1, 2, ….
///
/// # Errors
/// As for [`sample_edges`].
///
/// # Panics
/// If a map has more nodes than names.
pub fn sample_multiplex(maps: &[(&Names, Map)], seed: Seed, progress: &dyn Progress) -> Result<Multiplex> {
    let mut all: Vec<&str> = maps.iter().flat_map(|(names, _)| names.iter()).collect();
    all.sort_by(|a, b| Names::order(a, b));
    all.dedup();
    let all: Names = all.into_iter().collect();
    let mut layers = Vec::new();
    for (index, (names, map)) in maps.iter().enumerate() {
        let places: Vec<Node> = names.iter().filter_map(|name| all.find(name)).collect();
        let mut edges = sample_edges(map, seed.stage("layer").item(index), progress)?;
        edges.as_flattened_mut().iter_mut().for_each(|node| *node = places[*node as usize]);
        layers.push(numbered_layer(index, edges));
    }
    Ok(Multiplex { names: all, layers })
}

pub(super) fn numbered_layer(index: usize, edges: Vec<[Node; 2]>) -> Layer {
    let id = (index + 1).to_string();
    Layer::new(&id, &id, edges)
}
