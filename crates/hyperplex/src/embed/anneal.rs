//! The default method: a multilevel order, Monte Carlo sweeps that infer β, then cooling.
//!
//! Maximising the likelihood over the angles overfits, and would overstate β. So β is inferred first by stochastic
//! EM, while the angles and κ sample their posterior. Then it is held, and the angles cool to the nearest maximum.

use super::layout::{CIRCLE, Layout, Site, ticks};
use super::order::multilevel_order;
use super::parameters::Step;
use super::sweep::Sweep;
use super::{Effort, EmbedOptions};
use crate::graph::{Graph, Node, inverse};
use crate::{Progress, Result, Run, Seed};

/// The precision of the prior that ties ln κ to the logarithm of the degree; as much as about four edges tell.
const STIFFNESS: f32 = 8.0;

/// How much work each stage gets. A round is two sweeps and one step of the parameters.
struct Schedule {
    /// Relative to the default.
    ordering: f32,
    sampling_rounds: usize,
    cooling_rounds: usize,
}

impl Schedule {
    fn new(effort: Effort, graph: &Graph) -> Self {
        // Small graphs cost little and vary more from seed to seed, so they get up to twice the work.
        let bonus = (2000.0 / graph.node_count() as f32).clamp(1.0, 2.0);
        let (ordering, sampling, cooling) = match effort {
            Effort::Fast => (0.5, 2.0, 3.0),
            Effort::Default => (bonus, 5.0 * bonus, 9.0 * bonus),
            Effort::Thorough => (5.0 * bonus, 20.0 * bonus, 50.0 * bonus),
        };
        Self { ordering, sampling_rounds: sampling as usize, cooling_rounds: cooling as usize }
    }
}

/// The layout, and the Fisher information on its β.
pub(super) fn anneal(
    graph: &Graph,
    start: Option<&[f64]>,
    options: &EmbedOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<(Layout, f64)> {
    let (schedule, run) = (Schedule::new(options.effort, graph), Run { seed, progress });
    let spacing = CIRCLE / graph.node_count() as f64;
    let order = if let Some(theta) = start {
        let mut order = seed.stage("ties").permutation(graph.node_count());
        order.sort_by_key(|&node| ticks(theta[node as usize]));
        order
    } else {
        multilevel_order(graph, schedule.ordering, run.stage("order"))?
    };
    // Numbering the nodes by angle keeps neighbours close in memory.
    let ranks = inverse(&order);
    let graph = &graph.with_numbers(&ranks);

    let beta = options.beta.unwrap_or(2.0) as f32;
    let root_mu = (0.3 / graph.mean_degree() as f32).sqrt();
    // Given angles are spread out evenly too: other tools leave ties and clumps that single moves cannot open.
    let site = |node: Node| Site {
        position: (f64::from(node) * spacing) as u32,
        pull: beta.max(1.0) * (graph.degree(node) as f32 * root_mu).log2(),
    };
    let mut layout = Layout { sites: graph.nodes().map(site).collect(), beta, spacing: spacing as f32 };
    let information = relax(graph, &mut layout, options.beta.is_none(), schedule, run)?;
    Ok((layout.select(&ranks), information))
}

fn relax(graph: &Graph, layout: &mut Layout, infer_beta: bool, schedule: Schedule, run: Run) -> Result<f64> {
    let (Run { seed, progress }, Schedule { sampling_rounds, cooling_rounds, .. }) = (run, schedule);
    progress.begin("Refining the map", 2 * (sampling_rounds + cooling_rounds) as u64);
    let step = Step { infer_beta, kappa_gain: 0.4, stiffness: STIFFNESS, noise: None };
    for round in 0..4 {
        Step { infer_beta: infer_beta && round > 0, ..step }.take(graph, layout);
        progress.advance(0)?;
    }
    let sweep = |layout: &mut Layout, sweep: Sweep| {
        sweep.run(graph, layout);
        progress.advance(1)
    };

    let mut information = 0.0;
    for round in 0..sampling_rounds {
        let seed = seed.stage("sampling").item(round);
        for half in 0..2 {
            sweep(layout, Sweep { temperature: 1.0, local_share: 0.3, seed: seed.item(half) })?;
        }
        let noise = (round + 1 < sampling_rounds).then(|| seed.stage("kappa"));
        information = Step { noise, ..step }.take(graph, layout).information;
    }

    let step = Step { infer_beta: false, kappa_gain: 0.6, ..step };
    for index in 0..2 * cooling_rounds {
        if index % 2 == 0 {
            step.take(graph, layout);
        }
        let temperature = (0.3 * (1.0 - (index + 1) as f32 / (2 * cooling_rounds) as f32)).max(0.01);
        sweep(layout, Sweep { temperature, local_share: 0.5, seed: seed.stage("cooling").item(index) })?;
    }
    step.take(graph, layout);
    Ok(information)
}
