//! The levels of zooming out, as the library merges them.

use hyperplex::correlation::{Ring, ZoomOptions, zoom};
use hyperplex::graph::Node;
use hyperplex::{Layer, Multiplex, Result};
use serde::Serialize;

const STEPS_PER_RADIAN: f64 = 1e3;

#[derive(Default, Serialize)]
pub(super) struct Levels {
    /// The page's nodes in an order in which every supernode is a run.
    order: Vec<Node>,
    levels: Vec<Level>,
}

/// The supernodes of one level that have a node on the page.
#[derive(Serialize)]
struct Level {
    number: usize,
    /// The number of all its supernodes.
    total: usize,
    /// How many of the page's nodes each has, and how many in all if the page is a sample.
    runs: Vec<usize>,
    sizes: Option<Vec<usize>>,
    /// Their angles in each ring.
    angles: Vec<Vec<u32>>,
}

/// `nodes` are the page's, in its order. A sample leaves out the levels that hardly merge it.
pub(super) fn levels(
    mapped: &Multiplex,
    rings: &[Ring],
    nodes: &[usize],
    options: &ZoomOptions,
) -> Result<Levels> {
    let unlinked = (0..rings.len()).map(|layer| Layer::numbered(layer, Vec::new())).collect();
    let unlinked = Multiplex::new(mapped.names().clone(), unlinked)?;
    // A network may be too small to have a level.
    let Ok(all) = zoom(&unlinked, &Vec::from_iter(rings), 0, options) else { return Ok(Levels::default()) };
    let mut order: Vec<Node> = (0..nodes.len() as Node).collect();
    order.sort_by_key(|&place| all[0].supernodes[nodes[place as usize]]);
    let (is_sample, mut levels) = (nodes.len() < mapped.node_count(), Vec::new());
    for (number, level) in (1..).zip(&all) {
        let total = level.multiplex.node_count();
        if is_sample && 2 * total > nodes.len() {
            continue;
        }
        let supernodes: Vec<usize> =
            order.iter().map(|&place| level.supernodes[nodes[place as usize]] as usize).collect();
        let runs = || supernodes.chunk_by(|a, b| a == b);
        let mut sizes = vec![0; total];
        level.supernodes.iter().for_each(|&supernode| sizes[supernode as usize] += 1);
        let in_steps =
            |theta: &[f64]| runs().map(|run| (theta[run[0]] * STEPS_PER_RADIAN).round() as u32).collect();
        levels.push(Level {
            number,
            total,
            runs: runs().map(<[usize]>::len).collect(),
            sizes: is_sample.then(|| runs().map(|run| sizes[run[0]]).collect()),
            angles: level.multiplex.maps()?.into_iter().map(|map| in_steps(&map.theta)).collect(),
        });
    }
    Ok(Levels { order, levels })
}
