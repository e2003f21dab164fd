//! The scores of a duplex's unshared links under many orders of each layer, and their means.
//!
//! Each mean comes with its variance if links that share a node may be dependent, by the estimator for dyadic data of
//! Aronow, Samii and Assenova.

use super::cells::scores;
use crate::embed::{Arrangement, FOLDS, fold_of};
use crate::graph::{Edge, Graph};
use crate::statistics::mean;
use crate::{Progress, Result, Seed};

/// Lengths fall in classes that are a factor of 2 wide.
const LENGTHS: usize = 32;

/// The edges that the other layer lacks.
pub(super) fn unshared(edges: impl Iterator<Item = Edge>, other: &Graph) -> Vec<Edge> {
    edges.filter(|&[a, b]| !other.has_edge(a, b)).collect()
}

/// One link under one order.
#[derive(Clone, Copy)]
struct Scored {
    /// Its index among the unshared links of both layers.
    link: u32,
    score: f32,
    length: u8,
    /// Whether it is of the layer that was put in order.
    is_own: bool,
}

/// What some orders of one layer say.
#[derive(Default)]
pub(super) struct View {
    scored: Vec<Scored>,
    /// For each order, the mean log length of the other layer's links.
    log_lengths: Vec<f64>,
}

/// The number and the sum of the scores in each class of length, for the other layer's links and for the layer's own.
type Totals = [[(f64, f64); 2]; LENGTHS];

impl View {
    fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for it in &self.scored {
            let total = &mut totals[usize::from(it.length)][usize::from(it.is_own)];
            *total = (total.0 + 1.0, total.1 + f64::from(it.score));
        }
        totals
    }
}

/// A duplex, and all that has been scored.
pub(super) struct Evidence<'a> {
    layers: [&'a Graph; 2],
    /// The first layer's unshared links, then the second's.
    links: Vec<Edge>,
    /// How many each has.
    pub(super) counts: [usize; 2],
    views: [View; 2],
}

impl<'a> Evidence<'a> {
    pub(super) fn new(layers: [&'a Graph; 2]) -> Self {
        let links = [0, 1].map(|layer| unshared(layers[layer].edges(), layers[1 - layer]));
        Self {
            layers,
            counts: links.each_ref().map(Vec::len),
            links: links.concat(),
            views: Default::default(),
        }
    }

    /// Puts the layer `own` in order without the links of one fold, and scores the unshared links that it has not
    /// seen. The seed decides the folds.
    pub(super) fn look(&self, own: usize, fold: usize, seed: Seed, progress: &dyn Progress) -> Result<View> {
        let is_hidden = |link: Edge| fold_of(link, seed) == fold;
        let (layer, seed) = (self.layers[own], seed.stage("fold").item(fold));
        let shown: Vec<Edge> = layer.edges().filter(|&edge| !is_hidden(edge)).collect();
        let arrangement = Arrangement::new(layer.node_count(), &shown, seed, progress)?;

        let ranges = [0..self.counts[0], self.counts[0]..self.links.len()];
        let hidden = ranges[own].clone().filter(|&link| is_hidden(self.links[link]));
        let unseen = hidden.chain(ranges[1 - own].clone()).map(|link| (self.links[link], link));
        let scored = |(link, score): (usize, f64)| Scored {
            link: link as u32,
            score: score as f32,
            length: arrangement.length(self.links[link]).map_or(0, |length| length.max(2).ilog2() as u8),
            is_own: ranges[own].contains(&link),
        };
        let scores = scores(&arrangement, self.layers[1 - own].edges(), unseen, seed.stage("scores"));
        Ok(View {
            scored: scores.into_iter().map(scored).collect(),
            log_lengths: vec![arrangement.mean_log_length(&self.links[ranges[1 - own].clone()])],
        })
    }

    pub(super) fn add(&mut self, views: [View; 2]) {
        for (all, view) in self.views.iter_mut().zip(views) {
            all.scored.extend(view.scored);
            all.log_lengths.extend(view.log_lengths);
        }
    }

    /// The mean log length of the other layer's unshared links in the orders of the layer `own`.
    pub(super) fn log_length(&self, own: usize) -> f64 {
        mean(&self.views[own].log_lengths)
    }

    /// The share of the unshared links that the orders of the layer `own` score as the other layer's.
    pub(super) fn share(&self, own: usize) -> f64 {
        self.counts[1 - own] as f64 / self.links.len() as f64
    }

    /// The mean score of the links under the orders of the layer that lacks them, and its variance.
    pub(super) fn gain(&self) -> (f64, f64) {
        let (mut gain, mut influences) = (0.0, vec![0.0; self.links.len()]);
        for (own, view) in self.views.iter().enumerate() {
            let others = || view.scored.iter().filter(|it| !it.is_own);
            let count = others().count().max(1) as f64;
            let mean = others().map(|it| f64::from(it.score)).sum::<f64>() / count;
            gain += self.share(own) * mean;
            others().for_each(|it| {
                influences[it.link as usize] += self.share(own) * (f64::from(it.score) - mean) / count
            });
        }
        (gain, self.variance(&influences))
    }

    /// By how much the other layer's links outscore a layer's own hidden links of the same length, and its variance.
    /// Lengths are matched because nodes that move alone lengthen the links, and long links gain most from groups.
    pub(super) fn contrast(&self) -> (f64, f64) {
        let (mut contrast, mut influences) = (0.0, vec![0.0; self.links.len()]);
        for view in &self.views {
            let totals = view.totals();
            // Each class weighs as its precision. The other layer's links are scored in every fold, its own in one.
            let precisions =
                totals.map(|[(others, _), (own, _)]| own * others / (FOLDS as f64 * own + others).max(1.0));
            let all = 2.0 * precisions.iter().sum::<f64>();
            for it in &view.scored {
                let ([others, own], precision) =
                    (totals[usize::from(it.length)], precisions[usize::from(it.length)]);
                if precision > 0.0 {
                    let weight = precision / all / if it.is_own { -own.0 } else { others.0 };
                    let term = weight * (f64::from(it.score) - (others.1 + own.1) / (others.0 + own.0));
                    contrast += term;
                    influences[it.link as usize] += term;
                }
            }
        }
        let drift = contrast / self.links.len() as f64;
        influences.iter_mut().for_each(|influence| *influence -= drift);
        (contrast, self.variance(&influences))
    }

    fn variance(&self, influences: &[f64]) -> f64 {
        let (mut by_node, mut by_link) = (vec![0.0; self.layers[0].node_count()], 0.0);
        for (link, influence) in self.links.iter().zip(influences) {
            link.iter().for_each(|&node| by_node[node as usize] += influence);
            by_link += influence * influence;
        }
        f64::max(by_link, by_node.iter().map(|sum| sum * sum).sum::<f64>() - by_link)
    }
}
