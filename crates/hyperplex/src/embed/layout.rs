//! A map in the form that the vector code works on.
//!
//! Angles are whole *ticks*, 2³² to the circle, so that a wrapping subtraction gives the exact signed distance. The
//! log₂-odds of a link are pull + pull′ − β log₂(arc), where a node's *pull* is max(1, β) log₂(κ√μ).

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use crate::graph::Node;
use crate::model::{FullMap, Map, S1};
use crate::statistics::mean;

/// The ticks in the circle.
pub(super) const CIRCLE: f64 = 4_294_967_296.0;

/// Where a node is and how strongly it attracts links.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub position: u32,
    pub pull: f32,
}

/// Every node's site, and β.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub sites: Vec<Site>,
    pub beta: f32,
    /// The ticks in one unit of arc, which is the mean distance between consecutive nodes.
    pub spacing: f32,
}

impl Layout {
    /// The same model and coordinates. β must be finite.
    pub fn from_map(map: FullMap) -> Self {
        let S1 { nodes, beta, mu } = map.model;
        let site = |(kappa, &theta): (&f64, &f64)| Site {
            position: ticks(theta),
            pull: (beta.max(1.0) * (kappa * mu.sqrt()).log2()) as f32,
        };
        let sites = map.kappa.iter().zip(map.theta).map(site).collect();
        Self { sites, beta: beta as f32, spacing: (CIRCLE / nodes as f64) as f32 }
    }

    /// The map in which κ has the given mean. `beta` is this layout's, in full precision.
    pub fn to_map(&self, beta: f64, mean_kappa: f64) -> Map {
        let pulls = self.sites.iter().map(|site| site.pull);
        let (kappa, mu) = hidden_degrees(pulls, self.kappa_power(), mean_kappa);
        let model = S1 { nodes: kappa.len(), beta, mu };
        Map::new(model, kappa, self.sites.iter().map(|site| radians(site.position)).collect())
    }

    /// The layout of these nodes, in this order.
    pub fn select(&self, nodes: &[Node]) -> Self {
        Self { sites: nodes.iter().map(|&node| self.sites[node as usize]).collect(), ..*self }
    }

    /// The power of κ in the odds of a link.
    #[inline]
    pub fn kappa_power(&self) -> f32 {
        self.beta.max(1.0)
    }

    /// The log₂-odds of a link between this node and one of no pull, a single tick away.
    #[inline]
    pub fn odds_at_one_tick(&self) -> f32 {
        self.beta * self.spacing.log2()
    }
}

/// Each κ, and μ. The pulls fix only κ√μ, so the mean of κ is a convention.
pub(super) fn hidden_degrees(
    pulls: impl Iterator<Item = f32>,
    power: f32,
    mean_kappa: f64,
) -> (Vec<f64>, f64) {
    let mut kappa: Vec<f64> = pulls.map(|pull| libm::exp2(f64::from(pull) / f64::from(power))).collect();
    let root_mu = mean(&kappa) / mean_kappa;
    kappa.iter_mut().for_each(|kappa| *kappa /= root_mu);
    (kappa, root_mu * root_mu)
}

/// How much of a pull goes into the change of a pair's log₂-odds with β, at a constant expected degree.
#[inline(always)]
pub(super) fn pull_in_slope(beta: f32) -> f32 {
    if beta > 1.0 { 1.0 / beta } else { 0.0 }
}

/// An angle in ticks.
pub(super) fn ticks(radians: f64) -> u32 {
    (radians / TAU * CIRCLE).round() as i64 as u32
}

/// An angle in radians.
pub(super) fn radians(ticks: u32) -> f64 {
    f64::from(ticks) / CIRCLE * TAU
}

/// The signed distance in ticks from one position to another, the short way round.
#[inline(always)]
pub(super) fn offset(from: u32, to: u32) -> i32 {
    to.wrapping_sub(from) as i32
}

/// The distance in ticks between two positions.
#[inline(always)]
pub(super) fn apart(a: u32, b: u32) -> u32 {
    offset(a, b).unsigned_abs()
}

/// The distance in ticks between one position and sixteen, and never less than half a tick.
#[inline(always)]
pub(super) fn distances<S: Simd>(from: u32, to: i32x16<S>) -> f32x16<S> {
    (to - from as i32).to_float::<f32x16<S>>().abs().max(0.5)
}
