//! What the page's script needs of a pair, as compact JSON. `assets/duplex.js` reads it.
//!
//! Nodes are numbered so that every clan, at every resolution, is a run of consecutive numbers. That reduces the clans
//! to one number per node, and since linked nodes are mostly near each other it makes the edges short to write.

use hyperplex::Result;
use hyperplex::commands::{Analysis, Comparison, Pair};
use hyperplex::correlation::clearest_clans;
use hyperplex::graph::{Edge, Node};
use hyperplex::mutual::shared_edges;
use serde::Serialize;

use crate::figures::layer_title;
use crate::sample::{Sample, disk_radii};

/// What one page holds, shared among its pairs. This keeps it under 15 MB and quick to redraw.
const MOST_NODES: usize = 100_000;
const MOST_EDGES_PER_LAYER: usize = 500_000;

/// The slider's steps from z = 0 to 1.
const Z_STEPS: f64 = 200.0;
const STEPS_PER_RADIAN: f64 = 1e6;
const UNCERTAINTY_STEPS_PER_RADIAN: f64 = 1e3;
const RADIAL_STEPS: f64 = 1e4;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    sample: String,
    /// Whether every node is there.
    is_whole: bool,
    names: Vec<&'a str>,
    /// The step of z from which each node is cut off from the one before it.
    cuts: Vec<u8>,
    /// The step of z to start at.
    start: u8,
    layers: [Layer; 2],
    /// The angles that the second layer has in the null.
    null_theta: Vec<u32>,
    shared_edges: Vec<u32>,
    block: usize,
    /// The original's and the null's NMI at each level.
    spectrum: [&'a [f64]; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    title: String,
    theta: Vec<u32>,
    radius: Vec<u32>,
    /// The hyperbolic radius at the disk's rim, if it is known.
    rim: Option<f64>,
    degree: Vec<u32>,
    uncertainty: Option<Vec<u32>>,
    /// The edges that are not in the other layer.
    own_edges: Vec<u32>,
}

/// A `<script>` element with the data.
pub(super) fn data_element(pair: &Pair, found: &Comparison, analysis: &Analysis) -> Result<String> {
    let (duplex, count, maps) = (&pair.duplex, pair.duplex.node_count(), pair.duplex.maps()?);
    let radii = [disk_radii(duplex, 0)?, disk_radii(duplex, 1)?];
    let total: usize = analysis.pairs.iter().map(|pair| pair.duplex.node_count()).sum();
    let [most_nodes, most_edges] =
        [MOST_NODES, MOST_EDGES_PER_LAYER].map(|most| (most * count).div_ceil(total));
    let sample = Sample::of(duplex, most_nodes, most_edges);
    let (order, cuts): (Vec<usize>, Vec<u8>) =
        clan_order(count, &found.clan_links, &sample.nodes).into_iter().unzip();
    let mut places = vec![0; count];
    (0..).zip(&order).for_each(|(place, &node)| places[node] = place);

    let in_steps = |steps: f64, of: &dyn Fn(usize) -> f64| {
        order.iter().map(|&node| (of(node) * steps).round() as u32).collect()
    };
    let shared = shared_edges(&[&sample.edges[0], &sample.edges[1]]);
    let layers = [0, 1].map(|layer| {
        let (map, degrees) = (maps[layer], &sample.degrees[layer]);
        let own = sample.edges[layer].iter().filter(|edge| shared.binary_search(edge).is_err());
        Layer {
            title: layer_title(&duplex.layers()[layer].name),
            theta: in_steps(STEPS_PER_RADIAN, &|node| map.theta[node]),
            radius: in_steps(RADIAL_STEPS, &|node| radii[layer][node]),
            rim: map.radii().and_then(|radii| radii.iter().copied().reduce(f64::max)),
            degree: order.iter().map(|&node| degrees[node]).collect(),
            uncertainty: (pair.uncertainty.as_ref())
                .map(|errors| in_steps(UNCERTAINTY_STEPS_PER_RADIAN, &|node| errors[layer][node])),
            own_edges: packed(own, &places, order.len()),
        }
    });
    let nmi = &found.curves.spectrum.nmi;
    let data = Data {
        names: order.iter().map(|&node| duplex.names().get(node as Node)).collect(),
        start: (clearest_clans(&found.clan_links).0 * Z_STEPS).round() as u8,
        cuts,
        layers,
        null_theta: in_steps(STEPS_PER_RADIAN, &|node| maps[1].theta[found.null_partners[node] as usize]),
        shared_edges: packed(shared.iter(), &places, order.len()),
        block: analysis.provenance.known_options().spectrum.block,
        spectrum: [&nmi.original.mean, &nmi.null.mean],
        is_whole: order.len() == count,
        sample: sample.statement,
    };
    // With no `<`, nothing in the data can end the element.
    let json = serde_json::to_string(&data).expect("plain data").replace('<', r"\u003c");
    Ok(format!(r#"<script type="application/json">{json}</script>"#))
}

/// The kept nodes in the order of the clan tree's leaves, each with the step of z that cuts it from the one before.
/// Nodes that are not kept still join their clans.
fn clan_order(count: usize, links: &[(f64, Edge)], kept: &[Node]) -> Vec<(usize, u8)> {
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
fn packed<'a>(edges: impl Iterator<Item = &'a Edge>, places: &[Node], nodes: usize) -> Vec<u32> {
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
