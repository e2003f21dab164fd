//! The expected degrees behind observed ones, by empirical Bayes.
//!
//! Observed degrees scatter around expected ones. A network drawn with the observed degrees as expectations scatters
//! twice, and so has too many leaves and loose nodes. Here the law of the expectations is fitted as a mixture of
//! Poisson laws, by EM on a grid, and each degree is replaced by its posterior mean.

use crate::graph::Graph;

/// Higher degrees are near enough to their expectations.
const HIGHEST: usize = 48;

/// The grid's points are the squares of the multiples of this, and reach well beyond [`HIGHEST`].
const SPACING: f64 = 0.25;
const POINTS: std::ops::Range<usize> = 3..40;

const STEPS: usize = 200;

/// The expected degree for each observed one. Nodes without links are taken to have been left out.
pub(super) fn expected_degrees(graph: &Graph) -> impl Fn(usize) -> f64 + use<> {
    let grid: Vec<f64> = POINTS.map(|point| (SPACING * point as f64).powi(2)).collect();
    let mut counts = [0.0; 2 * HIGHEST];
    graph.nodes().for_each(|node| counts[graph.degree(node).clamp(1, 2 * HIGHEST) - 1] += 1.0);
    let mut chances: Vec<f64> = grid.iter().map(|mean| 1.0 / mean.exp_m1()).collect();
    let next_degree = |degree: usize| {
        chances.iter_mut().zip(&grid).for_each(|(chance, mean)| *chance *= mean / degree as f64);
        chances.clone()
    };
    let likelihoods: Vec<Vec<f64>> = (1..=2 * HIGHEST).map(next_degree).collect();

    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut law = vec![1.0; grid.len()];
    for _ in 0..STEPS {
        let mut gains = vec![0.0; grid.len()];
        for (count, likelihood) in counts.iter().zip(&likelihoods).filter(|&(&count, _)| count > 0.0) {
            let weight = count / dot(&law, likelihood);
            gains.iter_mut().zip(likelihood).for_each(|(gain, chance)| *gain += weight * chance);
        }
        law.iter_mut().zip(gains).for_each(|(share, gain)| *share *= gain);
    }
    let moments: Vec<f64> = law.iter().zip(&grid).map(|(share, mean)| share * mean).collect();
    move |degree: usize| match degree {
        1..=HIGHEST => dot(&moments, &likelihoods[degree - 1]) / dot(&law, &likelihoods[degree - 1]),
        _ => degree as f64,
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Seed;

    #[test]
    fn the_degrees_of_a_random_graph_are_all_expected_to_be_its_mean() {
        let mut rng = Seed(0).rng();
        let edges: Vec<_> = (0..12_000).map(|_| [0; 2].map(|_| rng.random_range(0..4000))).collect();
        let expected = expected_degrees(&Graph::from_edges(4000, &edges));
        assert!((1..12).all(|degree| (5.0..7.0).contains(&expected(degree))));
        assert_eq!(expected(500), 500.0);
    }
}
