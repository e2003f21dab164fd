//! The clustering β: the β at which the S1 ensemble with a graph's degrees has its mean local clustering.
//!
//! Expected clustering rises with β. It is evaluated only where a bisection on a fixed grid asks for it, with degrees
//! in classes about 10% wide, so beyond counting the triangles the cost hardly depends on the graph's size.

use std::fmt;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::expected_clustering::expected_clustering;
use super::hidden_degrees::DegreeClasses;
use crate::graph::{Clustering, Graph, TRIALS_PER_EDGE, rewire};
use crate::statistics::mean_and_deviation;
use crate::{Progress, Result, Seed};

/// The grid is even in β/(1 + β), with this many steps from 0 to ∞. An odd number keeps β = 1 off it.
const GRID: usize = 63;

/// The last point searched, β = 30.5. Clustering there is within 0.3% of its limit.
const TOP: usize = 61;

/// Half the width of a 95% interval, in standard errors.
const HALF_WIDTH: f64 = 1.96;

/// Neighbours share triangles, so mean clustering varies about this much more than it would for independent nodes.
const DEPENDENCE: f64 = 1.5;

/// What the clustering says about β.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Some β gives the observed clustering.
    Estimated,
    /// The clustering is no higher than the degrees alone explain.
    NoGeometry,
    /// The clustering is higher than any β gives, as is usual for co-authorship.
    LowerBound,
    /// No node has two neighbours, or the graph has two modes and so no triangles.
    Undefined,
}

impl Verdict {
    /// The name in tables and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Estimated => "estimated",
            Self::NoGeometry => "no_geometry",
            Self::LowerBound => "lower_bound",
            Self::Undefined => "undefined",
        }
    }
}

/// The clustering β with its 95% interval, or a verdict in its place.
///
/// The interval covers the sampling noise of the observed clustering, not a misfit of the model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusteringBeta {
    /// Which of the other fields there are.
    pub verdict: Verdict,
    /// The estimate, for [`Verdict::Estimated`].
    pub value: Option<f64>,
    /// The interval's lower end, for that and for [`Verdict::LowerBound`].
    pub low: Option<f64>,
    /// The interval's upper end, if there is an estimate and the clustering bounds β from above.
    pub high: Option<f64>,
}

impl ClusteringBeta {
    /// A positive, finite β to embed with, whatever the verdict: the estimate, or else the top of the range searched
    /// for a lower bound, and a weak coupling of 1/2 where there is no sign of geometry.
    pub fn usable(&self) -> f64 {
        self.value.unwrap_or(if self.verdict == Verdict::LowerBound { grid_beta(TOP as f64) } else { 0.5 })
    }

    /// [`clustering_beta`], for a graph whose clustering is already measured.
    pub(crate) fn of(
        graph: &Graph,
        observed: &Clustering,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let only = |verdict| Self { verdict, value: None, low: None, high: None };
        let Some(mean) = observed.mean.filter(|_| graph.sides().is_none()) else {
            return Ok(only(Verdict::Undefined));
        };
        if observed.triangles == 0 {
            return Ok(only(Verdict::NoGeometry));
        }
        let mut curve = Curve::of(graph);
        let (floor, margin) = (curve.at(0), HALF_WIDTH * DEPENDENCE * observed.standard_error);
        // Rewirings have about the clustering of β = 0, so they are drawn only where they could decide.
        let is_plain = mean - 2.0 * margin > 1.25 * floor && observed.triangles >= 30;
        if !is_plain && (mean <= floor || mean <= rewired_ceiling(graph, seed, progress)?) {
            return Ok(only(Verdict::NoGeometry));
        }
        let [value, low, high] =
            [mean, mean - margin, mean + margin].map(|clustering| curve.beta(clustering));
        let verdict = if value.is_some() { Verdict::Estimated } else { Verdict::LowerBound };
        Ok(Self { verdict, value, low: low.or(Some(grid_beta(TOP as f64))), high })
    }
}

impl fmt::Display for ClusteringBeta {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.value, self.low, self.high) {
            (Some(value), Some(low), Some(high)) => write!(out, "{value:.2} ({low:.2} to {high:.2})"),
            (Some(value), Some(low), None) => write!(out, "{value:.2} ({low:.2} or more)"),
            (None, Some(low), _) => write!(out, "at least {low:.2}"),
            _ if self.verdict == Verdict::NoGeometry => {
                write!(out, "none (no more triangles than the degrees explain)")
            }
            _ => write!(out, "undefined"),
        }
    }
}

/// The β at which the S1 ensemble with a graph's degrees has its mean clustering over the nodes of degree 2 or more.
///
/// Every graph gets an estimate or a [`Verdict`], in near-linear time. The seed matters only for the rewirings that
/// decide whether weak clustering is geometry at all.
///
/// # Errors
/// If `progress` cancels.
pub fn clustering_beta(graph: &Graph, seed: Seed, progress: &dyn Progress) -> Result<ClusteringBeta> {
    ClusteringBeta::of(graph, &Clustering::of(graph), seed, progress)
}

