//! A second null, which keeps the clans: each node trades its place in the second layer with a node that is near it in
//! both. Like the paper's null it loses the shared edges and the correlation of degrees.

use rand::seq::IndexedRandom;

use super::Ring;
use super::ring::common_node_count;
use super::torus_tree::{LEAF, Neighbours, TorusTree};
use crate::graph::Node;
use crate::{Result, Seed};

/// A node trades with one of this many nearest.
const NEAREST: usize = 6;

/// Each node's nearest on the torus of two layers' angles.
#[derive(Clone, Debug)]
pub struct NearTrades(Vec<Vec<Node>>);

impl NearTrades {
    /// Finds them, in O(N log N) time.
    ///
    /// # Errors
    /// If the rings differ in size.
    pub fn new(rings: [&Ring; 2]) -> Result<Self> {
        let nodes = common_node_count(&rings)?;
        let tree = TorusTree::new(&rings);
        let (singletons, mut near) = (tree.groups(|point| point as u32), vec![Vec::new(); nodes]);
        for leaf in 0..tree.leaf_count() {
            let mut nearest = vec![Neighbours::within([f64::INFINITY; LEAF]); NEAREST.min(nodes - 1)];
            tree.search(leaf, &singletons, &mut nearest);
            for (lane, point) in tree.points(leaf).enumerate() {
                near[tree.nodes[point] as usize] =
                    nearest.iter().map(|found| tree.nodes[found.point(lane)]).collect();
            }
        }
        Ok(Self(near))
    }

    /// For each node, the node whose place it takes. In random order, each node that has not traded picks one of its
    /// nearest that has not either; about one in twenty finds none.
    pub fn draw(&self, seed: Seed) -> Vec<Node> {
        let mut partners: Vec<Node> = (0..self.0.len() as Node).collect();
        let (mut rng, mut free) = (seed.stage("trades").rng(), Vec::new());
        for node in seed.permutation(self.0.len()) {
            let is_free = |node: &Node| partners[*node as usize] == *node;
            free.clear();
            free.extend(self.0[node as usize].iter().copied().filter(is_free));
            if let Some(&other) = free.choose(&mut rng).filter(|_| is_free(&node)) {
                partners.swap(node as usize, other as usize);
            }
        }
        partners
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::correlation::testing::rings;
    use crate::model::angle::separation;

    proptest! {
        #![proptest_config(crate::testing::seeded(50))]

        #[test]
        fn most_nodes_trade_and_only_with_their_nearest(rings in rings(2, 30..200)) {
            let partners = NearTrades::new([&rings[0], &rings[1]]).unwrap().draw(Seed(0));
            let nodes = 0..partners.len() as Node;
            let distance = |a: Node, b: Node| rings.iter().map(|ring| separation(ring.angle(a), ring.angle(b))).fold(0.0, f64::max);
            let nearer = |a: Node, b: Node| nodes.clone().filter(|&other| distance(a, other) < distance(a, b)).count();
            for (node, &partner) in nodes.clone().zip(&partners) {
                prop_assert_eq!(partners[partner as usize], node);
                prop_assert!(nearer(node, partner).min(nearer(partner, node)) <= NEAREST);
            }
            prop_assert!(nodes.zip(&partners).filter(|&(node, &partner)| node == partner).count() < partners.len() / 3);
        }
    }
}
