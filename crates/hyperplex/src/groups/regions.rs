//! Communities on a sphere, which has no arcs to cut.
//!
//! Each node starts with the nearest node that it links to. These groups then move into each other while that adds
//! modularity, level by level, as in the Louvain method (Blondel, Guillaume, Lambiotte and Lefebvre, 2008).

use super::arcs::{settled, volumes};
use crate::graph::{Graph, Node, Partition, UnionFind};
use crate::model::Positions;

const MOST_LEVELS: usize = 20;
const MOST_ROUNDS: usize = 10;

/// The communities of a graph with one map. Nodes move in this order.
pub(super) fn regions(graph: &Graph, map: Positions, order: &[Node]) -> Partition {
    let mut sets = UnionFind::new(graph.node_count());
    for node in graph.nodes() {
        let links = graph.neighbours(node).iter().map(|&other| (map.separation(node, other), other));
        if let Some((_, nearest)) = links.min_by(|a, b| a.0.total_cmp(&b.0)) {
            sets.union(node, nearest);
        }
    }
    let mut partition = settled(graph, Partition::from_sets(&mut sets, graph.node_count()), order);
    for _ in 0..MOST_LEVELS {
        let fewer = joined(graph, &partition, order);
        if fewer.sizes.len() == partition.sizes.len() {
            break;
        }
        partition = settled(graph, fewer, order);
    }
    partition
}

/// The partition after whole parts have moved to where they add most modularity.
fn joined(graph: &Graph, partition: &Partition, order: &[Node]) -> Partition {
    let (own, ends) = (volumes(graph, partition), (2 * graph.edge_count()).max(1) as f64);
    // For each part, the part at the far end of each link that leaves it.
    let (mut leaving, mut turns) = (vec![Vec::new(); own.len()], Vec::new());
    for &node in order {
        let (part, neighbours) = (partition.labels[node as usize], graph.neighbours(node).iter());
        let links = &mut leaving[part as usize];
        let was_empty = links.is_empty();
        links
            .extend(neighbours.map(|&other| partition.labels[other as usize]).filter(|&other| other != part));
        turns.extend((was_empty && !links.is_empty()).then_some(part as usize));
    }
    let (mut groups, mut volumes, mut links) =
        (Vec::from_iter(0..own.len()), own.clone(), vec![0.0; own.len()]);
    for &part in turns.iter().cycle().take(MOST_ROUNDS * turns.len()) {
        let (from, reached) = (groups[part], || leaving[part].iter().map(|&other| groups[other as usize]));
        reached().for_each(|group| links[group] += 1.0);
        volumes[from] -= own[part];
        let gain = |group: usize| links[group] - own[part] * volumes[group] / ends;
        let to = reached().fold(from, |best, group| if gain(group) > gain(best) { group } else { best });
        reached().for_each(|group| links[group] = 0.0);
        volumes[to] += own[part];
        groups[part] = to;
    }
    Partition::from_keys(partition.labels.iter().map(|&part| groups[part as usize]), own.len())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::generate::sample_edges;
    use crate::model::{Map, Model};
    use crate::{Seed, Silent};

    #[test]
    fn planted_clusters_are_found_whole() {
        const CLUSTERS: usize = 7;
        let mut rng = Seed(1).rng();
        let coordinate =
            |index: usize| f64::from(index % 7 == index / 7 % CLUSTERS) + rng.random_range(-0.15..0.15);
        let model = Model { dimension: 6, nodes: 700, beta: 15.0, mu: 1e-4 };
        let map = Map::on_sphere(model, vec![10.0; 700], (0..700 * 7).map(coordinate).collect());
        let edges = sample_edges(map.hidden_variables().unwrap(), Seed(0), &Silent).unwrap();
        let graph = Graph::from_edges(700, &edges);
        let found = regions(&graph, map.positions(), &Seed(0).permutation(700));
        let linked =
            Vec::from_iter(graph.nodes().filter(|&node| graph.degree(node) > 0).map(|node| node as usize));
        let agree =
            |(a, b): (usize, usize)| (found.labels[a] == found.labels[b]) == (a % CLUSTERS == b % CLUSTERS);
        assert!(linked.len() > 600, "{} nodes are linked", linked.len());
        assert!(linked.iter().flat_map(|&a| linked.iter().map(move |&b| (a, b))).all(agree));
    }
}
