//! A light, balanced cut through the edges of a weighted graph, by the multilevel method.
//!
//! Nodes merge with their closest neighbours, level after level, until a few are left. Those are split, and the split
//! is carried back down and improved at each level by moving nodes across it (Fiduccia and Mattheyses).

use std::collections::BinaryHeap;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::graph::{Graph, Node};
use crate::random::Rng;

/// The nodes at which merging stops.
const COARSEST: usize = 24;
/// The moves without a gain after which a pass gives up.
pub(super) const PATIENCE: usize = 30;
const MOST_PASSES: usize = 8;
/// The splits of the coarsest level, each grown from one node, among which the best is chosen.
const STARTS: usize = 3;
const UNMERGED: u32 = u32::MAX;

/// How good a cut is, from its cost and the sizes of its sides. Lower is better.
#[derive(Clone, Copy)]
pub(super) struct Sparsity {
    /// A side smaller than this is penalised, so that cutting again and again soon ends.
    pub(super) least: f32,
}

impl Sparsity {
    #[inline]
    pub(super) fn of(self, cost: f64, sides: [u32; 2]) -> f64 {
        let [small, large] = [sides[0].min(sides[1]), sides[0].max(sides[1])].map(f64::from);
        if small == 0.0 {
            return f64::INFINITY;
        }
        cost / (small * large * (small / f64::from(self.least)).min(1.0))
    }
}

/// A connected graph with weights on its edges, whose nodes may each stand for several.
pub(super) struct Level {
    offsets: Vec<usize>,
    links: Vec<(Node, f32)>,
    sizes: Vec<u32>,
}

impl Level {
    pub(super) fn new(graph: &Graph, weight: impl Fn(Node, Node) -> f32) -> Self {
        let mut level = Self {
            offsets: vec![0],
            links: Vec::with_capacity(2 * graph.edge_count()),
            sizes: vec![1; graph.node_count()],
        };
        for node in graph.nodes() {
            level.links.extend(graph.neighbours(node).iter().map(|&other| (other, weight(node, other))));
            level.offsets.push(level.links.len());
        }
        level
    }

    fn nodes(&self) -> std::ops::Range<Node> {
        0..self.sizes.len() as Node
    }

    #[inline]
    fn links(&self, node: Node) -> &[(Node, f32)] {
        &self.links[self.offsets[node as usize]..self.offsets[node as usize + 1]]
    }

    /// Each node's side.
    pub(super) fn bisect(&self, sparsity: Sparsity, rng: &mut Rng) -> Vec<bool> {
        if self.sizes.len() <= COARSEST {
            let grown = |_| {
                let first = rng.random_range(self.nodes());
                self.refine(self.nodes().map(|node| node == first).collect(), sparsity)
            };
            return (0..STARTS).map(grown).min_by(|a, b| a.1.total_cmp(&b.1)).expect("a start").0;
        }
        let (groups, count) = self.groups(rng);
        let sides = self.merged(&groups, count).bisect(sparsity, rng);
        self.refine(groups.iter().map(|&group| sides[group as usize]).collect(), sparsity).0
    }

    /// Puts each node with the neighbour to which it is tied most strongly for their size. Returns each node's group,
    /// and their number, which is at most half that of the nodes.
    fn groups(&self, rng: &mut Rng) -> (Vec<u32>, usize) {
        let mut visits: Vec<Node> = self.nodes().collect();
        // Shuffling in blocks keeps a large graph's rows in the cache.
        visits.chunks_mut(4096).for_each(|near| near.shuffle(rng));
        let (mut groups, mut sizes) = (vec![UNMERGED; visits.len()], Vec::<u32>::new());
        for node in visits {
            if groups[node as usize] != UNMERGED {
                continue;
            }
            let (mut strongest, mut partner) = (0.0, node as usize);
            for &(other, weight) in self.links(node) {
                let size = *sizes.get(groups[other as usize] as usize).unwrap_or(&self.sizes[other as usize]);
                let strength = weight / size as f32;
                if strength > strongest {
                    (strongest, partner) = (strength, other as usize);
                }
            }
            if groups[partner] == UNMERGED {
                groups[partner] = sizes.len() as u32;
                sizes.push(self.sizes[partner]);
            }
            groups[node as usize] = groups[partner];
            sizes[groups[partner] as usize] += self.sizes[node as usize];
        }
        (groups, sizes.len())
    }

