//! The share of pairs that are linked, against their distance in units of their reach.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rayon::prelude::*;

use super::super::field::{Field, Sources};
use super::super::layout::Layout;
use super::super::likelihood::Likelihood;
use super::binomial_band;
use crate::graph::{Graph, Node};
use crate::simd::{LANES, exp2, level};
use crate::table::Table;

/// Bins are a factor of 2 wide, and the middle one starts at distance 1.
pub(super) const BINS: usize = 96;
const NODES_PER_TASK: usize = 1024;

/// What falls in one bin.
#[derive(Clone, Copy, Default)]
pub(super) struct Bin {
    pub pairs: f64,
    pub edges: f64,
    /// The edges that the model expects.
    pub expected: f64,
}

impl Bin {
    pub fn add(&mut self, more: Self) {
        *self = Self {
            pairs: self.pairs + more.pairs,
            edges: self.edges + more.edges,
            expected: self.expected + more.expected,
        };
    }
}

pub(super) fn table(graph: &Graph, layout: &Layout) -> Table {
    let field = Field::new(graph, layout);
    let likelihood = Likelihood::new(graph, layout, &field);
    let nodes: Vec<Node> = graph.nodes().collect();
    let in_task = |nodes: &[Node]| dispatch!(level(), simd => count(simd, likelihood, nodes));
    let parts: Vec<[Bin; BINS]> = nodes.par_chunks(NODES_PER_TASK).map(in_task).collect();
    table_of(&std::array::from_fn(|index| {
        // Every pair was met from both ends.
        let half =
            |part_of: fn(&Bin) -> f64| parts.iter().map(|bins| part_of(&bins[index])).sum::<f64>() / 2.0;
        Bin {
            pairs: half(|bin| bin.pairs),
            edges: half(|bin| bin.edges).round(),
            expected: half(|bin| bin.expected),
        }
    }))
}

pub(super) fn table_of(bins: &[Bin; BINS]) -> Table {
    let total = |index: usize| {
        let Bin { pairs, edges, expected } = bins[index];
        // Far pairs are counted in blocks, so a bin where all are linked can come out a few pairs short.
        let bin = Bin { pairs: pairs.round().max(edges), edges, expected: expected / pairs };
        (pairs >= 1.0).then(|| (libm::exp2(index as f64 + 0.5 - (BINS / 2) as f64), bin))
    };
    let (distances, bins): (Vec<f64>, Vec<Bin>) = (0..BINS).filter_map(total).unzip();
    Table::new()
        .with("distance", distances)
        .with("pairs", bins.iter().map(|bin| bin.pairs as u64))
        .with("edges", bins.iter().map(|bin| bin.edges as u64))
        .with("observed", bins.iter().map(|bin| bin.edges / bin.pairs))
        .with("model", bins.iter().map(|bin| bin.expected))
        .with("low", bins.iter().map(|bin| binomial_band(bin.pairs, bin.expected)[0]))
        .with("high", bins.iter().map(|bin| binomial_band(bin.pairs, bin.expected)[1]))
}

#[inline(always)]
fn count<S: Simd>(simd: S, likelihood: Likelihood, nodes: &[Node]) -> [Bin; BINS] {
    let mut bins = [Bin::default(); BINS];
    for &node in nodes {
        likelihood.others(
            simd,
            node,
            #[inline(always)]
            |sources| {
                let (indices, probability) = classify(likelihood, node, &sources);
                for lane in 0..LANES {
                    let bin = &mut bins[indices[lane] as usize];
                    bin.pairs += f64::from(sources.count[lane]);
                    bin.expected += f64::from(sources.count[lane] * probability[lane]);
                }
            },
        );
        likelihood.neighbours(
            simd,
            node,
            #[inline(always)]
            |sources| {
                let (indices, _) = classify(likelihood, node, &sources);
                (0..LANES)
                    .for_each(|lane| bins[indices[lane] as usize].edges += f64::from(sources.count[lane]));
            },
        );
    }
    bins
}

/// Each source's bin and probability of a link.
#[inline(always)]
fn classify<S: Simd>(likelihood: Likelihood, node: Node, sources: &Sources<S>) -> (i32x16<S>, f32x16<S>) {
    let log_odds = likelihood.log_odds(node, sources);
    let place = log_odds.mul_add_precise(-1.0 / likelihood.layout.kappa_power(), (BINS / 2) as f32);
    (place.max(0.0).min((BINS - 1) as f32).to_int(), 1.0 / (exp2(-log_odds) + 1.0))
}
