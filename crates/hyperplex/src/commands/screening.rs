//! Finding the pairs of layers with the largest mutually connected components, without measuring every pair.
//!
//! A pair's MCC lies among the nodes that its layers share, and is connected in each. Layers are visited from the largest
//! down, each against those before it, and a pair is measured only if that lets it enter the list. Memory is linear.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::nodes::merging;
use crate::graph::{Node, NodeSet};
use crate::{Error, Multiplex, Progress, Result, Run, Seed, Term, message, require};

/// Which pairs of layers a study takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ScreenOptions {
    /// Take at most this many pairs of layers, largest first
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().pairs))]
    pub pairs: usize,
    /// Take only pairs whose largest mutually connected component has this many nodes
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().min_nodes))]
    pub min_nodes: usize,
}

impl Default for ScreenOptions {
    fn default() -> Self {
        Self { pairs: 50, min_nodes: 100 }
    }
}

/// The size of two layers' largest MCC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairSize<L = usize> {
    /// The layers' indices in the multiplex, or their ids, in order.
    pub layers: [L; 2],
    /// The number of nodes in the MCC.
    pub nodes: usize,
    /// The number of each layer's links within it.
    pub edges: [usize; 2],
}

/// The pairs to study.
pub(super) struct Screening {
    /// At least one pair, largest first.
    pub pairs: Vec<PairSize>,
    /// What to tell the user if pairs were left out.
    pub note: Option<String>,
}

