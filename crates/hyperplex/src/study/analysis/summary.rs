//! The figures of an analysis: the content of `summary.json`, and its tables.

use serde::{Deserialize, Serialize};

use super::{AnalyzeOptions, Effect};
use crate::Seed;
use crate::correlation::Correlation;
use crate::route::Routing;
use crate::statistics::Estimate;
use crate::study::mutual::MutualStatistics;
use crate::table::Table;

/// The version of the stored results' layout.
pub const FORMAT: u32 = 1;

/// A null whose NMI is farther than this from the original's is reported as unmatched.
const LARGEST_MATCHED_GAP: f64 = 0.01;

/// The figures of every pair of layers, and how they were obtained.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The [`FORMAT`] in which it was written.
    pub format: u32,
    /// The version of hyperplex.
    pub version: String,
    /// The seed.
    pub seed: Seed,
    /// The options.
    pub options: AnalyzeOptions,
    /// The [hash](crate::graph::Multiplex::hash) of the whole input.
    pub input_hash: String,
    /// Whether the maps were given, rather than found with `options.embed`.
    pub maps_given: bool,
    /// Which pairs were left out, if any.
    pub selection: Option<String>,
    /// The pairs, largest first.
    pub pairs: Vec<PairSummary>,
    /// ρ(m, R) over the pairs, if there are at least three.
    pub m_robustness_correlation: Option<Correlation>,
}

/// The figures of two layers on their largest mutually connected component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairSummary {
    /// The layers' ids.
    pub layers: [String; 2],
    /// The layers' names.
    pub layer_names: [String; 2],
    /// The number of nodes.
    pub nodes: usize,
    /// The number of edges in each layer.
    pub edges: [usize; 2],
    /// How many times the pair was embedded, unless its maps were given, and measured.
    pub replicates: usize,
    /// The number of null draws.
    pub nulls: usize,
    /// The β of each map that is kept, if it is known and finite.
    pub map_beta: [Option<f64>; 2],
    /// The angular NMI. Its interval covers the replicates, and the estimator's scatter as the null draws show it.
    pub nmi: Estimate,
    /// Pearson's correlation of the radii, if they are known and vary.
    pub radial_correlation: Option<f64>,
    /// How well the null matches the original.
    pub null: NullMatch,
    /// m: the most by which the null's spectrum exceeds the original's.
    pub m: Effect,
    /// R: the most by which the null's rescaled count of components under attack exceeds the original's.
    pub robustness: Effect,
    /// The original's NMI at level 0, 1, ….
    pub spectrum: Vec<f64>,
    /// The mutual graph.
    pub mutual: MutualStatistics,
    /// Greedy routing on the maps that are kept.
    pub routing: Routing,
}

/// How well the null draws match the original.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NullMatch {
    /// Their mean NMI.
    pub nmi: f64,
    /// That less the original's.
    pub gap: f64,
    /// The mean von Mises concentration of their pairings.
    pub concentration: f64,
}

impl NullMatch {
    /// Whether the gap is at most 0.01.
    pub fn is_matched(&self) -> bool {
        self.gap.abs() <= LARGEST_MATCHED_GAP
    }
}

impl Summary {
    /// A row of figures for each pair.
    pub fn table(&self) -> Table {
        let pairs = || self.pairs.iter();
        let table = Table::new()
            .with("layer_a", pairs().map(|pair| &pair.layers[0]))
            .with("layer_b", pairs().map(|pair| &pair.layers[1]))
            .with("name_a", pairs().map(|pair| &pair.layer_names[0]))
            .with("name_b", pairs().map(|pair| &pair.layer_names[1]))
            .with("nodes", pairs().map(|pair| pair.nodes))
            .with("edges_a", pairs().map(|pair| pair.edges[0]))
            .with("edges_b", pairs().map(|pair| pair.edges[1]))
            .with("map_beta_a", pairs().map(|pair| pair.map_beta[0]))
            .with("map_beta_b", pairs().map(|pair| pair.map_beta[1]));
        let table = Estimate::columns(table, "nmi", pairs().map(|pair| pair.nmi))
            .with("null_nmi", pairs().map(|pair| pair.null.nmi))
            .with("radial_correlation", pairs().map(|pair| pair.radial_correlation));
        let table = Effect::columns(table, "m", pairs().map(|pair| pair.m));
        Effect::columns(table, "robustness", pairs().map(|pair| pair.robustness))
            .with("mutual_edges", pairs().map(|pair| pair.mutual.edges))
            .with("mutual_mean_degree", pairs().map(|pair| pair.mutual.mean_degree))
            .with("mutual_clustering", pairs().map(|pair| pair.mutual.clustering))
            .with("mutual_beta", pairs().map(|pair| pair.mutual.beta))
            .with("routing_a", pairs().map(|pair| pair.routing.layers[0].success))
            .with("routing_b", pairs().map(|pair| pair.routing.layers[1].success))
            .with("routing_mutual", pairs().map(|pair| Some(pair.routing.mutual?.success)))
    }

    /// The main figures, rounded for reading.
    pub fn overview(&self) -> Table {
        let text = |of: &dyn Fn(&PairSummary) -> String| self.pairs.iter().map(of).collect::<Vec<_>>();
        let effect = |effect: Effect| {
            format!("{}{}", effect.estimate(), if effect.is_significant() { "*" } else { "" })
        };
        let optional = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.2}"));
        Table::new()
            .with("layers", text(&|pair| pair.layers.join(",")))
            .with("nodes", self.pairs.iter().map(|pair| pair.nodes))
            .with("angular NMI", text(&|pair| pair.nmi.to_string()))
            .with("radial", text(&|pair| optional(pair.radial_correlation)))
            .with("clan structure m", text(&|pair| effect(pair.m)))
            .with("robustness R", text(&|pair| effect(pair.robustness)))
            .with("mutual k", text(&|pair| optional(Some(pair.mutual.mean_degree))))
            .with("mutual c", text(&|pair| optional(pair.mutual.clustering)))
    }

    /// What a reader of the [`overview`](Self::overview) should know, a sentence or two each.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = vec![
            "In brackets, 95% intervals; * is above the null at p ≤ 0.05; k and c are mean degree and clustering.".into(),
        ];
        if self.maps_given {
            remarks.push(
                "The given maps are taken as exact; an embedder's errors alone can give m near 0.1.".into(),
            );
        }
        remarks.extend(self.selection.clone());
        remarks.extend(self.m_robustness_correlation.map(|Correlation { rho, p_value, count }| {
            let p = if p_value < 0.001 { "< 0.001".into() } else { format!("= {p_value:.3}") };
            format!("Over the {count} pairs, ρ(m, R) = {rho:.2} (p {p}).")
        }));
        remarks.extend(self.pairs.iter().filter(|pair| !pair.null.is_matched()).map(|pair| {
            let (layers, null, original) = (pair.layers.join(","), pair.null.nmi, pair.nmi.value);
            format!("No null matches the NMI of layers {layers:?}, {original:.3}; the nearest, {null:.3}, was used.")
        }));
        remarks
    }
}
