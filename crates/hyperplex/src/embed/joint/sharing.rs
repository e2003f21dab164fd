//! Which layers share an order around the circle.
//!
//! Hidden links decide the clear cases, and brief trials the rest. Each trial finds a common order afresh, so together
//! they also tell which moves of nodes do not hang on one order's luck.

use super::super::anneal::Schedule;
use super::displacement::{self, Opinion};
use super::sample::Sample;
use super::{Component, Tying, frame, persistence};
use crate::graph::Node;
use crate::{Muted, Result, Run};

/// A layer whose [discontent](frame::discontent) is over this has an order of its own.
const CLEAR_DISCONTENT: f64 = 8.0;

/// So has a layer to which no links persist, if its discontent is over this, or if this share of its nodes drift in a
/// trial. Single moves cannot find its order from the union's. Where links persist, such small gains are not worth maps
/// that differ.
const LEAST_DISCONTENT: f64 = 3.0;
const MOST_DRIFTING: f32 = 0.14;

/// What the trials find.
pub(super) struct Sharing {
    /// The layers that may start in the order of a union.
    pub layers: Vec<usize>,
    /// Those of the trials, if just these layers shared their order.
    pub opinions: Vec<Opinion>,
}

impl Sharing {
    /// `typical` is the number of nodes in a typical layer.
    pub fn find(
        layers: &[Component],
        tying: Tying,
        schedule: Schedule,
        typical: usize,
        beta: Option<f64>,
        run: Run,
    ) -> Result<Self> {
        let discontent = frame::discontent(layers, typical, run.stage("test"))?;
        let mut sharing =
            Vec::from_iter((0..layers.len()).filter(|&layer| discontent[layer] < CLEAR_DISCONTENT));
        let (brief, trials) = schedule.trials();
        let (mut opinions, mut objections) = (Vec::new(), vec![0; layers.len()]);
        if sharing.len() < 2 {
            return Ok(Self { layers: sharing, opinions });
        }

        run.progress.begin("Trying a common order", trials as u64);
        let quiet = Run { progress: &Muted(run.progress), seed: run.seed.stage("trial") };
        for trial in 0..trials {
            let sample = Sample::draw(layers, &sharing, tying, brief, beta, quiet.item(trial))?;
            for layer in sharing.iter().copied().filter(|&layer| sample.shared.contains(layer as Node)) {
                let drift = 1.0 - tying.best_of(&sample.coupling.ties, layer, |tie| 1.0 - tie.drift);
                let is_unsettled = discontent[layer] > LEAST_DISCONTENT || drift > MOST_DRIFTING;
                objections[layer] +=
                    usize::from(is_unsettled && !persistence::reaches(layer, layers, &sample, tying));
            }
            opinions.push(displacement::weigh(layers, &sample, tying, quiet.item(trial))?);
            run.progress.advance(1)?;
        }
        if sharing.extract_if(.., |&mut layer| 2 * objections[layer] > trials).count() > 0 {
            opinions.clear();
        }
        Ok(Self { layers: sharing, opinions })
    }
}
