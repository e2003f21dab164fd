//! Finding a graph's map, and judging how well a map fits.
//!
//! On the circle, both methods work on a `layout` and get the likelihood's sum over all pairs from a `field`. On a
//! `sphere` that sum comes from a sample. So every stage is near-linear.

mod anneal;
mod arrangement;
mod beta;
mod dimension;
mod draft;
mod field;
mod fit;
mod joint;
mod kappa_prior;
mod layout;
mod likelihood;
mod mercator;
mod moves;
mod options;
mod order;
mod parameters;
mod sphere;
mod start;
mod sweep;
#[cfg(test)]
mod tests;
mod uncertainty;

pub use beta::{BetaSource, MapBeta};
pub use dimension::{DimensionChoice, DimensionScore, choose_dimension};
pub use fit::{Fit, FitOptions, fit};
pub use joint::{Component, Displacement, JointMaps, LayerTie, Tying, embed_jointly};
pub use options::{Dimension, Effort, EmbedOptions, Method};
pub use start::Start;
pub use uncertainty::angular_uncertainty;

pub(crate) use arrangement::{Arrangement, FOLDS, fold_of};

use self::draft::Draft;
use self::likelihood::negative_log_likelihood;
use crate::graph::{Clustering, Graph, mutual_components};
use crate::model::{ClusteringBeta, Map, Verdict, clustering_beta};
use crate::{Error, Muted, Progress, Result, Run, Seed, message};

/// The most nodes in a map. Positions have 32 bits, and each node needs some hundreds of them to itself.
pub const MOST_NODES: usize = 20_000_000;

/// A map, and what is known about it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Embedding {
    /// The model and each node's coordinates. κ is scaled so that its mean is the mean degree.
    pub map: Map,
    /// The β of the map, and how well it is known.
    pub beta: MapBeta,
    /// The β that explains the graph's clustering on the circle, which needs no map.
    pub clustering_beta: ClusteringBeta,
    /// The negative log-likelihood, in nats per edge.
    pub nll: f64,
    /// The score of each dimension that was tried, if the dimension was chosen.
    #[serde(default)]
    pub dimension_scores: Vec<DimensionScore>,
}

impl Embedding {
    /// Lines that describe the map, for people.
    pub fn notes(&self) -> Vec<String> {
        vec![
            format!("Map β: {}", self.beta),
            format!("Clustering β: {}", self.clustering_beta),
            format!("Negative log-likelihood: {:.3} nats an edge", self.nll),
        ]
    }
}

