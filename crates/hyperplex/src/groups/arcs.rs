//! Angular communities: the arcs of a map's circle that have the highest modularity.
//!
//! Dynamic programming finds the best cuts between cells of consecutive nodes. A map misplaces some nodes, so each may
//! then move to the community where it adds most modularity. The time is linear in the edges.

use crate::correlation::Ring;
use crate::graph::{Graph, Node, Partition, inverse};

/// Up to this many nodes each is a cell of its own. The search is quadratic in the cells.
const MOST_CELLS: usize = 2048;

const MOST_ROUNDS: usize = 10;

/// The communities of a graph with one map.
pub(super) fn communities(graph: &Graph, ring: &Ring) -> Partition {
    let mut order = inverse(ring.ranks());
    // The circle is opened anywhere at first, and then at one of the cuts that this gives.
    let cuts = best_cuts(graph, &order);
    order.rotate_left(cuts[cuts.len() / 2]);
    let cuts = best_cuts(graph, &order);
    let arcs = inverse(&order).into_iter().map(|place| cuts.partition_point(|&cut| cut <= place as usize));
    settled(graph, Partition::from_keys(arcs, cuts.len() + 1), &order)
}

/// The places in an order, from 0, at which the runs of the highest modularity start.
fn best_cuts(graph: &Graph, order: &[Node]) -> Vec<usize> {
    let (size, places) = (order.len().div_ceil(MOST_CELLS), inverse(order));
    let ends = (2 * graph.edge_count()).max(1) as f64;
    // For each cell so far: the ends of edges within the run that starts there, and the ends before it.
    let (mut inside, mut before) = (Vec::new(), vec![0.0]);
    // For the cells before each: their best modularity, and where the last of those runs starts.
    let mut best = vec![(0.0, 0)];
    for (cell, nodes) in order.chunks(size).enumerate() {
        let (mut back, mut volume) = (vec![0.0; cell + 1], before[cell]);
        for &other in nodes.iter().flat_map(|&node| graph.neighbours(node)) {
            let reached = places[other as usize] as usize / size;
            volume += 1.0;
            if let Some(count) = back.get_mut(reached) {
                *count += if reached == cell { 1.0 } else { 2.0 };
            }
        }
        before.push(volume);
        inside.push(0.0);
        let (mut added, mut found) = (0.0, (f64::MIN, 0));
        for start in (0..=cell).rev() {
            added += back[start];
            inside[start] += added;
            let value = best[start].0 + inside[start] / ends - ((volume - before[start]) / ends).powi(2);
            if value >= found.0 {
                found = (value, start);
            }
        }
        best.push(found);
    }
    let starts = std::iter::successors(Some(inside.len()), |&end| (end > 0).then(|| best[end].1));
    let mut cuts: Vec<usize> = starts.skip(1).map(|cell| cell * size).collect();
    cuts.reverse();
    cuts
}

pub(super) fn volumes(graph: &Graph, partition: &Partition) -> Vec<f64> {
    let mut volumes = vec![0.0; partition.sizes.len()];
    graph
        .nodes()
        .for_each(|node| volumes[partition.labels[node as usize] as usize] += graph.degree(node) as f64);
    volumes
}

/// The partition after its nodes, in this order, have moved to their neighbours' parts while that adds modularity.
pub(super) fn settled(graph: &Graph, partition: Partition, order: &[Node]) -> Partition {
    let (mut volumes, ends) = (volumes(graph, &partition), (2 * graph.edge_count()).max(1) as f64);
    let (mut labels, mut links) = (partition.labels, vec![0.0; volumes.len()]);
    for _ in 0..MOST_ROUNDS {
        let mut has_moved = false;
        for &node in order {
            let (from, degree) = (labels[node as usize] as usize, graph.degree(node) as f64);
            let parts = || graph.neighbours(node).iter().map(|&other| labels[other as usize] as usize);
            parts().for_each(|part| links[part] += 1.0);
            volumes[from] -= degree;
            let gain = |part: usize| links[part] - degree * volumes[part] / ends;
            let to = parts().fold(from, |best, part| if gain(part) > gain(best) { part } else { best });
            parts().for_each(|part| links[part] = 0.0);
            volumes[to] += degree;
            labels[node as usize] = to as u32;
            has_moved |= to != from;
        }
        if !has_moved {
            break;
        }
    }
    Partition::from_keys(labels.into_iter().map(|label| label as usize), volumes.len())
}

/// Newman's modularity: the share of edges within parts, less the share that the degrees alone would give.
pub(super) fn modularity(graph: &Graph, partition: &Partition) -> f64 {
    let edges = graph.edge_count().max(1) as f64;
    let inside = graph.edges().filter(|&[a, b]| partition.labels[a as usize] == partition.labels[b as usize]);
    let expected: f64 = volumes(graph, partition).iter().map(|volume| (volume / edges / 2.0).powi(2)).sum();
    inside.count() as f64 / edges - expected
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn no_other_cuts_are_better_and_settling_only_gains(graphs in layers(1, 9)) {
            let (graph, nodes) = (&graphs[0], graphs[0].node_count());
            let order: Vec<Node> = graph.nodes().collect();
            let cut_at = |cuts: &[usize]| Partition::from_keys((0..nodes).map(|node| cuts.partition_point(|&cut| cut <= node)), 10);
            let found = cut_at(&best_cuts(graph, &order));
            for mask in 0..1 << nodes {
                let other = cut_at(&Vec::from_iter((0..nodes).filter(|bit| mask >> bit & 1 == 1)));
                prop_assert!(modularity(graph, &other) <= modularity(graph, &found) + 1e-12);
            }
            prop_assert!(modularity(graph, &found) <= modularity(graph, &settled(graph, found.clone(), &order)) + 1e-12);
        }
    }
}
