//! The mutually connected components after every removal of an attack, exactly and in one pass.

use serde::{Deserialize, Serialize};

use crate::graph::{Cascade, Graph, Node};
use crate::{Progress, Result, require};

/// The removals between two reports of progress.
const REPORT_EVERY: usize = 4096;

/// The mutually connected components (MCCs) of the survivors. The index is the number of nodes removed, from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttackCurves {
    /// The number of nodes before the attack.
    pub nodes: usize,
    /// The number of MCCs, lone nodes included.
    pub components: Vec<u32>,
    /// The size of the largest MCC.
    pub largest: Vec<u32>,
    /// The size-weighted mean size Σs²/Σs of the other MCCs, or 0 if there are none.
    pub mean_size: Vec<f64>,
}

impl AttackCurves {
    fn record(&mut self, cascade: &Cascade) {
        let census = &cascade.census;
        let others = census.nodes - census.largest;
        self.components.push(census.parts() as u32);
        self.largest.push(census.largest as u32);
        self.mean_size.push((census.squares - (census.largest as u64).pow(2)) as f64 / others.max(1) as f64);
    }
}

/// The curves of an attack that removes these nodes, which need not be all, from layers that share their nodes.
///
/// Near-linear in the number of edges, with a copy of the layers and 32 bytes a node and layer in memory.
///
/// # Errors
/// If there is no layer, the layers differ in size, or `order` has a node twice or one that does not exist; or if
/// `progress` cancels.
pub fn attack_curves(layers: &[Graph], order: &[Node], progress: &dyn Progress) -> Result<AttackCurves> {
    require!(!layers.is_empty(), "an attack needs at least one layer");
    let nodes = layers[0].node_count();
    require!(layers.iter().all(|layer| layer.node_count() == nodes), "the layers must have the same nodes");
    progress.begin("Removing nodes", order.len() as u64);
    let mut cascade = Cascade::new(layers.to_vec());
    let mut curves = AttackCurves { nodes, ..Default::default() };
    curves.record(&cascade);
    for batch in order.chunks(REPORT_EVERY) {
        for &node in batch {
            require!((node as usize) < nodes, "the order has node {node}, but there are only {nodes} nodes");
            require!(cascade.remove(node), "the order has node {node} twice");
            curves.record(&cascade);
        }
        progress.advance(batch.len() as u64)?;
    }
    Ok(curves)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::graph::{Edge, literal};
    use crate::percolation::{Strategy as Attack, attack_order};
    use crate::testing::{layers, seeded};
    use crate::{Seed, Silent};

    fn assert_exact(graphs: &[Graph], order: &[Node]) {
        let curves = attack_curves(graphs, order, &Silent).unwrap();
        let mut edges: Vec<Vec<Edge>> = graphs.iter().map(|graph| graph.edges().collect()).collect();
        for removed in 0..=order.len() {
            if let Some(node) = order[..removed].last() {
                edges.iter_mut().for_each(|layer| layer.retain(|edge| !edge.contains(node)));
            }
            let mut sizes = literal(order.len(), &edges.iter().map(Vec::as_slice).collect::<Vec<_>>()).sizes;
            sizes.sort_unstable();
            sizes.drain(..removed);
            assert_eq!(curves.components[removed] as usize, sizes.len());
            assert_eq!(curves.largest[removed] as usize, sizes.pop().unwrap_or(0));
            let (sum, squares) =
                sizes.iter().fold((0, 0), |(sum, squares), size| (sum + size, squares + size * size));
            assert_eq!(curves.mean_size[removed], squares as f64 / sum.max(1) as f64);
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn curves_match_their_definition(graphs in (1usize..4).prop_flat_map(|count| layers(count, 60)), seed: u64) {
            for strategy in [Attack::Degree, Attack::Random] {
                assert_exact(&graphs, &attack_order(&graphs, strategy, Seed(seed)));
            }
        }
    }

    #[test]
    fn long_detours_on_lattices_are_exact() {
        let lattice = |steps: &[Node]| {
            let edges = (0..600).flat_map(|node| steps.iter().map(move |step| [node, (node + step) % 600]));
            Graph::from_edges(600, &edges.collect::<Vec<_>>())
        };
        let graphs = [lattice(&[1, 24]), lattice(&[1, 23, 25])];
        (0..5).for_each(|seed| assert_exact(&graphs, &Seed(seed).permutation(600)));
    }

    #[test]
    fn a_bad_order_is_refused() {
        let refusal =
            |order| attack_curves(&[Graph::from_edges(2, &[])], order, &Silent).unwrap_err().to_string();
        assert_eq!(refusal(&[1, 1]), "the order has node 1 twice");
        assert_eq!(refusal(&[2]), "the order has node 2, but there are only 2 nodes");
    }
}
