//! The Mercator method (García-Pérez, Allard, Serrano and Boguñá, New J. Phys. 21, 123033, 2019), on our likelihood.
//!
//! κ and β come from the degrees and the clustering, the order from an [`eigenmap`], and the gaps from the model's
//! [`expectations`]. Then each node in turn takes the best of many angles, and κ is fitted again.

mod eigenmap;
mod expectations;
mod onion;
mod search;

use std::f64::consts::TAU;

use rayon::prelude::*;

use self::eigenmap::eigenmap_angles;
use self::expectations::expected_gap;
use super::kappa_prior::KappaPrior;
use super::layout::{Layout, radians};
use super::parameters::Step;
use super::start::Start;
use crate::graph::{Graph, Node};
use crate::model::angle::wrap;
use crate::model::{FullMap, hidden_degrees};
use crate::{Progress, Result, Run, Seed, Term, require};

/// Where degrees cannot all be matched, as in a star, the fit of κ ends after this many steps.
const MOST_KAPPA_STEPS: u64 = 100;

pub(super) fn mercator(
    graph: &Graph,
    start: Option<Start>,
    beta: f64,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Layout> {
    require!(
        graph.sides().is_none(),
        "the Mercator method takes β from triangles, which a two-mode network cannot have; leave out ",
        Term::Option("method"),
        ", or add ",
        Term::Option("one_mode")
    );
    let ((model, kappa), run) = (hidden_degrees(graph, beta), Run { seed, progress });
    let unplaced = FullMap { model, kappa: &kappa, theta: &[] };
    let theta = match start {
        Some(start) => start.positions(graph, run.stage("order"))?.into_iter().map(radians).collect(),
        None => {
            let angles = eigenmap_angles(graph, unplaced, run.stage("eigenmap"))?;
            spaced(graph, unplaced, &angles, seed.stage("ties"))
        }
    };
    let mut layout = Layout::from_map(FullMap { theta: &theta, ..unplaced });
    search::place_each_node(graph, &mut layout, &kappa, run.stage("search"))?;

    progress.begin("Fitting κ", MOST_KAPPA_STEPS);
    let step = Step { infer_beta: false, kappa_gain: 0.6, noise: None };
    let prior = KappaPrior::flat(graph.node_count());
    for _ in 0..MOST_KAPPA_STEPS {
        progress.advance(1)?;
        if step.take(graph, &mut layout, &prior).worst_mismatch < 0.5 {
            break;
        }
    }
    Ok(layout)
}

/// Angles in the order of the eigenmap's, with leaves on both sides of their neighbour, and with each gap at least as
/// wide as the model expects before all are scaled to fit the circle.
fn spaced(graph: &Graph, map: FullMap, angles: &[f64], seed: Seed) -> Vec<f64> {
    let is_leaf = |node: Node| graph.degree(node) == 1;
    let mut core = seed.permutation(graph.node_count());
    core.retain(|&node| !is_leaf(node));
    core.sort_by(|&a, &b| angles[a as usize].total_cmp(&angles[b as usize]));
    let mut order: Vec<(Node, f64)> = Vec::with_capacity(graph.node_count());
    for node in core {
        let mut family: Vec<Node> =
            graph.neighbours(node).iter().copied().filter(|&leaf| is_leaf(leaf)).collect();
        family.sort_unstable_by_key(|&leaf| seed.item(leaf as usize).0);
        family.insert(family.len() / 2, node);
        order.extend(family.into_iter().map(|member| (member, angles[node as usize])));
    }

    let gap_after = |rank: usize| {
        let ((node, angle), (next, next_angle)) = (order[rank], order[(rank + 1) % order.len()]);
        let kappas = map.kappa[node as usize] * map.kappa[next as usize];
        expected_gap(&map.model, kappas, graph.has_edge(node, next)).max(wrap(next_angle - angle))
    };
    let gaps: Vec<f64> = (0..order.len()).into_par_iter().map(gap_after).collect();
    let scale = TAU / gaps.iter().sum::<f64>();
    let (mut theta, mut angle) = (vec![0.0; order.len()], 0.0);
    for (&(node, _), gap) in order.iter().zip(gaps) {
        theta[node as usize] = angle;
        angle += scale * gap;
    }
    theta
}
