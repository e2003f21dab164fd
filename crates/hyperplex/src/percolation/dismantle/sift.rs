//! Sifting: each of the first removals in turn moves to its best place among them.
//!
//! Putting the others back twice, with the node and without it, gives the area for all of its places at once. That is
//! exact for one layer. For several, a component's size is guessed as that of its smallest cluster in any layer.
//!
//! All that matters of the other nodes is which of the first ones each of their clusters touches. So sifting works on
//! sets of first nodes, as the bits of a word, and reads the graph once.

use super::clusters::Clusters;
use super::target::Target;
use crate::graph::{Graph, Node};

/// A set of first nodes, by their places before sifting.
type Firsts = u64;

/// One layer as the first nodes see it.
struct Outline {
    /// By first node: those that it is linked to, or that touch a cluster which it touches.
    joins: Vec<Firsts>,
    /// By first node: the clusters that it touches, as the first nodes that do so and a size. Those alike are one.
    clusters: Vec<Vec<(Firsts, usize)>>,
}

/// One layer's components while first nodes are put back.
struct Components<'a> {
    outline: &'a Outline,
    back: Firsts,
    /// The first nodes and the size of each.
    list: Vec<(Firsts, usize)>,
}

impl Outline {
    fn new(layer: &Graph, first: &[Node], mut rest: Clusters) -> Self {
        let (mut touching, mut joins) = (vec![0; layer.node_count()], vec![0; first.len()]);
        let mut touched = Vec::new();
        for (index, &node) in first.iter().enumerate() {
            for (root, size) in layer.neighbours(node).iter().filter_map(|&other| rest.cluster_of(other)) {
                touched.extend((touching[root as usize] == 0).then_some((root, size)));
                touching[root as usize] |= 1 << index;
            }
            let linked = (0..first.len()).filter(|&other| layer.has_edge(node, first[other]));
            joins[index] = linked.map(|other| 1 << other).sum();
        }
        let mut touched: Vec<(Firsts, usize)> =
            touched.into_iter().map(|(root, size)| (touching[root as usize], size)).collect();
        touched.sort_unstable();
        let mut clusters = vec![Vec::new(); first.len()];
        for alike in touched.chunk_by(|a, b| a.0 == b.0) {
            let (firsts, size) = (alike[0].0, alike.iter().map(|cluster| cluster.1).sum());
            for index in (0..first.len()).filter(|index| firsts >> index & 1 == 1) {
                joins[index] |= firsts;
                clusters[index].push((firsts, size));
            }
        }
        Self { joins, clusters }
    }
}

impl Components<'_> {
    fn clear(&mut self) {
        self.back = 0;
        self.list.clear();
    }

    /// Puts a first node back, and returns the size of its component.
    #[inline]
    fn insert(&mut self, index: usize) -> usize {
        let gained = |&(firsts, size): &(Firsts, usize)| if firsts & self.back == 0 { size } else { 0 };
        let mut joined = (1 << index, 1 + self.outline.clusters[index].iter().map(gained).sum::<usize>());
        self.list.retain(|&(firsts, size)| {
            let is_apart = firsts & self.outline.joins[index] == 0;
            if !is_apart {
                joined = (joined.0 | firsts, joined.1 + size);
            }
            is_apart
        });
        self.back |= 1 << index;
        self.list.push(joined);
        joined.1
    }
}

/// Sifts the first `count` nodes of an order, of which there are 64 at most.
pub(super) fn sift(target: &Target, order: &mut [Node], count: usize) {
    let (first, rest) = (order[..count].to_vec(), Clusters::of(&target.layers, &order[count..]));
    let outlines: Vec<Outline> =
        target.layers.iter().zip(rest).map(|(layer, rest)| Outline::new(layer, &first, rest)).collect();
    let empty =
        || Vec::from_iter(outlines.iter().map(|outline| Components { outline, back: 0, list: Vec::new() }));
    let (mut without, mut with, mut places) = (empty(), empty(), Vec::from_iter(0..count));
    for node in 0..count {
        places.retain(|&other| other != node);
        without.iter_mut().chain(&mut with).for_each(Components::clear);
        let mut own: Vec<usize> = with.iter_mut().map(|layer| layer.insert(node)).collect();
        let area = |node: usize, size| target.area_of(first[node], size) as i64;
        let own_area = |own: &[usize]| area(node, *own.iter().min().expect("a layer"));
        // What the later nodes save once this one is gone before them.
        let mut saved = 0;
        let mut best = (own_area(&own), places.len());
        for (place, &other) in places.iter().enumerate().rev() {
            let mut least = [usize::MAX; 2];
            for ((without, with), own) in without.iter_mut().zip(&mut with).zip(&mut own) {
                let [apart, together] = [without.insert(other), with.insert(other)];
                if together > apart {
                    *own = together;
                }
                least = [least[0].min(apart), least[1].min(together)];
            }
            saved += area(other, least[1]) - area(other, least[0]);
            best = best.min((own_area(&own) - saved, place));
        }
        places.insert(best.1, node);
    }
    order.iter_mut().zip(places).for_each(|(node, index)| *node = first[index]);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Seed;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn on_one_layer_each_node_takes_its_best_place(graphs in layers(1, 16), seed: u64) {
            let mut order = Seed(seed).permutation(graphs[0].node_count());
            let target = Target::new(graphs, order.iter().map(|rank| Some(rank % 3 + 1)).collect());
            let (count, mut literal) = (order.len().div_ceil(2), order.clone());
            for &node in &order[..count] {
                literal.retain(|&other| other != node);
                let moved = |place| [&literal[..place], &[node], &literal[place..]].concat();
                literal = (0..count).map(moved).min_by_key(|order| target.plan(order.clone()).area).unwrap();
            }
            sift(&target, &mut order, count);
            prop_assert_eq!(order, literal);
        }
    }
}
