//! The maps of a multiplex's layers. A map on its own is a multiplex of one layer with no links.

use std::borrow::Cow;
use std::f64::consts::TAU;
use std::path::Path;

use rand::RngExt;

use super::layer::Placed;
use super::{Layer, Multiplex};
use crate::graph::{Names, Node, NodeSet};
use crate::message::shown_list;
use crate::model::angle::wrap;
use crate::model::{FullMap, HiddenVariables, Map, Positions};
use crate::table::Table;
use crate::{Error, Message, Result, Seed, Term, message, require};

impl Multiplex {
    /// A map on its own, from the names of its nodes in any order.
    ///
    /// # Errors
    /// If a node is listed twice, the lists differ in length, or a value is out of range.
    pub fn of_map(mut names: Names, mut map: Map) -> Result<Self> {
        map.check(names.len())?;
        if !names.are_in_order() {
            let rows = names.sorted_nodes();
            if let Some(twice) = rows.windows(2).find(|pair| names.get(pair[0]) == names.get(pair[1])) {
                let name = names.get(twice[0]);
                return Err(Error::Parameter(message!("the map lists node {name:?} twice")));
            }
            (names, map) = (rows.iter().map(|&row| names.get(row)).collect(), map.pick(&rows));
        }
        map.theta.iter_mut().for_each(|angle| *angle = wrap(*angle));
        Ok(Self::of_valid(names, vec![Layer::numbered(0, Vec::new()).with_map(map)]))
    }

    /// A map on its own with these hidden degrees, and uniform angles that the seed and each node's name decide.
    ///
    /// # Errors
    /// As [`of_map`](Self::of_map).
    pub fn of_hidden_degrees(names: Names, kappa: Vec<f64>, seed: Seed) -> Result<Self> {
        let angle = |name| TAU * seed.stage("angles").stage(name).rng().random::<f64>();
        let map = Map { kappa: Some(kappa), ..Map::of_angles(names.iter().map(angle).collect()) };
        Self::of_map(names, map)
    }

    /// Records the file that the maps came from, for messages about them.
    pub(crate) fn read_from(mut self, path: &Path) -> Self {
        let maps = self.layers.iter_mut().filter_map(|layer| layer.placed.as_mut());
        maps.for_each(|placed| placed.path = Some(path.into()));
        self
    }

    /// Records whether the maps were found together.
    pub(crate) fn marked_joint(mut self, is_joint: bool) -> Self {
        let maps = self.layers.iter_mut().filter_map(|layer| layer.placed.as_mut());
        maps.for_each(|placed| placed.is_joint = is_joint);
        self
    }

    /// Whether any map was found together with those of other layers.
    pub(crate) fn has_joint_maps(&self) -> bool {
        self.joint_map().is_some()
    }

    /// Refuses joint maps of several layers, for a job that measures how alike their angles are.
    pub(crate) fn require_independent_maps(&self) -> Result<()> {
        let Some(joint) = self.joint_map().filter(|_| self.layers.len() > 1) else { return Ok(()) };
        Err(joint.error(message!(
            "this is a joint map, whose angles agree with other layers' by design, so their correlation and clans \
             would mean nothing; give maps that ",
            Term::Command("embed"),
            " finds without ",
            Term::Option("joint"),
            " or ",
            Term::Option("temporal")
        )))
    }

    fn joint_map(&self) -> Option<&Placed> {
        self.layers.iter().filter_map(|layer| layer.placed.as_ref()).find(|placed| placed.is_joint)
    }

    /// The maps of some multiplexes as the layers 1, 2, … of one, with no links, on the nodes of any of them.
    ///
    /// # Errors
    /// If a layer has no map.
    pub fn of_maps(maps: &[Self]) -> Result<Self> {
        let mut all = maps.first().cloned().unwrap_or_default().with_labels(None);
        if maps.iter().any(|map| map.names != all.names) {
            let mut names: Vec<&str> = maps.iter().flat_map(|map| map.names.iter()).collect();
            names.sort_by(|a, b| Names::order(a, b));
            names.dedup();
            all = Self::of_valid(names.into_iter().collect(), Vec::new());
            let sided = maps.iter().filter_map(|map| Some(map.names.iter().zip(map.sides()?)));
            all = all
                .with_second_side(sided.flatten().filter(|(_, is_second)| **is_second).map(|(name, _)| name));
        }
        let count = maps.iter().map(|map| map.layers.len()).sum();
        all.with_layers((0..count).map(|index| Layer::numbered(index, Vec::new())).collect()).with_maps(maps)
    }

