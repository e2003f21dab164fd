//! The statistics of a mutual graph, beside those of its layers and of degree-preserving rewirings.
//!
//! After van der Kolk, Krioukov, Boguñá and Serrano, *Multiplexity amplifies geometry in networks* (2025).

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{edges_in_any, shared_edges, triangles_in_any};
use crate::graph::{Clustering, Edge, Graph, Rewirings};
use crate::model::{ClusteringBeta, clustering_beta};
use crate::statistics::mean_and_deviation;
use crate::{Layer, Multiplex, Progress, Result, Seed, require};

const MOST_REWIRINGS: usize = 100_000;

/// The rewirings that are drawn one from another. Further chains run side by side.
const CHAIN: usize = 20;

/// The steps of progress that one component takes, which its rewirings share.
pub(crate) const STEPS: u64 = 1 << 20;

/// The options of [`measure`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MutualOptions {
    /// Compare the mutual graph with this many degree-preserving rewirings of the layers; 0 for none [default: 20,
    /// falling to 4 from 100,000 to 500,000 edges]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub rewirings: Option<usize>,
}

impl MutualOptions {
    /// Refuses a number of rewirings that is out of range.
    pub fn check(&self) -> Result<()> {
        let count = self.rewirings.unwrap_or_default();
        require!(count <= MOST_REWIRINGS, "rewirings" = count, "must be at most {MOST_REWIRINGS}");
        Ok(())
    }
}

/// The mutual graph: the edges that are in every layer, on all nodes of the layers' component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutualStatistics {
    /// The number of edges.
    pub edges: usize,
    /// The mean degree, over all nodes.
    pub mean_degree: f64,
    /// The number of triangles.
    pub triangles: u64,
    /// The mean local clustering of the nodes of degree 2 or more, if there are any.
    pub clustering: Option<f64>,
    /// The mean local clustering of all nodes.
    pub clustering_all: f64,
    /// The edges in every layer over those in any, if there are any.
    pub edge_overlap: Option<f64>,
    /// The triangles in every layer over those in any, if there are any.
    pub triangle_overlap: Option<f64>,
    /// The number of nodes in the giant component.
    pub giant_nodes: usize,
    /// β̃, the clustering β of the giant component, if there is an estimate.
    pub beta: Option<f64>,
    /// β̃ with its interval or verdict.
    pub clustering_beta: ClusteringBeta,
    /// The layers' own statistics, in their order.
    pub layers: Vec<LayerStatistics>,
    /// The mutual graph of the rewired layers, if any were drawn.
    pub rewired: Option<Rewired>,
}

/// One layer, on the same nodes as the mutual graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerStatistics {
    /// The layer's id.
    pub id: String,
    /// The number of edges.
    pub edges: usize,
    /// The mean degree.
    pub mean_degree: f64,
    /// The number of triangles.
    pub triangles: u64,
    /// The mean local clustering of the nodes of degree 2 or more, if there are any.
    pub clustering: Option<f64>,
    /// The mean local clustering of all nodes.
    pub clustering_all: f64,
    /// The clustering β, if there is an estimate.
    pub beta: Option<f64>,
    /// The clustering β with its interval or verdict.
    pub clustering_beta: ClusteringBeta,
    /// `clustering` after rewiring.
    pub rewired_clustering: Baseline,
}

/// Statistics of the mutual graph after each layer is rewired on its own. The nodes stay those of the original.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rewired {
    /// The mean degree.
    pub mean_degree: Baseline,
    /// The mean local clustering of the nodes of degree 2 or more.
    pub clustering: Baseline,
    /// The mean local clustering of all nodes.
    pub clustering_all: Baseline,
    /// The edge overlap.
    pub edge_overlap: Baseline,
    /// The triangle overlap.
    pub triangle_overlap: Baseline,
}

/// A statistic over the rewirings in which it is defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The number of those rewirings.
    pub draws: usize,
    /// The mean, if there is a draw.
    pub mean: Option<f64>,
    /// The standard deviation, if there are two.
    pub deviation: Option<f64>,
    /// (observed − mean)/deviation, if the rewirings differ.
    pub z: Option<f64>,
}

impl Baseline {
    fn of(observed: &Counts, draws: &[Counts], statistic: impl Fn(&Counts) -> Option<f64>) -> Self {
        let values: Vec<f64> = draws.iter().filter_map(&statistic).collect();
        if values.is_empty() {
            return Self::default();
        }
        let (mean, deviation) = mean_and_deviation(&values);
        let z = statistic(observed).filter(|_| deviation > 1e-9 * mean).map(|it| (it - mean) / deviation);
        Self { draws: values.len(), mean: Some(mean), deviation: (values.len() > 1).then_some(deviation), z }
    }
}

/// What is measured of the layers as they are, and again of each rewiring.
struct Counts {
    layers: Vec<Clustering>,
    mutual: Clustering,
    mean_degree: f64,
    edge_overlap: Option<f64>,
    triangle_overlap: Option<f64>,
}

