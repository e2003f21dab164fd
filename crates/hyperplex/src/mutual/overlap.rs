//! What layers have in common: the mutual graph's edges, and the totals that its overlaps are shares of.

use rayon::prelude::*;

use crate::graph::{Edge, Graph, Node};

/// The edges that are in every layer. Each layer's must be as [`Layer::edges`](crate::graph::Layer::edges) gives
/// them: lower end first, in order.
pub fn shared_edges(layers: &[&[Edge]]) -> Vec<Edge> {
    let Some((first, others)) = layers.split_first() else { return Vec::new() };
    let mut shared = first.to_vec();
    for mut rest in others.iter().copied() {
        shared.retain(|edge| {
            rest = &rest[rest.iter().take_while(|&other| other < edge).count()..];
            rest.first() == Some(edge)
        });
    }
    shared
}

/// The number of edges that are in at least one of the layers, which share their nodes.
pub fn edges_in_any(layers: &[Graph]) -> usize {
    let new_in = |(index, layer): (usize, &Graph)| {
        layer.edges().filter(|&[a, b]| !layers[..index].iter().any(|earlier| earlier.has_edge(a, b))).count()
    };
    layers.par_iter().enumerate().map(new_in).sum()
}

/// The number of triangles that are whole in at least one of the layers, which share their nodes.
pub fn triangles_in_any(layers: &[Graph]) -> u64 {
    let new_in = |(index, layer): (usize, &Graph)| {
        let is_new = |[a, b, c]: [Node; 3]| {
            !layers[..index].iter().any(|old| old.has_edge(a, b) && old.has_edge(a, c) && old.has_edge(b, c))
        };
        crate::graph::count_triangles(layer, is_new)
    };
    layers.iter().enumerate().map(new_in).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn overlaps_match_their_definitions(graphs in (1usize..4).prop_flat_map(|count| layers(count, 12))) {
            let nodes = graphs[0].node_count() as Node;
            let pairs = || (0..nodes).flat_map(|a| (a + 1..nodes).map(move |b| [a, b]));
            let edges: Vec<Vec<Edge>> = graphs.iter().map(|graph| graph.edges().collect()).collect();
            let in_all: Vec<Edge> = pairs().filter(|pair| edges.iter().all(|layer| layer.contains(pair))).collect();
            prop_assert_eq!(shared_edges(&edges.iter().map(Vec::as_slice).collect::<Vec<_>>()), in_all);

            let whole_in_any = |sides: &[Edge]| edges.iter().any(|layer| sides.iter().all(|side| layer.contains(side)));
            prop_assert_eq!(edges_in_any(&graphs), pairs().filter(|&pair| whole_in_any(&[pair])).count());
            let triples = pairs().flat_map(|[a, b]| (b + 1..nodes).map(move |c| [[a, b], [a, c], [b, c]]));
            prop_assert_eq!(triangles_in_any(&graphs), triples.filter(|sides| whole_in_any(sides)).count() as u64);
        }
    }
}