/// The clustering that about 1 in 20 degree-preserving rewirings exceeds. Large graphs vary little and get fewer.
fn rewired_ceiling(graph: &Graph, seed: Seed, progress: &dyn Progress) -> Result<f64> {
    // One-sided 95% points of Student's t, times √(1 + 1/draws).
    let (draws, deviations) = if graph.edge_count() <= 5000 { (19, 1.78) } else { (4, 2.63) };
    let measure = |draw| {
        let seed = seed.stage("clustering beta").item(draw);
        let rewired = rewire(graph, TRIALS_PER_EDGE * graph.edge_count(), seed, progress)?;
        Ok(Clustering::of(&rewired).mean.unwrap_or(0.0))
    };
    let values: Vec<f64> = (0..draws).into_par_iter().map(measure).collect::<Result<_>>()?;
    let (mean, deviation) = mean_and_deviation(&values);
    // Where every rewiring is the graph itself, rounding must not decide.
    Ok(mean + deviations * deviation + 1e-12)
}

fn grid_beta(position: f64) -> f64 {
    position / (GRID as f64 - position)
}

/// Expected clustering along the grid, worked out on demand.
struct Curve {
    classes: DegreeClasses,
    points: usize,
    known: [Option<f64>; TOP + 1],
}

impl Curve {
    fn of(graph: &Graph) -> Self {
        let classes = DegreeClasses::of(graph, |degree| (10.0 * (degree as f64).ln_1p()) as usize);
        // More edges measure the clustering more finely, and the integral keeps pace.
        Self { classes, points: (graph.edge_count() / 16).clamp(2048, 1 << 17), known: [None; TOP + 1] }
    }

    fn at(&mut self, index: usize) -> f64 {
        let beta = grid_beta(index as f64);
        *self.known[index].get_or_insert_with(|| expected_clustering(&mut self.classes, beta, self.points))
    }

    /// The β with this clustering, or `None` if the top of the grid has less.
    fn beta(&mut self, clustering: f64) -> Option<f64> {
        if clustering <= self.at(0) {
            return Some(0.0);
        }
        let (mut low, mut high) = (0, TOP + 1);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.at(middle) < clustering { low = middle } else { high = middle }
        }
        (high <= TOP).then(|| {
            let below = self.at(low);
            grid_beta(low as f64 + (clustering / below).ln() / (self.at(high) / below).ln())
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Silent;
    use crate::graph::Edge;
    use crate::testing::{layers, seeded};

    fn beta_of(nodes: usize, edges: impl IntoIterator<Item = Edge>) -> ClusteringBeta {
        let graph = Graph::from_edges(nodes, &edges.into_iter().collect::<Vec<_>>());
        clustering_beta(&graph, Seed(0), &Silent).unwrap()
    }

    fn ring(nodes: u32, steps: &[u32]) -> ClusteringBeta {
        beta_of(
            nodes as usize,
            (0..nodes).flat_map(|node| steps.iter().map(move |step| [node, (node + step) % nodes])),
        )
    }

    #[test]
    fn degenerate_graphs_get_verdicts() {
        assert_eq!(beta_of(0, []).verdict, Verdict::Undefined);
        assert_eq!(beta_of(2, [[0, 1]]).to_string(), "undefined");
        let (tree, star) =
            (beta_of(99, (1..99).map(|node| [node, node / 2])), beta_of(99, (1..99).map(|leaf| [0, leaf])));
        let (triangle, clique, square_lattice) = (ring(3, &[1]), ring(9, &[1, 2, 3, 4]), ring(400, &[1, 20]));
        for found in [tree, star, triangle, clique, square_lattice] {
            assert_eq!(found.verdict, Verdict::NoGeometry);
        }
        assert_eq!(ring(400, &[1, 20, 21]).verdict, Verdict::Estimated);
    }

    #[test]
    fn a_chain_of_cliques_is_beyond_every_beta() {
        let cliques = (0..400).flat_map(|node| (node - node % 8..node).map(move |other| [node, other]));
        let found = beta_of(400, cliques.chain((1..400).map(|node| [node - 1, node])));
        assert_eq!((found.verdict, found.value, found.high), (Verdict::LowerBound, None, None));
        assert_eq!(found.to_string(), "at least 30.50");
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn any_graph_gets_an_ordered_interval_and_a_usable_beta(graphs in layers(1, 25)) {
            let found = clustering_beta(&graphs[0], Seed(0), &Silent).unwrap();
            prop_assert!([found.low, found.value, found.high].iter().flatten().is_sorted(), "{found:?}");
            prop_assert!(found.usable() > 0.0 && found.usable() < 31.0);
        }
    }
}
