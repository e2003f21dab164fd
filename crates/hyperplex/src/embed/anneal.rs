//! The default method: a multilevel order, Monte Carlo sweeps that infer β, then cooling.
//!
//! Maximising the likelihood over the angles overfits, and would overstate β. So β is inferred first by stochastic
//! EM, while the angles and κ sample their posterior. Then it is held, and the angles cool to the nearest maximum.

use rayon::prelude::*;

use super::draft::{Draft, spread_evenly};
use super::kappa_prior::KappaPrior;
use super::order::multilevel_order;
use super::parameters::Step;
use super::start::Start;
use super::sweep::Sweep;
use super::{Effort, EmbedOptions};
use crate::graph::Graph;
use crate::model::angle::by_position;
use crate::{Result, Run};

/// How much work each stage gets. A round is two sweeps and one step of the parameters.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// Relative to the default.
    pub ordering: f32,
    sampling_rounds: usize,
    cooling_rounds: usize,
}

impl Schedule {
    pub fn new(effort: Effort, nodes: usize) -> Self {
        // Small graphs cost little and vary more from seed to seed, so they get up to twice the work.
        let bonus = (2000.0 / nodes as f32).clamp(1.0, 2.0);
        let (ordering, sampling, cooling) = match effort {
            Effort::Fast => (0.5, 2.0, 3.0),
            Effort::Default => (bonus, 5.0 * bonus, 9.0 * bonus),
            Effort::Thorough => (5.0 * bonus, 20.0 * bonus, 50.0 * bonus),
        };
        Self { ordering, sampling_rounds: sampling as usize, cooling_rounds: cooling as usize }
    }

    /// The least work that samples a map at all, and how many such trials sample about half as long as this does.
    pub fn trials(&self) -> (Self, usize) {
        (Self { ordering: 0.25, sampling_rounds: 2, cooling_rounds: 0 }, (self.sampling_rounds / 3).max(1))
    }
}

/// The map of one graph.
pub(super) fn anneal(graph: &Graph, start: Option<Start>, options: &EmbedOptions, run: Run) -> Result<Draft> {
    let (schedule, mut prior) = (Schedule::new(options.effort, graph.node_count()), KappaPrior::of(graph));
    let positions = match start {
        None => spread_evenly(&multilevel_order(graph, schedule.ordering, run.stage("order"))?),
        Some(start) if start.hold => start.positions(graph, run.stage("order"))?,
        // Other tools leave ties and clumps that single moves cannot open.
        Some(start) => {
            spread_evenly(&by_position(&start.positions(graph, run.stage("order"))?, run.seed.stage("ties")))
        }
    };
    let held = start.filter(|start| start.hold);
    held.iter().for_each(|start| start.hold_kappa(&mut prior));
    let mut drafts = [Draft::new(graph, &positions, &prior, options.beta)];
    let held =
        held.iter().flat_map(|start| start.nodes).map(|&node| drafts[0].ranks[node as usize]).collect();
    let mut move_nodes =
        |drafts: &mut [Draft], sweep: Sweep| sweep.run(&drafts[0].graph, &mut drafts[0].layout, &held);
    schedule.sample(&mut drafts, options.beta.is_none(), run, &mut move_nodes)?;
    schedule.cool(&mut drafts, run, &mut move_nodes)?;
    let [draft] = drafts;
    Ok(draft)
}

/// Moves every node of some drafts once.
type MoveNodes<'a> = &'a mut dyn FnMut(&mut [Draft], Sweep);

impl Schedule {
    /// Infers κ and β, while the angles sample their posterior.
    pub fn sample(
        &self,
        drafts: &mut [Draft],
        infer_beta: bool,
        run: Run,
        move_nodes: MoveNodes,
    ) -> Result<()> {
        run.progress.begin("Refining the map", 2 * (self.sampling_rounds + self.cooling_rounds) as u64);
        let step = Step { infer_beta, kappa_gain: 0.4, noise: None };
        for round in 0..4 {
            take(drafts, Step { infer_beta: infer_beta && round > 0, ..step });
            run.progress.advance(0)?;
        }
        for round in 0..self.sampling_rounds {
            let seed = run.seed.stage("sampling").item(round);
            for half in 0..2 {
                move_nodes(drafts, Sweep { temperature: 1.0, local_share: 0.3, seed: seed.item(half) });
                run.progress.advance(1)?;
            }
            take(
                drafts,
                Step { noise: (round + 1 < self.sampling_rounds).then(|| seed.stage("kappa")), ..step },
            );
        }
        Ok(())
    }

    /// Holds β, and cools the angles to the nearest maximum of the likelihood.
    pub fn cool(&self, drafts: &mut [Draft], run: Run, move_nodes: MoveNodes) -> Result<()> {
        let (step, sweeps) =
            (Step { infer_beta: false, kappa_gain: 0.6, noise: None }, 2 * self.cooling_rounds);
        for index in 0..sweeps {
            if index % 2 == 0 {
                take(drafts, step);
            }
            let temperature = (0.3 * (1.0 - (index + 1) as f32 / sweeps as f32)).max(0.01);
            let seed = run.seed.stage("cooling").item(index);
            move_nodes(drafts, Sweep { temperature, local_share: 0.5, seed });
            run.progress.advance(1)?;
        }
        take(drafts, step);
        Ok(())
    }
}

fn take(drafts: &mut [Draft], step: Step) {
    drafts.par_iter_mut().enumerate().for_each(|(layer, draft)| {
        draft.step(Step { noise: step.noise.map(|seed| seed.item(layer)), ..step });
    });
}