/// Chooses the pairs to study.
///
/// # Errors
/// If no pair is large enough, the error lists the largest and says how to go on.
pub(super) fn screen_pairs(
    multiplex: &Multiplex,
    options: &ScreenOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Screening> {
    let ScreenOptions { pairs: most, min_nodes } = *options;
    require!(most > 0, "pairs" = most, "must be at least 1");
    multiplex.require_layers(2..=usize::MAX)?;
    let (layers, run) = (multiplex.layers(), Run { seed, progress });
    let mut pairs = largest_pairs(multiplex, most.saturating_add(1), min_nodes, run)?;
    if pairs.is_empty() {
        return Err(too_small(multiplex, &largest_pairs(multiplex, 5, 0, run)?, min_nodes));
    }
    let (taken, all) = (pairs.len().min(most), layers.len() * (layers.len() - 1) / 2);
    let note = (taken < all).then(|| match pairs.len() > most {
        true => format!("Took the {most} largest of the {all} pairs of layers; ask for more pairs, or choose layers, to take others."),
        false => format!("Took {taken} of the {all} pairs of layers; the rest have under {min_nodes} mutually connected nodes."),
    });
    pairs.truncate(most);
    Ok(Screening { pairs, note })
}

fn too_small(multiplex: &Multiplex, largest: &[PairSize], min_nodes: usize) -> Error {
    let mut message = format!(
        "no pair of layers has a mutually connected component of {min_nodes} nodes. The largest are:\n"
    );
    for pair in largest {
        let [a, b] = pair.layers.map(|layer| &multiplex.layers()[layer]);
        message += &format!("  layers {a} and {b}: {}\n", pair.nodes);
    }
    let nodes = largest.first().map_or(0, |pair| pair.nodes);
    let (info, setting) = (Term::Command("info"), Term::Setting("min_nodes", nodes.to_string()));
    let remedy = if nodes < 2 {
        message!("Check that the layers name their nodes alike; ", info, " shows how they were read.")
    } else {
        message!("To go on, add ", setting, "; results from so few nodes are noisy.")
    };
    Error::Unsuitable(message!(message, remedy, " To study small layers together, ", merging(), "."))
}

/// The `most` largest pairs of at least `least` nodes, largest first. The seed decides a tie for last place.
pub(super) fn largest_pairs(
    multiplex: &Multiplex,
    most: usize,
    least: usize,
    run: Run,
) -> Result<Vec<PairSize>> {
    /// Pairs measured at once. It is fixed, so that the same pairs are measured on any number of threads.
    const BATCH: usize = 32;
    let (Run { seed, progress }, layers) = (run, multiplex.layers());
    if most == 0 || layers.len() < 2 {
        return Ok(Vec::new());
    }
    let nodes: Vec<Vec<Node>> =
        layers.par_iter().map(|layer| layer.linked_nodes().iter().collect()).collect();
    // Short windows of time share many nodes, but are in small pieces.
    let giant = |place: usize| multiplex.layers_at(&[place]).mutual_core(seed).len();
    let giants: Vec<usize> = (0..layers.len()).into_par_iter().map(giant).collect();
    let mut order: Vec<usize> = (0..layers.len()).collect();
    order.sort_by_cached_key(|&place| (Reverse(nodes[place].len()), seed.stage("screening").item(place).0));

    let mut visited = Memberships::new(multiplex.node_count(), &nodes);
    let mut best: Vec<PairSize> = Vec::new();
    progress.begin("Screening pairs of layers", layers.len() as u64);
    for (rank, &place) in order.iter().enumerate() {
        let needed = |best: &[PairSize]| best.get(most - 1).map_or(least, |last| last.nodes + 1);
        if nodes[place].len().max(1) < needed(&best) {
            break;
        }
        // A lone node is an MCC, even of layers that share nothing.
        let bounds = visited.add(rank, &nodes[place]).into_iter().map(|shared| shared.max(1));
        let may_enter =
            |&(bound, &other): &(usize, &usize)| bound.min(giants[place]).min(giants[other]) >= needed(&best);
        let mut candidates: Vec<(usize, &usize)> = bounds.zip(&order).filter(may_enter).collect();
        let linked: NodeSet = nodes[place].iter().copied().collect();
        let links_among = |other: usize| {
            layers[other].edges().iter().filter(|&&[a, b]| linked.contains(a) && linked.contains(b)).count()
        };
        candidates.sort_by_key(|&(bound, _)| Reverse(bound));
        for batch in candidates.chunks(BATCH) {
            let needed = needed(&best);
            let measured = batch
                .par_iter()
                .filter(|&&(bound, &other)| bound >= needed && links_among(other) + 1 >= needed)
                .map(|&(_, &other)| measure(multiplex, [place.min(other), place.max(other)], seed));
            best.par_extend(measured.filter(|pair| pair.nodes >= needed));
            best.sort_by_key(|pair| Reverse(pair.nodes));
            best.truncate(most);
            progress.advance(0)?;
        }
        progress.advance(1)?;
    }
    best.sort_by_key(|pair| (Reverse(pair.nodes), pair.layers));
    Ok(best)
}

fn measure(multiplex: &Multiplex, layers: [usize; 2], seed: Seed) -> PairSize {
    let inside = multiplex.layers_at(&layers).mutual_core(seed);
    let is_inside = |&&[a, b]: &&[Node; 2]| inside.contains(a) && inside.contains(b);
    let edges_inside = |layer: usize| multiplex.layers()[layer].edges().iter().filter(is_inside).count();
    PairSize { layers, nodes: inside.len(), edges: layers.map(edges_inside) }
}

/// For each node, the ranks of the layers visited so far in which it has a link.
struct Memberships {
    ranks: Vec<u32>,
    rows: Vec<std::ops::Range<usize>>,
}

impl Memberships {
    fn new(node_count: usize, layers: &[Vec<Node>]) -> Self {
        let mut rows = vec![0..0; node_count];
        layers.iter().flatten().for_each(|&node| rows[node as usize].end += 1);
        let mut total = 0;
        for row in &mut rows {
            (*row, total) = (total..total, total + row.end);
        }
        Self { ranks: vec![0; total], rows }
    }

    /// Adds the next layer, and returns how many nodes it shares with each one before it.
    fn add(&mut self, rank: usize, nodes: &[Node]) -> Vec<usize> {
        let mut shared = vec![0; rank];
        for &node in nodes {
            let row = &mut self.rows[node as usize];
            self.ranks[row.clone()].iter().for_each(|&earlier| shared[earlier as usize] += 1);
            self.ranks[row.end] = rank as u32;
            row.end += 1;
        }
        shared
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::graph::{Graph, mutual_components};
    use crate::testing::{layers, seeded};
    use crate::{Layer, Silent};

    fn multiplex(graphs: &[Graph]) -> Multiplex {
        let layer = |(id, graph): (usize, &Graph)| {
            Layer::new(id.to_string(), id.to_string(), graph.edges().collect())
        };
        let names = graphs[0].nodes().map(|node| node.to_string()).collect();
        Multiplex::new(names, graphs.iter().enumerate().map(layer).collect()).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn pruning_finds_what_measuring_every_pair_does(graphs in layers(7, 90), most in 1..25usize, least in 0..20usize) {
            let whole = multiplex(&graphs);
            let size = |a: usize, b: usize| {
                let edges = [whole.layers()[a].edges(), whole.layers()[b].edges()];
                mutual_components(whole.node_count(), &edges).sizes.into_iter().max().unwrap()
            };
            let mut sizes: Vec<usize> = (0..7).flat_map(|b| (0..b).map(move |a| size(a, b))).collect();
            sizes.retain(|&size| size >= least);
            sizes.sort_by_key(|&size| Reverse(size));
            sizes.truncate(most);
            let found = largest_pairs(&whole, most, least, Run { seed: Seed(1), progress: &Silent }).unwrap();
            prop_assert_eq!(found.iter().map(|pair| pair.nodes).collect::<Vec<_>>(), sizes);
            for pair in found {
                let component = whole.layers_at(&pair.layers).largest_mutual_component(Seed(1));
                prop_assert_eq!([0, 1].map(|layer| component.layers()[layer].edges().len()), pair.edges);
            }
        }
    }

    #[test]
    fn screening_says_what_it_left_out_and_how_to_go_on() {
        let whole = multiplex(&vec![Graph::from_edges(3, &[[0, 1], [1, 2]]); 3]);
        let screen =
            |pairs, min_nodes| screen_pairs(&whole, &ScreenOptions { pairs, min_nodes }, Seed(0), &Silent);
        assert_eq!(screen(3, 3).unwrap().note, None);
        assert!(screen(2, 3).unwrap().note.unwrap().contains("the 2 largest of the 3"));
        let refusal = screen(50, 100).err().unwrap().to_string();
        assert!(refusal.contains("layers 0 and 1: 3") && refusal.contains("`min_nodes=3`"), "{refusal}");
        assert!(refusal.contains(r#"`merge="all"`"#), "{refusal}");
    }
}
