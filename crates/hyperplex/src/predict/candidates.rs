//! Lists the partners of one node that there is some evidence for, at a cost that does not depend on N.

use super::evidence::Evidence;
use super::tally::{Shared, Tally};
use crate::graph::{Graph, Node};

/// One thread's room for a node's candidate partners: 4 bytes a node.
pub(super) struct CandidateSet {
    /// For each node, one more than its place in `found`; zero if it has none.
    slots: Vec<u32>,
    found: Vec<(Node, Tally)>,
}

impl CandidateSet {
    pub(super) fn new(evidence: &Evidence) -> Self {
        Self { slots: vec![0; evidence.own.node_count()], found: Vec::new() }
    }

    /// Forgets the last node, and finds the partners from `first` on that share a neighbour with `source`, have a vote
    /// for it or from it, are linked to it in a helper layer, or have at least this affinity to it in some map. Zero
    /// finds every partner.
    pub(super) fn take(&mut self, evidence: &Evidence, source: Node, first: Node, affinity: f32) {
        self.found.drain(..).for_each(|(node, _)| self.slots[node as usize] = 0);
        self.tally(source).is_taken = true;
        neighbours_from(&evidence.own, source, first).for_each(|node| self.tally(node).is_taken = true);
        for (index, (graph, middles)) in evidence.graphs().zip(&evidence.middles).enumerate() {
            let weigh = |middle: Option<Node>, degrees| {
                middle.map_or(Shared::through(degrees), |it| middles[it as usize])
            };
            let add = |node, middle| self.tally(node).shared[index].add(middle);
            for_each_walk(graph, source, first, evidence.hub_degree, weigh, add);
        }
        for (index, similarity) in evidence.similarities.iter().enumerate() {
            for &(voter, weight) in similarity.to(source) {
                neighbours_from(&evidence.own, voter, first)
                    .for_each(|node| self.tally(node).votes[index][0] += weight);
            }
            for &voter in evidence.own.neighbours(source) {
                for &(node, weight) in similarity.to(voter).iter().rev().take_while(|it| it.0 >= first) {
                    self.tally(node).votes[index][1] += weight;
                }
            }
        }
        for (index, helper) in evidence.helpers.iter().enumerate() {
            neighbours_from(&helper.graph, source, first)
                .for_each(|node| self.tally(node).links |= 1 << index);
        }
        if affinity == 0.0 {
            (first..self.slots.len() as Node).for_each(|node| self.tally(node).is_close = true);
            return;
        }
        for affinities in evidence.ensembles().flatten() {
            affinities.for_each_close(source, first, affinity, |node| self.tally(node).is_close = true);
        }
    }

    #[inline]
    fn tally(&mut self, node: Node) -> &mut Tally {
        let slot = &mut self.slots[node as usize];
        if *slot == 0 {
            self.found.push((node, Tally::default()));
            *slot = self.found.len() as u32;
        }
        &mut self.found[*slot as usize - 1].1
    }

    /// The partners found that the layer does not link to the source.
    #[inline]
    pub(super) fn partners(&self) -> impl Iterator<Item = &(Node, Tally)> {
        self.found.iter().filter(|(_, tally)| !tally.is_taken)
    }

    /// Whether a node is neither among the partners found nor a neighbour.
    #[inline]
    pub(super) fn passed_over(&self, node: Node) -> bool {
        self.slots[node as usize] == 0
    }

    pub(super) fn tally_of(&self, node: Node) -> Tally {
        if self.passed_over(node) {
            Tally::default()
        } else {
            self.found[self.slots[node as usize] as usize - 1].1
        }
    }
}

/// A node's neighbours from `first` on, highest first.
#[inline]
pub(super) fn neighbours_from(graph: &Graph, node: Node, first: Node) -> impl Iterator<Item = Node> {
    graph.neighbours(node).iter().rev().copied().take_while(move |&other| other >= first)
}

/// Visits the end, from `first` on, of each two-step walk whose middle has at most `most_degree` neighbours, with the
/// weight of that middle and its degree. In a two-mode graph the walks have three steps and no one middle, and the
/// degrees of both multiply.
#[inline]
pub(super) fn for_each_walk<W: Copy>(
    graph: &Graph,
    source: Node,
    first: Node,
    most_degree: usize,
    weigh: impl Fn(Option<Node>, f64) -> W,
    mut visit: impl FnMut(Node, W),
) {
    for &middle in graph.neighbours(source) {
        let degree = graph.degree(middle);
        if degree > most_degree {
            continue;
        }
        let mut last_step = |from: Node, degrees: f64| {
            let weight = weigh(graph.sides().is_none().then_some(middle), degrees);
            neighbours_from(graph, from, first)
                .filter(|&end| end != middle)
                .for_each(|end| visit(end, weight));
        };
        if graph.sides().is_none() {
            last_step(middle, degree as f64);
            continue;
        }
        for &second in
            graph.neighbours(middle).iter().filter(|&&it| it != source && graph.degree(it) <= most_degree)
        {
            last_step(second, degree as f64 * graph.degree(second) as f64);
        }
    }
}
