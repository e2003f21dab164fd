//! An ensemble of maps of a layer that need not be connected.

use rayon::prelude::*;

use super::LearnOptions;
use super::affinity::AffinityIndex;
use crate::correlation::Ring;
use crate::embed::{Dimension, EmbedOptions, choose_dimension, map_alone};
use crate::graph::{Edge, Graph, Node, NodeSet, mutual_components};
use crate::model::Map;
use crate::model::angle::by_position;
use crate::{Multiplex, Muted, Result, Run, Seed};

/// Independent maps of a layer's largest component; none if that is too small to embed.
pub(super) struct LayerMaps {
    /// The nodes that the maps place, in the maps' order.
    pub(super) nodes: Vec<Node>,
    pub(super) maps: Vec<Map>,
}

impl LayerMaps {
    pub(super) fn each(
        multiplex: &Multiplex,
        layers: &[&[Edge]],
        how: &LearnOptions,
        run: Run,
    ) -> Result<Vec<Self>> {
        run.progress.begin("Embedding the layers", layers.len() as u64);
        let embed_layer = |(layer, edges): (usize, &&[Edge])| {
            let maps = Self::new(
                multiplex.node_count(),
                multiplex.sides(),
                edges,
                |placed| how.replicates(placed),
                &how.embed,
                run.item(layer),
            )?;
            run.progress.advance(1).map(|()| maps)
        };
        layers.iter().enumerate().map(embed_layer).collect()
    }

    /// `replicates` gives the number of maps for a component of some size.
    pub(super) fn new(
        nodes: usize,
        sides: Option<&[bool]>,
        edges: &[Edge],
        replicates: impl Fn(usize) -> usize,
        options: &EmbedOptions,
        Run { seed, progress }: Run,
    ) -> Result<Self> {
        let placed = mutual_components(nodes, &[edges]).largest(seed.stage("component"));
        if placed.len() < 3 {
            return Ok(Self { nodes: Vec::new(), maps: Vec::new() });
        }
        let inside: NodeSet = placed.iter().copied().collect();
        let graph = Graph::from_edges(placed.len(), &inside.edges_within(edges))
            .with_sides(sides.map(|sides| placed.iter().map(|&node| sides[node as usize]).collect()));
        let mut options = *options;
        if options.dimension == Dimension::Auto {
            options.dimension = Dimension::Fixed(
                choose_dimension(&graph, &options, Run { seed, progress: &Muted(progress) })?.dimension,
            );
        }
        let maps = (0..replicates(placed.len()))
            .into_par_iter()
            .map(|replicate| {
                map_alone(&graph, &options, Run { seed, progress: &Muted(progress) }.item(replicate))
            })
            .collect::<Result<_>>()?;
        Ok(Self { nodes: placed, maps })
    }

    /// All of `nodes` nodes: those that are placed, along a tour of the first map, and then the rest at random.
    pub(super) fn angular_order(&self, nodes: usize, seed: Seed) -> Vec<Node> {
        let mut angle = vec![f64::INFINITY; nodes];
        if let Some(Ok(tour)) = self.maps.first().map(|map| Ring::tour(map.positions(), seed)) {
            (0..).zip(&self.nodes).for_each(|(row, &node)| angle[node as usize] = tour.angle(row));
        }
        by_position(&angle, seed)
    }

    /// The maps as indices of `nodes` nodes, which get new numbers.
    pub(super) fn affinities(&self, nodes: usize, number: impl Fn(Node) -> Node) -> Vec<AffinityIndex> {
        let placed: Vec<Node> = self.nodes.iter().map(|&node| number(node)).collect();
        self.maps
            .par_iter()
            .flat_map(Map::hidden_variables)
            .map(|map| AffinityIndex::new(nodes, &placed, map))
            .collect()
    }
}
