//! What is believed of each κ before the links' lengths are seen: a Gaussian on its logarithm.
//!
//! It is the product of two. One ties κ to the node's degree. The other ties it to the mean of all, and is as narrow as
//! the degrees are alike, so that a regular graph gets equal κ.

use std::f32::consts::LN_2;

use crate::graph::{Graph, Node};
use crate::simd::{self, Log2};

/// The precision of the tie between ln κ and the logarithm of the degree; as much as about four edges tell.
const TO_DEGREE: f32 = 8.0;

/// The variance of the logarithms of the degrees below which the tie to the mean starts to count. Where degrees vary
/// more, that tie only costs likelihood.
const ALIKE: f32 = 0.25;

/// A precision that no links can overcome.
const RIGID: f32 = 1e9;

/// The prior on ln κ of each node.
#[derive(Clone, Debug)]
pub(super) struct KappaPrior {
    /// log₂ κ, for a κ on the scale of the degrees. Only differences between nodes count.
    pub centre: Vec<f32>,
    /// The precision of ln κ.
    pub stiffness: Vec<f32>,
}

impl KappaPrior {
    /// No belief at all.
    pub fn flat(nodes: usize) -> Self {
        Self { centre: vec![0.0; nodes], stiffness: vec![0.0; nodes] }
    }

    /// The prior that a graph's own degrees give.
    pub fn of(graph: &Graph) -> Self {
        Self::around(&graph.nodes().map(|node| graph.degree(node) as f32).collect::<Vec<_>>())
    }

    /// The prior that these estimates of the degrees give.
    pub fn around(degrees: &[f32]) -> Self {
        let mut centre = simd::map(degrees, Log2(1.0));
        let mean = mean_of(centre.iter().copied());
        let variance = mean_of(centre.iter().map(|log| (LN_2 * (log - mean)).powi(2)));
        let stiffness = (TO_DEGREE + (ALIKE / variance).powi(2)).min(RIGID);
        centre.iter_mut().for_each(|log| *log = mean + (*log - mean) * TO_DEGREE / stiffness);
        Self { stiffness: vec![stiffness; centre.len()], centre }
    }

    /// Fixes the ratios between the κ of some nodes.
    pub fn hold(&mut self, nodes: &[Node], kappa: &[f64]) {
        let logs = || nodes.iter().zip(kappa).map(|(&node, kappa)| (node as usize, kappa.log2() as f32));
        let scale = mean_of(logs().map(|(node, log)| self.centre[node] - log));
        for (node, log) in logs() {
            (self.centre[node], self.stiffness[node]) = (log + scale, RIGID);
        }
    }

    /// The prior of these nodes, in this order.
    pub fn select(&self, nodes: &[Node]) -> Self {
        let pick = |values: &[f32]| nodes.iter().map(|&node| values[node as usize]).collect();
        Self { centre: pick(&self.centre), stiffness: pick(&self.stiffness) }
    }

    /// By how much each ln κ exceeds its centre, once the centres are shifted to fit best.
    pub fn excess(&self, log2_kappa: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut excess: Vec<f32> =
            log2_kappa.zip(&self.centre).map(|(log, centre)| LN_2 * (log - centre)).collect();
        let (mut sum, mut weight) = (0.0, f64::MIN_POSITIVE);
        for (&excess, &stiffness) in excess.iter().zip(&self.stiffness) {
            (sum, weight) = (sum + f64::from(excess) * f64::from(stiffness), weight + f64::from(stiffness));
        }
        excess.iter_mut().for_each(|excess| *excess -= (sum / weight) as f32);
        excess
    }
}

fn mean_of(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f64;
    (values.map(f64::from).sum::<f64>() / count) as f32
}
