//! One node's share of the log-likelihood, in bits.
//!
//! ln L = Σ over edges of ln(p/(1 − p)) + Σ over all pairs of ln(1 − p). The first sum is taken for 16 candidate
//! positions at once; the second comes from the [`Field`].

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rayon::prelude::*;

use super::field::{Far, Field, Sources};
use super::layout::{Layout, Site, distances};
use crate::graph::{Graph, Node};
use crate::simd::{LANES, lane_numbers, level, log2, rough_log2, rough_softplus2, softplus2};

/// A graph, its layout and the layout's field. What concerns only the links needs no field, and may have `()`.
#[derive(Clone, Copy)]
pub(super) struct Likelihood<'a, F = &'a Field> {
    pub graph: &'a Graph,
    pub layout: &'a Layout,
    pub field: F,
    odds_at_one_tick: f32,
}

/// One edge of a node, seen from 16 candidate positions.
pub(super) struct Link<S: Simd> {
    pub neighbour: Node,
    /// In ticks.
    pub distance: f32x16<S>,
    pub log_odds: f32x16<S>,
}

impl<'a, F> Likelihood<'a, F> {
    pub fn new(graph: &'a Graph, layout: &'a Layout, field: F) -> Self {
        Self { graph, layout, field, odds_at_one_tick: layout.odds_at_one_tick() }
    }

    #[inline(always)]
    pub fn site(&self, node: Node) -> Site {
        self.layout.sites[node as usize]
    }

    /// The log₂-odds of links between a node and these sources.
    #[inline(always)]
    pub fn log_odds<S: Simd>(&self, node: Node, sources: &Sources<S>) -> f32x16<S> {
        let pull = self.site(node).pull + self.odds_at_one_tick;
        sources.log_distance.mul_add_precise(-self.layout.beta, sources.pull + pull)
    }

    /// Hands each of a node's edges to `add`.
    #[inline(always)]
    pub fn links<S: Simd>(&self, node: Node, candidates: i32x16<S>, mut add: impl FnMut(Link<S>)) {
        let pull = self.site(node).pull + self.odds_at_one_tick;
        for &neighbour in self.graph.neighbours(node) {
            let other = self.site(neighbour);
            let distance = distances(other.position, candidates);
            let log_odds = rough_log2(distance).mul_add_precise(-self.layout.beta, pull + other.pull);
            add(Link { neighbour, distance, log_odds });
        }
    }

    /// Hands a node's neighbours to `add`, 16 at a time, as seen from where the node is.
    #[inline(always)]
    pub fn neighbours<S: Simd>(&self, simd: S, node: Node, mut add: impl FnMut(Sources<S>)) {
        for neighbours in self.graph.neighbours(node).chunks(LANES) {
            let (mut positions, mut pulls) = ([0; LANES], [0.0; LANES]);
            for (lane, &neighbour) in neighbours.iter().enumerate() {
                let other = self.site(neighbour);
                (positions[lane], pulls[lane]) = (other.position as i32, other.pull);
            }
            let [none, one] = [f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0)];
            add(Sources {
                count: lane_numbers(simd).simd_lt(neighbours.len() as i32).select(one, none),
                pull: f32x16::from_slice(simd, &pulls),
                log_distance: log2(distances(self.site(node).position, i32x16::from_slice(simd, &positions))),
            });
        }
    }
}

impl Likelihood<'_> {
    /// Hands all other nodes to `add`, as seen from where this one is, and singly wherever a link is at all likely.
    /// That costs more for hubs, but keeps the error of a sum from growing with β.
    #[inline(always)]
    pub fn others<S: Simd>(&self, simd: S, node: Node, add: impl FnMut(Sources<S>)) {
        let unlikely = -3.0 * self.layout.kappa_power();
        self.field.visit(
            simd,
            node,
            self.site(node).position,
            #[inline(always)]
            |blocks| self.log_odds(node, blocks).simd_gt(unlikely).to_bitmask(),
            add,
        );
    }

    /// Hands the other nodes near `position` to `add`, and returns the rest.
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S, node: Node, position: u32, add: impl FnMut(Sources<S>)) -> Far<S> {
        self.field.visit_near(simd, node, position, self.site(node).pull + self.odds_at_one_tick, add)
    }

    /// −Σ log₂(1 − p) over all other nodes, were this one at `position`.
    #[inline(always)]
    pub fn repulsion<S: Simd>(&self, simd: S, node: Node, position: u32) -> f32 {
        let mut sum = f32x16::splat(simd, 0.0);
        let far = self.near(
            simd,
            node,
            position,
            #[inline(always)]
            |sources| {
                sum = rough_softplus2(self.log_odds(node, &sources)).mul_add_precise(sources.count, sum)
            },
        );
        far.odds.mul_add_precise(LOG2_E, sum).reduce_sum()
    }
}

/// Something that is worked out for each node.
pub(super) trait Measure: Sync {
    type Value: Clone + Default + Send;

    fn of<S: Simd>(&self, simd: S, likelihood: Likelihood, node: Node) -> Self::Value;
}

pub(super) fn measure_nodes<M: Measure>(graph: &Graph, layout: &Layout, measure: &M) -> Vec<M::Value> {
    const NODES_PER_TASK: usize = 128;
    let field = Field::new(graph, layout);
    let likelihood = Likelihood::new(graph, layout, &field);
    let mut values = vec![M::Value::default(); graph.node_count()];
    values.par_chunks_mut(NODES_PER_TASK).enumerate().for_each(|(task, values)| {
        dispatch!(level(), simd => {
            for (index, value) in values.iter_mut().enumerate() {
                *value = measure.of(simd, likelihood, (task * NODES_PER_TASK + index) as Node);
            }
        });
    });
    values
}

/// −log₂ L of the pairs that hold a node.
struct Surprise;

impl Measure for Surprise {
    type Value = f64;

    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, likelihood: Likelihood, node: Node) -> f64 {
        // A hub's terms nearly cancel, so they are added up in double precision.
        let mut bits = 0.0;
        likelihood.neighbours(
            simd,
            node,
            #[inline(always)]
            |sources| bits -= f64::from((sources.count * likelihood.log_odds(node, &sources)).reduce_sum()),
        );
        likelihood.others(
            simd,
            node,
            #[inline(always)]
            |sources| {
                bits +=
                    f64::from((sources.count * softplus2(likelihood.log_odds(node, &sources))).reduce_sum())
            },
        );
        bits
    }
}

/// In nats per edge.
pub(super) fn negative_log_likelihood(graph: &Graph, layout: &Layout) -> f64 {
    let bits: f64 = measure_nodes(graph, layout, &Surprise).iter().sum();
    (bits * std::f64::consts::LN_2 / (2 * graph.edge_count()) as f64).max(0.0)
}
