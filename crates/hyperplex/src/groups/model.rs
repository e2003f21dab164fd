//! The duplex that correlation alone would give: two S1 layers with the observed degrees and clustering, between
//! which each node moves on its own, as in the geometric multiplex model.
//!
//! Its links score above zero too, since an order has errors and nodes on a circle bunch by chance.

use std::f64::consts::TAU;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::cells::scores;
use super::evidence::unshared;
use crate::embed::{Arrangement, fold_of};
use crate::generate::sample_edges;
use crate::graph::{Edge, Graph, mutual_components};
use crate::model::angle::wrap;
use crate::model::{FullMap, S1, clustering_beta, hidden_degrees_to_draw};
use crate::{Progress, Result, Seed};

/// The search for the nodes' displacement starts here, in radians, where the layers are all but independent.
const WIDEST: f64 = 3.0;

/// Or it starts at this many times the links' typical share of the circle, which is twice the displacement that would
/// make them that long in a faultless order.
const WIDEST_PER_LENGTH: f64 = 16.0;

/// Each step of the search divides the displacement by this.
const STEP: f64 = 2.5;

/// The real layers are connected, and a sparse model layer of high β is not. It is drawn again at this much of its β
/// until its giant component has this share of the nodes, or β is this low.
const BETA_STEP: f64 = 0.7;
const CONNECTED: f64 = 0.85;
const LOW_BETA: f64 = 2.5;

/// A model and its hidden degrees.
type Ensemble = (S1, Vec<f64>);

/// Each layer's ensembles, from its clustering β down.
pub(super) struct CorrelatedLayers([Vec<Ensemble>; 2]);

impl CorrelatedLayers {
    pub(super) fn like(layers: [&Graph; 2], seed: Seed, progress: &dyn Progress) -> Result<Self> {
        let fit = |graph: &Graph| -> Result<_> {
            let lower = |&beta: &f64| (beta > LOW_BETA).then_some(beta * BETA_STEP);
            let betas = std::iter::successors(Some(clustering_beta(graph, seed, progress)?.usable()), lower);
            let mut ensembles = Vec::from_iter(betas.map(|beta| hidden_degrees_to_draw(graph, beta)));
            // Those well above the first that a trial finds connected would only be drawn and dropped, every time.
            let mut rng = seed.stage("trial").rng();
            let theta = Vec::from_iter(graph.nodes().map(|_| rng.random_range(0.0..TAU)));
            ensembles.drain(..first_connected(&ensembles, &theta, seed, progress)?.0.saturating_sub(1));
            Ok(ensembles)
        };
        let (first, second) = rayon::join(|| fit(layers[0]), || fit(layers[1]));
        Ok(Self([first?, second?]))
    }

    /// Draws a duplex, arranges the layer `own`, and returns the mean score of the links that only the other layer
    /// has. The nodes move so far that those links have this [mean log length](Arrangement::mean_log_length).
    pub(super) fn score(
        &self,
        own: usize,
        log_length: f64,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<f64> {
        let (nodes, mut rng) = (self.0[own][0].1.len(), seed.rng());
        let sites: Vec<(f64, f64)> =
            (0..nodes).map(|_| (rng.random_range(0.0..TAU), rng.sample(StandardNormal))).collect();
        let draw = |layer: usize, step: usize, spread: f64| {
            let theta: Vec<f64> = sites.iter().map(|(angle, noise)| wrap(angle + spread * noise)).collect();
            let (model, kappa) = &self.0[layer][step];
            sample_edges(FullMap { model: *model, kappa, theta: &theta }, seed.item(layer), progress)
        };
        let theta = Vec::from_iter(sites.iter().map(|site| site.0));
        let connected = |layer: usize| first_connected(&self.0[layer], &theta, seed.item(layer), progress);
        let (other_step, (step, edges)) = (connected(1 - own)?.0, connected(own)?);
        let edges = edges.map_or_else(|| draw(own, step, 0.0), Ok)?;
        let shown: Vec<Edge> = edges.iter().copied().filter(|&edge| fold_of(edge, seed) > 0).collect();
        let arrangement = Arrangement::new(nodes, &shown, seed, progress)?;
        let graph = Graph::from_edges(nodes, &edges);

        let length_at = |spread: f64| -> Result<f64> {
            Ok(arrangement.mean_log_length(&unshared(draw(1 - own, other_step, spread)?.into_iter(), &graph)))
        };
        let other = draw(1 - own, other_step, matching_spread(length_at, log_length, TAU / nodes as f64)?)?;
        let links = unshared(other.iter().copied(), &graph);
        let scores =
            scores(&arrangement, other.into_iter(), links.into_iter().zip(0..), seed.stage("scores"));
        Ok(scores.iter().map(|score| score.1).sum::<f64>() / scores.len().max(1) as f64)
    }
}

/// The first ensemble whose draw at these angles is connected enough, with that draw. The last is taken undrawn.
fn first_connected(
    ensembles: &[Ensemble],
    theta: &[f64],
    seed: Seed,
    progress: &dyn Progress,
) -> Result<(usize, Option<Vec<Edge>>)> {
    let (last, nodes) = (ensembles.len() - 1, theta.len());
    for (step, (model, kappa)) in ensembles[..last].iter().enumerate() {
        let edges = sample_edges(FullMap { model: *model, kappa, theta }, seed, progress)?;
        if mutual_components(nodes, &[&edges])
            .sizes
            .iter()
            .any(|&size| size as f64 >= CONNECTED * nodes as f64)
        {
            return Ok((step, Some(edges)));
        }
    }
    Ok((last, None))
}

/// The widest spread that gives the target length or, if none down to `least` does, the one that comes nearest. The
/// search runs from above because the length rises again at the narrow end, where the short links are all shared.
fn matching_spread(length_at: impl Fn(f64) -> Result<f64>, target: f64, least: f64) -> Result<f64> {
    let widest = (WIDEST_PER_LENGTH * target.exp()).min(WIDEST);
    let mut last = (widest, length_at(widest)?);
    let mut nearest = last;
    while last.1 > target && last.0 / STEP >= least {
        let next = (last.0 / STEP, length_at(last.0 / STEP)?);
        if next.1 <= target {
            return Ok(next.0 * STEP.powf((target - next.1) / (last.1 - next.1)));
        }
        (nearest, last) = (if next.1 < nearest.1 { next } else { nearest }, next);
    }
    Ok(nearest.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_matching_spread_is_found_or_else_the_nearest() {
        let valley = |spread: f64| Ok((spread / 0.03).ln().abs() - 5.6);
        let found = |target: f64| matching_spread(valley, target, 1e-4).unwrap();
        assert!((found(-3.6) - 0.03 * 2.0_f64.exp()).abs() < 1e-9);
        assert!((0.03 / STEP..0.03 * STEP).contains(&found(-6.0)));
        assert_eq!(found(9.0), WIDEST);
    }
}