impl Counts {
    fn of(layers: &[Graph]) -> Self {
        let edges: Vec<Vec<Edge>> = layers.iter().map(|layer| layer.edges().collect()).collect();
        let shared = shared_edges(&edges.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let graph = Graph::from_edges(layers[0].node_count(), &shared);
        let mutual = Clustering::of(&graph);
        let share = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        Self {
            layers: layers.iter().map(Clustering::of).collect(),
            mutual,
            mean_degree: graph.mean_degree(),
            edge_overlap: share(shared.len() as u64, edges_in_any(layers) as u64),
            triangle_overlap: share(mutual.triangles, triangles_in_any(layers)),
        }
    }
}

/// The mutual graph of all layers of a multiplex, as a multiplex of one layer on the same nodes.
pub fn mutual_layer(multiplex: &Multiplex) -> Multiplex {
    let edges = shared_edges(&multiplex.layers().iter().map(Layer::edges).collect::<Vec<_>>());
    multiplex.with_layers(vec![Layer::new("1", "mutual", edges)])
}

/// Measures all layers of a multiplex that is already cut to its largest mutually connected component.
///
/// The time is near-linear in the edges, times the number of rewirings.
///
/// # Errors
/// If there is no layer or an option is out of range, or if `progress` cancels.
pub fn measure(
    component: &Multiplex,
    options: &MutualOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<MutualStatistics> {
    options.check()?;
    progress.begin("Measuring the mutual graph", STEPS);
    measure_in_stage(component, options, seed, progress)
}

/// [`measure`], as [`STEPS`] steps of a stage that has begun.
pub(crate) fn measure_in_stage(
    component: &Multiplex,
    options: &MutualOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<MutualStatistics> {
    require!(!component.layers().is_empty(), "a mutual graph needs at least one layer");
    let seed = seed.stage("mutual");
    let layer_seed = |index: usize| seed.stage("layer").stage(&component.layers()[index].id);
    let graphs: Vec<Graph> = (0..component.layers().len()).map(|index| component.graph(index)).collect();
    let observed = Counts::of(&graphs);

    // Large layers vary little from one rewiring to the next.
    let edges: usize = graphs.iter().map(Graph::edge_count).sum();
    let rewirings = options.rewirings.unwrap_or((2_000_000 / edges.max(1)).clamp(4, 20));
    let step = STEPS / (rewirings as u64 + 1);
    let chain = |first: usize| {
        let start = |(index, graph)| Rewirings::of(graph, layer_seed(index).item(first));
        let mut layers: Vec<Rewirings> = graphs.par_iter().enumerate().map(start).collect();
        let draw = |_| {
            let rewired = layers.par_iter_mut().map(|layer| layer.draw(progress));
            let counts = Counts::of(&rewired.collect::<Result<Vec<_>>>()?);
            progress.advance(step).map(|()| counts)
        };
        (first..rewirings).take(CHAIN).map(draw).collect::<Result<Vec<_>>>()
    };
    let chains = (0..rewirings).into_par_iter().step_by(CHAIN).map(chain).collect::<Result<Vec<_>>>()?;
    let draws: Vec<Counts> = chains.into_iter().flatten().collect();

    let layer = |(index, graph): (usize, &Graph)| {
        let clustering = &observed.layers[index];
        let beta = ClusteringBeta::of(graph, clustering, layer_seed(index), progress)?;
        Ok(LayerStatistics {
            id: component.layers()[index].id.clone(),
            edges: graph.edge_count(),
            mean_degree: graph.mean_degree(),
            triangles: clustering.triangles,
            clustering: clustering.mean,
            clustering_all: clustering.mean_over_all,
            beta: beta.value,
            clustering_beta: beta,
            rewired_clustering: Baseline::of(&observed, &draws, |counts| counts.layers[index].mean),
        })
    };
    let layers = graphs.par_iter().enumerate().map(layer).collect::<Result<_>>()?;

    let mutual = mutual_layer(component);
    let giant = mutual.largest_mutual_component(seed).graph(0);
    let beta = clustering_beta(&giant, seed, progress)?;
    progress.advance(step)?;
    Ok(MutualStatistics {
        edges: mutual.layers()[0].edges().len(),
        mean_degree: observed.mean_degree,
        triangles: observed.mutual.triangles,
        clustering: observed.mutual.mean,
        clustering_all: observed.mutual.mean_over_all,
        edge_overlap: observed.edge_overlap,
        triangle_overlap: observed.triangle_overlap,
        giant_nodes: giant.node_count(),
        beta: beta.value,
        clustering_beta: beta,
        layers,
        rewired: (!draws.is_empty()).then(|| Rewired {
            mean_degree: Baseline::of(&observed, &draws, |counts| Some(counts.mean_degree)),
            clustering: Baseline::of(&observed, &draws, |counts| counts.mutual.mean),
            clustering_all: Baseline::of(&observed, &draws, |counts| Some(counts.mutual.mean_over_all)),
            edge_overlap: Baseline::of(&observed, &draws, |counts| counts.edge_overlap),
            triangle_overlap: Baseline::of(&observed, &draws, |counts| counts.triangle_overlap),
        }),
    })
}