/// The map of a connected graph, in O(E + N log N) a sweep once the triangles are counted.
///
/// ```
/// use hyperplex::embed::{EmbedOptions, embed};
/// use hyperplex::graph::Graph;
/// use hyperplex::model::angle::separation;
/// use hyperplex::{Seed, Silent};
///
/// let edges: Vec<_> = (0..100).flat_map(|node| [[node, (node + 1) % 100], [node, (node + 2) % 100]]).collect();
/// let map = embed(&Graph::from_edges(100, &edges), &EmbedOptions::default(), Seed(0), &Silent)?.map;
/// assert!(separation(map.theta[0], map.theta[1]) < separation(map.theta[0], map.theta[50]));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If β is out of range, or the graph is not connected or has fewer than 3 nodes or more than [`MOST_NODES`].
pub fn embed(
    graph: &Graph,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Embedding> {
    find_map(graph, None, options, seed, progress)
}

/// Like [`embed`], but starting from these angles. The global order stays; κ and β are inferred afresh.
///
/// # Errors
/// As [`embed`], and unless there is a finite angle for each node.
pub fn refine(
    graph: &Graph,
    theta: &[f64],
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Embedding> {
    let (nodes, map) = (graph.nodes().collect::<Vec<_>>(), Map::of_angles(theta.to_vec()));
    complete(graph, Start { nodes: &nodes, map: &map, hold: false }, options, seed, progress)
}

/// Like [`refine`], from a map that may lack some nodes, and whose own nodes may be held still.
///
/// # Errors
/// As [`embed`], and if the start does not fit the graph, or is held with the Mercator method.
pub fn complete(
    graph: &Graph,
    start: Start,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Embedding> {
    start.check(graph)?;
    if start.hold {
        options.require_annealing("hold")?;
    }
    let mut found = find_map(graph, Some(start), options, seed, progress)?;
    start.restore(&mut found.map);
    Ok(found)
}

fn find_map(
    graph: &Graph,
    start: Option<Start>,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Embedding> {
    options.check()?;
    check_graph(graph)?;
    let run = Run { seed, progress };
    let DimensionChoice { dimension, scores } = match (start, options.dimension) {
        (Some(start), _) => DimensionChoice { dimension: start.dimension(options)?, scores: Vec::new() },
        (None, Dimension::Fixed(dimension)) => DimensionChoice { dimension, scores: Vec::new() },
        (None, Dimension::Auto) => choose_dimension(graph, options, run)?,
    };
    if options.dimension == Dimension::Auto && scores.is_empty() {
        progress.note(message!(
            "The network has too few links to compare dimensions, so it stays on the circle."
        ));
    }
    match options.method {
        Method::Anneal => {
            let (found, evidence) = rayon::join(
                || Found::new(graph, dimension, start, options, run),
                || Evidence::of(graph, run),
            );
            Ok(Embedding { dimension_scores: scores, ..evidence?.on(found?, options) })
        }
        Method::Mercator => {
            let Evidence { clustering_beta, is_geometric } = Evidence::of(graph, run)?;
            let beta =
                options.beta.map_or(MapBeta::by_clustering(&clustering_beta, is_geometric), MapBeta::given);
            let layout = mercator::mercator(graph, start, beta.value, seed, progress)?;
            let (map, nll) =
                (layout.to_map(beta.value, graph.mean_degree()), negative_log_likelihood(graph, &layout));
            Ok(Embedding { map, beta, clustering_beta, nll, dimension_scores: scores })
        }
    }
}

/// What annealing finds, in any dimension.
struct Found {
    map: Map,
    /// β/D, and the Fisher information on it.
    coupling: f32,
    information: f64,
    mean_degree: f64,
    nll: f64,
}

impl Found {
    fn new(
        graph: &Graph,
        dimension: usize,
        start: Option<Start>,
        options: &EmbedOptions,
        run: Run,
    ) -> Result<Self> {
        if dimension == 1 {
            Ok(Self::of_draft(&anneal::anneal(graph, start, options, run)?, options))
        } else {
            sphere::anneal(graph, dimension, start, options, run)
        }
    }

    fn of_draft(draft: &Draft, options: &EmbedOptions) -> Self {
        let (&Draft { ref graph, ref layout, information, .. }, mean_degree) =
            (draft, draft.graph.mean_degree());
        let map = draft.original_layout().to_map(options.beta.unwrap_or(layout.beta.into()), mean_degree);
        Self {
            map,
            coupling: layout.beta,
            information,
            mean_degree,
            nll: negative_log_likelihood(graph, layout),
        }
    }
}

/// What a graph shows of its geometry without a map.
struct Evidence {
    clustering_beta: ClusteringBeta,
    is_geometric: bool,
}

impl Evidence {
    fn of(graph: &Graph, Run { seed, progress }: Run) -> Result<Self> {
        let clustering_beta = ClusteringBeta::of(graph, &Clustering::of(graph), seed, &Muted(progress))?;
        Ok(Self { is_geometric: is_geometric(graph, &clustering_beta, seed, progress)?, clustering_beta })
    }

    fn on(
        self,
        Found { map, coupling, information, mean_degree, nll }: Found,
        options: &EmbedOptions,
    ) -> Embedding {
        let inferred = || {
            MapBeta::by_likelihood(coupling, information, mean_degree, self.is_geometric)
                .times(map.dimension())
        };
        let beta = options.beta.map_or_else(inferred, MapBeta::given);
        Embedding { map, beta, clustering_beta: self.clustering_beta, nll, dimension_scores: Vec::new() }
    }
}

/// Whether a graph shows any geometry: more triangles than its degrees explain, or hidden links that are short in the
/// order that the other links give. A map of a graph with neither means little.
///
/// # Errors
/// If `progress` cancels.
pub fn has_geometry(graph: &Graph, seed: Seed, progress: &dyn Progress) -> Result<bool> {
    is_geometric(graph, &clustering_beta(graph, seed, progress)?, seed, progress)
}

fn is_geometric(
    graph: &Graph,
    clustering: &ClusteringBeta,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<bool> {
    Ok(clustering.verdict != Verdict::NoGeometry
        || arrangement::has_short_links(graph, seed, &Muted(progress))?)
}

fn check_graph(graph: &Graph) -> Result<()> {
    let nodes = graph.node_count();
    if !(3..=MOST_NODES).contains(&nodes) {
        return Err(Error::Unsuitable(message!(
            "a map needs from 3 to {MOST_NODES} connected nodes, not {nodes}; check the layer and how it was read"
        )));
    }
    match mutual_components(nodes, &[&graph.edges().collect::<Vec<_>>()]).sizes.len() {
        1 => Ok(()),
        count => Err(Error::Unsuitable(message!(
            "a map needs a connected graph, but this one has {count} components; embed the largest"
        ))),
    }
}

/// The map that [`embed`] finds, without the work of judging it and its graph.
pub(crate) fn map_alone(graph: &Graph, options: &EmbedOptions, run: Run) -> Result<Map> {
    if *options != (EmbedOptions { effort: options.effort, ..Default::default() }) {
        return Ok(embed(graph, options, run.seed, run.progress)?.map);
    }
    check_graph(graph)?;
    let draft = anneal::anneal(graph, None, options, run)?;
    Ok(draft.original_layout().to_map(draft.layout.beta.into(), graph.mean_degree()))
}
