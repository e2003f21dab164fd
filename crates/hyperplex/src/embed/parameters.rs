//! Newton steps on every κ and on β, with the angles held fixed.
//!
//! Given the angles the model is a logistic regression. One step solves exactly for β and for a shift of all pulls,
//! and then moves each pull towards the value at which the node's expected degree is its observed one.

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rayon::prelude::*;

use super::field::Field;
use super::layout::{Layout, offset};
use super::likelihood::Likelihood;
use super::tune;
use crate::graph::{Graph, Node};
use crate::simd::{exp2, level};

/// The largest β that is inferred. Trees and lattices would otherwise raise it without end.
pub(super) const MOST_BETA: f32 = 25.0;

const NODES_PER_TASK: usize = 128;

/// Sums over all other nodes. The *slope* of a pair is how its log₂-odds change with β at a constant expected degree.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    /// Σ p.
    pub degree: f32,
    /// Σ p(1 − p), plain, times the slope, and times its square.
    pub variance: [f32; 3],
    /// The slopes of the node's edges, less their expected sum.
    pub excess_slope: f32,
}

/// How much of a pair's pull goes into its slope.
fn pull_in_slope(beta: f32) -> f32 {
    if beta > 1.0 { 1.0 / beta } else { 0.0 }
}

pub(super) fn moments(likelihood: Likelihood) -> Vec<Moments> {
    let mut moments = vec![Moments::default(); likelihood.graph.node_count()];
    moments.par_chunks_mut(NODES_PER_TASK).enumerate().for_each(|(task, chunk)| {
        dispatch!(level(), simd => {
            for (index, moments) in chunk.iter_mut().enumerate() {
                *moments = node_moments(simd, likelihood, (task * NODES_PER_TASK + index) as Node);
            }
        });
    });
    moments
}

#[inline(always)]
fn node_moments<S: Simd>(simd: S, likelihood: Likelihood, node: Node) -> Moments {
    let (site, share) = (likelihood.site(node), pull_in_slope(likelihood.layout.beta));
    let own_slope = share * site.pull + likelihood.layout.spacing.log2();
    let zero = f32x16::splat(simd, 0.0);
    let (mut degree, mut excess_slope, mut variance) = (zero, zero, [zero; 3]);
    likelihood.field.visit(
        simd,
        node,
        site.position,
        #[inline(always)]
        |sources| {
            let probability = 1.0 / (exp2(-likelihood.log_odds(node, &sources)) + 1.0);
            let slope = sources.pull.mul_add(share, own_slope) - sources.log_distance;
            let links = sources.count * probability;
            let spread = links * (1.0 - probability);
            degree += links;
            excess_slope -= links * slope;
            variance[0] += spread;
            variance[1] += spread * slope;
            variance[2] += spread * slope * slope;
        },
    );
    for neighbours in likelihood.graph.neighbours(node).chunks(crate::simd::LANES) {
        let (mut distances, mut rest) = (f32x16::splat(simd, 1.0), zero);
        for (lane, &neighbour) in neighbours.iter().enumerate() {
            let other = likelihood.site(neighbour);
            distances[lane] = offset(site.position, other.position) as f32;
            rest[lane] = share * other.pull + own_slope;
        }
        excess_slope += rest - crate::simd::log2(distances.abs().max(0.5));
    }
    Moments {
        degree: degree.reduce_sum(),
        variance: [variance[0].reduce_sum(), variance[1].reduce_sum(), variance[2].reduce_sum()],
        excess_slope: excess_slope.reduce_sum(),
    }
}

/// How one step changes the parameters.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The share of Newton's step that β takes; 0 holds it.
    pub beta_gain: f32,
    /// The share of Newton's step that each κ takes.
    pub kappa_gain: f32,
    /// The precision of a prior that draws ln κ towards the logarithm of the node's degree.
    pub stiffness: f32,
}

impl Step {
    /// Takes the step, which leaves the field out of date.
    pub fn take(&self, graph: &Graph, layout: &mut Layout, field: &Field) {
        let moments = moments(Likelihood::new(graph, layout, field));
        let total =
            |term: &dyn Fn(&Moments) -> f32| moments.iter().map(|node| f64::from(term(node))).sum::<f64>();
        let missing = 2.0 * graph.edge_count() as f64 - total(&|node| node.degree);
        // The ridge keeps the step finite when every probability is 0 or 1.
        let [plain, mixed, square] = [0, 1, 2].map(|power| total(&|node| node.variance[power]));
        let (plain, square) = (plain + 1.0, square + 1.0);
        let newton =
            (total(&|node| node.excess_slope) - missing * mixed / plain) / (square - mixed * mixed / plain);
        let limit = 0.25 * layout.kappa_power();
        let beta = (layout.beta + (self.beta_gain * LOG2_E * newton as f32).clamp(-limit, limit))
            .clamp(0.0, MOST_BETA.max(layout.beta));
        let change = (beta - layout.beta) / LOG2_E;
        let power = layout.kappa_power();
        let shift = (((missing - f64::from(change) * mixed) / plain) as f32).clamp(-2.0 * power, 2.0 * power);

        let log_degree = |node: usize| (graph.degree(node as Node) as f32).log2();
        let excess = |node: usize, pull: f32| (pull / power - log_degree(node)) / LOG2_E;
        let exponent = tune("STIFFEXP", 0.0);
        let stiff = |node: usize| self.stiffness * (graph.degree(node as Node) as f32).powf(exponent);
        let mean_excess = if self.stiffness > 0.0 {
            layout
                .sites
                .iter()
                .enumerate()
                .map(|(node, site)| stiff(node) * excess(node, site.pull))
                .sum::<f32>()
                / (0..moments.len()).map(stiff).sum::<f32>()
        } else {
            0.0
        };
        let share = pull_in_slope(layout.beta);
        for (node, (site, moments)) in layout.sites.iter_mut().zip(&moments).enumerate() {
            let expected = moments.degree + shift * moments.variance[0] + change * moments.variance[1];
            let mut missing = graph.degree(node as Node) as f32 - expected;
            let mut curvature = moments.variance[0] + 0.25;
            if self.stiffness > 0.0 {
                missing -= stiff(node) * (excess(node, site.pull) - mean_excess) / power;
                curvature += stiff(node) / (power * power);
            }
            let own = (missing / curvature).clamp(-power, power);
            site.pull += LOG2_E * (shift / 2.0 + change * share * site.pull + self.kappa_gain * own);
        }
        layout.beta = beta;
    }
}
