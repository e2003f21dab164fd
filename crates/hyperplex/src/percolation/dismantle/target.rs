//! What is to be dismantled, and the exact area of an order.
//!
//! An attack that always strikes a largest component pays, for each removal, the node's cost times the size of its
//! component. Removals in different components do not affect each other, so any order can be sorted to do that, and
//! the area is a sum over the components at any stage.

use std::cmp::Reverse;

use super::clusters::Clusters;
use crate::graph::{Cascade, Edge, Graph, Node, mutual_components};

/// Layers on the same nodes, with the cost of each node.
pub(super) struct Target {
    pub(super) layers: Vec<Graph>,
    /// What removing each node costs, or `None` if it is protected.
    pub(super) costs: Vec<Option<u32>>,
    /// The size below which no attack can bring the largest component of the whole network.
    floor: usize,
}

/// Every node of a target in order, of which an attack skips those that are protected or no longer matter.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) order: Vec<Node>,
    /// The number of first nodes that are not skipped.
    pub(super) strikes: usize,
    pub(super) area: u64,
}

impl Plan {
    /// Takes the other plan if it is no worse, so that a search can cross a plateau.
    pub(super) fn keep_better(&mut self, other: Self) {
        if other.area <= self.area {
            *self = other;
        }
    }
}

/// When a node leaves the main component, and the layer in which it is cut off.
#[derive(Clone, Copy)]
pub(super) struct Fall {
    pub(super) step: u32,
    pub(super) layer: u32,
}

/// A component that an attack has left, with its nodes numbered in the order of that attack.
pub(super) struct Piece {
    pub(super) nodes: Vec<Node>,
    pub(super) target: Target,
}

impl Target {
    pub(super) fn new(layers: Vec<Graph>, costs: Vec<Option<u32>>) -> Self {
        let stays = |edge: &Edge| edge.iter().all(|&end| costs[end as usize].is_none());
        let core: Vec<Vec<Edge>> = layers.iter().map(|layer| layer.edges().filter(stays).collect()).collect();
        let parts = mutual_components(costs.len(), &core.iter().map(Vec::as_slice).collect::<Vec<_>>());
        Self { layers, costs, floor: parts.sizes.into_iter().max().unwrap_or(1) }
    }

    pub(super) fn len(&self) -> usize {
        self.costs.len()
    }

    /// The nodes and ends of edges in all layers: the unit in which work is counted.
    pub(super) fn volume(&self) -> u64 {
        self.layers.iter().map(|layer| (layer.node_count() + 2 * layer.edge_count()) as u64).sum()
    }

    /// Follows an order while components are larger than `limit`, and tells `removed` each node and its size.
    fn strike(&self, order: &[Node], limit: usize, mut removed: impl FnMut(Node, usize)) -> Cascade {
        let mut cascade = Cascade::new(self.layers.clone());
        for &node in order {
            if cascade.census.largest <= limit {
                break;
            }
            let size = cascade.size_around(node);
            if size > limit && self.costs[node as usize].is_some() {
                cascade.remove(node);
                removed(node, size);
            }
        }
        cascade
    }

    /// What removing a node from a component of this size adds to the area.
    pub(super) fn area_of(&self, node: Node, size: usize) -> u64 {
        // The curve ends at lone nodes, but a protected core stays under it whatever is done.
        let height = if self.floor == 1 && size > 1 { size } else { size.saturating_sub(self.floor) };
        u64::from(self.costs[node as usize].unwrap_or(0)) * height as u64
    }

    /// No attack on a target that is one component has less area than its cheapest first removal.
    pub(super) fn least_area(&self) -> u64 {
        let removable = (0..).zip(&self.costs).filter(|(_, cost)| cost.is_some());
        removable.map(|(node, _)| self.area_of(node, self.len())).min().unwrap_or(0)
    }

