//! A multiplex on some of its nodes. Labels, annotations, sides and maps follow the nodes.

use std::sync::Arc;

use super::{Layer, Multiplex};
use crate::Seed;
use crate::graph::{Edge, Names, Node, NodeSet, mutual_components};

impl Multiplex {
    /// The multiplex on its largest mutually connected component. For one layer that is its giant component. The seed
    /// chooses among components of equal size.
    #[must_use]
    pub fn largest_mutual_component(&self, seed: Seed) -> Self {
        self.restricted(&self.mutual_core(seed))
    }

    /// The nodes of the largest mutually connected component. Only nodes with links in every layer are searched,
    /// so small layers of a large multiplex cost little.
    pub(crate) fn mutual_core(&self, seed: Seed) -> NodeSet {
        let linked = self.layers.iter().map(Layer::linked_nodes);
        let shared = linked.reduce(|a, b| a.intersection(&b)).unwrap_or_default();
        if shared.len() == 0 {
            // Each node is a component of its own.
            let chosen = seed.stage("component").0.checked_rem(self.node_count() as u64);
            return chosen.map(|node| node as Node).into_iter().collect();
        }
        let edges: Vec<Vec<Edge>> =
            self.layers.iter().map(|layer| shared.edges_within(layer.edges())).collect();
        let components =
            mutual_components(shared.len(), &edges.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let nodes: Vec<Node> = shared.iter().collect();
        components.largest(seed.stage("component")).into_iter().map(|rank| nodes[rank as usize]).collect()
    }

    /// The multiplex on the nodes that have a link in some layer.
    #[must_use]
    pub fn without_isolated_nodes(&self) -> Self {
        let nodes: NodeSet =
            self.layers.iter().flat_map(|layer| layer.edges().as_flattened()).copied().collect();
        let mut linked = self.restricted(&nodes);
        for (layer, original) in linked.layers.iter_mut().zip(&self.layers) {
            layer.listing.clone_from(&original.listing);
            if let Some(listing) = layer.listing.as_mut().filter(|_| nodes.len() < self.node_count()) {
                Arc::make_mut(listing).ends = nodes.edges_within(&listing.ends);
            }
        }
        linked
    }

    /// Selected layers [without the nodes](Self::without_isolated_nodes) that only others link; any other multiplex whole.
    #[must_use]
    pub fn trimmed(&self) -> Self {
        if self.is_selection() { self.without_isolated_nodes() } else { self.clone() }
    }

    /// The multiplex on these nodes alone, with simple layers.
    pub(crate) fn restricted(&self, nodes: &NodeSet) -> Self {
        if nodes.len() == self.node_count() {
            return self.simplified();
        }
        let restrict = |layer: &Layer| Layer {
            edges: nodes.edges_within(layer.edges()).into(),
            listing: None,
            placed: (layer.placed.as_ref())
                .map(|placed| placed.renumbered(placed.nodes().map(|node| nodes.rank(node)), nodes.len())),
            ..layer.clone()
        };
        let pick = |names: &Names| nodes.iter().map(|node| names.get(node)).collect();
        Self::of_valid(pick(&self.names), self.layers.iter().map(restrict).collect())
            .with_labels(self.labels().map(pick))
            .with_annotations_of(self, nodes)
            .with_sides(self.sides().map(|sides| nodes.iter().map(|node| sides[node as usize]).collect()))
    }

    /// The multiplex without its links' weights, direction and times.
    #[must_use]
    pub fn simplified(&self) -> Self {
        self.with_layers(self.layers.iter().map(|layer| Layer { listing: None, ..layer.clone() }).collect())
    }
}