    /// This multiplex with the maps of the layers of some others, one for each of its own layers in turn. Nodes are
    /// matched by name. A map need place only the nodes that a command then works on.
    ///
    /// # Errors
    /// Unless there is one map for each layer, and each places some node.
    pub fn with_maps(&self, maps: &[Self]) -> Result<Self> {
        let given: Vec<_> =
            maps.iter().flat_map(|map| (0..map.layers.len()).map(move |at| (map, at))).collect();
        require!(
            given.len() == self.layers.len(),
            format!(
                "give one map per layer: {} here, not {}; or choose with ",
                self.layers.len(),
                given.len()
            ),
            Term::Option("layers"),
            ". ",
            self.whole().layer_list()
        );
        let mut mapped = self.clone();
        for (layer, (source, index)) in mapped.layers.iter_mut().zip(given) {
            let (placed, nodes) = (source.placed(index)?, self.names.find_each(&source.names));
            let nodes: Vec<Option<Node>> = nodes.collect();
            let placed =
                placed.renumbered(placed.nodes().map(|node| nodes[node as usize]), self.node_count());
            if placed.map.node_count() == 0 {
                let examples = shown_list(source.names.iter().take(3));
                return Err(placed.error(message!(
                    "this map places none of the network's nodes; it names its nodes {examples}. If those are the \
                     network's labels, add ",
                    Term::Option("node_labels")
                )));
            }
            layer.placed = Some(placed);
        }
        Ok(mapped.with_origin(self.origin().with_maps(maps.iter().map(Self::origin))))
    }

    /// This multiplex with a map of all its nodes for each layer in turn.
    pub(crate) fn placed_by(&self, maps: impl IntoIterator<Item = Map>) -> Self {
        self.with_layers(
            self.layers.iter().cloned().zip(maps).map(|(layer, map)| layer.with_map(map)).collect(),
        )
    }

    /// This multiplex with a map of some of its nodes, which are in order, for each layer in turn.
    pub(crate) fn partly_placed_by(&self, maps: impl IntoIterator<Item = (Vec<Node>, Map)>) -> Self {
        let place = |(layer, (nodes, map)): (&Layer, (Vec<Node>, Map))| {
            let mut layer = layer.clone().with_map(map);
            layer.placed =
                layer.placed.map(|all| all.renumbered(nodes.into_iter().map(Some), self.node_count()));
            layer
        };
        self.with_layers(self.layers.iter().zip(maps).map(place).collect())
    }

    /// This multiplex with no maps, so that commands find their own.
    #[must_use]
    pub fn without_maps(&self) -> Self {
        let layers = self.layers.iter().map(|layer| Layer { placed: None, ..layer.clone() }).collect();
        Self { layers, ..self.clone() }
    }

    /// Whether any layer has a map.
    pub fn has_maps(&self) -> bool {
        self.layers.iter().any(|layer| layer.placed.is_some())
    }

    /// Refuses maps on a sphere, for a job that is named as "the spectrum" is.
    ///
    /// # Errors
    /// If a layer has a map of two or more dimensions.
    pub fn require_circles(&self, job: &str) -> Result<()> {
        self.layers.iter().flat_map(|layer| &layer.placed).try_for_each(|placed| placed.require_circle(job))
    }

    /// The map on the circle of the layer at this index, with a value for every node.
    ///
    /// # Errors
    /// As [`any_map`](Self::any_map), and if the map is on a sphere.
    pub fn map(&self, layer: usize) -> Result<&Map> {
        self.placed(layer)?.require_circle("this job").and_then(|()| self.any_map(layer))
    }

    /// The map in any dimension of the layer at this index, with a value for every node.
    ///
    /// # Errors
    /// If it has no map, or one that lacks some nodes.
    pub fn any_map(&self, layer: usize) -> Result<&Map> {
        let placed = self.placed(layer)?;
        let Some(nodes) = &placed.nodes else { return Ok(&placed.map) };
        let (all, lacking) = (self.node_count(), self.node_count() - nodes.len());
        let unplaced = (0..all as Node).filter(|node| nodes.binary_search(node).is_err());
        let examples = shown_list(unplaced.map(|node| self.names.get(node)));
        Err(placed.error(message!(
            "{lacking} of the {all} nodes have no coordinates here ({examples}); give a map of the same layer that \
             covers them all"
        )))
    }

    /// Like [`any_partial_map`](Self::any_partial_map), for a map on the circle.
    ///
    /// # Errors
    /// If the layer has no map, or one on a sphere.
    pub fn partial_map(&self, layer: usize) -> Result<(Vec<Node>, &Map)> {
        self.placed(layer)?.require_circle("this job").and_then(|()| self.any_partial_map(layer))
    }

