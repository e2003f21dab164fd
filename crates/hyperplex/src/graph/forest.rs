//! One layer's proof that the parts of a [`Cascade`](super::Cascade) are connected: a spanning tree of each.
//!
//! No node ranks below its parent. So a node that has lost its parent, an orphan, can hang on any node of lower rank
//! without making a cycle, and its descendants need not be touched. It searches outward for one, which
//! costs the size of the detour. If there is none, the search has listed a component that is cut off from the root.
//! Memory is 32 bytes a node and 8 bytes an edge.

use super::{Graph, Node};

/// The part of a removed node, the parent of an orphan, and the rank of a node that no tree has reached.
pub(super) const NONE: u32 = u32::MAX;

/// What is read of a neighbour, kept together so that it costs one cache miss. Each layer has its copy of `part`.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Place {
    part: u32,
    rank: u32,
    /// A root is its own parent.
    parent: Node,
    /// During a search, the node from which this one was found.
    found_from: Node,
}

pub(super) struct Forest {
    places: Vec<Place>,
    /// Each node's stretch of `neighbours`, which shrinks as neighbours are seen to have left its part.
    rows: Vec<[usize; 2]>,
    neighbours: Vec<Node>,
    /// May hold nodes that have since found a parent or been removed.
    orphans: Vec<Node>,
    queue: Vec<Node>,
}

impl Forest {
    /// All nodes in part 0, with no tree yet.
    pub(super) fn new(graph: Graph) -> Self {
        let places = vec![Place { part: 0, rank: NONE, parent: NONE, found_from: NONE }; graph.node_count()];
        let (offsets, neighbours) = graph.into_rows();
        let rows = offsets.windows(2).map(|ends| [ends[0], ends[1]]).collect();
        Self { places, rows, neighbours, orphans: Vec::new(), queue: Vec::new() }
    }

    #[inline]
    pub(super) fn part(&self, node: Node) -> u32 {
        self.places[node as usize].part
    }

    /// Gives nodes a new part, outside any tree.
    #[inline]
    pub(super) fn relabel(&mut self, nodes: &[Node], part: u32) {
        for &node in nodes {
            self.places[node as usize] = Place { part, rank: NONE, parent: NONE, found_from: NONE };
        }
    }

    /// Makes orphans of the children that relabelled nodes have left behind.
    pub(super) fn abandon_children(&mut self, nodes: &[Node]) {
        for &node in nodes {
            let [start, end] = self.rows[node as usize];
            for &other in &self.neighbours[start..end] {
                let place = &mut self.places[other as usize];
                if place.parent == node {
                    place.parent = NONE;
                    self.orphans.push(other);
                }
            }
        }
    }

    /// Grows a tree over the relabelled `nodes`, breadth first. Those that it does not reach become orphans.
    pub(super) fn plant(&mut self, nodes: &[Node], root: Node) {
        let Self { places, rows, neighbours, orphans, queue } = self;
        let part = places[root as usize].part;
        places[root as usize] = Place { part, rank: 0, parent: root, found_from: NONE };
        queue.clear();
        queue.push(root);
        // Gaps leave room for detours. Without them ranks tie near the root, and searches there find little below.
        let gap = (NONE - 1) / nodes.len() as u32;
        let mut next = 0;
        while next < queue.len() && queue.len() < nodes.len() {
            let node = queue[next];
            next += 1;
            let [start, end] = rows[node as usize];
            for &other in &neighbours[start..end] {
                let place = &mut places[other as usize];
                if place.part == part && place.rank == NONE {
                    (place.rank, place.parent) = (queue.len() as u32 * gap, node);
                    queue.push(other);
                }
            }
        }
        if queue.len() < nodes.len() {
            orphans.extend(nodes.iter().filter(|&&node| places[node as usize].rank == NONE));
        }
    }

    /// Finds parents for orphans until one turns out to be cut off; then fills `piece` with its component.
    pub(super) fn next_cut(&mut self, piece: &mut Vec<Node>) -> bool {
        while let Some(orphan) = self.orphans.pop() {
            let place = self.places[orphan as usize];
            if place.parent != NONE || place.part == NONE {
                continue;
            }
            let Some([last, anchor]) = self.search(orphan, piece) else { return true };
            self.hang(orphan, last, anchor);
            piece.iter().for_each(|&node| self.places[node as usize].found_from = NONE);
        }
        false
    }

    /// A nearby edge that leads to a rank below the orphan's. `found` gets the nodes met on the way.
    #[inline]
    fn search(&mut self, orphan: Node, found: &mut Vec<Node>) -> Option<[Node; 2]> {
        let Place { part, rank, .. } = self.places[orphan as usize];
        self.places[orphan as usize].found_from = orphan;
        found.clear();
        found.push(orphan);
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            next += 1;
            if let Some(edge) = self.climb(node, rank, found) {
                return Some(edge);
            }
            // Dropping dead entries from the front means that a hub reads each of them once.
            let [start, end] = &mut self.rows[node as usize];
            for entry in *start..*end {
                let other = self.neighbours[entry];
                let place = &mut self.places[other as usize];
                if place.part != part {
                    self.neighbours[entry] = self.neighbours[*start];
                    *start += 1;
                } else if place.rank < rank {
                    return Some([node, other]);
                } else if place.found_from == NONE {
                    place.found_from = node;
                    found.push(other);
                }
            }
        }
        None
    }

    /// Follows parents, which lead to low ranks. In a small world that is far quicker than searching on all sides.
    #[inline]
    fn climb(&mut self, mut node: Node, rank: u32, found: &mut Vec<Node>) -> Option<[Node; 2]> {
        loop {
            let parent = self.places[node as usize].parent;
            // An orphan's parent is past the end.
            let place = self.places.get_mut(parent as usize)?;
            if place.rank < rank {
                return Some([node, parent]);
            }
            if place.found_from != NONE {
                return None;
            }
            place.found_from = node;
            found.push(parent);
            node = parent;
        }
    }

    /// Hangs the search's path from `last` back to the orphan on `anchor`. Ranks fall no further than they must.
    #[inline]
    fn hang(&mut self, orphan: Node, last: Node, anchor: Node) {
        let rank = self.places[orphan as usize].rank;
        let mut steps = 0;
        let mut node = last;
        while node != orphan {
            node = self.places[node as usize].found_from;
            steps += 1;
        }
        let floor = self.places[anchor as usize].rank + 1;
        let (mut parent, mut node) = (anchor, last);
        for remaining in (0..=steps).rev() {
            let place = &mut self.places[node as usize];
            (place.parent, place.rank) = (parent, rank.saturating_sub(remaining).max(floor));
            (parent, node) = (node, place.found_from);
        }
    }
}
