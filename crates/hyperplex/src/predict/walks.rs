//! The short walks from a node.

use crate::graph::{Graph, Node};

/// A node's neighbours from `first` on, highest first.
#[inline]
pub(super) fn neighbours_from(graph: &Graph, node: Node, first: Node) -> impl Iterator<Item = Node> {
    graph.neighbours(node).iter().rev().copied().take_while(move |&other| other >= first)
}

/// The walks of two steps whose middle has at most `most_degree` neighbours: each middle, with its ends from `first` on.
#[inline]
pub(super) fn two_steps(
    graph: &Graph,
    source: Node,
    first: Node,
    most_degree: usize,
) -> impl Iterator<Item = (Node, impl Iterator<Item = Node>)> {
    let middles = graph.neighbours(source).iter().filter(move |&&middle| graph.degree(middle) <= most_degree);
    middles
        .map(move |&middle| (middle, neighbours_from(graph, middle, first).filter(move |&end| end != source)))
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
    let degree = |node: Node| graph.degree(node) as f64;
    if graph.sides().is_none() {
        for (middle, ends) in two_steps(graph, source, first, most_degree) {
            let weight = weigh(Some(middle), degree(middle));
            ends.for_each(|end| visit(end, weight));
        }
        return;
    }
    for &middle in graph.neighbours(source).iter().filter(|&&middle| graph.degree(middle) <= most_degree) {
        for (second, ends) in two_steps(graph, middle, first, most_degree).filter(|walks| walks.0 != source) {
            let weight = weigh(None, degree(middle) * degree(second));
            ends.for_each(|end| visit(end, weight));
        }
    }
}
