//! The null counterpart of a duplex (section III.2 of the clans paper's supplement).
//!
//! Both layers keep their edges and their angles; only the pairing of their nodes changes, to one with the original's
//! NMI but with independent displacements. Distances are taken between angular ranks, because on raw angles the null
//! cannot reach the original's NMI when nodes bunch.

use std::f64::consts::TAU;

use rayon::prelude::*;

use super::{NmiOptions, Ring, nmi};
use crate::graph::{Edge, Node, inverse};
use crate::model::PairingLaw;
use crate::statistics::mean;
use crate::{Progress, Result, Seed};

/// A draw is repeated until its NMI is this close to the original's.
const TOLERANCE: f64 = 0.005;

/// The search for the concentration stops when the mean NMI is this close, or within its own scatter,
/// which is about the second figure over the root of the nodes drawn.
const SEARCH_TOLERANCE: f64 = 0.001;
const SCATTER: f64 = 0.2;

const SEARCH_STEPS: usize = 12;

/// Each step of the search averages draws of about this many nodes in all.
const NODES_PER_STEP: usize = 8000;

/// The repeats of one draw end after about this many nodes in all. Large draws hardly vary and need none.
const NODES_PER_DRAW: usize = 50_000;

/// The law of the null pairings of one duplex, with its concentration matched to the duplex's NMI.
#[derive(Clone, Debug)]
pub struct NullModel<'a> {
    rings: [&'a Ring; 2],
    options: NmiOptions,
    law: PairingLaw,
    /// The original's NMI.
    pub target: f64,
    /// The von Mises concentration, h/(1 − h) in the paper's terms.
    pub concentration: f64,
}

/// One null counterpart.
#[derive(Clone, Debug, PartialEq)]
pub struct NullDraw {
    /// For each node of the first layer, the node of the second whose angle and edges it takes.
    pub partners: Vec<Node>,
    /// The counterpart's NMI. It is within 0.005 of the original's wherever a null can reach that.
    pub nmi: f64,
    /// The NMI of the first attempt, matched or not. Its scatter over draws is the estimator's sampling error.
    pub unselected_nmi: f64,
}

impl NullDraw {
    /// The second layer's edges in the counterpart.
    pub fn rewire(&self, edges: &[Edge]) -> Vec<Edge> {
        let taker = inverse(&self.partners);
        edges.iter().map(|edge| edge.map(|node| taker[node as usize])).collect()
    }
}

