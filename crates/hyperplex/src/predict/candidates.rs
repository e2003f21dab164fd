//! Lists the partners of one node that there is some evidence for, at a cost that does not depend on N.

use super::evidence::Evidence;
use super::tally::Tally;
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

    /// Forgets the last node, and finds the partners from `first` on that share a neighbour with `source`, are
    /// linked to it in a helper layer, or have at least this affinity to it in some map. Zero finds every partner.
    pub(super) fn take(&mut self, evidence: &Evidence, source: Node, first: Node, affinity: f32) {
        self.found.drain(..).for_each(|(node, _)| self.slots[node as usize] = 0);
        self.tally(source).is_taken = true;
        let inverse = |degree: f64| 1.0 / degree as f32;
        neighbours_from(&evidence.own, source, first).for_each(|node| self.tally(node).is_taken = true);
        let add = |node, resource| self.tally(node).own.add(resource);
        for_each_walk(&evidence.own, source, first, evidence.hub_degree, inverse, add);
        if !evidence.helpers.is_empty() {
            let add = |node, resource| self.tally(node).union.add(resource);
            for_each_walk(evidence.union(), source, first, evidence.hub_degree, inverse, add);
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
/// weight of that degree. In a two-mode graph the walks have three steps, and the degrees of both middles multiply.
#[inline]
pub(super) fn for_each_walk<W: Copy>(
    graph: &Graph,
    source: Node,
    first: Node,
    most_degree: usize,
    weigh: impl Fn(f64) -> W,
    mut visit: impl FnMut(Node, W),
) {
    for &middle in graph.neighbours(source) {
        let degree = graph.degree(middle);
        if degree > most_degree {
            continue;
        }
        let mut last_step = |from: Node, degrees: f64| {
            let weight = weigh(degrees);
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