    /// The nodes that the map of the layer at this index places, in order, and the map of those, in any dimension.
    ///
    /// # Errors
    /// If it has no map.
    pub fn any_partial_map(&self, layer: usize) -> Result<(Vec<Node>, &Map)> {
        self.placed(layer).map(|placed| (placed.nodes().collect(), &*placed.map))
    }

    /// The [`map`](Self::map) of each layer.
    pub fn maps(&self) -> Result<Vec<&Map>> {
        (0..self.layers.len()).map(|layer| self.map(layer)).collect()
    }

    /// The positions of each layer's [map](Self::any_map), in any dimension.
    pub fn positions(&self) -> Result<Vec<Positions<'_>>> {
        (0..self.layers.len()).map(|layer| Ok(self.any_map(layer)?.positions())).collect()
    }

    /// The [`map`](Self::map) of a layer, which must be [full](Map::full).
    pub fn full_map(&self, layer: usize) -> Result<FullMap<'_>> {
        let placed = self.placed(layer)?;
        self.map(layer)?.full().map_err(|cause| placed.error(cause.message()))
    }

    /// The [hidden variables](Map::hidden_variables) of a layer's map in any dimension.
    pub fn hidden_variables(&self, layer: usize) -> Result<HiddenVariables<'_>> {
        let placed = self.placed(layer)?;
        self.any_map(layer)?.hidden_variables().map_err(|cause| placed.error(cause.message()))
    }

    /// The radii of a layer's map or, if it has none, radii that fall with the logarithm of the degree.
    pub fn radii(&self, layer: usize) -> Result<Cow<'_, [f64]>> {
        let map = self.any_map(layer)?;
        map.radii()
            .map_or_else(|| Ok(map.completed(&self.graph(layer)).hidden_variables()?.radii().into()), Ok)
    }

    /// The map of the layer at this index on its own, with the nodes that it places.
    ///
    /// # Errors
    /// If it has no map.
    pub fn map_alone(&self, layer: usize) -> Result<Self> {
        let placed = Some(self.placed(layer)?.clone());
        self.with_layers(vec![Layer { placed, ..self.layers[layer].with_edges(Vec::new()) }]).placed_nodes()
    }

    /// The multiplex on the nodes that the maps of all its layers place.
    ///
    /// # Errors
    /// If a layer has no map.
    pub fn placed_nodes(&self) -> Result<Self> {
        let mut nodes: NodeSet = (0..self.node_count() as Node).collect();
        for layer in 0..self.layers.len() {
            nodes = nodes.intersection(&self.placed(layer)?.nodes().collect());
        }
        Ok(self.restricted(&nodes))
    }

    /// A layer's map as `node theta`, or on a sphere `node pos1 pos2 …`, with `radius` and `kappa` where they are known.
    pub fn map_table(&self, layer: usize) -> Result<Table> {
        let map = self.any_map(layer)?;
        let nodes = Table::new().with("node", self.names.iter());
        let placed = match map.positions() {
            Positions::Circle(theta) => nodes.with("theta", theta.iter().copied()),
            Positions::Sphere(vectors) => (0..=vectors.dimension()).fold(nodes, |table, axis| {
                table.with(format!("pos{}", axis + 1), vectors.iter().map(|vector| vector[axis]))
            }),
        };
        let radii = map.radii();
        let lists = [("radius", radii.as_deref()), ("kappa", map.kappa.as_deref())];
        let known = lists.into_iter().filter_map(|(name, values)| Some((name, values?)));
        Ok(known.fold(placed, |table, (name, values)| table.with(name, values.iter().copied())))
    }

    /// A sentence for each map that had more nodes than are here.
    pub(crate) fn notes_on_unused_nodes(&self) -> impl Iterator<Item = Message> {
        (1..).zip(&self.layers).filter_map(|(number, layer): (usize, _)| {
            let placed = layer.placed.as_ref()?;
            let (used, all) = (placed.map.node_count(), placed.original_nodes);
            (used < all).then(|| message!("Used {used} of the {all} nodes of map {number}."))
        })
    }

    fn placed(&self, layer: usize) -> Result<&Placed> {
        let lack = || Error::Parameter(message!("give one map per layer with ", Term::Option("coords")));
        self.layers[layer].placed.as_ref().ok_or_else(lack)
    }
}

impl Placed {
    fn require_circle(&self, job: &str) -> Result<()> {
        let in_file = |cause: Error| if self.path.is_some() { self.error(cause.message()) } else { cause };
        self.map.require_circle(job).map_err(in_file)
    }

    fn error(&self, problem: Message) -> Error {
        Error::Format { path: self.path.clone().unwrap_or("the map".into()), line: None, problem }
    }
}
