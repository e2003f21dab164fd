//! Greedy routing on a mutually connected component, with maps that are given or found.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::analysis::{Placement, embed_layers};
use crate::embed::EmbedOptions;
use crate::graph::{Graph, Multiplex};
use crate::io::MapFile;
use crate::model::{Map, S1};
use crate::route::{Disk, Hop, MappedLayer, Routing, check_pairs, routing};
use crate::table::Table;
use crate::{Error, Progress, Result, Seed, Term, message, require};

const PAIRS: usize = 100_000;

/// What mutual greedy routing is called where single layers go by their ids.
const MUTUAL: &str = "mutual";

/// The options of [`route`] and [`path`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RouteOptions {
    /// How many random pairs of nodes to route between; all of them if there are no more
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = PAIRS))]
    pub pairs: usize,
    /// How the layers are embedded.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub embed: EmbedOptions,
}

impl Default for RouteOptions {
    fn default() -> Self {
        Self { pairs: PAIRS, embed: EmbedOptions::default() }
    }
}

/// What [`route`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteStudy {
    /// The layers' ids.
    pub layers: Vec<String>,
    /// The number of nodes.
    pub nodes: usize,
    /// The figures.
    pub routing: Routing,
}

/// What [`path`] finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paths {
    /// The route in each layer, and then the mutual one if there are several.
    pub paths: Vec<Path>,
}

/// One greedy route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Path {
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

/// The success and stretch of greedy routing in each layer of a component, and of mutual greedy routing. `given` is
/// empty, or holds a map for each layer.
///
/// # Errors
/// If an option is out of range, the component is too small, or a given map lacks one of its nodes.
pub fn route(
    component: &Multiplex,
    given: &[MapFile],
    options: &RouteOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<RouteStudy> {
    check_pairs(options.pairs)?;
    let maps = given_or_embedded(component, given, &options.embed, seed, progress)?;
    Ok(RouteStudy {
        layers: component.layers.iter().map(|layer| layer.id.clone()).collect(),
        nodes: component.node_count(),
        routing: on_layers(component, &maps, |layers| routing(layers, options.pairs, seed, progress))?,
    })
}

/// The greedy routes from one named node to another.
///
/// # Errors
/// As [`route`], and if the component has no node of such a name.
pub fn path(
    component: &Multiplex,
    given: &[MapFile],
    ends: [&str; 2],
    options: &RouteOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Paths> {
    let find = |name: &str| {
        component.names.find(name).ok_or_else(|| {
            Error::Parameter(message!(
                "there is no node {name:?} in the largest component of the chosen layers, where routes run; \
                 check the name, or choose fewer layers"
            ))
        })
    };
    let ends = [find(ends[0])?, find(ends[1])?];
    let maps = given_or_embedded(component, given, &options.embed, seed, progress)?;
    let (count, id) = (maps.len(), |layer: usize| component.layers[layer].id.clone());
    let kinds = (0..count).map(|layer| (id(layer), layer..layer + 1));
    let kinds = kinds.chain((count > 1).then(|| (MUTUAL.into(), 0..count)));
    let paths = on_layers(component, &maps, |layers| {
        let follow = |(routing, range): (String, std::ops::Range<usize>)| {
            let route = crate::route::route(&layers[range.clone()], ends, seed)?;
            let nodes = std::iter::once(ends[0]).chain(route.hops.iter().map(|hop| hop.node));
            Ok(Path {
                routing,
                arrives: route.arrives,
                nodes: nodes.map(|node| component.names.get(node).into()).collect(),
                layers: route.hops.iter().map(|Hop { layer, .. }| id(range.start + layer)).collect(),
                shortest: route.shortest,
            })
        };
        kinds.map(follow).collect::<Result<_>>()
    })?;
    Ok(Paths { paths })
}

fn given_or_embedded(
    component: &Multiplex,
    given: &[MapFile],
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Placement>> {
    if given.is_empty() {
        let embeddings = embed_layers(component, options, seed, progress)?;
        return Ok(embeddings.into_iter().map(|embedding| embedding.map.into()).collect());
    }
    require!(
        *options == EmbedOptions::default(),
        "given maps are not embedded again; leave out either ",
        Term::Option("coords"),
        " or ",
        Term::Option("method"),
        ", ",
        Term::Option("effort"),
        " and ",
        Term::Option("beta")
    );
    given_placements(component, given)
}

/// What the files, one for each layer, say of a component's nodes.
pub(super) fn given_placements(component: &Multiplex, given: &[MapFile]) -> Result<Vec<Placement>> {
    let (layers, maps) = (component.layers.len(), given.len());
    require!(maps == layers, "there are {layers} layers but {maps} maps; give one map per layer");
    given.iter().map(|file| Placement::of(file, &component.names)).collect()
}

/// Does a job on the layers of a component, each with its map.
pub(super) fn on_layers<T>(
    component: &Multiplex,
    maps: &[Placement],
    job: impl FnOnce(&[MappedLayer]) -> T,
) -> T {
    let graphs: Vec<Graph> = (0..maps.len()).map(|layer| component.graph(layer)).collect();
    let disk = |(map, graph): (&Placement, &Graph)| match (&map.radius, map.model) {
        (Some(radii), None) => Disk::new(&map.theta, radii),
        _ => Disk::from(&completed(map, graph)),
    };
    let disks: Vec<Disk> = maps.iter().zip(&graphs).map(disk).collect();
    job(&graphs.iter().zip(&disks).collect::<Vec<_>>())
}

/// A placement's full map, or else its angles with the degrees for κ, at β = 2.
pub(super) fn completed(placement: &Placement, graph: &Graph) -> Map {
    placement.map().unwrap_or_else(|| Map {
        model: S1 { nodes: graph.node_count(), beta: 2.0, mu: 1.0 / (PI * graph.mean_degree()) },
        kappa: graph.nodes().map(|node| graph.degree(node) as f64).collect(),
        theta: placement.theta.clone(),
    })
}

impl From<&RouteStudy> for Table {
    /// A row for each layer, and one for mutual routing.
    fn from(RouteStudy { layers, routing, .. }: &RouteStudy) -> Self {
        let rows = || routing.layers.iter().chain(&routing.mutual);
        Table::new()
            .with("routing", layers.iter().map(String::as_str).chain(routing.mutual.map(|_| MUTUAL)))
            .with("pairs", rows().map(|_| routing.pairs))
            .with("success", rows().map(|row| row.success))
            .with("success_error", rows().map(|row| row.success_error))
            .with("stretch", rows().map(|row| row.stretch))
            .with("hops", rows().map(|row| row.hops))
    }
}

impl From<&Paths> for Table {
    /// A row for each node of each route, with the layer that led to it.
    fn from(Paths { paths }: &Paths) -> Self {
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
