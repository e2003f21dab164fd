//! Eqs. (9), (11) and (12) by nested importance sampling.
//!
//! For each focal node, pairs estimate its expected mutual degree and independent triples its triangles. Dividing by
//! an estimated degree has a bias, which is removed to second order. A few rounds train the proposals and are thrown
//! away; independent batches then give the estimates and their standard errors. Everything is held in logarithms,
//! since the probability of a triangle in a dozen layers is below the range of floating point.

use rand::RngExt;
use rayon::prelude::*;

use super::draws::{Dice, Proposal, Space};
use crate::generate::ensemble::Ensemble;
use crate::statistics::WithError;
use crate::{Error, Result, Run, Seed, message};

/// The rounds of training: a few, and some more for each variable of a node.
const TRAINING_ROUNDS: usize = 5;
const ROUNDS_PER_VARIABLE: usize = 2;
const MOST_ROUNDS: usize = 60;
const MOST_TRAINING_DRAWS: usize = 512;

/// The effective number of draws that one step of training rests on, at least.
const LEAST_EFFECTIVE_DRAWS: f64 = 8.0;

/// Beyond this relative error a few draws carry the whole estimate, and the error itself cannot be trusted.
const MOST_ERROR: f64 = 0.25;

const FOCAL_NODES_IN_A_BATCH: usize = 64;
const LEAST_BATCHES: usize = 16;

/// The bounds on the pairs, and on the triples, drawn for one focal node.
const INNER_DRAWS: std::ops::RangeInclusive<f64> = 64.0..=4096.0;

/// The triples that may be drawn, times the square of the precision asked for.
const BUDGET: f64 = 1500.0;

/// The relative error that comes from the tabulated probabilities behind μ.
const SYSTEMATIC_ERROR: f64 = 5e-4;

/// The averages over focal nodes, as indices: of 1, of the degree, of the clustering, of the chance of two or more
/// neighbours, and of the clustering times that chance.
const ONE: usize = 0;
const DEGREE: usize = 1;
const CLUSTERING: usize = 2;
const PLURAL: usize = 3;
const PLURAL_CLUSTERING: usize = 4;
type Terms = [f64; 5];

/// A positive quantity's logarithm and its relative standard error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Logarithm {
    pub ln: f64,
    pub error: f64,
}

impl From<Logarithm> for WithError {
    fn from(Logarithm { ln, error }: Logarithm) -> Self {
        Self { value: ln.exp(), error: ln.exp() * error }
    }
}

pub(super) type Integrals = super::Prediction<Logarithm>;

/// What one focal node contributes.
struct Focal {
    /// The logarithms of its weighted terms.
    terms: Terms,
    /// The squared relative error of its degree.
    degree_variance: f64,
    /// While training, each component's share of its draw, of its pairs and of its triples.
    shares: [Vec<f64>; 3],
}

struct Integrator {
    space: Space,
    nodes: f64,
    /// For the focal node, the other node of a pair, and the two other nodes of a triple.
    proposals: [Proposal; 4],
    components: usize,
    inner_draws: usize,
}

/// Integrates until the relative standard errors are below `precision`, or the budget for that precision is spent.
pub(super) fn integrate(ensemble: &Ensemble, precision: f64, run: Run) -> Result<Integrals> {
    let Run { seed, progress } = run;
    let space = Space::new(ensemble)?;
    let mut components = 0;
    let proposals = [0, 1, 1, 2].map(|earlier| space.proposal(earlier, &mut components));
    let mut integrator =
        Integrator { space, nodes: ensemble.nodes as f64, proposals, components, inner_draws: 128 };
    let rounds = TRAINING_ROUNDS + ROUNDS_PER_VARIABLE * integrator.proposals[1].variables();
    for round in 0..rounds.min(MOST_ROUNDS) {
        integrator.train(seed.stage("training").item(round));
        progress.advance(0)?;
    }
    let batch_draws = (FOCAL_NODES_IN_A_BATCH * integrator.inner_draws) as f64;
    let most_batches = (BUDGET / precision.powi(2) / batch_draws) as usize;
    let mut batches: Vec<(Terms, f64)> = Vec::new();
    loop {
        let more = batches.len()..batches.len() + LEAST_BATCHES.max(batches.len() / 2);
        let run = |batch| {
            progress.advance(0)?;
            let focals = integrator.batch(seed.stage("batch").item(batch), false);
            Ok((totals(focals.iter().map(|focal| focal.terms)), mean_degree_variance(&focals)))
        };
        batches.extend(more.into_par_iter().map(run).collect::<Result<Vec<_>>>()?);
        let found = combine(&batches);
        let results = [found.mean_degree, found.clustering, found.clustering_eq12];
        let are_within =
            |bound: f64| results.iter().all(|result| result.ln.is_finite() && result.error <= bound);
        if are_within(precision) || batches.len() >= most_batches && are_within(MOST_ERROR) {
            return Ok(found);
        }
        if batches.len() >= most_batches {
            return Err(Error::Unsuitable(message!(
                "the integrals did not converge at precision {precision}: ask for a smaller value, which allows more \
                 draws, or for fewer layers with partial correlations"
            )));
        }
    }
}

