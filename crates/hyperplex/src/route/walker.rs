//! Greedy and shortest routes between two nodes, at a cost that does not depend on N.

use super::Disk;
use crate::Seed;
use crate::graph::{Edge, Graph, Node};

/// A layer to route in, with its map.
pub type MappedLayer<'a> = (&'a Graph, &'a Disk);

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    /// The node reached.
    pub node: Node,
    /// The index of the layer whose edge was taken.
    pub layer: usize,
}

/// One thread's room for routes: 4 bytes a node.
pub(super) struct Walker {
    /// The last search that reached each node.
    marks: Vec<u32>,
    searches: u32,
    ties: Seed,
    pub(super) hops: Vec<Hop>,
}

impl Walker {
    pub(super) fn new(nodes: usize, seed: Seed) -> Self {
        Self { marks: vec![0; nodes], searches: 0, ties: seed.stage("route ties"), hops: Vec::new() }
    }

    fn fresh_mark(&mut self) -> u32 {
        self.searches += 1;
        self.searches
    }

    /// Whether the greedy route arrives. Its steps are left in `hops`, less the one that would close a loop.
    pub(super) fn greedy(&mut self, layers: &[MappedLayer], [source, target]: [Node; 2]) -> bool {
        let (mark, mut here) = (self.fresh_mark(), source);
        self.hops.clear();
        while here != target {
            self.marks[here as usize] = mark;
            let next = self.next_hop(layers, here, target);
            let Some(hop) = next.filter(|hop| self.marks[hop.node as usize] != mark) else { return false };
            self.hops.push(hop);
            here = hop.node;
        }
        true
    }

    fn next_hop(&self, layers: &[MappedLayer], here: Node, target: Node) -> Option<Hop> {
        if let Some(layer) = layers.iter().position(|(graph, _)| graph.has_edge(here, target)) {
            return Some(Hop { node: target, layer });
        }
        let lot = |node: Node| self.ties.item(node as usize).0;
        let offers = layers.iter().enumerate().filter_map(|(layer, (graph, disk))| {
            let (mut least, mut nearest) = (f64::INFINITY, *graph.neighbours(here).first()?);
            disk.measure(
                graph.neighbours(here),
                target,
                #[inline(always)]
                |node, offered| {
                    if offered <= least && (offered < least || lot(node) < lot(nearest)) {
                        (least, nearest) = (offered, node);
                    }
                },
            );
            Some((disk.distance(nearest, target), Hop { node: nearest, layer }))
        });
        offers.min_by(|a, b| a.0.total_cmp(&b.0).then(lot(a.1.node).cmp(&lot(b.1.node)))).map(|(_, hop)| hop)
    }

    /// The fewest hops between two nodes over the edges of all these layers, if that is below `limit`. The search
    /// grows from both ends, always the one with fewer edges to follow.
    pub(super) fn shortest(&mut self, layers: &[MappedLayer], ends: Edge, limit: usize) -> Option<usize> {
        if ends[0] == ends[1] {
            return (limit > 0).then_some(0);
        }
        let marks = [self.fresh_mark(), self.fresh_mark()];
        (self.marks[ends[0] as usize], self.marks[ends[1] as usize]) = marks.into();
        let mut fronts = ends.map(|end| vec![end]);
        let edges = |front: &Vec<Node>| -> usize {
            layers.iter().flat_map(|(graph, _)| front.iter().map(|&node| graph.degree(node))).sum()
        };
        for length in 1..limit {
            let side = usize::from(edges(&fronts[1]) < edges(&fronts[0]));
            for node in std::mem::take(&mut fronts[side]) {
                for &next in layers.iter().flat_map(|(graph, _)| graph.neighbours(node)) {
                    let mark = &mut self.marks[next as usize];
                    if *mark == marks[1 - side] {
                        return Some(length);
                    }
                    if *mark != marks[side] {
                        *mark = marks[side];
                        fronts[side].push(next);
                    }
                }
            }
            if fronts[side].is_empty() {
                break;
            }
        }
        None
    }
}
