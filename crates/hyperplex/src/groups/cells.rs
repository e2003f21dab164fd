//! How much likelier a link becomes once the links of its ends' groups are known.
//!
//! An order of the nodes is cut into cells. A pair's score is ln((c + 1)/(e + 1)), where c counts the links that join
//! its two cells without touching the pair, and e is the count that the cells' degrees and distance would give. A node
//! that moves alone therefore scores nothing. The mean score of random pairs at the same distance is taken off, and
//! the result is averaged over cells of several sizes.

use std::ops::Range;

use rand::RngExt;

use crate::Seed;
use crate::embed::Arrangement;
use crate::graph::{Edge, Graph, Node};

/// Every order is cut into cells of these sizes.
const SMALL_CELLS: [usize; 3] = [8, 16, 32];

/// Larger sizes, a factor of four apart, are added while they leave this many cells.
const FEWEST_LARGE_CELLS: usize = 16;

/// The random pairs are as many as the scored ones, within these limits.
const DECOYS: Range<usize> = 600..50_000;

/// Distances between cells fall in classes that are a factor of about √2 wide.
const CLASSES: usize = 64;

/// For each link with both ends in the order, its tag and its score in nats, as another layer's edges give it. The
/// time is O(E log N) for each size of cell.
pub(super) fn scores(
    arrangement: &Arrangement,
    other: impl Iterator<Item = Edge>,
    links: impl Iterator<Item = (Edge, usize)>,
    seed: Seed,
) -> Vec<(usize, f64)> {
    let mut placed: Vec<(Edge, usize)> =
        links.filter_map(|(link, tag)| Some((arrangement.place(link)?, tag))).collect();
    placed.sort_unstable();
    let (pairs, tags): (Vec<Edge>, Vec<usize>) = placed.into_iter().unzip();
    tags.into_iter().zip(scores_by_rank(&arrangement.graph(other), &pairs, seed)).collect()
}

fn scores_by_rank(graph: &Graph, pairs: &[Edge], seed: Seed) -> Vec<f64> {
    let (nodes, mut rng) = (graph.node_count(), seed.rng());
    let turned = |pair: &Edge| {
        let turn = rng.random_range(0..nodes as Node);
        pair.map(|end| (end + turn) % nodes as Node)
    };
    let decoys = pairs.iter().cycle().step_by(pairs.len() / DECOYS.end + 1);
    let mut decoys: Vec<Edge> =
        decoys.take(pairs.len().clamp(DECOYS.start, DECOYS.end)).map(turned).collect();
    decoys.sort_unstable();

    let large = std::iter::successors(Some(4 * SMALL_CELLS[2]), |size| Some(4 * size));
    let sizes: Vec<usize> =
        SMALL_CELLS.into_iter().chain(large.take_while(|size| size * FEWEST_LARGE_CELLS <= nodes)).collect();
    let mut means = vec![0.0; pairs.len()];
    for &size in &sizes {
        let mut cells = Cells::new(graph, size, rng.random_range(0..size));
        let mut baselines = [(0.0, 0.0_f64); CLASSES];
        for &decoy in &decoys {
            let (class, score) = cells.score(decoy);
            baselines[class] = (baselines[class].0 + score, baselines[class].1 + 1.0);
        }
        for (mean, &pair) in means.iter_mut().zip(pairs) {
            let (class, score) = cells.score(pair);
            *mean += (score - baselines[class].0 / baselines[class].1.max(1.0)) / sizes.len() as f64;
        }
    }
    means
}

/// One way to cut the order.
struct Cells<'a> {
    graph: &'a Graph,
    /// A power of two.
    size: usize,
    /// By how many nodes the first cell is short.
    offset: usize,
    /// The sum of the degrees in each cell.
    volumes: Vec<f64>,
    /// The links for each product of two degrees, by class of distance.
    densities: [f64; CLASSES],
    /// The links from the cell `current` to each cell.
    row: Vec<u32>,
    current: Option<usize>,
}

impl<'a> Cells<'a> {
    fn new(graph: &'a Graph, size: usize, offset: usize) -> Self {
        let count = (graph.node_count() + offset).div_ceil(size);
        let (volumes, row) = (vec![0.0; count], vec![0; count]);
        let mut cells = Self { graph, size, offset, volumes, densities: [0.0; CLASSES], row, current: None };
        let mut links = [0.0; CLASSES];
        for node in graph.nodes() {
            let cell = cells.cell(node);
            cells.volumes[cell] += graph.degree(node) as f64;
            graph
                .neighbours(node)
                .iter()
                .for_each(|&other| links[cells.class(cell, cells.cell(other))] += 1.0);
        }
        let products = cells.products();
        cells.densities = std::array::from_fn(|class| links[class] / products[class].max(1.0));
        cells
    }

