//! A cheap set of nodes whose removal cuts one layer in two.
//!
//! A [cut through the edges](super::bisect) comes first, with each edge priced at its share of its cheaper end's cost.
//! Those ends are the first separator. It improves as one side takes a node from it, and that node's neighbours on the
//! other side take its place.

use std::collections::BinaryHeap;

use rand::RngExt;

use super::bisect::{Level, PATIENCE, Sparsity};
use crate::graph::{Graph, Node};
use crate::random::Rng;

/// The place of a node in the separator; the sides are 0 and 1.
const BETWEEN: u8 = 2;
const MOST_PASSES: u8 = 12;
/// The cost of a protected node: more than any other, and still safe to add up.
const PROTECTED: i64 = 1 << 32;

/// A separator of a connected graph, less any protected node that it could not avoid. The smaller side should have at
/// least `share` of the nodes.
pub(super) fn separator(graph: &Graph, costs: &[Option<u32>], share: f32, rng: &mut Rng) -> Vec<Node> {
    let sparsity = Sparsity { least: share * graph.node_count() as f32 };
    // A price like that of PROTECTED would drown the others in rounding.
    let price = |node: Node| costs[node as usize].map_or(1e3, |cost| cost as f32 / graph.degree(node) as f32);
    let prices: Vec<f32> = graph.nodes().map(price).collect();
    let sides = Level::new(graph, |a, b| prices[a as usize].min(prices[b as usize])).bisect(sparsity, rng);
    let place = |node: Node| {
        let (side, price) = (sides[node as usize], prices[node as usize]);
        let covers =
            |&other: &Node| sides[other as usize] != side && (price, node) < (prices[other as usize], other);
        if graph.neighbours(node).iter().any(covers) { BETWEEN } else { side.into() }
    };

    let mut split = Split::new(graph, costs, graph.nodes().map(place).collect());
    let mut has_gained = true;
    for pass in 0..MOST_PASSES {
        let had_gained = std::mem::replace(&mut has_gained, split.grow(pass % 2, sparsity, rng));
        if !had_gained && !has_gained {
            break;
        }
    }
    split.between.retain(|&node| costs[node as usize].is_some());
    split.between
}

/// Two sides with no edge from one to the other, and the nodes between them.
struct Split<'a> {
    graph: &'a Graph,
    costs: Vec<i64>,
    places: Vec<u8>,
    between: Vec<Node>,
    sizes: [u32; 2],
    /// During a pass: by how much the separator's cost falls if a node leaves it.
    gains: Vec<i64>,
}

impl<'a> Split<'a> {
    fn new(graph: &'a Graph, costs: &[Option<u32>], places: Vec<u8>) -> Self {
        Self {
            graph,
            costs: costs.iter().map(|cost| cost.map_or(PROTECTED, i64::from)).collect(),
            between: graph.nodes().filter(|&node| places[node as usize] == BETWEEN).collect(),
            sizes: [0, 1].map(|side| places.iter().filter(|&&place| place == side).count() as u32),
            gains: vec![0; places.len()],
            places,
        }
    }

    /// Lets one side take nodes, the best first, and stops at the sparsest split. Returns whether that is a new one.
    fn grow(&mut self, taker: u8, sparsity: Sparsity, rng: &mut Rng) -> bool {
        let Self { graph, costs, places, between, gains, .. } = self;
        let (giver, mut queue) = (1 - taker, BinaryHeap::new());
        let gain = |node: Node, places: &[u8]| {
            let pulled = graph.neighbours(node).iter().filter(|&&other| places[other as usize] == giver);
            costs[node as usize] - pulled.map(|&other| costs[other as usize]).sum::<i64>()
        };
        for &node in &*between {
            gains[node as usize] = gain(node, places);
            queue.push((gains[node as usize], rng.random::<u32>(), node));
        }
        let (mut cost, mut sizes) =
            (between.iter().map(|&node| costs[node as usize]).sum::<i64>(), self.sizes);
        let first = sparsity.of(cost as f64, sizes);
        let (mut least, mut moves, mut undo) = (first, 0, Vec::new());
        // Gains only rise, so a node's newest entry comes up before its older ones.
        while moves < PATIENCE
            && let Some((_, _, node)) = queue.pop()
        {
            if places[node as usize] != BETWEEN {
                continue;
            }
            undo.push((node, std::mem::replace(&mut places[node as usize], taker)));
            sizes[usize::from(taker)] += 1;
            cost -= gains[node as usize];
            for &pulled in graph.neighbours(node) {
                if places[pulled as usize] != giver {
                    continue;
                }
                undo.push((pulled, std::mem::replace(&mut places[pulled as usize], BETWEEN)));
                sizes[usize::from(giver)] -= 1;
                between.push(pulled);
                gains[pulled as usize] = gain(pulled, places);
                queue.push((gains[pulled as usize], rng.random(), pulled));
                for &other in
                    graph.neighbours(pulled).iter().filter(|&&other| places[other as usize] == BETWEEN)
                {
                    gains[other as usize] += costs[pulled as usize];
                    queue.push((gains[other as usize], rng.random(), other));
                }
            }
            moves += 1;
            let now = sparsity.of(cost as f64, sizes);
            if now < least {
                (least, self.sizes, moves) = (now, sizes, 0);
                undo.clear();
            }
        }
        undo.iter().rev().for_each(|&(node, place)| places[node as usize] = place);
        between.retain(|&node| places[node as usize] == BETWEEN);
        least < first
    }
}
