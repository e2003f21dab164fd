//! Degree-preserving rewiring by double edge swaps.
//!
//! A trial draws two edges and trades one end of each, unless that makes a self-loop or a repeated edge. Refused
//! trials count, so the chain tends to the uniform law on the simple graphs with the given degrees (Fosdick,
//! Larremore, Nishimura and Ugander, 2018). Memory is 32 to 56 bytes an edge.

use std::hint::black_box;

use rand::Rng as _;

use super::{Edge, Graph};
use crate::random::Rng;
use crate::{Progress, Result, Seed};

/// The trials per edge after which a sparse graph has forgotten its wiring.
pub const TRIALS_PER_EDGE: usize = 10;

/// Each trial offers two edges a swap, so after this many for each about 2% of a sparse graph's edges are still there.
const TRIALS_BETWEEN_DRAWS: usize = 2;

/// The trials whose memory is fetched together.
const BATCH: usize = 32;

/// The batches between two questions whether to go on.
const BATCHES_PER_CHECK: usize = 4096;

/// The graph after this many trials of a double edge swap. Every node keeps its degree, and edges of a
/// two-mode graph keep joining its sides.
///
/// # Errors
/// If `progress` cancels.
pub fn rewire(graph: &Graph, trials: usize, seed: Seed, progress: &dyn Progress) -> Result<Graph> {
    let mut chain = Rewirings::of(graph, seed);
    chain.swap(trials, progress)?;
    drop(chain.present);
    Ok(Graph::from_distinct_edges(graph.node_count(), &chain.edges))
}

/// A chain of rewirings of one graph. Only the first has to forget the graph; each later one is as uniform as that, and
/// only has to differ from the one before.
pub(crate) struct Rewirings<'a> {
    graph: &'a Graph,
    edges: Vec<Edge>,
    present: EdgeSet,
    rng: Rng,
    trials_per_edge: usize,
}

impl<'a> Rewirings<'a> {
    pub(crate) fn of(graph: &'a Graph, seed: Seed) -> Self {
        let edges: Vec<Edge> = graph.edges().collect();
        Self { graph, present: EdgeSet::of(&edges), edges, rng: seed.rng(), trials_per_edge: TRIALS_PER_EDGE }
    }

    pub(crate) fn draw(&mut self, progress: &dyn Progress) -> Result<Graph> {
        let trials_per_edge = std::mem::replace(&mut self.trials_per_edge, TRIALS_BETWEEN_DRAWS);
        self.swap(trials_per_edge * self.edges.len(), progress)?;
        Ok(Graph::from_distinct_edges(self.graph.node_count(), &self.edges))
    }

    fn swap(&mut self, trials: usize, progress: &dyn Progress) -> Result<()> {
        let Self { graph, edges, present, rng, .. } = self;
        swap_edges(edges, present, |[a, b]| !graph.can_link(a, b), trials, rng, progress)
    }
}