impl Integrator {
    fn batch(&self, seed: Seed, is_training: bool) -> Vec<Focal> {
        let strata = (0..FOCAL_NODES_IN_A_BATCH).into_par_iter();
        strata.map(|stratum| self.focal(stratum, seed, is_training)).collect()
    }

    fn train(&mut self, seed: Seed) {
        self.inner_draws = self.inner_draws.min(MOST_TRAINING_DRAWS);
        let focals = self.batch(seed, true);
        let by_term: [Vec<f64>; 5] = std::array::from_fn(|term| {
            tempered_shares(&Vec::from_iter(focals.iter().map(|focal| focal.terms[term])))
        });
        let mut shares = vec![0.0; self.components];
        for (index, focal) in focals.iter().enumerate() {
            let closed = by_term[CLUSTERING][index] + by_term[PLURAL_CLUSTERING][index];
            let overall: f64 = by_term.iter().map(|shares| shares[index]).sum();
            for (own, weight) in focal.shares.iter().zip([overall, overall, closed]) {
                shares.iter_mut().zip(own).for_each(|(share, own)| *share += weight * own);
            }
        }
        self.proposals.iter_mut().for_each(|proposal| proposal.learn(&shares));
        let needed = 100.0 * mean_degree_variance(&focals) * self.inner_draws as f64;
        self.inner_draws = needed.max(*INNER_DRAWS.start()).min(*INNER_DRAWS.end()) as usize;
    }

    fn focal(&self, stratum: usize, seed: Seed, is_training: bool) -> Focal {
        let Self { space, proposals, .. } = self;
        let mut dice = Dice { rng: seed.item(stratum).rng(), credits: is_training.then(Vec::new) };
        let [mut focal, mut first, mut second] = [(); 3].map(|()| space.blank_node());
        let quantile = (stratum as f64 + dice.rng.random::<f64>()) / FOCAL_NODES_IN_A_BATCH as f64;
        let nothing =
            Focal { terms: [f64::NEG_INFINITY; 5], degree_variance: 0.0, shares: Default::default() };

        let own =
            self.average(1, &mut dice, |dice| space.draw_focal(&proposals[0], quantile, &mut focal, dice));
        if own.ln == f64::NEG_INFINITY {
            return nothing;
        }
        let pairs = self.average(self.inner_draws, &mut dice, |dice| {
            space.draw_neighbour(&proposals[1], &[&focal], &mut first, dice)
        });
        if pairs.ln == f64::NEG_INFINITY {
            let terms = std::array::from_fn(|term| if term == ONE { own.ln } else { pairs.ln });
            return Focal { terms, ..nothing };
        }
        let triples = self.average(self.inner_draws, &mut dice, |dice| {
            let ln_weight = space.draw_neighbour(&proposals[2], &[&focal], &mut first, dice);
            if ln_weight == f64::NEG_INFINITY {
                return ln_weight;
            }
            ln_weight + space.draw_neighbour(&proposals[3], &[&focal, &first], &mut second, dice)
        });

        let spread = pairs.variance.sqrt().min(0.5);
        let unbiased = |ln_function: &dyn Fn(f64) -> f64| {
            let beside = [spread, -spread].map(|step| ln_function(pairs.ln + step.ln_1p()));
            2.0 * ln_function(pairs.ln) - ln_sum(beside.into_iter()) + std::f64::consts::LN_2
        };
        let terms = [
            0.0,
            pairs.ln + (self.nodes - 1.0).ln(),
            triples.ln + unbiased(&|ln_link| -2.0 * ln_link),
            unbiased(&|ln_link| self.ln_plural(ln_link)),
            triples.ln + unbiased(&|ln_link| self.ln_plural(ln_link) - 2.0 * ln_link),
        ];
        let shares = [own.shares, pairs.shares, triples.shares];
        Focal { terms: terms.map(|term| term + own.ln), degree_variance: pairs.variance, shares }
    }

    /// The logarithm of the chance of two or more neighbours, from that of a link to one other node.
    fn ln_plural(&self, ln_link: f64) -> f64 {
        let (others, link) = (self.nodes - 1.0, ln_link.exp().min(1.0 - 1e-12));
        if others * link < 1e-5 {
            return 2.0 * ln_link + (others * (others - 1.0) / 2.0).ln();
        }
        (-((others - 1.0) * (-link).ln_1p() + ((others - 1.0) * link).ln_1p()).exp_m1()).ln()
    }

