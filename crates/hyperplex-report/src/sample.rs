//! What is drawn of a network that is too large to draw whole.

use std::cmp::Reverse;

use hyperplex::graph::{Edge, Node};
use hyperplex::{Layer, Multiplex, Result, Seed};

/// A sample decides no result, so it is the same for any seed of the analysis.
const SEED: Seed = Seed(0);

/// Some or all of a multiplex's nodes, and some or all of the edges among them.
pub(crate) struct Sample {
    /// In increasing order.
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Vec<Edge>>,
    /// The degree of every node of the multiplex, layer by layer.
    pub(crate) degrees: Vec<Vec<u32>>,
    /// What was left out, if anything, as sentences that each end in a space.
    pub(crate) statement: String,
}

impl Sample {
    /// Of too many nodes, half of those kept are the best connected, since they hold the map together.
    pub(crate) fn of(multiplex: &Multiplex, most_nodes: usize, most_edges: usize) -> Self {
        let count = multiplex.node_count();
        let degrees: Vec<Vec<u32>> =
            multiplex.layers().iter().map(|layer| degrees(count, layer.edges())).collect();
        let (mut nodes, mut statement) = (Vec::from_iter(0..count as Node), String::new());
        if count > most_nodes {
            let hubs = most_nodes / 2;
            let degree = |node: Node| degrees.iter().map(|layer| layer[node as usize]).sum::<u32>();
            nodes.select_nth_unstable_by_key(hubs, |&node| (Reverse(degree(node)), lot([node; 2])));
            nodes[hubs..].select_nth_unstable_by_key(most_nodes - hubs, |&node| lot([node, 0]));
            nodes.truncate(most_nodes);
            nodes.sort_unstable();
            let [kept, count, hubs] = [most_nodes, count, hubs].map(grouped);
            statement = format!(
                "This is a sample of {kept} of the {count} nodes: the {hubs} best connected, and others at random. "
            );
        }
        let mut is_kept = vec![false; count];
        nodes.iter().for_each(|&node| is_kept[node as usize] = true);
        let among_kept = |edge: &Edge| edge.iter().all(|&end| is_kept[end as usize]);
        let kept = |layer: &Layer| layer.edges().iter().copied().filter(among_kept).collect();
        let mut edges: Vec<Vec<Edge>> = multiplex.layers().iter().map(kept).collect();
        if edges.iter().any(|edges| edges.len() > most_edges) {
            statement += &format!("A layer's edges are a random sample of at most {}. ", grouped(most_edges));
            edges = edges.into_iter().map(|edges| thinned(edges, most_edges)).collect();
        }
        Self { nodes, edges, degrees, statement }
    }
}

fn lot([a, b]: Edge) -> u64 {
    SEED.item(a as usize).item(b as usize).0
}

/// At most so many of the edges, at random and in increasing order.
pub(crate) fn thinned(mut edges: Vec<Edge>, most: usize) -> Vec<Edge> {
    if edges.len() > most {
        edges.select_nth_unstable_by_key(most, |&edge| lot(edge));
        edges.truncate(most);
        edges.sort_unstable();
    }
    edges
}

pub(crate) fn degrees(nodes: usize, edges: &[Edge]) -> Vec<u32> {
    let mut degrees = vec![0; nodes];
    edges.iter().flatten().for_each(|&end| degrees[end as usize] += 1);
    degrees
}

/// Each node's radius in a layer's map, as a share of the largest.
pub(crate) fn disk_radii(multiplex: &Multiplex, layer: usize) -> Result<Vec<f64>> {
    let radii = multiplex.radii(layer)?;
    let rim = radii.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    Ok(radii.iter().map(|radius| radius.max(0.0) / rim).collect())
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_keeps_the_hubs_and_says_what_it_is() {
        let (hubs, names) = ([7, 1500], Vec::from_iter((0..2000).map(|node| node.to_string())));
        let leaves = (0..2000).filter(|node| !hubs.contains(node));
        let spokes = leaves.flat_map(|node| hubs.map(|hub| [hub.min(node), hub.max(node)]));
        let mut edges: Vec<Edge> = spokes.collect();
        edges.sort_unstable();
        let multiplex =
            Multiplex::new(names.iter().collect(), vec![Layer::numbered(0, edges.clone())]).unwrap();

        let whole = Sample::of(&multiplex, 2000, edges.len());
        assert!(whole.nodes.len() == 2000 && whole.edges[0] == edges && whole.statement.is_empty());

        let sample = Sample::of(&multiplex, 100, 50);
        assert_eq!((sample.nodes.len(), sample.edges[0].len()), (100, 50));
        assert!(hubs.iter().chain(sample.edges[0].iter().flatten()).all(|node| sample.nodes.contains(node)));
        assert!(
            sample.statement.contains("100 of the 2,000 nodes") && sample.statement.contains("at most 50")
        );
    }
}
