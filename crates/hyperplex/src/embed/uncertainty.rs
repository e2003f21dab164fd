//! How far each angle of a map is likely to be from the truth.
//!
//! Two errors add up. The first differs from one draw of the posterior to the next, and is measured on draws near
//! independent maps. The second is a slow *stretch* that all maps share. Links fix only the order and the distances
//! relative to κ, so maps spread their nodes evenly, while random angles lie denser here and thinner there. That
//! error is a Brownian bridge of variance π²/3N. Nodes that lie dense have more links, so degrees tell part of it.

use std::f64::consts::{PI, TAU};

use rayon::prelude::*;

use super::layout::{Layout, radians};
use super::sweep::Sweep;
use crate::graph::{Graph, NodeSet, inverse};
use crate::model::FullMap;
use crate::model::angle::{Turn, by_position};
use crate::statistics::mean;
use crate::{Result, Run, Seed, require};

/// The draws taken near each map, and the sweeps before each.
const DRAWS: usize = 3;
const SWEEPS: usize = 2;

/// Where nodes have few links, thin parts of the circle drop out of the component and whole arcs are held by little. On
/// planted networks that adds this many times the stretch's variance, times the cube of the mean inverse degree.
const SPARSENESS: f64 = 40.0;

/// Even the degrees of nodes with equal κ have this much variance for each unit of the stretch's.
const LEAST_STRAYS: f64 = 1.05;

/// For each node, the root mean square of the distance in radians between its angle and the true one, after the
/// rotation and reflection that fit best. `replicates` are independent maps of the graph. Unrelated maps give about
/// π/√3 = 1.8.
///
/// # Errors
/// Unless there is a replicate, the graph has no isolated node, and all have the same nodes; or if `run` cancels.
pub fn angular_uncertainty(
    graph: &Graph,
    theta: &[f64],
    replicates: &[FullMap],
    run: Run,
) -> Result<Vec<f64>> {
    let nodes = graph.node_count();
    let fits = theta.len() == nodes && replicates.iter().all(|map| map.theta.len() == nodes);
    require!(
        fits && !replicates.is_empty() && graph.nodes().all(|node| graph.degree(node) > 0),
        "the uncertainty of a map needs further maps of the same {nodes} nodes, all of which have links"
    );
    let (expected, variance) = stretch(graph, theta);
    let mut squares = vec![0.0; nodes];
    for (index, &map) in replicates.iter().enumerate() {
        let order = by_position(map.theta, Seed(0));
        let ranks = inverse(&order);
        let (graph, mut layout) = (graph.with_numbers(&ranks), Layout::from_map(map).select(&order));
        let turn = Turn::best(theta.iter().copied().zip(map.theta.iter().copied()));
        for draw in 0..DRAWS {
            for sweep in 0..SWEEPS {
                let seed = run.seed.item(index).item(draw).item(sweep);
                Sweep { temperature: 1.0, local_share: 0.3, seed }.run(
                    &graph,
                    &mut layout,
                    &NodeSet::default(),
                );
                run.progress.advance(0)?;
            }
            squares.par_iter_mut().enumerate().for_each(|(node, sum)| {
                let drawn = turn.apply(radians(layout.sites[ranks[node] as usize].position)) + expected[node];
                *sum += ((drawn - theta[node] + PI).rem_euclid(TAU) - PI).powi(2);
            });
        }
    }
    Ok(squares.into_iter().map(|sum| (sum / (DRAWS * replicates.len()) as f64 + variance).sqrt()).collect())
}

/// What the stretch is expected to add to each angle, and the variance that it has beyond that.
///
/// Along the circle, the sum of the logarithms of the degrees strays by the stretch, whose variance is 1 a node, and by
/// noise. A Wiener filter weighs the two. Communities of unlike degrees are noise to it, and leave it nothing to say.
fn stretch(graph: &Graph, theta: &[f64]) -> (Vec<f64>, f64) {
    let (order, nodes) = (by_position(theta, Seed(0)), theta.len() as f64);
    let mut excess: Vec<f64> = order.iter().map(|&node| (graph.degree(node) as f64).ln()).collect();
    let usual = mean(&excess);
    excess.iter_mut().for_each(|log| *log -= usual);
    let windows = excess.chunks(theta.len().isqrt());
    let strays = windows.map(|window| window.iter().sum::<f64>().powi(2)).sum::<f64>() / nodes;
    let gain = 1.0 / strays.max(LEAST_STRAYS);

    let (mut expected, mut sum) = (vec![0.0; theta.len()], 0.0);
    for (&node, excess) in order.iter().zip(excess) {
        expected[node as usize] = -gain * (sum + excess / 2.0) * TAU / nodes;
        sum += excess;
    }
    let turn = mean(&expected);
    expected.iter_mut().for_each(|shift| *shift -= turn);
    let looseness = graph.nodes().map(|node| 1.0 / graph.degree(node) as f64).sum::<f64>() / nodes;
    (expected, (1.0 - gain + SPARSENESS * looseness.powi(3)) * PI * PI / 3.0 / nodes)
}
