use std::f64::consts::TAU;

use proptest::prelude::*;

use super::*;
use crate::Silent;
use crate::graph::Graph;
use crate::testing::{layers, seeded};

/// Each node's angle and radius.
fn positions(nodes: usize, seed: Seed) -> [Vec<f64>; 2] {
    [(0, TAU), (1, 8.0)].map(|(part, range)| {
        (0..nodes).map(|node| f64::from(seed.item(node).item(part).fraction()) * range).collect()
    })
}

fn literal_hops(graphs: &[Graph], maps: &[[Vec<f64>; 2]], source: Node, target: Node) -> Option<usize> {
    let distance = |layer: usize, node: Node| {
        let ([theta, radius], a, b) = (&maps[layer], node as usize, target as usize);
        radius[a].cosh() * radius[b].cosh()
            - radius[a].sinh() * radius[b].sinh() * (theta[a] - theta[b]).cos()
    };
    let mut visited = vec![source];
    while let Some(&here) = visited.last().filter(|&&here| here != target) {
        let offers = (0..graphs.len()).flat_map(|layer| {
            graphs[layer].neighbours(here).iter().map(move |&node| (distance(layer, node), node))
        });
        let (_, next) =
            offers.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(_, next)| !visited.contains(next))?;
        visited.push(next);
    }
    Some(visited.len() - 1)
}

fn literal_shortest(graphs: &[Graph], source: Node, target: Node) -> Option<usize> {
    let mut reached = vec![source];
    (0..graphs[0].node_count()).find(|_| {
        let has_arrived = reached.contains(&target);
        let is_next =
            |&node: &Node| graphs.iter().any(|graph| reached.iter().any(|&old| graph.has_edge(old, node)));
        reached = graphs[0].nodes().filter(is_next).collect();
        has_arrived
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn routing_equals_its_definition(graphs in layers(2, 16), seed: u64) {
        let nodes = graphs[0].node_count();
        prop_assume!(nodes >= 2);
        let maps = [0, 1].map(|layer| positions(nodes, Seed(seed).item(layer)));
        let disks = maps.each_ref().map(|[theta, radius]| Disk::new(theta, radius));
        let layers: Vec<MappedLayer> = graphs.iter().zip(&disks).collect();
        let found = routing(&layers, 1000, Seed(0), &Silent).unwrap();
        prop_assert!(found.exact);
        for (range, statistics) in [0..1, 1..2, 0..2].into_iter().zip(found.layers.iter().chain(&found.mutual)) {
            let (graphs, maps, mut stretches) = (&graphs[range.clone()], &maps[range.clone()], Vec::new());
            for (a, b) in graphs[0].nodes().flat_map(|a| graphs[0].nodes().map(move |b| (a, b))) {
                let (hops, shortest) = (literal_hops(graphs, maps, a, b), literal_shortest(graphs, a, b));
                let one = route(&layers[range.clone()], [a, b], Seed(0)).unwrap();
                prop_assert_eq!((one.arrives.then_some(one.hops.len()), one.shortest), (hops, shortest));
                stretches.extend(hops.filter(|_| a != b).map(|hops| hops as f64 / shortest.unwrap() as f64));
            }
            prop_assert_eq!(statistics.success, stretches.len() as f64 / (nodes * (nodes - 1)) as f64);
            let total = statistics.stretch.unwrap_or(0.0) * stretches.len() as f64;
            prop_assert!((total - stretches.iter().sum::<f64>()).abs() < 1e-9);
        }
    }
}

#[test]
fn a_sample_of_pairs_is_within_its_error_of_all_pairs() {
    let edges: Vec<_> =
        (0..300).flat_map(|node| [1, 7, 50].map(|step| [node, (node + step) % 300])).collect();
    let theta: Vec<f64> = (0..300).map(|node| f64::from(node) / 300.0 * TAU).collect();
    let radii: Vec<f64> = positions(300, Seed(1))[1].iter().map(|radius| 8.0 + radius / 4.0).collect();
    let (graph, disk) = (Graph::from_edges(300, &edges), Disk::new(&theta, &radii));
    let [all, some] =
        [100_000, 3000].map(|pairs| routing(&[(&graph, &disk)], pairs, Seed(0), &Silent).unwrap());
    assert!(all.exact && !some.exact && some.mutual.is_none());
    assert!((all.layers[0].success - some.layers[0].success).abs() < 4.5 * some.layers[0].success_error);
}
