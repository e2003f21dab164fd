//! The nodes that a command works on, and their angles in the maps that it was given.

use std::borrow::Cow;

use crate::graph::{Multiplex, Names};
use crate::io::MapFile;
use crate::{Error, Progress, Result, Seed, Term, message};

/// The layers of these ids or names, or else all, on their largest mutually connected component. There must be `count`
/// of them, if that is given. A note says how many nodes are left out.
///
/// # Errors
/// If a layer is unknown, their number is wrong, or no two nodes are mutually connected.
pub fn component(
    whole: &Multiplex,
    wanted: &[impl AsRef<str>],
    count: Option<usize>,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Multiplex> {
    let layers =
        count.map_or_else(|| whole.choose_layers(wanted), |count| whole.choose_exactly(count, wanted))?;
    let component = whole.largest_mutual_component(&layers, seed);
    let (kept, all) = (component.node_count(), whole.node_count());
    if kept < 2 && layers.len() > 1 {
        return Err(Error::Unsuitable(message!(
            format!("no two nodes are connected in all {} layers; choose fewer with ", layers.len()),
            Term::Option("layers"),
            ", and check that the layers name their nodes alike"
        )));
    } else if kept < all {
        let kind = if layers.len() == 1 { "connected" } else { "mutually connected" };
        let left = all - kept;
        progress
            .note(message!("Kept the {kept} nodes of the largest {kind} component, and left out {left}."));
    }
    Ok(component)
}

/// The nodes that all of these maps place.
///
/// # Errors
/// If there is none.
pub fn placed_nodes<'a>(maps: impl IntoIterator<Item = &'a MapFile>) -> Result<Names> {
    let disjoint =
        || Error::Unsuitable("the maps have no node in common; they must name the nodes alike".into());
    Some(MapFile::common_names(maps)).filter(|names| !names.is_empty()).ok_or_else(disjoint)
}

/// The angles of these nodes in each map. A note says if a map has more nodes.
///
/// # Errors
/// If a map lacks one of them.
pub fn angles<'a>(
    maps: impl IntoIterator<Item = &'a MapFile>,
    names: &Names,
    progress: &dyn Progress,
) -> Result<Vec<Cow<'a, [f64]>>> {
    let of_map = |(number, map): (usize, &'a MapFile)| {
        if map.names == *names {
            return Ok(map.coordinates.theta[..].into());
        }
        let theta = map.coordinates(names)?.theta;
        progress
            .note(format!("Used {} of the {} nodes of map {number}.", names.len(), map.names.len()).into());
        Ok(theta.into())
    };
    (1..).zip(maps).map(of_map).collect()
}
