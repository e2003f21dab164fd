//! Maps of several layers in one frame, tied as strongly as the data support.
//!
//! The maps maximise the layers' likelihoods times a prior that [`tie`]s each node's angles. Brief trials tell which
//! layers are fit for [`sharing`] an order. The maps then start from a common [`frame`], and are annealed like lone maps,
//! with a [`sweep`] that moves a node in all its layers at once. Links that show [`persistence`] are shared out before the
//! cooling. The cost is linear in the number of layers.

mod displacement;
mod frame;
mod persistence;
mod sample;
mod sharing;
mod sweep;
#[cfg(test)]
mod tests;
mod tie;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::displacement::Displacement;
use self::persistence::Loan;
use self::sample::Sample;
use self::sharing::Sharing;
use self::tie::Tie;
use super::anneal::Schedule;
use super::draft::Draft;
use super::{EmbedOptions, Embedding, Evidence, Found, check_graph};
use crate::graph::{Edge, Graph, Node, NodeSet};
use crate::{Result, Run, require};

/// A connected part of a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    /// Its links.
    pub graph: Graph,
    /// For each of the graph's nodes, the number that it has in all layers. These must rise.
    pub nodes: Vec<Node>,
}

/// Which layers are tied to which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tying {
    /// Each to all others.
    #[default]
    All,
    /// Each to its neighbours in the list, as snapshots in time are.
    Neighbours,
}

impl Tying {
    /// The most that a layer's tie has of something. In a sequence it has a tie on each side.
    fn best_of(self, ties: &[Tie], layer: usize, value: impl Fn(&Tie) -> f32) -> f32 {
        ties[layer..].iter().take(if self == Self::Neighbours { 2 } else { 1 }).map(value).fold(0.0, f32::max)
    }
}

/// How one layer is tied to the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerTie {
    /// Whether the layer has the order of the layers' union, and not one of its own.
    pub in_common_order: bool,
    /// How many links of other layers were taken to be missing from this one, and helped to place its nodes.
    pub borrowed_links: usize,
}

/// What [`embed_jointly`] finds.
#[derive(Clone, Debug, PartialEq)]
pub struct JointMaps {
    /// The map of each layer.
    pub embeddings: Vec<Embedding>,
    /// The tie of each layer.
    pub ties: Vec<LayerTie>,
    /// The nodes of each compared pair of layers, pair after pair, and the likeliest to have moved first.
    pub displacements: Vec<Displacement>,
}

/// The maps of some layers in one frame. Their angles are correlated by design, so they say nothing about NMI, m or R.
///
/// ```
/// use hyperplex::embed::{Component, Tying, embed_jointly};
/// use hyperplex::graph::Graph;
///
/// let edges: Vec<_> = (0..100).flat_map(|node| [[node, (node + 1) % 100], [node, (node + 2) % 100]]).collect();
/// let ring = Component { graph: Graph::from_edges(100, &edges), nodes: (0..100).collect() };
/// let found = embed_jointly(&[ring.clone(), ring], Tying::All, &Default::default(), Default::default())?;
/// assert!(found.displacements.iter().all(|node| node.moved < 0.5));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// As [`embed`](super::embed) for each layer, and for the Mercator method.
pub fn embed_jointly(
    layers: &[Component],
    tying: Tying,
    options: &EmbedOptions,
    run: Run,
) -> Result<JointMaps> {
    options.check()?;
    options.require_circle("a joint map")?;
    options.require_annealing("joint")?;
    layers.iter().try_for_each(Component::check)?;
    let sizes = || layers.iter().map(|layer| layer.nodes.len());
    let typical = sizes().map(|size| size * size).sum::<usize>() / sizes().sum::<usize>().max(1);
    let schedule = Schedule::new(options.effort, typical);

    let sharing = Sharing::find(layers, tying, schedule, typical, options.beta, run)?;
    let sample = Sample::draw(layers, &sharing.layers, tying, schedule, options.beta, run)?;
    let mut opinions = sharing.opinions;
    opinions.push(displacement::weigh(layers, &sample, tying, run)?);
    let mut displacements = displacement::by_consensus(layers, &opinions, tying);
    let loans = persistence::loans(layers, &sample, tying);
    let Sample { shared, mut drafts, mut coupling } = sample;

    let moves = displacements.iter().filter(|row| row.has_moved());
    coupling.untie(moves.map(|row| (row.node, [row.from, row.to])));
    // Ties that took shared links for independent evidence are too tight, and borrowed links now do their work.
    coupling.loosen(|layer| loans[layer].is_some());
    let borrow = |(draft, loan): (&mut Draft, Loan)| Some(draft.borrow(loan?));
    let true_graphs: Vec<Option<Graph>> = drafts.par_iter_mut().zip(loans).map(borrow).collect();
    schedule.cool(&mut drafts, run, &mut |drafts, sweep| coupling.sweep(drafts, sweep))?;

    let finish = |(index, (draft, true_graph)): (usize, (&mut Draft, Option<Graph>))| {
        let graph = &layers[index].graph;
        let borrowed_links = draft.graph.edge_count() - graph.edge_count();
        true_graph.into_iter().for_each(|graph| draft.give_back(graph));
        let tie = LayerTie { in_common_order: shared.contains(index as Node), borrowed_links };
        Ok((Evidence::of(graph, run.item(index))?.on(Found::of_draft(draft, options), options), tie))
    };
    let (embeddings, ties): (Vec<Embedding>, _) =
        drafts.par_iter_mut().zip(true_graphs).enumerate().map(finish).collect::<Result<_>>()?;
    displacement::measure(&mut displacements, layers, &embeddings);
    Ok(JointMaps { embeddings, ties, displacements })
}

impl Component {
    fn check(&self) -> Result<()> {
        let is_numbered =
            self.nodes.len() == self.graph.node_count() && self.nodes.is_sorted_by(|a, b| a < b);
        require!(is_numbered, "a component needs a number for each of its nodes, in rising order");
        check_graph(&self.graph)
    }

    fn members(&self) -> NodeSet {
        self.nodes.iter().copied().collect()
    }

    /// An edge by the numbers that its ends have in all layers.
    fn identities(&self, edge: Edge) -> Edge {
        edge.map(|end| self.nodes[end as usize])
    }
}
