//! One node's share of the log-likelihood, in bits.
//!
//! ln L = Σ over edges of ln(p/(1 − p)) + Σ over all pairs of ln(1 − p). The first sum is taken for 16 candidate
//! positions at once; the second comes from the [`Field`].

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::field::{Field, Sources};
use super::layout::{Layout, Site, distances};
use crate::graph::{Graph, Node};
use crate::simd::{log2, softplus2};

/// A graph, its layout and the layout's field.
#[derive(Clone, Copy)]
pub(super) struct Likelihood<'a> {
    pub graph: &'a Graph,
    pub layout: &'a Layout,
    pub field: &'a Field,
    odds_at_one_tick: f32,
}

/// One edge of a node, seen from 16 candidate positions.
pub(super) struct Link<S: Simd> {
    pub neighbour: Node,
    /// In ticks.
    pub distance: f32x16<S>,
    pub log_odds: f32x16<S>,
}

impl<'a> Likelihood<'a> {
    pub fn new(graph: &'a Graph, layout: &'a Layout, field: &'a Field) -> Self {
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
        sources.log_distance.mul_add(-self.layout.beta, sources.pull + pull)
    }

    /// Hands each of a node's edges to `add`.
    #[inline(always)]
    pub fn links<S: Simd>(&self, node: Node, candidates: i32x16<S>, mut add: impl FnMut(Link<S>)) {
        let pull = self.site(node).pull + self.odds_at_one_tick;
        for &neighbour in self.graph.neighbours(node) {
            let other = self.site(neighbour);
            let distance = distances(other.position, candidates);
            let log_odds = log2(distance).mul_add(-self.layout.beta, pull + other.pull);
            add(Link { neighbour, distance, log_odds });
        }
    }

    /// −Σ log₂(1 − p) over all other nodes, were this one at `position`.
    #[inline(always)]
    pub fn repulsion<S: Simd>(&self, simd: S, node: Node, position: u32) -> f32 {
        let mut sum = f32x16::splat(simd, 0.0);
        self.field.visit(
            simd,
            node,
            position,
            #[inline(always)]
            |sources| sum = softplus2(self.log_odds(node, &sources)).mul_add(sources.count, sum),
        );
        sum.reduce_sum()
    }
}