impl<'a> NullModel<'a> {
    /// Searches the concentration at which the null's mean NMI is the original's. The null's NMI runs from about 0,
    /// for a uniform pairing, to about 0.94, for equal ranks; beyond those the nearer end is taken.
    ///
    /// # Errors
    /// As [`nmi`].
    pub fn matched(
        rings: [&'a Ring; 2],
        options: &NmiOptions,
        seed: Seed,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (target, nodes) = (nmi(rings, options)?, rings[0].node_count());
        // The search runs over x = ln(1 + c), in which the NMI is close to linear, up to where no rank moves.
        let at = |x: f64| {
            let concentration = x.exp_m1();
            Self {
                rings,
                options: *options,
                law: PairingLaw::new(nodes, concentration),
                target,
                concentration,
            }
        };
        let highest = (100.0 * (nodes as f64 / TAU).powi(2)).ln_1p();
        let draws = NODES_PER_STEP.div_ceil(nodes.max(100));
        let tolerance = (SCATTER / (nodes.max(NODES_PER_STEP) as f64).sqrt()).max(SEARCH_TOLERANCE);
        let excess = |model: &Self, step: usize| -> Result<f64> {
            let attempt = |draw| Ok(model.attempt(seed.stage("search").item(step).item(draw))?.nmi);
            // The tightest pairing hardly varies.
            let draws = 0..if step == 0 { 1 } else { draws };
            let values: Vec<f64> = draws.into_par_iter().map(attempt).collect::<Result<_>>()?;
            progress.advance(1)?;
            Ok(mean(&values) - target)
        };
        progress.begin("Matching the null", SEARCH_STEPS as u64);

        let tightest = at(highest);
        let (mut low, mut high) = ((0.0, -target), (highest, excess(&tightest, 0)?));
        if high.1 <= 0.0 {
            return Ok(tightest);
        }
        let mut best = (if target < high.1 { at(0.0) } else { tightest }, target.min(high.1));
        let mut last_was_low = None;
        for step in 1..SEARCH_STEPS {
            if best.1 <= tolerance {
                break;
            }
            // False position, in the Illinois form: an end that stays put twice counts half.
            let x = (low.0 * high.1 - high.0 * low.1) / (high.1 - low.1);
            let model = at(x);
            let found = excess(&model, step)?;
            let (moved, kept) = if found < 0.0 { (&mut low, &mut high) } else { (&mut high, &mut low) };
            *moved = (x, found);
            if last_was_low.replace(found < 0.0) == Some(found < 0.0) {
                kept.1 /= 2.0;
            }
            if found.abs() < best.1 {
                best = (model, found.abs());
            }
        }
        Ok(best.0)
    }

    /// Draws a counterpart. The NMI of a small duplex varies from draw to draw, so the draw is repeated until it
    /// matches, and failing that the closest is kept.
    ///
    /// # Errors
    /// None that [`matched`](Self::matched) has not already returned.
    pub fn draw(&self, seed: Seed) -> Result<NullDraw> {
        let miss = |draw: &NullDraw| (draw.nmi - self.target).abs();
        let mut best = self.attempt(seed.item(0))?;
        for repeat in 1..NODES_PER_DRAW / self.rings[0].node_count().max(100) {
            if miss(&best) <= TOLERANCE {
                break;
            }
            let draw = self.attempt(seed.item(repeat))?;
            if draw.partners == best.partners {
                break;
            }
            if miss(&draw) < miss(&best) {
                best = NullDraw { unselected_nmi: best.unselected_nmi, ..draw };
            }
        }
        Ok(best)
    }

    fn attempt(&self, seed: Seed) -> Result<NullDraw> {
        let ([first, second], by_rank) = (self.rings, self.law.draw(seed));
        let partners: Vec<Node> =
            first.rank.iter().map(|&rank| second.order[by_rank[rank as usize] as usize]).collect();
        let nmi = nmi([first, &second.reassigned(&partners)], &self.options)?;
        Ok(NullDraw { partners, nmi, unselected_nmi: nmi })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Silent;
    use crate::correlation::testing::uniform_angles;

    /// Bunched angles, and the same with noise of a given width.
    fn duplex(nodes: usize, noise: f64) -> [Ring; 2] {
        let first: Vec<f64> =
            uniform_angles(nodes, Seed(1)).iter().map(|x| x + 0.3 * (3.0 * x).sin()).collect();
        let second: Vec<f64> =
            first.iter().zip(uniform_angles(nodes, Seed(2))).map(|(x, u)| x + noise * u).collect();
        Ring::pair([&first, &second], Seed(0)).unwrap()
    }

    #[test]
    fn every_draw_matches_the_original() {
        for (nodes, noise) in [(100, 0.1), (100, 1.0), (1000, 0.01), (1000, 0.4), (20_000, 0.05)] {
            let rings = duplex(nodes, noise);
            let model =
                NullModel::matched(rings.each_ref(), &NmiOptions::default(), Seed(0), &Silent).unwrap();
            for seed in 0..3 {
                let draw = model.draw(Seed(seed)).unwrap();
                let measured = nmi([&rings[0], &rings[1].reassigned(&draw.partners)], &NmiOptions::default());
                assert_eq!(measured.unwrap(), draw.nmi);
                assert!((draw.nmi - model.target).abs() <= TOLERANCE, "{nodes} nodes, noise {noise}");
            }
        }
    }

    #[test]
    fn beyond_its_reach_the_null_pairs_equal_ranks() {
        let angles = uniform_angles(500, Seed(1));
        let rotated: Vec<f64> = angles.iter().map(|angle| angle + 2.0).collect();
        let rings = Ring::pair([&angles, &rotated], Seed(0)).unwrap();
        let model = NullModel::matched(rings.each_ref(), &NmiOptions::default(), Seed(0), &Silent).unwrap();
        let draw = model.draw(Seed(0)).unwrap();
        assert_eq!(rings[1].reassigned(&draw.partners).order, rings[0].order);
        assert!(model.target == 1.0 && (0.85..0.97).contains(&draw.nmi));
    }

    #[test]
    fn a_node_takes_its_partners_edges_and_values() {
        let draw = NullDraw { partners: vec![1, 2, 0], nmi: 0.0, unselected_nmi: 0.0 };
        assert_eq!(
            crate::model::Map::of_angles(vec![1.0, 2.0, 3.0]).pick(&draw.partners).theta,
            [2.0, 3.0, 1.0]
        );
        assert_eq!(draw.rewire(&[[1, 2]]), [[0, 1]]);
    }
}
