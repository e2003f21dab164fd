//! Mutually connected components: maximal node sets that are connected, through their own nodes, in every layer.

use rayon::prelude::*;

use super::{Cascade, Edge, Graph, Node, UnionFind};
use crate::Seed;

/// A division of the nodes into parts, which are numbered in order of their first nodes.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Partition {
    /// Each node's part.
    pub labels: Vec<u32>,
    /// Each part's number of nodes.
    pub sizes: Vec<usize>,
}

impl Partition {
    pub(crate) fn from_sets(sets: &mut UnionFind, nodes: usize) -> Self {
        Self::from_keys((0..nodes as Node).map(|node| sets.find(node) as usize), nodes)
    }

    /// Nodes are in one part if they have the same key, which is below `limit`.
    pub(crate) fn from_keys(keys: impl Iterator<Item = usize>, limit: usize) -> Self {
        let mut label_of_key = vec![u32::MAX; limit];
        let mut sizes = Vec::new();
        let mut labels = Vec::with_capacity(keys.size_hint().0);
        for key in keys {
            let label = &mut label_of_key[key];
            if *label == u32::MAX {
                *label = sizes.len() as u32;
                sizes.push(0);
            }
            sizes[*label as usize] += 1;
            labels.push(*label);
        }
        Self { labels, sizes }
    }

    fn whole(nodes: usize) -> Self {
        Self { labels: vec![0; nodes], sizes: vec![nodes; nodes.min(1)] }
    }

    fn inside<'a>(&'a self, edges: &'a [Edge]) -> impl Iterator<Item = Edge> + 'a {
        let is_whole = self.sizes.len() == 1;
        let is_inside = move |&[a, b]: &Edge| is_whole || self.labels[a as usize] == self.labels[b as usize];
        edges.iter().copied().filter(is_inside)
    }

    /// The components that a layer has inside each part.
    fn refined(&self, edges: &[Edge]) -> Self {
        let mut sets = UnionFind::new(self.labels.len());
        for [a, b] in self.inside(edges) {
            sets.union(a, b);
        }
        Self::from_sets(&mut sets, self.labels.len())
    }

    /// The nodes of the largest part, in order. The seed chooses among parts of equal size.
    pub fn largest(&self, seed: Seed) -> Vec<Node> {
        let largest = (0..self.sizes.len()).max_by_key(|&part| (self.sizes[part], seed.item(part).0));
        let is_member = |&node: &Node| Some(self.labels[node as usize] as usize) == largest;
        (0..self.labels.len() as Node).filter(is_member).collect()
    }
}

/// The mutually connected components of any number of layers; for one layer, its connected components.
///
/// Near-linear, also where each loss in one layer causes the next in another.
pub fn mutual_components(nodes: usize, layers: &[&[Edge]]) -> Partition {
    let Some((first, others)) = layers.split_first() else { return Partition::whole(nodes) };
    // One cheap round settles most inputs, and leaves less of the others.
    let partition = Partition::whole(nodes).refined(first);
    let parts_in_first = partition.sizes.len();
    let partition = others.iter().fold(partition, |partition, edges| partition.refined(edges));
    if partition.sizes.len() == parts_in_first { partition } else { settled(&partition, layers) }
}

/// Follows the cascade to its end among the nodes that are not alone yet.
fn settled(partition: &Partition, layers: &[&[Edge]]) -> Partition {
    let (mut next, is_shared) = (0.., |label: u32| partition.sizes[label as usize] > 1);
    let number = |&label: &u32| if is_shared(label) { next.next() } else { None };
    let numbers: Vec<Option<Node>> = partition.labels.iter().map(number).collect();
    let count: Node = next.start;
    let graph = |edges: &&[Edge]| {
        let renumbered = |[a, b]: Edge| Some([numbers[a as usize]?, numbers[b as usize]?]);
        Graph::from_edges(count as usize, &partition.inside(edges).filter_map(renumbered).collect::<Vec<_>>())
    };
    let cascade = Cascade::new(layers.par_iter().map(graph).collect());
    // With no removals every part keeps its root, so there are no more parts than nodes.
    let nodes = numbers.len();
    let key = |(node, number): (usize, &Option<Node>)| {
        number.and_then(|number| cascade.part(number)).map_or(node, |part| nodes + part as usize)
    };
    Partition::from_keys(numbers.iter().enumerate().map(key), 2 * nodes)
}

/// The definition: refine by each layer's components until nothing changes.
#[cfg(test)]
pub(crate) fn literal(nodes: usize, layers: &[&[Edge]]) -> Partition {
    let mut partition = Partition::whole(nodes);
    loop {
        let refined = layers.iter().fold(partition.clone(), |partition, edges| partition.refined(edges));
        if refined == partition {
            return partition;
        }
        partition = refined;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn components_match_their_definition(graphs in (1usize..5).prop_flat_map(|count| layers(count, 60))) {
            let edges: Vec<Vec<Edge>> = graphs.iter().map(|graph| graph.edges().collect()).collect();
            let edges: Vec<&[Edge]> = edges.iter().map(Vec::as_slice).collect();
            let nodes = graphs[0].node_count();
            prop_assert_eq!(mutual_components(nodes, &edges), literal(nodes, &edges));
        }
    }

    #[test]
    fn the_largest_component_need_not_lie_in_a_giant_component() {
        let partition =
            mutual_components(7, &[&[[0, 1], [1, 2], [2, 3], [4, 5], [5, 6]], &[[0, 1], [4, 6], [5, 6]]]);
        assert_eq!(partition.labels, [0, 0, 1, 2, 3, 3, 3]);
        assert_eq!(partition.largest(Seed(0)), [4, 5, 6]);
    }

    #[test]
    fn a_cascade_that_sheds_one_node_a_round_ends() {
        // Each node holds the next one to the rest in one layer, and is tied to the last node in the other.
        let last = 200_000;
        let layer =
            |parity| (1..last).map(move |node| [node, if node % 2 == parity { node - 1 } else { last }]);
        let (even, odd): (Vec<Edge>, Vec<Edge>) = (layer(0).chain([[0, last]]).collect(), layer(1).collect());
        assert_eq!(mutual_components(last as usize + 1, &[&even, &odd]).sizes.len(), last as usize + 1);
    }
}