    /// The attack that follows this order within each component, and always strikes a largest one.
    pub(super) fn plan(&self, mut order: Vec<Node>) -> Plan {
        let sizes = self.sizes_at_removal(&order);
        let mut struck: Vec<Node> = order.extract_if(.., |&mut node| sizes[node as usize] > 0).collect();
        struck.sort_by_key(|&node| Reverse(sizes[node as usize]));
        let area = struck.iter().map(|&node| self.area_of(node, sizes[node as usize] as usize)).sum();
        let strikes = struck.len();
        struck.append(&mut order);
        Plan { order: struck, strikes, area }
    }

    /// By node, and 0 for those that are skipped.
    fn sizes_at_removal(&self, order: &[Node]) -> Vec<u32> {
        let mut sizes = vec![0; self.len()];
        let [layer] = &self.layers[..] else {
            self.strike(order, self.floor, |node, size| sizes[node as usize] = size as u32);
            return sizes;
        };
        // One layer has no cascades, so putting the nodes back in reverse gives the same, several times faster.
        let mut clusters = Clusters::new(layer);
        layer
            .nodes()
            .filter(|&node| self.costs[node as usize].is_none())
            .for_each(|node| _ = clusters.insert(node));
        for &node in order.iter().rev().filter(|&&node| self.costs[node as usize].is_some()) {
            let size = clusters.insert(node);
            sizes[node as usize] = if size > self.floor { size as u32 } else { 0 };
        }
        sizes
    }

    /// Each node's fall from a target that is one component. Of the two sides of a split, the larger stays.
    pub(super) fn falls(&self, order: &[Node]) -> Vec<Fall> {
        const STANDING: u32 = u32::MAX;
        let mut falls = vec![Fall { step: STANDING, layer: 0 }; self.len()];
        let mut cascade = Cascade::new(self.layers.clone());
        // The list may hold nodes that have fallen since it was made.
        let (mut listed, mut standing, mut step) = (order.to_vec(), self.len(), 0);
        for &node in order {
            if falls[node as usize].step != STANDING || self.costs[node as usize].is_none() {
                continue;
            }
            (standing, step) = (standing - 1, step + 1);
            falls[node as usize].step = step;
            cascade.remove_watching(node, |piece, layer| {
                if falls[piece[0] as usize].step != STANDING {
                    return;
                }
                step += 1;
                let fall = Fall { step, layer: layer as u32 };
                if 2 * piece.len() <= standing {
                    standing -= piece.len();
                    piece.iter().for_each(|&node| falls[node as usize] = fall);
                } else {
                    standing = piece.len();
                    listed.retain(|&node| falls[node as usize].step == STANDING);
                    listed.drain(..).for_each(|node| falls[node as usize] = fall);
                    piece.iter().for_each(|&node| falls[node as usize] = Fall { step: STANDING, layer: 0 });
                    listed.extend(piece);
                }
            });
        }
        falls
    }

    /// The components, larger than the floor, that an order leaves once none is larger than `limit`.
    pub(super) fn pieces(&self, order: &[Node], limit: usize) -> Vec<Piece> {
        let cascade = self.strike(order, limit.max(self.floor), |_, _| ());
        let mut members: Vec<Node> =
            order.iter().copied().filter(|&node| cascade.size_around(node) > self.floor).collect();
        members.sort_by_cached_key(|&node| cascade.part(node));
        let mut numbers = vec![0; self.len()];
        let piece = |nodes: &[Node]| {
            (0..).zip(nodes).for_each(|(number, &node)| numbers[node as usize] = number);
            let part = cascade.part(nodes[0]);
            let inside = |layer: &Graph| {
                let mut edges: Vec<Edge> = Vec::new();
                for &node in nodes {
                    let others =
                        layer.neighbours(node).iter().filter(|&&it| node < it && cascade.part(it) == part);
                    edges.extend(others.map(|&other| [numbers[node as usize], numbers[other as usize]]));
                }
                Graph::from_distinct_edges(nodes.len(), &edges)
            };
            let costs = nodes.iter().map(|&node| self.costs[node as usize]).collect();
            let target = Self { layers: self.layers.iter().map(inside).collect(), costs, floor: self.floor };
            Piece { nodes: nodes.to_vec(), target }
        };
        members.chunk_by(|&a, &b| cascade.part(a) == cascade.part(b)).map(piece).collect()
    }
}
