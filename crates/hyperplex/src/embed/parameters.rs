//! Newton steps on every κ and on β, with the angles held fixed.
//!
//! Given the angles the model is a logistic regression. One step solves exactly for β and for a shift of all pulls,
//! and then moves each pull towards the value at which the node's expected degree is its observed one. On a sphere the
//! same step serves, with β/D for β and the arc to the power D for the arc.

use std::f32::consts::LOG2_E;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::kappa_prior::KappaPrior;
use super::layout::{Layout, pull_in_slope};
use super::likelihood::{Likelihood, Measure, measure_nodes};
use crate::Seed;
use crate::graph::{Graph, Node};
use crate::simd::rough_exp2;

/// The largest β that is inferred. Trees and lattices would otherwise raise it without end.
pub(super) const MOST_BETA: f32 = 25.0;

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

/// The slopes are 0 unless they are asked for.
struct NodeMoments<const SLOPES: bool>;

impl<const SLOPES: bool> Measure for NodeMoments<SLOPES> {
    type Value = Moments;

    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, likelihood: Likelihood, node: Node) -> Moments {
        let (site, beta) = (likelihood.site(node), likelihood.layout.beta);
        let own_slope = pull_in_slope(beta) * site.pull + likelihood.layout.spacing.log2();
        let zero = f32x16::splat(simd, 0.0);
        let (mut degree, mut excess_slope, mut variance) = (zero, zero, [zero; 3]);
        let far = likelihood.near(
            simd,
            node,
            site.position,
            #[inline(always)]
            |sources| {
                let probability = 1.0 / (rough_exp2((-likelihood.log_odds(node, &sources)).min(120.0)) + 1.0);
                let slope = sources.slope(beta) + own_slope;
                let links = sources.count * probability;
                let spread = links * (1.0 - probability);
                degree += links;
                excess_slope -= links * slope;
                variance[0] += spread;
                variance[1] += spread * slope;
                variance[2] += spread * slope * slope;
            },
        );
        let (degree, plain) = ((degree + far.odds).reduce_sum(), (variance[0] + far.odds).reduce_sum());
        if !SLOPES {
            return Moments { degree, variance: [plain, 0.0, 0.0], excess_slope: 0.0 };
        }
        likelihood.neighbours(
            simd,
            node,
            #[inline(always)]
            |sources| excess_slope += sources.count * (sources.slope(beta) + own_slope),
        );
        let slope = far.slopes[0] + own_slope;
        let square = slope * slope + (far.slopes[1] - far.slopes[0] * far.slopes[0]);
        let [mixed, square] = [variance[1] + far.odds * slope, variance[2] + far.odds * square];
        Moments {
            degree,
            variance: [plain, mixed.reduce_sum(), square.reduce_sum()],
            excess_slope: (excess_slope - far.odds * slope).reduce_sum(),
        }
    }
}

/// How one step changes the parameters.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub infer_beta: bool,
    /// The share of Newton's step that each κ takes. All move at once, so the full step would overshoot.
    pub kappa_gain: f32,
    /// Makes κ sample its posterior. With κ at its best value instead, β comes out about 8% high on sparse graphs.
    pub noise: Option<Seed>,
}

/// What a step found before it moved anything.
pub(super) struct Findings {
    /// The Fisher information on β.
    pub information: f64,
    /// The largest difference between a node's expected and observed degrees.
    pub worst_mismatch: f32,
}

impl Step {
    pub fn take(&self, graph: &Graph, layout: &mut Layout, prior: &KappaPrior) -> Findings {
        let moments = match self.infer_beta {
            true => measure_nodes(graph, layout, &NodeMoments::<true>),
            false => measure_nodes(graph, layout, &NodeMoments::<false>),
        };
        self.adjust(graph, &moments, prior, &mut layout.beta, &mut layout.sites, |site| &mut site.pull)
    }

    /// Takes the step that these moments ask for.
    pub fn adjust<T>(
        &self,
        graph: &Graph,
        moments: &[Moments],
        prior: &KappaPrior,
        beta: &mut f32,
        sites: &mut [T],
        pull_of: impl Fn(&mut T) -> &mut f32,
    ) -> Findings {
        let mut totals = [0.0; 5];
        for &Moments { degree, variance: [plain, mixed, square], excess_slope } in moments {
            for (total, term) in totals.iter_mut().zip([degree, plain, mixed, square, excess_slope]) {
                *total += f64::from(term);
            }
        }
        let [expected, plain, mixed, square, excess_slope] = totals;
        // The ridge keeps the step finite when every probability is 0 or 1.
        let (missing, plain) = (2.0 * graph.edge_count() as f64 - expected, plain + 1.0);
        let curvature = square + 1.0 - mixed * mixed / plain;
        let (power, share) = (beta.max(1.0), pull_in_slope(*beta));
        let mut change = 0.0;
        if self.infer_beta {
            let newton = LOG2_E * ((excess_slope - missing * mixed / plain) / curvature) as f32;
            let next = (*beta + newton.clamp(-0.25 * power, 0.25 * power)).clamp(0.0, MOST_BETA);
            (change, *beta) = ((next - *beta) / LOG2_E, next);
        }
        let shift = (((missing - f64::from(change) * mixed) / plain) as f32).clamp(-2.0 * power, 2.0 * power);

        let excess = prior.excess(sites.iter_mut().map(|site| *pull_of(site) / power));
        let noise_variance = self.kappa_gain * (2.0 - self.kappa_gain);
        let mut worst_mismatch = 0.0f32;
        for (node, (pull, moments)) in sites.iter_mut().map(pull_of).zip(moments).enumerate() {
            let (degree, stiffness) = (graph.degree(node as Node) as f32, prior.stiffness[node]);
            worst_mismatch = worst_mismatch.max((degree - moments.degree).abs());
            let expected = moments.degree + shift * moments.variance[0] + change * moments.variance[1];
            let gradient = degree - expected - stiffness * excess[node] / power;
            let curvature = moments.variance[0] + 0.25 + stiffness / (power * power);
            let mut own = self.kappa_gain * (gradient / curvature).clamp(-power, power);
            if let Some(seed) = self.noise {
                own += (2.0 * seed.item(node).fraction() - 1.0) * (3.0 * noise_variance / curvature).sqrt();
            }
            *pull += LOG2_E * (shift / 2.0 + change * share * *pull + own);
        }
        // Each pair was met from both ends, and slopes are in bits.
        Findings { information: curvature / 2.0 / f64::from(LOG2_E * LOG2_E), worst_mismatch }
    }
}
