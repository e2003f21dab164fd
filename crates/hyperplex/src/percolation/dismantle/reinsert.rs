//! Reverse greedy reinsertion: removed nodes are put back, the most harmless first, and the attack is the reverse.
//!
//! Harm is judged in each layer alone, and the least counts, since a mutual component is no larger than its cluster in
//! any layer. A node's harm is looked at again only when it comes to the head of the queue.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::ops::Range;

use rand::RngExt;

use super::clusters::Clusters;
use super::target::Target;
use crate::graph::Node;
use crate::random::Rng;

/// How a node's harm is judged.
#[derive(Clone, Copy)]
pub(super) struct Harm {
    /// The weight of the largest cluster that the node joins. At 1 harm is the size of the cluster that forms, and at 0
    /// the number of nodes that the largest gains.
    pub(super) largest: f32,
    /// Each node's harm is raised by a random share of up to this much.
    pub(super) noise: f32,
}

/// Sorts a span of an order anew.
pub(super) fn reinsert(target: &Target, order: &mut [Node], span: Range<usize>, harm: Harm, rng: &mut Rng) {
    let mut layers = Clusters::of(&target.layers, &order[span.end..]);
    let waiting = |&node: &Node| {
        let degree: usize = target.layers.iter().map(|layer| layer.degree(node)).sum();
        let noise = 1.0 + harm.noise * rng.random::<f32>();
        (node, degree as f32, target.costs[node as usize].map_or(0.0, |cost| noise / cost as f32))
    };
    let waiting: Vec<(Node, f32, f32)> = order[span.clone()].iter().map(waiting).collect();
    let judge = |layers: &mut [Clusters], index: u32| {
        let (node, degree, weight) = waiting[index as usize];
        let foreseen = layers.iter_mut().map(|layer| layer.foresee(node));
        let sizes = foreseen.map(|[size, largest]| (size - largest) as f32 + harm.largest * largest as f32);
        // The degree stands for the clusters that the node would join later.
        (sizes.fold(f32::INFINITY, f32::min) + 0.1 * degree) * weight
    };
    let key = |harm: f32, index: u32| Reverse(u64::from(harm.to_bits()) << 32 | u64::from(index));
    let mut queue: BinaryHeap<_> =
        (0..span.len() as u32).map(|index| key(judge(&mut layers, index), index)).collect();

    // The tolerance for a harm that has grown rises with the work done, which keeps dense graphs near-linear.
    let (mut tolerance, per_edge) = (1.02, 0.03 / target.volume() as f64);
    let mut places = order[span].iter_mut().rev();
    while let Some(mut head) = queue.peek_mut() {
        let (before, index) = (f32::from_bits((head.0 >> 32) as u32), head.0 as u32);
        let (now, (node, degree, _)) = (judge(&mut layers, index), waiting[index as usize]);
        if f64::from(now) > f64::from(before) * tolerance {
            *head = key(now, index);
            tolerance += per_edge * f64::from(degree);
        } else {
            PeekMut::pop(head);
            *places.next().expect("a place for each node") = node;
            layers.iter_mut().for_each(|layer| _ = layer.insert(node));
        }
    }
}
