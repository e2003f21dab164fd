//! The hidden degrees at which the S1 ensemble with uniform angles has a graph's degrees.
//!
//! Nodes of one degree share one unknown, their half of the [log reach](super::S1::log_reach). The equations are
//! the gradient of a convex function, so Newton steps on one unknown at a time converge. There are at most 2√M
//! different degrees, which makes a sweep linear in the edges at worst.

use std::collections::BTreeMap;

use super::expected_degrees::expected_degrees;
use super::{MeanProbability, S1};
use crate::graph::Graph;

/// The relative error in expected degree at which the search stops.
const TOLERANCE: f64 = 1e-4;

/// Some degrees, such as a star's, are reached only in a limit. The search for those stops here.
const MOST_SWEEPS: usize = 200;

/// The expected degree given to a node with no links, whose κ would otherwise be 0.
const ISOLATED_DEGREE: f64 = 1e-3;

/// The model and each node's κ such that, over uniform angles, every node's expected degree is its degree.
///
/// Only the products μκκ' are determined; μ is chosen so that the κ have the geometric mean of the degrees. This is
/// step 1 of the Mercator method, for any β from 0 to ∞.
pub fn hidden_degrees(graph: &Graph, beta: f64) -> (S1, Vec<f64>) {
    with_expected_degrees(graph, beta, |degree| degree as f64)
}

/// Like [`hidden_degrees`], but such that a network drawn from them has about the graph's *distribution* of degrees.
pub(crate) fn hidden_degrees_to_draw(graph: &Graph, beta: f64) -> (S1, Vec<f64>) {
    with_expected_degrees(graph, beta, expected_degrees(graph))
}

fn with_expected_degrees(graph: &Graph, beta: f64, expected: impl Fn(usize) -> f64) -> (S1, Vec<f64>) {
    let mut classes = DegreeClasses::of(graph, |degree| degree);
    let degrees: Vec<usize> = classes.0.iter().map(|class| class.degree as usize).collect();
    for (class, &degree) in classes.0.iter_mut().zip(&degrees) {
        class.degree = expected(degree).max(ISOLATED_DEGREE);
    }
    classes.fit(&MeanProbability::new(beta));
    let nodes = graph.node_count();
    let excess = |class: &Class| class.nodes * (class.reach - class.degree.ln());
    let shift = classes.0.iter().map(excess).sum::<f64>() / nodes.max(1) as f64;
    let unit = S1 { nodes: nodes.max(1), beta, mu: 1.0 };
    let model = S1 { nodes, beta, mu: (2.0 * shift - unit.log_reach(1.0)).exp() };

    let mut by_degree = vec![0.0; degrees.last().map_or(0, |degree| degree + 1)];
    classes.0.iter().zip(degrees).for_each(|(class, degree)| by_degree[degree] = (class.reach - shift).exp());
    (model, graph.nodes().map(|node| by_degree[graph.degree(node)]).collect())
}

/// Nodes that are treated as alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    pub(super) nodes: f64,
    /// The mean degree.
    pub(super) degree: f64,
    /// The log reach of a pair is the sum of its two values.
    pub(super) reach: f64,
}

/// A graph's nodes by degree, in rising order.
#[derive(Clone, Debug)]
pub(super) struct DegreeClasses(pub(super) Vec<Class>);

impl DegreeClasses {
    /// Degrees with the same `key`, which must not fall as they rise, make one class.
    pub(super) fn of(graph: &Graph, key: impl Fn(usize) -> usize) -> Self {
        let mut counts = vec![0; graph.node_count()];
        graph.nodes().for_each(|node| counts[graph.degree(node)] += 1);
        let mut totals: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
        for (degree, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            let [nodes, ends] = totals.entry(key(degree)).or_default();
            *nodes += count;
            *ends += count * degree;
        }
        let all_ends = (2 * graph.edge_count()).max(1) as f64;
        let class = |[nodes, ends]: [usize; 2]| {
            let degree = (ends as f64 / nodes as f64).max(ISOLATED_DEGREE);
            Class { nodes: nodes as f64, degree, reach: (degree / all_ends.sqrt()).ln() }
        };
        Self(totals.into_values().map(class).collect())
    }

    /// The nodes of a class, less one if it is the class of the node that looks at them.
    #[inline]
    pub(super) fn others(&self, class: usize, seen_from: usize) -> f64 {
        self.0[class].nodes - f64::from(class == seen_from)
    }

    /// Moves the reaches from where they are until expected degrees match.
    pub(super) fn fit(&mut self, probability: &MeanProbability) {
        if self.0.iter().map(|class| class.nodes).sum::<f64>() < 2.0 {
            return;
        }
        for _ in 0..MOST_SWEEPS {
            let mut worst: f64 = 0.0;
            for class in 0..self.0.len() {
                let (expected, slope) = self.expected_degree(class, probability);
                let error = (self.0[class].degree / expected).ln();
                if error.abs() > TOLERANCE / 10.0 {
                    // Where a hub's links are all certain the slope is 0.
                    self.0[class].reach += (error * expected / slope.abs()).clamp(-1.0, 1.0);
                }
                worst = worst.max(error.abs());
            }
            if worst < TOLERANCE {
                return;
            }
        }
    }

    /// A node's expected degree, and its derivative by the reach of the node's class.
    fn expected_degree(&self, class: usize, probability: &MeanProbability) -> (f64, f64) {
        let Class { nodes, reach, .. } = self.0[class];
        // The loop counts the node itself, and only one end of the pairs inside its class.
        let (own, own_slope) = probability.with_slope(2.0 * reach);
        let (mut expected, mut slope) = (-own, (nodes - 2.0) * own_slope);
        for other in &self.0 {
            let (linked, rise) = probability.with_slope(reach + other.reach);
            expected += other.nodes * linked;
            slope += other.nodes * rise;
        }
        (expected, slope)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    fn worst_error(graph: &Graph, beta: f64) -> f64 {
        let (model, kappa) = hidden_degrees(graph, beta);
        assert!(kappa.iter().chain([&model.mu]).all(|value| value.is_normal()), "{model:?} {kappa:?}");
        let mean = MeanProbability::new(beta);
        let error = |(node, own): (usize, &f64)| {
            let linked = |other: &f64| mean.at(model.log_reach(own * other));
            let (expected, degree) =
                (kappa.iter().map(linked).sum::<f64>() - linked(own), graph.degree(node as u32));
            (expected - degree as f64).abs() / degree.max(1) as f64
        };
        kappa.iter().enumerate().map(error).fold(0.0, f64::max)
    }

    const BETAS: [f64; 6] = [0.0, 0.6, 1.0, 2.5, 30.0, f64::INFINITY];

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn expected_degrees_are_the_observed_ones(graphs in layers(1, 40)) {
            for beta in BETAS {
                let error = worst_error(&graphs[0], beta);
                prop_assert!(error < 0.01, "β {beta}: {error}");
            }
        }
    }

    #[test]
    fn stars_and_cliques_are_approached() {
        let star = Graph::from_edges(300, &(1..300).map(|leaf| [0, leaf]).collect::<Vec<_>>());
        let pairs: Vec<_> = (0..30).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        for graph in [star, Graph::from_edges(30, &pairs)] {
            BETAS.into_iter().for_each(|beta| assert!(worst_error(&graph, beta) < 0.01, "β {beta}"));
        }
    }
}