    /// The sum of the products of two cells' volumes, over the ordered pairs in each class.
    fn products(&self) -> [f64; CLASSES] {
        let count = self.volumes.len();
        let mut before = vec![0.0];
        self.volumes
            .iter()
            .chain(&self.volumes)
            .for_each(|volume| before.push(before[before.len() - 1] + volume));
        let mut products = [0.0; CLASSES];
        let mut start = 0;
        while start < count {
            let class = self.class(0, start);
            let end = (start..count).find(|&step| self.class(0, step) != class).unwrap_or(count);
            let reached = |cell: usize| self.volumes[cell] * (before[cell + end] - before[cell + start]);
            products[class] += (0..count).map(reached).sum::<f64>();
            start = end;
        }
        products
    }

    #[inline]
    fn cell(&self, node: Node) -> usize {
        (node as usize + self.offset) >> self.size.trailing_zeros()
    }

    #[inline]
    fn nodes(&self, cell: usize) -> Range<Node> {
        let edge = |cell: usize| (cell * self.size).saturating_sub(self.offset).min(self.graph.node_count());
        edge(cell) as Node..edge(cell + 1) as Node
    }

    #[inline]
    fn class(&self, cell: usize, other: usize) -> usize {
        let steps = cell.abs_diff(other).min(self.volumes.len() - cell.abs_diff(other));
        if steps < 4 { steps } else { (steps as u64).pow(2).ilog2() as usize }
    }

    #[inline]
    fn links_into(&self, node: Node, cell: usize) -> u32 {
        let (neighbours, Range { start, end }) = (self.graph.neighbours(node), self.nodes(cell));
        let from_start = &neighbours[neighbours.partition_point(|&other| other < start)..];
        from_start.partition_point(|&other| other < end) as u32
    }

    fn visit(&mut self, cell: usize) {
        let (graph, last) = (self.graph, self.current.replace(cell));
        if last == Some(cell) {
            return;
        }
        for (cell, step) in last.map(|last| (last, -1)).into_iter().chain([(cell, 1)]) {
            for &other in self.nodes(cell).flat_map(|node| graph.neighbours(node)) {
                let reached = self.cell(other);
                self.row[reached] = self.row[reached].wrapping_add_signed(step);
            }
        }
    }

    /// c, and the sum of the products of degrees over the pairs that it could have counted.
    fn links_beside(&mut self, [a, b]: Edge) -> (u32, f64) {
        let [from, to] = [a, b].map(|node| self.cell(node));
        self.visit(from);
        let [left_from, left_to] =
            [(from, a), (to, b)].map(|(cell, node)| self.volumes[cell] - self.graph.degree(node) as f64);
        let touching = match self.row[to] {
            0 => 0,
            _ => self.links_into(a, to) + self.links_into(b, from) - u32::from(self.graph.has_edge(a, b)),
        };
        if from == to {
            (self.row[to] / 2 - touching, (left_from + left_to - self.volumes[from]).powi(2) / 2.0)
        } else {
            (self.row[to] - touching, left_from * left_to)
        }
    }

    /// The class of the pair's distance, and its score.
    fn score(&mut self, pair: Edge) -> (usize, f64) {
        let ((links, products), class) =
            (self.links_beside(pair), self.class(self.cell(pair[0]), self.cell(pair[1])));
        (class, (f64::from(links + 1) / (products * self.densities[class] + 1.0)).ln())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{layers, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn counts_equal_their_definitions(graphs in layers(2, 120), power in 1..5u32, shift in 0..16usize) {
            let (graph, size) = (&graphs[0], 1 << power);
            let mut cells = Cells::new(graph, size, shift % size);
            let cell = |node: Node| (node as usize + shift % size) / size;
            for [a, b] in graphs[1].edges().map(|[a, b]| [b, a]).chain(graph.edges()) {
                let joins = |edge: &Edge| edge.map(cell) == [a.min(b), a.max(b)].map(cell);
                let beside = graph.edges().filter(joins).filter(|edge| !edge.contains(&a) && !edge.contains(&b));
                prop_assert_eq!(cells.links_beside([a, b]).0 as usize, beside.count());
            }
            let mut products = [0.0; CLASSES];
            for (a, b) in graph.nodes().flat_map(|a| graph.nodes().map(move |b| (a, b))) {
                products[cells.class(cell(a), cell(b))] += (graph.degree(a) * graph.degree(b)) as f64;
            }
            prop_assert_eq!(cells.products(), products);
        }
    }
}
