//! Greedy routing on a mutually connected component, with maps that are given or found.

use serde::{Deserialize, Serialize};

use super::nodes::component;
use super::replicates::given_or_embedded;
use super::results::{Results, json};
use crate::embed::EmbedOptions;
use crate::graph::{Edge, Graph, Node};
use crate::route::{Disk, Hop, MappedLayer, Routing, check_pairs, routing};
use crate::table::{Table, with_fields};
use crate::{Error, Multiplex, Result, Run, Seed, message, require};

const PAIRS: usize = 100_000;

/// What mutual greedy routing is called where single layers go by their ids.
const MUTUAL: &str = "mutual";

/// The options of [`route`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RouteOptions {
    /// How many random pairs of nodes to route between; all of them if there are no more
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = PAIRS))]
    pub pairs: usize,
    /// How the layers are embedded.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub embed: EmbedOptions,
    /// Show the routes from this node
    #[cfg_attr(
        feature = "clap",
        arg(long = "from", value_name = "NODE", requires = "target", conflicts_with = "pairs")
    )]
    pub source: Option<String>,
    /// Show the routes to this node
    #[cfg_attr(feature = "clap", arg(long = "to", value_name = "NODE", requires = "source"))]
    pub target: Option<String>,
}

impl Default for RouteOptions {
    fn default() -> Self {
        Self { pairs: PAIRS, embed: EmbedOptions::default(), source: None, target: None }
    }
}

/// What [`route`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Routes {
    /// The statistics of many routes.
    Sampled {
        /// The layers' ids.
        layers: Vec<String>,
        /// The number of nodes.
        nodes: usize,
        /// Success and stretch.
        routing: Routing,
    },
    /// The routes between the two nodes that were named.
    Followed {
        /// The route in each layer, and then the mutual one if there are several.
        paths: Vec<GreedyPath>,
    },
}

/// One greedy route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GreedyPath {
    /// A layer's id, or `mutual`.
    pub routing: String,
    /// Whether the message reaches the target.
    pub arrives: bool,
    /// The nodes that it visits, from the source on.
    pub nodes: Vec<String>,
    /// The layer of each hop.
    pub layers: Vec<String>,
    /// The fewest hops on the same layers.
    pub shortest: Option<usize>,
}

/// [Greedy routing](crate::route) in each layer of the largest mutually connected component, and across the layers.
///
/// ```
/// use hyperplex::commands::{RouteOptions, Results, demo_network, route};
///
/// let run = hyperplex::Run::default();
/// let options = RouteOptions { pairs: 1000, ..Default::default() };
/// assert_eq!(route(&demo_network(run)?, &options, run)?.table().row_count(), 3);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If an option is out of range, the component is too small or lacks a named node, or a map lacks one of its nodes.
pub fn route(multiplex: &Multiplex, options: &RouteOptions, run: Run) -> Result<Routes> {
    check_pairs(options.pairs)?;
    let is_paired = options.source.is_some() == options.target.is_some();
    require!(is_paired, "give both a source and a target, or neither");
    let component = component(multiplex, run)?;
    let find = |name: &String| {
        component.names().find(name).ok_or_else(|| {
            Error::Parameter(message!(
                "there is no node {name:?} in the largest component of the chosen layers, where routes run; \
                 check the name, or choose fewer layers"
            ))
        })
    };
    let ends: Vec<Node> = options.source.iter().chain(&options.target).map(find).collect::<Result<_>>()?;
    let mapped = given_or_embedded(&component, &options.embed, 1, run)?.remove(0);
    on_layers(&mapped, |layers| {
        if let [source, target] = ends[..] {
            return Ok(Routes::Followed { paths: follow(&mapped, layers, [source, target], run.seed)? });
        }
        let routing = routing(layers, options.pairs, run.seed, run.progress)?;
        Ok(Routes::Sampled { layers: mapped.layer_ids(), nodes: mapped.node_count(), routing })
    })
}

fn follow(mapped: &Multiplex, layers: &[MappedLayer], ends: Edge, seed: Seed) -> Result<Vec<GreedyPath>> {
    let (count, ids) = (layers.len(), mapped.layer_ids());
    let kinds = (0..count).map(|layer| (ids[layer].clone(), layer..layer + 1));
    let path = |(routing, range): (String, std::ops::Range<usize>)| {
        let route = crate::route::route(&layers[range.clone()], ends, seed)?;
        let nodes = std::iter::once(ends[0]).chain(route.hops.iter().map(|hop| hop.node));
        Ok(GreedyPath {
            routing,
            arrives: route.arrives,
            nodes: nodes.map(|node| mapped.names().get(node).into()).collect(),
            layers: route.hops.iter().map(|Hop { layer, .. }| ids[range.start + layer].clone()).collect(),
            shortest: route.shortest,
        })
    };
    kinds.chain((count > 1).then(|| (MUTUAL.into(), 0..count))).map(path).collect()
}

/// Does a job on the layers of a component, each with its map as points of hyperbolic space.
pub(super) fn on_layers<T>(mapped: &Multiplex, job: impl FnOnce(&[MappedLayer]) -> Result<T>) -> Result<T> {
    let graphs: Vec<Graph> = (0..mapped.layers().len()).map(|layer| mapped.graph(layer)).collect();
    let disk = |layer: usize| match mapped.hidden_variables(layer) {
        Ok(hidden) => Ok(Disk::from(hidden)),
        Err(_) => Ok(Disk::of_positions(mapped.any_map(layer)?.positions(), &mapped.radii(layer)?)),
    };
    let disks: Vec<Disk> = (0..graphs.len()).map(disk).collect::<Result<_>>()?;
    job(&graphs.iter().zip(&disks).collect::<Vec<_>>())
}

impl Results for Routes {
    /// A row for each kind of routing or, of routes that were followed, for each node with the layer that led to it.
    fn table(&self) -> Table {
        match self {
            Self::Sampled { layers, routing, .. } => {
                let rows = Vec::from_iter(routing.layers.iter().chain(&routing.mutual));
                let kinds = layers.iter().map(String::as_str).chain(routing.mutual.map(|_| MUTUAL));
                let table =
                    Table::new().with("routing", kinds).with("pairs", vec![routing.pairs; rows.len()]);
                with_fields!(table, rows; success, success_error, stretch, hops)
            }
            Self::Followed { paths } => {
                let rows = || paths.iter().flat_map(|path| (0..path.nodes.len()).map(move |hop| (path, hop)));
                Table::new()
                    .with("routing", rows().map(|(path, _)| &path.routing))
                    .with("hop", rows().map(|(_, hop)| hop))
                    .with("node", rows().map(|(path, hop)| &path.nodes[hop]))
                    .with("layer", rows().map(|(path, hop)| path.layers.get(hop.checked_sub(1)?)))
                    .with("arrives", rows().map(|(path, _)| path.arrives))
                    .with("shortest", rows().map(|(path, _)| path.shortest))
            }
        }
    }

    fn details(&self) -> Option<String> {
        json(self)
    }
}