/// Rewires each of these disjoint sets of edges on its own, for [`TRIALS_PER_EDGE`]. Every node keeps its degree in
/// each, they stay disjoint, and no edge is made that `is_taken`.
pub(crate) fn rewire_apart<const N: usize>(
    mut sets: [Vec<Edge>; N],
    is_taken: impl Fn(Edge) -> bool,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<[Vec<Edge>; N]> {
    let mut present = EdgeSet::of(&sets.concat());
    for (index, edges) in sets.iter_mut().enumerate() {
        let trials = TRIALS_PER_EDGE * edges.len();
        swap_edges(edges, &mut present, &is_taken, trials, &mut seed.item(index).rng(), progress)?;
    }
    Ok(sets)
}

fn swap_edges(
    edges: &mut [Edge],
    present: &mut EdgeSet,
    is_taken: impl Fn(Edge) -> bool,
    trials: usize,
    rng: &mut Rng,
    progress: &dyn Progress,
) -> Result<()> {
    if edges.len() < 2 {
        return Ok(());
    }
    let mut draws = [(0, 0); BATCH];
    for (batch, done) in (0..trials).step_by(BATCH).enumerate() {
        if batch % BATCHES_PER_CHECK == 0 {
            progress.advance(0)?;
        }
        let draws = &mut draws[..BATCH.min(trials - done)];
        draws.fill_with(|| (below(edges.len(), rng), below(2 * edges.len(), rng)));
        if !present.fits_cache() {
            fetch(draws, edges, present);
        }
        for &(first, end) in &*draws {
            let [old, new] = swap(edges, first, end);
            if new.iter().all(|&[a, b]| a != b && !present.contains([a, b]) && !is_taken([a, b])) {
                old.into_iter().for_each(|edge| present.remove(edge));
                new.into_iter().for_each(|edge| present.insert(edge));
                [edges[first], edges[end / 2]] = new;
            }
        }
    }
    Ok(())
}

/// A random index, with a bias under `count`/2⁶⁴. `random_range` would take a fifth of a trial's time.
#[inline]
fn below(count: usize, rng: &mut Rng) -> usize {
    ((u128::from(rng.next_u64()) * count as u128) >> 64) as usize
}

/// The two edges before and after the first trades its second end for the end of this number.
#[inline]
fn swap(edges: &[Edge], first: usize, end: usize) -> [[Edge; 2]; 2] {
    let ([a, b], second) = (edges[first], edges[end / 2]);
    [[[a, b], second], [[a, second[end % 2]], [second[1 - end % 2], b]]]
}

/// Reads what the trials will need, in loops with no branch on the data, so that the cache misses overlap.
#[inline]
fn fetch(draws: &[(usize, usize)], edges: &[Edge], present: &EdgeSet) {
    black_box(draws.iter().fold(0, |bits, &(first, end)| bits ^ edges[first][0] ^ edges[end / 2][0]));
    let mut homes = [[0; 4]; BATCH];
    for (homes, &(first, end)) in homes.iter_mut().zip(draws) {
        for (home, &edge) in homes.iter_mut().zip(swap(edges, first, end).as_flattened()) {
            *home = present.home(key(edge));
        }
    }
    black_box(homes.as_flattened().iter().fold(0, |bits, &home| bits ^ present.slots[home]));
}

/// Never 0, which marks an empty slot, for an edge between two different nodes.
#[inline]
fn key([a, b]: Edge) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

/// A hash set with linear probing. Unlike the standard one, it tells where a key lives, so that can be fetched early.
struct EdgeSet {
    slots: Vec<u64>,
    shift: u32,
}

impl EdgeSet {
    fn of(edges: &[Edge]) -> Self {
        let size = (3 * edges.len()).max(2).next_power_of_two();
        let mut set = Self { slots: vec![0; size], shift: u64::BITS - size.ilog2() };
        for batch in edges.chunks(4 * BATCH) {
            // This overlaps the cache misses. It writes, since a fresh page that is read first faults twice.
            batch.iter().for_each(|&edge| {
                let home = set.home(key(edge));
                set.slots[home] |= black_box(0);
            });
            batch.iter().for_each(|&edge| set.insert(edge));
        }
        set
    }

    fn fits_cache(&self) -> bool {
        self.slots.len() <= 1 << 16
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = key.wrapping_mul(ODD);
        ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> self.shift) as usize
    }

    /// The slot that holds a key, or the empty one where it would go.
    #[inline]
    fn slot(&self, key: u64) -> usize {
        let mut slot = self.home(key);
        while self.slots[slot] != key && self.slots[slot] != 0 {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline]
    fn contains(&self, edge: Edge) -> bool {
        self.slots[self.slot(key(edge))] != 0
    }

    #[inline]
    fn insert(&mut self, edge: Edge) {
        let slot = self.slot(key(edge));
        self.slots[slot] = key(edge);
    }

    /// Later keys move back into the hole where they may, so that no tombstones build up.
    #[inline]
    fn remove(&mut self, edge: Edge) {
        let mask = self.slots.len() - 1;
        let mut hole = self.slot(key(edge));
        let mut slot = (hole + 1) & mask;
        while self.slots[slot] != 0 {
            if slot.wrapping_sub(self.home(self.slots[slot])) & mask >= slot.wrapping_sub(hole) & mask {
                self.slots[hole] = self.slots[slot];
                hole = slot;
            }
            slot = (slot + 1) & mask;
        }
        self.slots[hole] = 0;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::Silent;
    use crate::graph::Clustering;
    use crate::statistics::{mean, mean_and_deviation};
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_node_keeps_its_degree(graphs in layers(1, 40), trials in 0usize..3000) {
            let graph = &graphs[0];
            let rewired = rewire(graph, trials, Seed(1), &Silent).unwrap();
            prop_assert!(graph.nodes().all(|node| rewired.degree(node) == graph.degree(node)));
        }
    }

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn sets_that_are_rewired_apart_keep_their_degrees_and_meet_nothing(graphs in layers(1, 40)) {
            let graph = |edges: &[Edge]| Graph::from_edges(graphs[0].node_count(), edges);
            let [taken, sets @ ..] = [0, 1, 2].map(|set| Vec::from_iter(graphs[0].edges().skip(set).step_by(3)));
            let rewired = rewire_apart(sets.clone(), |[a, b]| graph(&taken).has_edge(a, b), Seed(0), &Silent).unwrap();
            for (before, after) in sets.iter().zip(&rewired).map(|(before, after)| (graph(before), graph(after))) {
                prop_assert!(before.nodes().all(|node| before.degree(node) == after.degree(node)));
            }
            prop_assert_eq!(graph(&[taken, rewired.concat()].concat()).edge_count(), graphs[0].edge_count());
        }
    }

    #[test]
    fn a_chain_has_the_mean_and_scatter_of_independent_rewirings() {
        // Hubs have most swaps refused, and are the slowest to mix.
        let mut rng = Seed(0).rng();
        let mut end = || ((below(1 << 10, &mut rng).pow(3) * 200) >> 30) as u32;
        let graph = Graph::from_edges(200, &Vec::from_iter((0..700).map(|_| [end(), end()])));
        let moments = |draw: &mut dyn FnMut(usize) -> Graph| {
            let counts = Vec::from_iter((0..1000).map(|index| Clustering::of(&draw(index)).triangles as f64));
            let variances = Vec::from_iter(counts.chunks(20).map(|run| mean_and_deviation(run).1.powi(2)));
            [mean(&counts), mean(&variances).sqrt()]
        };
        let mut chain = Rewirings::of(&graph, Seed(1));
        let chained = moments(&mut |_| chain.draw(&Silent).unwrap());
        let trials = TRIALS_PER_EDGE * graph.edge_count();
        let apart = moments(&mut |index| rewire(&graph, trials, Seed(2).item(index), &Silent).unwrap());
        assert!((chained[0] - apart[0]).abs() < 0.2 * apart[1], "{chained:?} {apart:?}");
        assert!((chained[1] / apart[1] - 1.0).abs() < 0.12, "{chained:?} {apart:?}");
    }

    #[test]
    fn all_graphs_with_the_degrees_are_equally_likely() {
        // Six nodes of degree 2 make 60 hexagons and 10 pairs of triangles.
        let hexagon = Graph::from_edges(6, &[[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0]]);
        let mut seen: HashMap<Vec<Edge>, f64> = HashMap::new();
        for draw in 0..14_000 {
            let rewired = rewire(&hexagon, 60, Seed(0).item(draw), &Silent).unwrap();
            *seen.entry(rewired.edges().collect()).or_default() += 1.0;
        }
        assert_eq!(seen.len(), 70);
        let chi_square: f64 = seen.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
        assert!(chi_square < 111.0, "χ² = {chi_square} on 69 degrees of freedom");
    }
}
