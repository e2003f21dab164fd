//! Mercator's likelihood step: each node, deepest onion layer first, takes the best of 100 ln N random angles.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;

use super::super::field::Field;
use super::super::layout::{Layout, radians, ticks};
use super::super::likelihood::{Likelihood, Link};
use super::onion::onion_layers;
use crate::graph::{Graph, Node};
use crate::model::angle::separation;
use crate::simd::{LANES, level, softplus2};
use crate::{Result, Run, Seed};

/// How often the field is sorted afresh on the way.
const SORTS: usize = 64;

/// One node in this many moves at a time, so that large graphs use all threads and few neighbours move together.
const SHARE_AT_ONCE: usize = 1000;

pub(super) fn place_each_node(graph: &Graph, layout: &mut Layout, kappa: &[f64], run: Run) -> Result<()> {
    let (Run { seed, progress }, nodes, layers) = (run, graph.node_count(), onion_layers(graph));
    let mut order = seed.stage("order").permutation(nodes);
    order.sort_by_key(|&node| std::cmp::Reverse(layers[node as usize]));
    progress.begin("Placing the nodes", nodes as u64);
    for stretch in order.chunks(nodes.div_ceil(SORTS)) {
        let mut field = Field::new(graph, layout);
        for batch in stretch.chunks(nodes.div_ceil(SHARE_AT_ONCE)) {
            let likelihood = Likelihood::new(graph, layout, &field);
            let best = |&node: &Node| {
                let candidates = candidates(likelihood, kappa, node, seed.item(node as usize));
                dispatch!(level(), simd => likeliest(simd, likelihood, node, &candidates))
            };
            let positions: Vec<u32> = batch.par_iter().map(best).collect();
            for (&node, position) in batch.iter().zip(positions) {
                layout.sites[node as usize].position = position;
                field.relocate(node, position);
            }
            progress.advance(batch.len() as u64)?;
        }
    }
    Ok(())
}

/// The node's own position, then Gaussian ones around the mean angle of its neighbours, each weighted by 1/κ².
fn candidates(likelihood: Likelihood, kappa: &[f64], node: Node, seed: Seed) -> Vec<i32> {
    let neighbours = likelihood.graph.neighbours(node);
    let angle = |other: Node| radians(likelihood.site(other).position);
    let (sine, cosine) = neighbours.iter().fold((0.0, 0.0), |sum, &other| {
        let ((sine, cosine), weight) = (angle(other).sin_cos(), kappa[other as usize].powi(-2));
        (sum.0 + weight * sine, sum.1 + weight * cosine)
    });
    let mean = f64::atan2(sine, cosine);
    let spread =
        neighbours.iter().map(|&other| separation(angle(other), mean) / 2.0).fold(PI / 12.0, f64::max);
    let count = ((100.0 * (kappa.len() as f64).ln()) as usize).next_multiple_of(LANES);
    let mut rng = seed.rng();
    let drawn = (1..count).map(|_| ticks(mean + spread * rng.sample::<f64, _>(StandardNormal)));
    [likelihood.site(node).position].into_iter().chain(drawn).map(|position| position as i32).collect()
}

#[inline(always)]
fn likeliest<S: Simd>(simd: S, likelihood: Likelihood, node: Node, candidates: &[i32]) -> u32 {
    let mut best = (f32::NEG_INFINITY, candidates[0]);
    for positions in candidates.as_chunks::<LANES>().0 {
        let (mut log_odds, mut ceiling) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        likelihood.links(
            node,
            i32x16::from_slice(simd, positions),
            #[inline(always)]
            |link: Link<S>| {
                log_odds += link.log_odds;
                ceiling -= softplus2(-link.log_odds);
            },
        );
        // Unlinked pairs can only lower the likelihood of the edges, so most candidates need no field.
        for (lane, &position) in positions.iter().enumerate() {
            if ceiling[lane] > best.0 {
                let score = log_odds[lane] - likelihood.repulsion(simd, node, position as u32);
                if score > best.0 {
                    best = (score, position);
                }
            }
        }
    }
    best.1 as u32
}
