//! Finding a graph's map, and judging how well a map fits.
//!
//! Both methods work on a `layout` and get the likelihood's sum over all pairs from a `field`, so every stage is
//! near-linear.

mod anneal;
mod arrangement;
mod beta;
mod field;
mod fit;
mod layout;
mod likelihood;
mod mercator;
mod options;
mod order;
mod parameters;
mod sweep;
#[cfg(test)]
mod tests;

pub use beta::{BetaSource, MapBeta};
pub use fit::{Fit, FitOptions, fit};
pub use options::{Effort, EmbedOptions, Method};

pub(crate) use arrangement::{Arrangement, FOLDS, fold_of};

use self::likelihood::negative_log_likelihood;
use crate::graph::{Clustering, Graph, mutual_components};
use crate::model::{ClusteringBeta, Map, Verdict, clustering_beta};
use crate::{Error, Muted, Progress, Result, Seed, message, require};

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
    /// The β that explains the graph's clustering, which needs no map.
    pub clustering_beta: ClusteringBeta,
    /// The negative log-likelihood, in nats per edge.
    pub nll: f64,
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
    let (angles, nodes) = (theta.iter().filter(|angle| angle.is_finite()).count(), graph.node_count());
    require!(
        angles == nodes && theta.len() == nodes,
        "refining needs one finite angle for each of the {nodes} nodes, not {angles}"
    );
    find_map(graph, Some(theta), options, seed, progress)
}

fn find_map(
    graph: &Graph,
    start: Option<&[f64]>,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Embedding> {
    options.check()?;
    check_graph(graph)?;
    let clustering = || ClusteringBeta::of(graph, &Clustering::of(graph), seed, &Muted(progress));
    let (layout, beta, clustering_beta) = match options.method {
        Method::Anneal => {
            let (annealed, clustering) =
                rayon::join(|| anneal::anneal(graph, start, options, seed, progress), clustering);
            let ((layout, information), clustering) = (annealed?, clustering?);
            let is_geometric = is_geometric(graph, &clustering, seed, progress)?;
            let beta = MapBeta::by_likelihood(layout.beta, information, graph.mean_degree(), is_geometric);
            (layout, beta, clustering)
        }
        Method::Mercator => {
            let clustering = clustering()?;
            let beta = MapBeta::by_clustering(&clustering, is_geometric(graph, &clustering, seed, progress)?);
            let layout =
                mercator::mercator(graph, start, options.beta.unwrap_or(beta.value), seed, progress)?;
            (layout, beta, clustering)
        }
    };
    let beta = options.beta.map_or(beta, MapBeta::given);
    Ok(Embedding {
        map: layout.to_map(beta.value, graph.mean_degree()),
        beta,
        clustering_beta,
        nll: negative_log_likelihood(graph, &layout),
    })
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
