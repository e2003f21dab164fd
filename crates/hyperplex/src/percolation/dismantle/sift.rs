//! Sifting: each of the first removals in turn moves to its best place among them.
//!
//! Putting the others back twice, with the node and without it, gives the area for all of its places at once. That is
//! exact for one layer. For several, a component's size is guessed as that of its smallest cluster in any layer.

use super::clusters::Clusters;
use super::target::Target;
use crate::graph::Node;

/// Sifts the first `count` nodes of an order. It reads their edges 2 × `count` times.
pub(super) fn sift(target: &Target, order: &mut [Node], count: usize) {
    let rest = Clusters::of(&target.layers, &order[count..]);
    let mut first = order[..count].to_vec();
    for &node in &order[..count] {
        first.retain(|&other| other != node);
        let (mut without, mut with) = (rest.clone(), rest.clone());
        let mut own: Vec<usize> = with.iter_mut().map(|layer| layer.insert(node)).collect();
        let area = |node, size| target.area_of(node, size) as i64;
        let own_area = |own: &[usize]| area(node, *own.iter().min().expect("a layer"));
        // What the later nodes save once this one is gone before them.
        let mut saved = 0;
        let mut best = (own_area(&own), first.len());
        for (place, &other) in first.iter().enumerate().rev() {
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
        first.insert(best.1, node);
    }
    order[..count].copy_from_slice(&first);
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
