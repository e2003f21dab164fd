//! Mutually connected components that stay exact while nodes are removed.
//!
//! Each part has a root, and in every layer a spanning tree (see [`Forest`]). A piece that loses touch with the root
//! in one layer becomes a part of its own and leaves the other layers' trees, which may cut off more. The work is
//! that of the piece, never of the nodes that stay. Roots are random, so as in quicksort a node expects to move
//! O(log N) times, however long the cascade. The roots decide the time taken and nothing else.

use rand::RngExt;
use rayon::prelude::*;

use super::forest::{Forest, NONE};
use super::{Graph, Node};
use crate::Seed;
use crate::random::Rng;

/// The nodes from which building the layers' first trees is worth a thread each.
const THREADED_FROM: usize = 50_000;

/// The mutually connected components of one or more layers on the same nodes.
pub(crate) struct Cascade {
    forests: Vec<Forest>,
    pub(crate) census: Census,
    piece: Vec<Node>,
    rng: Rng,
}

/// The sizes of the parts.
pub(crate) struct Census {
    /// By part; a part that has lost all its nodes stays here with size 0.
    sizes: Vec<u32>,
    parts_of_size: Vec<u32>,
    /// The number of nodes not removed.
    pub(crate) nodes: usize,
    /// The size of the largest part.
    pub(crate) largest: usize,
    /// The sum of the squares of the sizes.
    pub(crate) squares: u64,
}

impl Cascade {
    pub(crate) fn new(layers: Vec<Graph>) -> Self {
        let nodes: Vec<Node> = layers[0].nodes().collect();
        let mut rng = Seed::default().rng();
        let root = (!nodes.is_empty()).then(|| nodes[rng.random_range(0..nodes.len())]);
        let planted = |graph| {
            let mut forest = Forest::new(graph);
            root.into_iter().for_each(|root| forest.plant(&nodes, root));
            forest
        };
        let forests = if nodes.len() < THREADED_FROM {
            layers.into_iter().map(planted).collect()
        } else {
            layers.into_par_iter().map(planted).collect()
        };
        let mut cascade = Self { forests, census: Census::new(nodes.len()), piece: nodes, rng };
        cascade.settle(|_, _| ());
        cascade
    }

    /// A number that the nodes of one component share, or `None` for a removed node.
    #[inline]
    pub(crate) fn part(&self, node: Node) -> Option<u32> {
        Some(self.forests[0].part(node)).filter(|&part| part != NONE)
    }

    /// The number of nodes in a node's component, or 0 for a removed node.
    #[inline]
    pub(crate) fn size_around(&self, node: Node) -> usize {
        self.part(node).map_or(0, |part| self.census.sizes[part as usize] as usize)
    }

    /// Removes a node from every layer. Returns false if it was gone already.
    pub(crate) fn remove(&mut self, node: Node) -> bool {
        self.remove_watching(node, |_, _| ())
    }

    /// Like [`remove`](Self::remove), and shows `split` each piece that is cut off, with the layer that cuts it.
    pub(crate) fn remove_watching(&mut self, node: Node, split: impl FnMut(&[Node], usize)) -> bool {
        let Some(part) = self.part(node) else { return false };
        let was_alone = self.census.sizes[part as usize] == 1;
        self.census.shrink(part, 1);
        if was_alone {
            // It is in no other node's part, so the other layers need not hear of it.
            self.forests[0].relabel(&[node], NONE);
        } else {
            for forest in &mut self.forests {
                forest.relabel(&[node], NONE);
                forest.abandon_children(&[node]);
            }
        }
        self.settle(split);
        true
    }

    /// Splits off pieces until no layer has an orphan.
    fn settle(&mut self, mut split: impl FnMut(&[Node], usize)) {
        let (mut layer, mut layers_settled) = (0, 0);
        while layers_settled < self.forests.len() {
            while self.forests[layer].next_cut(&mut self.piece) {
                split(&self.piece, layer);
                self.split_off_piece(layer);
                layers_settled = 0;
            }
            layers_settled += 1;
            layer = if layer + 1 == self.forests.len() { 0 } else { layer + 1 };
        }
        while self.census.parts_of_size[self.census.largest] == 0 {
            self.census.largest -= 1;
        }
    }

    fn split_off_piece(&mut self, cut_in: usize) {
        let piece = &self.piece;
        self.census.shrink(self.forests[0].part(piece[0]), piece.len());
        let part = self.census.add(piece.len());
        let root = piece[self.rng.random_range(0..piece.len())];
        for (layer, forest) in self.forests.iter_mut().enumerate() {
            forest.relabel(piece, part);
            if layer != cut_in {
                forest.abandon_children(piece);
            }
            forest.plant(piece, root);
        }
    }
}

impl Census {
    fn new(nodes: usize) -> Self {
        let parts_of_size = vec![0; nodes + 1];
        let mut census = Self { sizes: Vec::new(), parts_of_size, nodes: 0, largest: nodes, squares: 0 };
        census.add(nodes);
        census
    }

    /// The number of parts that have nodes.
    pub(crate) fn parts(&self) -> usize {
        self.sizes.len() - self.parts_of_size[0] as usize
    }

    fn add(&mut self, size: usize) -> u32 {
        self.sizes.push(size as u32);
        self.parts_of_size[size] += 1;
        self.nodes += size;
        self.squares += (size as u64).pow(2);
        self.sizes.len() as u32 - 1
    }

    fn shrink(&mut self, part: u32, by: usize) {
        let before = self.sizes[part as usize] as usize;
        let after = before - by;
        self.sizes[part as usize] = after as u32;
        self.parts_of_size[before] -= 1;
        self.parts_of_size[after] += 1;
        self.nodes -= by;
        self.squares -= (before as u64).pow(2) - (after as u64).pow(2);
    }
}
