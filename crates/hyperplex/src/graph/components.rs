//! Mutually connected components: maximal node sets that are connected, through their own nodes, in every layer.

use super::{Edge, Node, UnionFind};
use crate::Seed;

/// A division of the nodes into parts, which are numbered in order of their first nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    /// Each node's part.
    pub labels: Vec<u32>,
    /// Each part's number of nodes.
    pub sizes: Vec<usize>,
}

impl Partition {
    pub(crate) fn from_sets(sets: &mut UnionFind, nodes: usize) -> Self {
        let mut label_of_root = vec![u32::MAX; nodes];
        let mut sizes = Vec::new();
        let labels = (0..nodes as Node)
            .map(|node| {
                let label = &mut label_of_root[sets.find(node) as usize];
                if *label == u32::MAX {
                    *label = sizes.len() as u32;
                    sizes.push(0);
                }
                sizes[*label as usize] += 1;
                *label
            })
            .collect();
        Self { labels, sizes }
    }

    /// The nodes of the largest part, in order. The seed chooses among parts of equal size.
    pub fn largest(&self, seed: Seed) -> Vec<Node> {
        let largest = (0..self.sizes.len()).max_by_key(|&part| (self.sizes[part], seed.item(part).0));
        (0..)
            .zip(&self.labels)
            .filter(|&(_, &label)| Some(label as usize) == largest)
            .map(|(node, _)| node)
            .collect()
    }
}

/// The mutually connected components of any number of layers; for one layer, its connected components.
///
/// The partition is refined by each layer's components in turn until no layer changes it. Each round is linear.
pub fn mutual_components(nodes: usize, layers: &[&[Edge]]) -> Partition {
    let mut partition = Partition { labels: vec![0; nodes], sizes: vec![nodes; nodes.min(1)] };
    let mut layers_connected = 0;
    for edges in layers.iter().cycle() {
        let mut sets = UnionFind::new(nodes);
        for &[a, b] in *edges {
            if partition.labels[a as usize] == partition.labels[b as usize] {
                sets.union(a, b);
            }
        }
        let refined = Partition::from_sets(&mut sets, nodes);
        layers_connected =
            if refined.sizes.len() == partition.sizes.len() { layers_connected + 1 } else { 1 };
        partition = refined;
        if layers_connected == layers.len() {
            break;
        }
    }
    partition
}