    /// The mean of weights whose logarithms are drawn.
    fn average(&self, count: usize, dice: &mut Dice, mut draw: impl FnMut(&mut Dice) -> f64) -> Average {
        let (ln_weights, ends): (Vec<f64>, Vec<usize>) =
            (0..count).map(|_| (draw(dice), dice.credits.as_ref().map_or(0, Vec::len))).unzip();
        let ln_total = ln_sum(ln_weights.iter().copied());
        let squares: f64 = ln_weights.iter().map(|&ln_weight| share(ln_weight, ln_total).powi(2)).sum();
        let mut shares = Vec::new();
        if let Some(credits) = &mut dice.credits {
            shares.resize(self.components, 0.0);
            let mut start = 0;
            for (share, end) in tempered_shares(&ln_weights).into_iter().zip(ends) {
                for &(component, part) in &credits[start..end] {
                    shares[component as usize] += share * f64::from(part);
                }
                start = end;
            }
            credits.clear();
        }
        let count = count as f64;
        let variance = ((squares * count - 1.0) / (count - 1.0)).max(0.0);
        Average { ln: ln_total - count.ln(), variance, shares }
    }
}

struct Average {
    ln: f64,
    /// The squared relative standard error.
    variance: f64,
    shares: Vec<f64>,
}

/// The logarithm of a sum, from those of its terms.
fn ln_sum(logarithms: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = logarithms.clone().fold(f64::NEG_INFINITY, f64::max);
    if largest == f64::NEG_INFINITY {
        return largest;
    }
    largest + logarithms.map(|ln| (ln - largest).exp()).sum::<f64>().ln()
}

fn totals(parts: impl Iterator<Item = Terms> + Clone) -> Terms {
    std::array::from_fn(|term| ln_sum(parts.clone().map(|part| part[term])))
}

fn share(ln_part: f64, ln_total: f64) -> f64 {
    if ln_part == f64::NEG_INFINITY { 0.0 } else { (ln_part - ln_total).exp() }
}

/// A part's share of each total.
fn importance(part: &Terms, total: &Terms) -> Terms {
    std::array::from_fn(|term| share(part[term], total[term]))
}

/// The shares of the weights, taken to a power small enough that several draws count. Training then moves in the right
/// direction even while one draw outweighs all others, and it settles where it would without the power.
fn tempered_shares(ln_weights: &[f64]) -> Vec<f64> {
    let mut power = 1.0;
    loop {
        let tempered = ln_weights.iter().map(|ln_weight| power * ln_weight);
        let ln_total = ln_sum(tempered.clone());
        let shares: Vec<f64> = tempered.map(|ln_weight| share(ln_weight, ln_total)).collect();
        let squares: f64 = shares.iter().map(|share| share * share).sum();
        if squares * LEAST_EFFECTIVE_DRAWS <= 1.0 || power < 0.01 {
            return shares;
        }
        power *= 0.6;
    }
}

/// The squared relative error of the degrees of the focal nodes that matter to the clustering.
fn mean_degree_variance(focals: &[Focal]) -> f64 {
    let total = totals(focals.iter().map(|focal| focal.terms));
    let weighted = |focal: &Focal| {
        let share = importance(&focal.terms, &total);
        focal.degree_variance * (share[ONE] + share[CLUSTERING] + share[PLURAL_CLUSTERING]) / 3.0
    };
    focals.iter().map(weighted).sum()
}

fn combine(batches: &[(Terms, f64)]) -> Integrals {
    let total = totals(batches.iter().map(|batch| batch.0));
    let count = batches.len() as f64;
    // The second-order correction is 3 times the variance; what it leaves is of the order of its square.
    let leftover = (3.0 * batches.iter().map(|batch| batch.1).sum::<f64>() / count).powi(2);
    let ratio = |above: usize, below: usize| {
        let shares = batches.iter().map(|batch| importance(&batch.0, &total));
        let variance =
            shares.map(|share| (share[above] - share[below]).powi(2)).sum::<f64>() * count / (count - 1.0);
        let bias = if above == DEGREE { 0.0 } else { leftover };
        let error = libm::hypot(variance.sqrt(), SYSTEMATIC_ERROR + bias);
        Logarithm { ln: total[above] - total[below], error }
    };
    let chance = |above, below| {
        let found = ratio(above, below);
        Logarithm { ln: if found.ln > 0.0 { 0.0 } else { found.ln }, ..found }
    };
    Integrals {
        mean_degree: ratio(DEGREE, ONE),
        clustering: chance(PLURAL_CLUSTERING, PLURAL),
        clustering_eq12: chance(CLUSTERING, ONE),
        share_with_two_neighbours: chance(PLURAL, ONE),
    }
}
