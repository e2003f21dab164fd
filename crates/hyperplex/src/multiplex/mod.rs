//! A multiplex with whatever is known of it. Readers, generators, embedders and zooming all return one.

mod annotations;
mod choice;
mod layer;
mod listing;
mod maps;
mod origin;
mod prepare;
mod restriction;
mod sides;
pub(crate) mod time;

use std::sync::Arc;

pub use annotations::{Annotation, AnnotationKind};
pub use layer::Layer;
pub use listing::Entry;
pub(crate) use listing::Listing;
pub use origin::Origin;
pub use prepare::{Preparation, PrepareOptions};
use serde::{Deserialize, Serialize};
pub use sides::Side;
use xxhash_rust::xxh3::Xxh3;

use crate::graph::{Graph, Names};
use crate::{Result, require};

/// The most layers that an input may have or be cut into.
pub(crate) const MOST_LAYERS: usize = 10_000;

/// Layers on one set of named nodes, each with or without a map. Clones share their memory.
///
/// Nodes are numbered in the [order](Names::order) of their names, so the order of a file's lines changes nothing.
///
/// ```
/// use hyperplex::{Layer, Multiplex};
///
/// let layers = vec![Layer::numbered(0, vec![[0, 1], [1, 2]]), Layer::numbered(1, vec![[0, 2]])];
/// let multiplex = Multiplex::new(["a", "b", "c"].iter().collect(), layers)?;
/// assert_eq!(multiplex.select(&["2"])?.layers()[0].edges(), [[0, 2]]);
/// # Ok::<(), hyperplex::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Multiplex {
    names: Arc<Names>,
    labels: Option<Arc<Names>>,
    annotations: Arc<Vec<Annotation>>,
    origin: Arc<origin::Recorded>,
    layers: Vec<Layer>,
    sides: Option<Arc<[bool]>>,
    preparation: Option<Arc<Preparation>>,
    /// The multiplex whose layers these were [selected](Self::select) from.
    whole: Option<Arc<Self>>,
}

impl Multiplex {
    /// The multiplex of these layers, whose edges and maps index `names`.
    ///
    /// # Errors
    /// Unless the names are distinct and in order, the layers' ids are distinct, and each edge and map fits the nodes.
    pub fn new(names: Names, layers: Vec<Layer>) -> Result<Self> {
        let (nodes, mut ids) = (names.len(), foldhash::HashSet::default());
        require!(
            names.are_in_order(),
            "the nodes' names must differ, and be sorted by length and then by bytes"
        );
        for layer in &layers {
            require!(ids.insert(&layer.id), "two layers are both called {layer}; give each its own id");
            require!(
                layer.edges().iter().all(|edge| (edge[1] as usize) < nodes),
                "an edge of layer {layer} has an end that is not among the {nodes} nodes"
            );
            layer.placed.iter().try_for_each(|placed| placed.map.check(nodes))?;
        }
        Ok(Self::of_valid(names, layers))
    }

    /// [`new`](Self::new), for code that makes its parts fit.
    pub(crate) fn of_valid(names: Names, layers: Vec<Layer>) -> Self {
        debug_assert!(names.are_in_order());
        Self { names: names.into(), layers, ..Self::default() }
    }

    /// Other layers on the same nodes.
    pub(crate) fn with_layers(&self, layers: Vec<Layer>) -> Self {
        let (annotations, origin) = (self.annotations.clone(), self.origin.clone());
        Self {
            names: self.names.clone(),
            labels: self.labels.clone(),
            annotations,
            origin,
            layers,
            ..Self::default()
        }
        .with_sides(self.sides.clone())
    }

    /// This multiplex with a label for each node, or with none.
    pub(crate) fn with_labels(self, labels: Option<Names>) -> Self {
        Self { labels: labels.map(Arc::new), ..self }
    }

    /// The nodes' names.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Each node's label, where the input gives labels as well as names.
    pub fn labels(&self) -> Option<&Names> {
        self.labels.as_deref()
    }

    /// The layers.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layers' ids.
    pub fn layer_ids(&self) -> Vec<String> {
        self.layers.iter().map(|layer| layer.id.clone()).collect()
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// The number of edges in all layers together.
    pub fn edge_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges().len()).sum()
    }

    /// Refuses to go on with weights that could have been misread.
    pub(crate) fn require_exact_weights(&self) -> Result<()> {
        require!(
            !self.layers.iter().any(|layer| layer.listing.as_ref().is_some_and(|it| it.has_unclear_weights)),
            "in weights such as 1,200 or 1.200 the mark may stand for thousands or decimals; save them as 1200 or 1.2"
        );
        Ok(())
    }

    /// The graph of the layer at this index, on all nodes of the multiplex.
    pub fn graph(&self, layer: usize) -> Graph {
        Graph::from_edges(self.node_count(), self.layers[layer].edges()).with_sides(self.sides.clone())
    }

    /// A hash (XXH3-128) of the nodes' names and the layers' edges. It is the same for any file format and any order
    /// of lines, and does not cover what the layers are called.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        let length = |count: usize| (count as u64).to_le_bytes();
        hasher.update(&length(self.node_count()));
        for name in self.names.iter() {
            hasher.update(&length(name.len()));
            hasher.update(name.as_bytes());
        }
        for layer in &self.layers {
            hasher.update(&length(layer.edges.len()));
            for ends in layer.edges.as_flattened().chunks(1 << 12) {
                hasher.update(&ends.iter().flat_map(|end| end.to_le_bytes()).collect::<Vec<u8>>());
            }
        }
        format!("{:032x}", hasher.digest128())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;
    use crate::model::Map;

    fn names(list: &str) -> Names {
        list.split(' ').collect()
    }

    #[test]
    fn parts_that_do_not_fit_are_refused() {
        let layer = || Layer::numbered(0, vec![[0, 1]]);
        for (list, layers, expected) in [
            ("b a", vec![layer()], "sorted"),
            ("a a", vec![layer()], "differ"),
            ("a", vec![layer()], "not among the 1 nodes"),
            ("a b", vec![layer(), layer()], "both called 1"),
            ("a b", vec![layer().with_map(Map::of_angles(vec![1.0]))], "theta has 1 values"),
        ] {
            let refusal = Multiplex::new(names(list), layers).unwrap_err().to_string();
            assert!(refusal.contains(expected), "{refusal}");
        }
    }

    #[test]
    fn a_map_follows_its_nodes_by_name() {
        let network = Multiplex::new(names("a b c d"), vec![Layer::numbered(0, vec![[1, 3]])]).unwrap();
        let map = Multiplex::of_map(names("d x b"), Map::of_angles(vec![3.0, 5.0, 1.0])).unwrap();
        let mapped = network.with_maps(&[map]).unwrap();
        assert!(mapped.map(0).unwrap_err().to_string().contains(r#"2 of the 4 nodes have no coordinates"#));
        assert_eq!(mapped.largest_mutual_component(Seed(0)).map(0).unwrap().theta, [1.0, 3.0]);
    }
}
