//! Lists the partners of one node that there is some evidence for, at a cost that does not depend on N.

use super::evidence::Evidence;
use super::tally::{Shared, Tally};
use super::walks::{for_each_walk, neighbours_from};
use crate::graph::Node;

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
