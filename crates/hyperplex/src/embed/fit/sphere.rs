//! The sums over all pairs of a map on a sphere.
//!
//! Edges and pairs that are at all likely are taken one by one. The rest are sampled, and each stands for as many as
//! the inverse of its chance, after Horvitz and Thompson (1952). So the sums have no bias, and a map of up to 1,000
//! nodes has them exactly.

use std::f64::consts::{LN_2, PI};

use rayon::prelude::*;

use super::connection::{BINS, Bin, table_of};
use super::density_table;
use crate::Seed;
use crate::graph::{Edge, Graph};
use crate::model::{HiddenVariables, Oversampling, PairSampler, Positions, UnitVectors};
use crate::table::Table;

/// About this many pairs are sampled evenly, and at least as many by their odds.
const SAMPLED_PAIRS: f64 = 500_000.0;

/// Nodes in one place count as this many radians apart, as on the circle.
const LEAST_SEPARATION: f64 = 1e-9;

/// The negative log-likelihood per edge, and the table of the share of pairs that are linked.
pub(super) fn likelihood(
    graph: &Graph,
    map: HiddenVariables,
    vectors: &UnitVectors,
    seed: Seed,
) -> (f64, Table) {
    let (nodes, edges) = (graph.node_count() as f64, graph.edge_count() as f64);
    let how = Oversampling {
        factor: (SAMPLED_PAIRS / edges).max(1.0) as f32,
        least: (2.0 * SAMPLED_PAIRS / (nodes * nodes)) as f32,
    };
    let octave = LN_2 * map.model.beta_per_dimension().max(1.0);
    let add = |(surprise, bins): &mut (f64, [Bin; BINS]), [a, b]: Edge, pairs: f64, is_edge: bool| {
        let separation = map.positions.separation(a, b).max(LEAST_SEPARATION);
        let log_odds = map.model.log_odds(map.kappa[a as usize] * map.kappa[b as usize], separation);
        let against = if is_edge { -log_odds } else { log_odds };
        *surprise += pairs * (against.max(0.0) + libm::log1p((-against.abs()).exp()));
        let bin = &mut bins[(((BINS / 2) as f64 - log_odds / octave) as usize).min(BINS - 1)];
        bin.add(Bin { pairs, edges: f64::from(is_edge), expected: pairs / (1.0 + (-log_odds).exp()) });
    };
    let (sampler, nothing) = (PairSampler::new(map.model, map.kappa, vectors), (0.0, [Bin::default(); BINS]));
    let unlinked = |part: usize| {
        let mut sums = nothing;
        sampler.sample(part, how, seed, &mut |[a, b], chance| {
            if graph.can_link(a, b) && !graph.has_edge(a, b) {
                add(&mut sums, [a, b], chance.recip(), false);
            }
        });
        sums
    };
    let mut total = nothing;
    graph.edges().for_each(|edge| add(&mut total, edge, 1.0, true));
    for (surprise, bins) in (0..sampler.parts()).into_par_iter().map(unlinked).collect::<Vec<_>>() {
        total.0 += surprise;
        total.1.iter_mut().zip(bins).for_each(|(total, bin)| total.add(bin));
    }
    (total.0 / edges, table_of(&total.1))
}

/// How many pairs of nodes are about each angle apart, relative to uniform positions. Those would make the angles of
/// any two pairs independent, so the counts have a binomial's variance.
pub(super) fn density(positions: Positions, seed: Seed) -> Table {
    const STEPS: usize = 4096;
    let (order, power) = (seed.permutation(positions.node_count()), positions.dimension() as i32 - 1);
    let shifts = (SAMPLED_PAIRS as usize / order.len()).min((order.len() - 1) / 2).max(1);
    let mut counts = vec![0.0; (shifts * order.len() / 10).clamp(1, 40)];
    let angle = |step: usize| (step as f64 + 0.5) * PI / STEPS as f64;
    let accumulate = |sum: &mut f64, step| {
        *sum += angle(step).sin().powi(power);
        Some(*sum)
    };
    let within: Vec<f64> = (0..STEPS).scan(0.0, accumulate).collect();
    let quantile = |bins: f64| {
        angle(within.partition_point(|&area| area < within[STEPS - 1] * bins / counts.len() as f64))
    };
    let [ends, middles] =
        [1.0, 0.5].map(|offset| Vec::from_iter((0..counts.len()).map(|bin| quantile(bin as f64 + offset))));
    for shift in 1..=shifts {
        for (&a, &b) in order.iter().zip(order.iter().cycle().skip(shift)) {
            let separation = positions.separation(a, b);
            counts[ends[..ends.len() - 1].partition_point(|&end| end < separation)] += 1.0;
        }
    }
    density_table(middles, &counts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Silent;
    use crate::generate::{Family, GenerateOptions, generate};
    use crate::table::Values;

    fn numbers(table: &Table, column: &str) -> Vec<f64> {
        match table.column(column).unwrap() {
            Values::Float(values) => values.iter().flatten().copied().collect(),
            Values::Integer(values) => values.iter().flatten().map(|&value| value as f64).collect(),
            _ => unreachable!(),
        }
    }

    #[test]
    fn the_sums_are_the_literal_ones() {
        let cases = [(2, 300, 5.0, 1e-9), (3, 2500, 7.5, 2e-3), (5, 2000, 2.0, 3e-3)];
        for (dimension, nodes, beta, margin) in cases {
            let options = GenerateOptions { dimension, nodes, beta: vec![beta], ..Default::default() };
            let planted = generate(Family::S1, &options, Seed(1), &Silent).unwrap();
            let (graph, map) = (planted.graph(0), planted.hidden_variables(0).unwrap());
            let Positions::Sphere(vectors) = map.positions else { unreachable!() };
            let pairs = graph.nodes().flat_map(|b| (0..b).map(move |a| (a, b)));
            let chance = |(a, b)| (map.probability(a, b) - f64::from(!graph.has_edge(a, b))).abs();
            let literal = -pairs.map(chance).map(f64::ln).sum::<f64>() / graph.edge_count() as f64;
            let (found, table) = likelihood(&graph, map, vectors, Seed(0));
            assert!((found / literal - 1.0).abs() < margin, "D = {dimension}: {found} for {literal}");
            let total = |column| numbers(&table, column).iter().sum::<f64>();
            assert_eq!(total("edges"), graph.edge_count() as f64);
            assert!((2.0 * total("pairs") / (nodes * (nodes - 1)) as f64 - 1.0).abs() < 0.01);

            let density = density(map.positions, Seed(0));
            let [observed, low, high] = ["observed", "low", "high"].map(|column| numbers(&density, column));
            assert!(
                observed.iter().filter(|share| (low[0]..high[0]).contains(share)).count() >= 32,
                "{observed:?}"
            );
        }
    }
}
