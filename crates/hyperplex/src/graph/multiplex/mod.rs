//! Layers on one set of named nodes. Layers are edge lists, so that hundreds of small ones stay small.

mod node_set;

pub(crate) use node_set::NodeSet;
use xxhash_rust::xxh3::Xxh3;

use super::adjacency::simplify;
use super::{Edge, Graph, Names, Node, mutual_components};
use crate::{Error, Message, Result, Seed, Term, message, require};

/// One layer of a multiplex.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Layer {
    /// What the input calls the layer.
    pub id: String,
    /// The layer's label, or its id if it has none.
    pub name: String,
    edges: Vec<Edge>,
}

impl Layer {
    /// The layer with these edges, less repeats and self-loops.
    pub fn new(id: impl Into<String>, name: impl Into<String>, mut edges: Vec<Edge>) -> Self {
        simplify(&mut edges);
        Self { id: id.into(), name: name.into(), edges }
    }

    /// Every edge once, lower end first, in order.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The nodes that have a link.
    pub(crate) fn linked_nodes(&self) -> NodeSet {
        self.edges.as_flattened().iter().copied().collect()
    }

    /// A layer of the same id and name with other edges.
    #[must_use]
    pub fn with_edges(&self, edges: Vec<Edge>) -> Self {
        Self::new(&self.id, &self.name, edges)
    }
}

impl std::fmt::Display for Layer {
    /// The id, and the name if it has one.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.id == self.name { f.write_str(&self.id) } else { write!(f, "{} ({})", self.id, self.name) }
    }
}

/// Simple, undirected, unweighted layers on one set of named nodes.
///
/// Readers number the nodes in order of their names (shorter first, then by bytes), so the order of a file's lines
/// changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Multiplex {
    /// The nodes' names.
    pub names: Names,
    /// The layers, whose edges index `names`.
    pub layers: Vec<Layer>,
}

impl Multiplex {
    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// The indices of the layers with these ids or names, in the order given; of all layers if none is given.
    pub fn choose_layers(&self, wanted: &[impl AsRef<str>]) -> Result<Vec<usize>> {
        if wanted.is_empty() {
            return Ok((0..self.layers.len()).collect());
        }
        let mut chosen = Vec::new();
        for wanted in wanted {
            let index = self.find_layer(wanted.as_ref().trim())?;
            require!(!chosen.contains(&index), format!("layer {} is chosen twice", self.layers[index]));
            chosen.push(index);
        }
        Ok(chosen)
    }

    /// Like [`choose_layers`](Self::choose_layers), for a job that needs exactly `count` layers.
    pub fn choose_exactly(&self, count: usize, wanted: &[impl AsRef<str>]) -> Result<Vec<usize>> {
        let chosen = self.choose_layers(wanted)?;
        let remedy = if self.layers.len() < count {
            message!(
                "give one file per layer, or name the column of layers, as in ",
                Term::Setting("columns", "layer=Year".into())
            )
        } else {
            message!("choose with ", Term::Option("layers"))
        };
        require!(
            chosen.len() == count,
            format!("this needs {count} layer{}, not {}; ", if count == 1 { "" } else { "s" }, chosen.len()),
            remedy,
            ". The input has: ",
            self.layer_list()
        );
        Ok(chosen)
    }

    fn find_layer(&self, wanted: &str) -> Result<usize> {
        let tests: [&dyn Fn(&Layer) -> bool; 3] =
            [&|layer| layer.id == wanted, &|layer| layer.name == wanted, &|layer| {
                layer.name.to_lowercase() == wanted.to_lowercase()
            }];
        for test in tests {
            let mut matches = (0..self.layers.len()).filter(|&index| test(&self.layers[index]));
            if let Some(index) = matches.next() {
                require!(
                    matches.next().is_none(),
                    "several layers are named {wanted:?}; use an id: ",
                    self.layer_list()
                );
                return Ok(index);
            }
        }
        Err(Error::Parameter(message!("there is no layer {wanted:?}. The input has: ", self.layer_list())))
    }

    fn layer_list(&self) -> Message {
        const SHOWN: usize = 20;
        let shown: Vec<String> = self.layers.iter().take(SHOWN).map(Layer::to_string).collect();
        let more = self.layers.len() - shown.len();
        let rest = (more > 0).then(|| message!(" and {more} more, which ", Term::Command("info"), " lists"));
        message!(shown.join(", "), rest.unwrap_or_default())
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

    /// The graph of the layer at this index, on all nodes of the multiplex.
    pub fn graph(&self, layer: usize) -> Graph {
        Graph::from_edges(self.node_count(), self.layers[layer].edges())
    }

    /// The layers at these indices, on their largest mutually connected component. For one layer that is its giant
    /// component. The seed chooses among components of equal size.
    #[must_use]
    pub fn largest_mutual_component(&self, layers: &[usize], seed: Seed) -> Self {
        self.restricted(layers, &self.mutual_core(layers, seed).iter().collect::<Vec<_>>())
    }

    /// The nodes of the largest mutually connected component. Only nodes with links in every layer are searched,
    /// so small layers of a large multiplex cost little.
    pub(crate) fn mutual_core(&self, layers: &[usize], seed: Seed) -> NodeSet {
        let layers = || layers.iter().map(|&layer| &self.layers[layer]);
        let shared = layers().map(Layer::linked_nodes).reduce(|a, b| a.intersection(&b)).unwrap_or_default();
        if shared.len() == 0 {
            // Each node is a component of its own.
            let chosen = seed.stage("component").0.checked_rem(self.node_count() as u64);
            return chosen.map(|node| node as Node).into_iter().collect();
        }
        let within = |layer: &Layer| -> Vec<Edge> {
            layer.edges.iter().filter_map(|&[a, b]| Some([shared.rank(a)?, shared.rank(b)?])).collect()
        };
        let edges: Vec<Vec<Edge>> = layers().map(within).collect();
        let components =
            mutual_components(shared.len(), &edges.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let nodes: Vec<Node> = shared.iter().collect();
        components.largest(seed.stage("component")).into_iter().map(|rank| nodes[rank as usize]).collect()
    }

    /// The nodes that have a link in any of the layers at these indices, in order.
    pub fn linked_nodes(&self, layers: &[usize]) -> Vec<Node> {
        let ends = layers.iter().flat_map(|&layer| self.layers[layer].edges.as_flattened());
        ends.copied().collect::<NodeSet>().iter().collect()
    }

    /// The layers at these indices, on these nodes alone, which are numbered in the order given.
    #[must_use]
    pub fn restricted(&self, layers: &[usize], nodes: &[Node]) -> Self {
        let mut renumbered = vec![None; self.node_count()];
        for (new, &old) in (0..).zip(nodes) {
            renumbered[old as usize] = Some(new);
        }
        let restrict = |layer: &Layer| {
            let kept = layer
                .edges
                .iter()
                .filter_map(|&[a, b]| Some([renumbered[a as usize]?, renumbered[b as usize]?]));
            layer.with_edges(kept.collect())
        };
        Self {
            names: nodes.iter().map(|&node| self.names.get(node)).collect(),
            layers: layers.iter().map(|&layer| restrict(&self.layers[layer])).collect(),
        }
    }
}
