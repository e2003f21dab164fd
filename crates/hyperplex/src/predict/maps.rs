//! An ensemble of maps of a layer that need not be connected.

use rayon::prelude::*;

use super::LearnOptions;
use super::chart::Chart;
use crate::embed::{EmbedOptions, embed};
use crate::graph::{Edge, Graph, Node, mutual_components};
use crate::model::Map;
use crate::{Muted, Progress, Result, Seed};

/// Independent maps of a layer's largest component; none if that is too small to embed.
pub(super) struct LayerMaps {
    /// The nodes that the maps place, in the maps' order.
    pub(super) nodes: Vec<Node>,
    pub(super) maps: Vec<Map>,
}

impl LayerMaps {
    pub(super) fn of_each(
        nodes: usize,
        layers: &[&[Edge]],
        options: &LearnOptions,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Vec<Self>> {
        progress.begin("Embedding the layers", layers.len() as u64);
        let embed_layer = |(layer, edges): (usize, &&[Edge])| {
            let replicates = |placed| options.replicates(placed);
            let maps = Self::new(nodes, edges, replicates, &options.embed, seed.item(layer), progress)?;
            progress.advance(1).map(|()| maps)
        };
        layers.iter().enumerate().map(embed_layer).collect()
    }

    /// `replicates` gives the number of maps for a component of some size.
    pub(super) fn new(
        nodes: usize,
        edges: &[Edge],
        replicates: impl Fn(usize) -> usize,
        options: &EmbedOptions,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let placed = mutual_components(nodes, &[edges]).largest(seed.stage("component"));
        if placed.len() < 3 {
            return Ok(Self { nodes: Vec::new(), maps: Vec::new() });
        }
        let mut index = vec![None; nodes];
        (0..).zip(&placed).for_each(|(new, &old)| index[old as usize] = Some(new));
        let inside: Vec<Edge> =
            edges.iter().filter_map(|&[a, b]| Some([index[a as usize]?, index[b as usize]?])).collect();
        let graph = Graph::from_edges(placed.len(), &inside);
        drop((index, inside));
        let maps = (0..replicates(placed.len()))
            .into_par_iter()
            .map(|replicate| Ok(embed(&graph, options, seed.item(replicate), &Muted(progress))?.map))
            .collect::<Result<_>>()?;
        Ok(Self { nodes: placed, maps })
    }

    /// All of `nodes` nodes: those that are placed, by their angle in the first map, and then the rest at random.
    pub(super) fn angular_order(&self, nodes: usize, seed: Seed) -> Vec<Node> {
        let mut angle = vec![f64::INFINITY; nodes];
        if let Some(map) = self.maps.first() {
            self.nodes.iter().zip(&map.theta).for_each(|(&node, &theta)| angle[node as usize] = theta);
        }
        let mut order = seed.permutation(nodes);
        order.par_sort_by(|&a, &b| angle[a as usize].total_cmp(&angle[b as usize]));
        order
    }

    /// The maps as charts of `nodes` nodes, which get new numbers.
    pub(super) fn charts(&self, nodes: usize, number: impl Fn(Node) -> Node) -> Vec<Chart> {
        let placed: Vec<Node> = self.nodes.iter().map(|&node| number(node)).collect();
        self.maps.par_iter().map(|map| Chart::new(nodes, &placed, map)).collect()
    }
}
