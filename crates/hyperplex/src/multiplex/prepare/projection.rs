//! One side of a two-mode network, in which two nodes are linked with the number of their shared neighbours as weight.
//!
//! The time is that of the walks of two steps, and the memory that of the result, 24 bytes a link.

use rayon::prelude::*;

use crate::graph::{Graph, Node};
use crate::message::shown;
use crate::multiplex::{Entry, Listing, Side};
use crate::{Error, Layer, Multiplex, Progress, Result, Term, message, require};

/// The most links that the projections of all layers may have together, which then take about 4 GB.
const MOST_LINKS: f64 = 1e8;
/// The most walks of two steps, which take about a minute.
const MOST_WALKS: f64 = 5e10;

/// A layer on its linked nodes alone, so that a small layer of a large multiplex costs little.
struct Compact {
    graph: Graph,
    nodes: Vec<Node>,
    /// The graph's nodes on the side that is kept.
    kept: Vec<Node>,
}

pub(super) fn projected(
    multiplex: &Multiplex,
    side: Side,
    progress: &dyn Progress,
) -> Result<(Multiplex, String)> {
    let sides = multiplex.sides().unwrap_or_default();
    require!(
        !sides.is_empty(),
        Term::Option("project"),
        " needs two sides; read the network with ",
        Term::Option("two_mode")
    );
    let compact = |layer: &Layer| {
        let linked = layer.linked_nodes();
        let (graph, nodes) = (
            Graph::from_edges(linked.len(), &linked.edges_within(layer.edges())),
            Vec::from_iter(linked.iter()),
        );
        let kept =
            graph.nodes().filter(|&node| sides[nodes[node as usize] as usize] == (side == Side::V)).collect();
        Compact { graph, nodes, kept }
    };
    let layers: Vec<Compact> = multiplex.layers().par_iter().map(compact).collect();
    require_room(multiplex, &layers)?;

    let project = |(layer, compact): (&Layer, &Compact)| {
        Ok(Layer::listed(&layer.id, &layer.name, compact.project(progress)?))
    };
    let mut layers: Vec<Layer> =
        multiplex.layers().par_iter().zip(&layers).map(project).collect::<Result<_>>()?;
    layers.retain(|layer| !layer.edges().is_empty());
    let (kept, name) = (
        multiplex.with_layers(layers).without_isolated_nodes().with_sides(None),
        if side == Side::U { "u" } else { "v" },
    );
    if kept.layers().is_empty() {
        return Err(Error::Unsuitable(message!(
            "no two nodes of the side {name} share a neighbour, so its projection has no link"
        )));
    }
    let (edges, nodes, all) =
        (kept.edge_count(), kept.node_count(), multiplex.side_sizes().unwrap_or_default()[side as usize]);
    let mut told = format!(
        "Projected onto the side {name}: {edges} links join the {nodes} of its {all} nodes that share a neighbour"
    );
    if kept.layers().len() < multiplex.layers().len() {
        told += &format!(", in {} of {} layers", kept.layers().len(), multiplex.layers().len());
    }
    Ok((kept, told + "."))
}

/// Refuses, in linear time, projections that may be too large.
fn require_room(multiplex: &Multiplex, layers: &[Compact]) -> Result<()> {
    let (mut links, mut walks, mut hub) = (0.0, 0.0, (0, 0));
    for Compact { graph, nodes, kept } in layers {
        for &node in kept {
            let mut reached = 0;
            for &middle in graph.neighbours(node) {
                reached += graph.degree(middle) - 1;
                hub = hub.max((graph.degree(middle), nodes[middle as usize]));
            }
            (links, walks) = (links + reached.min(kept.len() - 1) as f64 / 2.0, walks + reached as f64 / 2.0);
        }
    }
    if links <= MOST_LINKS && walks <= MOST_WALKS {
        return Ok(());
    }
    let excess = if links > MOST_LINKS {
        format!("may have {links:.1e} links, and the limit is {MOST_LINKS:.0e}")
    } else {
        format!("would count {walks:.1e} shared neighbours, and the limit is {MOST_WALKS:.0e}")
    };
    let (degree, name) = (hub.0, shown(multiplex.names().get(hub.1)));
    Err(Error::Unsuitable(message!(
        "the projection {excess}. The largest hub, {name}, links all of its {degree} neighbours to each other. Remove \
         such hubs, or study the two-mode network itself, with ",
        Term::Option("two_mode"),
        " in place of ",
        Term::Option("project")
    )))
}

impl Compact {
    fn project(&self, progress: &dyn Progress) -> Result<Listing> {
        let Self { graph, nodes, kept } = self;
        let links_of = |counts: &mut Vec<u32>, sources: &[Node]| {
            let (mut listing, mut reached) = (Listing::default(), Vec::new());
            for &source in sources {
                for &middle in graph.neighbours(source) {
                    for &target in graph.neighbours(middle).iter().rev().take_while(|&&it| it > source) {
                        counts[target as usize] += 1;
                        reached.extend((counts[target as usize] == 1).then_some(target));
                    }
                }
                reached.sort_unstable();
                for target in reached.drain(..) {
                    let weight = std::mem::take(&mut counts[target as usize]).into();
                    listing.push(Entry {
                        weight,
                        ..Entry::plain([source, target].map(|it| nodes[it as usize]))
                    });
                }
            }
            progress.advance(0).map(|()| listing)
        };
        let parts: Vec<Listing> =
            kept.par_chunks(256).map_init(|| vec![0; nodes.len()], links_of).collect::<Result<_>>()?;
        let mut all = Listing::default();
        parts.into_iter().for_each(|part| all.append(part));
        Ok(all)
    }
}