    fn merged(&self, groups: &[u32], count: usize) -> Self {
        // Each group's members, as a linked list.
        let (mut first, mut next) = (vec![UNMERGED; count], vec![UNMERGED; groups.len()]);
        for node in self.nodes() {
            next[node as usize] = std::mem::replace(&mut first[groups[node as usize] as usize], node);
        }
        let mut merged =
            Self { offsets: vec![0], links: Vec::with_capacity(self.links.len()), sizes: vec![0; count] };
        // One past where the link to each group was last written.
        let mut ends = vec![0; count];
        for (group, mut node) in first.into_iter().enumerate() {
            let start = merged.links.len();
            while node != UNMERGED {
                merged.sizes[group] += self.sizes[node as usize];
                for &(other, weight) in self.links(node) {
                    let other = groups[other as usize];
                    let end = &mut ends[other as usize];
                    if *end > start {
                        merged.links[*end - 1].1 += weight;
                    } else if other as usize != group {
                        merged.links.push((other, weight));
                        *end = merged.links.len();
                    }
                }
                node = next[node as usize];
            }
            merged.offsets.push(merged.links.len());
        }
        merged
    }

    /// Lets each side in turn take nodes from the other, while that gains. Returns the sides and their sparsity.
    fn refine(&self, sides: Vec<bool>, sparsity: Sparsity) -> (Vec<bool>, f64) {
        let mut cut = Cut::new(self, sides);
        for pass in 0..MOST_PASSES {
            if !cut.shrink(pass % 2 == 1, sparsity) && pass > 0 {
                break;
            }
        }
        (cut.sides, sparsity.of(cut.weight, cut.sizes))
    }
}

/// The two sides of a level.
struct Cut<'a> {
    level: &'a Level,
    sides: Vec<bool>,
    sizes: [u32; 2],
    weight: f64,
    /// By how much the weight falls if a node changes sides.
    gains: Vec<f32>,
    /// Each node's neighbours on the other side.
    across: Vec<u32>,
}

impl<'a> Cut<'a> {
    fn new(level: &'a Level, sides: Vec<bool>) -> Self {
        let (gains, across) = (vec![0.0; sides.len()], vec![0; sides.len()]);
        let mut cut = Self { level, sides, sizes: [0; 2], weight: 0.0, gains, across };
        for node in level.nodes() {
            let side = cut.sides[node as usize];
            let (mut all, mut crossing, mut count) = (0.0, 0.0, 0);
            for &(other, weight) in level.links(node) {
                all += weight;
                if cut.sides[other as usize] != side {
                    (crossing, count) = (crossing + weight, count + 1);
                }
            }
            (cut.gains[node as usize], cut.across[node as usize]) = (2.0 * crossing - all, count);
            cut.sizes[usize::from(side)] += level.sizes[node as usize];
            cut.weight += f64::from(crossing) / 2.0;
        }
        cut
    }

    fn flip(&mut self, node: Node) {
        let (links, node) = (self.level.links(node), node as usize);
        let side = !self.sides[node];
        self.sides[node] = side;
        self.sizes[usize::from(side)] += self.level.sizes[node];
        self.sizes[usize::from(!side)] -= self.level.sizes[node];
        self.weight -= f64::from(self.gains[node]);
        (self.gains[node], self.across[node]) = (-self.gains[node], links.len() as u32 - self.across[node]);
        for &(other, weight) in links {
            let change = if self.sides[other as usize] == side { -1 } else { 1 };
            self.gains[other as usize] += 2.0 * change as f32 * weight;
            self.across[other as usize] = self.across[other as usize].wrapping_add_signed(change);
        }
    }

    /// Moves nodes out of one side, the best first, and stops at the sparsest cut. Returns whether that is a new one.
    fn shrink(&mut self, side: bool, sparsity: Sparsity) -> bool {
        let entry = |cut: &Self, node: Node| {
            let is_on_border = cut.sides[node as usize] == side && cut.across[node as usize] > 0;
            is_on_border.then(|| ((cut.gains[node as usize] * 65536.0) as i64, node))
        };
        let mut queue: BinaryHeap<_> = self.level.nodes().filter_map(|node| entry(self, node)).collect();
        let first = sparsity.of(self.weight, self.sizes);
        let (mut least, mut undo) = (first, Vec::new());
        // Gains only rise, so a node's newest entry comes up before its older ones.
        while undo.len() < PATIENCE
            && let Some((_, node)) = queue.pop()
        {
            if self.sides[node as usize] != side {
                continue;
            }
            self.flip(node);
            undo.push(node);
            let now = sparsity.of(self.weight, self.sizes);
            if now < least {
                least = now;
                undo.clear();
            }
            queue.extend(self.level.links(node).iter().filter_map(|&(other, _)| entry(self, other)));
        }
        undo.into_iter().rev().for_each(|node| self.flip(node));
        least < first
    }
}
