//! Orders of the nodes in which groups are runs, and edges are short to write.

use hyperplex::graph::{Edge, Node};

/// The slider's steps from z = 0 to 1.
pub(super) const Z_STEPS: f64 = 200.0;

/// The kept nodes in the order of the clan tree's leaves, each with the step of z that cuts it from the one before.
/// Nodes that are not kept still join their clans.
pub(super) fn clan_order(count: usize, links: &[(f64, Edge)], kept: &[Node]) -> Vec<(usize, u8)> {
    let mut clan_of: Vec<usize> = (0..count).collect();
    let mut clans: Vec<Vec<(usize, u8)>> = (0..count).map(|node| vec![(node, 0)]).collect();
    for &(z, ends) in links {
        let mut joined = ends.map(|end| clan_of[end as usize]);
        joined.sort_by_key(|&clan| clans[clan].len());
        let mut smaller = std::mem::take(&mut clans[joined[0]]);
        smaller[0].1 = (z * Z_STEPS).ceil() as u8;
        smaller.iter().for_each(|&(node, _)| clan_of[node] = joined[1]);
        clans[joined[1]].extend(smaller);
    }
    let mut first_cut = u8::MAX;
    let keep = |(node, cut): (usize, u8)| {
        first_cut = first_cut.min(cut);
        kept.binary_search(&(node as Node))
            .is_ok()
            .then(|| (node, std::mem::replace(&mut first_cut, u8::MAX)))
    };
    clans.into_iter().flatten().filter_map(keep).collect()
}

/// For each node in turn, the number of its neighbours of higher number, and then the gaps between them.
pub(super) fn packed<'a>(edges: impl Iterator<Item = &'a Edge>, places: &[Node], nodes: usize) -> Vec<u32> {
    let renumbered = edges.map(|edge| edge.map(|end| places[end as usize]));
    let mut edges: Vec<Edge> = renumbered.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    edges.sort_unstable();
    let (mut numbers, mut rest) = (Vec::with_capacity(nodes + edges.len()), &edges[..]);
    for node in 0..nodes as Node {
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|edge| edge[0] == node).count());
        numbers.push(own.len() as u32);
        numbers.extend(
            own.iter().scan(node, |before, &[_, other]| Some(other - std::mem::replace(before, other))),
        );
    }
    numbers
}

#[cfg(test)]
mod tests {
    use hyperplex::correlation::{ClanTree, Ring};
    use hyperplex::{Seed, Silent};

    use super::*;

    #[test]
    fn runs_of_the_order_are_the_librarys_clans_for_all_nodes_and_for_a_sample() {
        let angles = [0, 1].map(|layer| {
            Vec::from_iter((0..300).map(|node| (Seed(layer).item(node).0 % 62_831) as f64 / 1e4))
        });
        let rings = Ring::pair([&angles[0], &angles[1]], Seed(0)).unwrap();
        let tree = ClanTree::new(&rings.each_ref(), &Silent).unwrap();
        for stride in [1, 3] {
            let kept: Vec<Node> = (0..300).step_by(stride).collect();
            let order = clan_order(300, &tree.links().collect::<Vec<_>>(), &kept);
            assert_eq!(order.len(), kept.len());
            for step in 0..=Z_STEPS as u8 {
                let labels = tree.clans(f64::from(step) / Z_STEPS).unwrap().labels;
                let runs: Vec<_> = order.chunk_by(|_, next| next.1 > step).collect();
                assert!(runs.iter().all(|run| run.iter().all(|member| labels[member.0] == labels[run[0].0])));
                let clans =
                    std::collections::HashSet::<_>::from_iter(kept.iter().map(|&node| labels[node as usize]));
                assert_eq!(runs.len(), clans.len(), "step {step}");
            }
        }
    }
}
