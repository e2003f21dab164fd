//! The mean local clustering of the S1 ensemble with given expected degrees.
//!
//! As in the Mercator method, a node's clustering is the probability that two of its neighbours are linked. That is
//! an integral over their classes and angles, taken here on a fixed low-discrepancy sequence: the same points serve
//! every β, so the result is smooth in β and needs no seed.

use super::MeanProbability;
use super::hidden_degrees::DegreeClasses;

/// The steps of Roberts's additive sequence in four dimensions: the inverse powers of the root of x⁵ = x + 1.
const STEPS: [f64; 4] =
    [0.856_674_883_854_503, 0.733_891_856_627_126, 0.628_706_721_037_809, 0.538_597_257_223_61];

const FEWEST_POINTS_PER_CLASS: usize = 8;

/// The mean over the nodes of degree 2 or more, from about this many points. β must be finite and not 1.
pub(super) fn expected_clustering(classes: &mut DegreeClasses, beta: f64, points: usize) -> f64 {
    let probability = MeanProbability::new(beta);
    classes.fit(&probability);
    let counted = || classes.0.iter().enumerate().filter(|(_, class)| class.degree >= 2.0);
    let nodes: f64 = counted().map(|(_, class)| class.nodes).sum();
    let mut point = [0.5; 4];
    let mut sum = 0.0;
    for (centre, class) in counted() {
        let around = Neighbourhood::of(classes, centre, beta, &probability);
        let (mut closed, mut open) = (0.0, 0.0);
        for _ in 0..((points as f64 * class.nodes / nodes) as usize).max(FEWEST_POINTS_PER_CLASS) {
            point = std::array::from_fn(|axis| point[axis] + STEPS[axis]).map(|x| x - f64::from(x >= 1.0));
            let (one, other) = (around.draw(point[0], point[1]), around.draw(point[2], point[3]));
            let log_reach = classes.0[one.class].reach + classes.0[other.class].reach;
            let linked = |distance: f64| 1.0 / (1.0 + odds_against(beta, log_reach, distance));
            let (same_side, across) = ((one.distance - other.distance).abs(), one.distance + other.distance);
            let weight = one.weight * other.weight;
            closed += weight * (linked(same_side) + linked(across.min(2.0 - across))) / 2.0;
            open += weight;
        }
        sum += class.nodes * closed / open;
    }
    sum / nodes
}

/// (1 − p)/p at a distance given as a fraction of half the circle.
#[inline]
fn odds_against(beta: f64, log_reach: f64, distance: f64) -> f64 {
    (beta * distance.max(f64::MIN_POSITIVE).ln() - beta.max(1.0) * log_reach).exp()
}

/// A neighbour, drawn with an importance weight.
struct Neighbour {
    class: usize,
    distance: f64,
    weight: f64,
}

/// min(1, odds) as a function of distance. It is within a factor 2 of the probability, and its integral inverts.
struct Envelope {
    log_reach: f64,
    /// The distance at which the odds are even.
    flat: f64,
    area: f64,
    mean_probability: f64,
}

/// Where the neighbours of one class's nodes are.
struct Neighbourhood {
    beta: f64,
    /// The expected neighbours in the classes up to each one.
    cumulative: Vec<f64>,
    envelopes: Vec<Envelope>,
}

impl Neighbourhood {
    fn of(classes: &DegreeClasses, centre: usize, beta: f64, probability: &MeanProbability) -> Self {
        let (mut cumulative, mut envelopes, mut total) = (Vec::new(), Vec::new(), 0.0);
        for (index, class) in classes.0.iter().enumerate() {
            let log_reach = classes.0[centre].reach + class.reach;
            let mean_probability = probability.at(log_reach);
            total += classes.others(index, centre) * mean_probability;
            cumulative.push(total);
            let (flat, area) = if log_reach >= 0.0 {
                (1.0, 1.0)
            } else {
                let flat = (log_reach / beta.min(1.0)).exp();
                (flat, flat + ((beta.max(1.0) * log_reach).exp() - flat) / (1.0 - beta))
            };
            envelopes.push(Envelope { log_reach, flat, area, mean_probability });
        }
        Self { beta, cumulative, envelopes }
    }

    /// The neighbour at these quantiles of class and distance.
    #[inline]
    fn draw(&self, class_quantile: f64, distance_quantile: f64) -> Neighbour {
        let (total, earlier) = self.cumulative.split_last().expect("the centre has a class");
        let class = earlier.partition_point(|&sum| sum <= class_quantile * total);
        let Envelope { log_reach, flat, area, mean_probability } = self.envelopes[class];
        let (beta, covered) = (self.beta, distance_quantile * area);
        let (distance, share_of_envelope) = if covered <= flat {
            (covered, 1.0 / (1.0 + odds_against(beta, log_reach, covered)))
        } else {
            let odds_times_distance = (flat + (covered - flat) * (1.0 - beta)).max(f64::MIN_POSITIVE);
            let log_distance = (odds_times_distance.ln() - beta.max(1.0) * log_reach) / (1.0 - beta);
            let distance = log_distance.exp().min(1.0);
            (distance, distance / (distance + odds_times_distance))
        };
        Neighbour { class, distance, weight: share_of_envelope * area / mean_probability }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use rand::RngExt;

    use super::*;
    use crate::Seed;
    use crate::graph::Graph;
    use crate::model::angle::separation;
    use crate::model::hidden_degrees;

    #[test]
    fn the_integral_matches_a_sum_over_random_triples() {
        // Even nodes have degree 14 and odd ones degree 4.
        let steps =
            |node: u32| [1, 2].into_iter().chain((4..14).step_by(2).filter(move |_| node.is_multiple_of(2)));
        let edges: Vec<_> =
            (0..100).flat_map(|node| steps(node).map(move |step| [node, (node + step) % 100])).collect();
        let graph = Graph::from_edges(100, &edges);
        for beta in [0.0, 0.7, 1.5, 4.0, 30.0] {
            let (model, kappa) = hidden_degrees(&graph, beta);
            let mut rng = Seed(0).rng();
            let mut local = |centre: usize| {
                let (mut closed, mut open) = (0.0, 0.0);
                for _ in 0..300_000 {
                    let [one, other] =
                        [(); 2].map(|()| (kappa[rng.random_range(0..2)], TAU * rng.random::<f64>()));
                    let linked =
                        |a: (f64, f64), b: (f64, f64)| model.probability(a.0 * b.0, separation(a.1, b.1));
                    let wedge = linked((kappa[centre], 0.0), one) * linked((kappa[centre], 0.0), other);
                    closed += wedge * linked(one, other);
                    open += wedge;
                }
                closed / open
            };
            let direct = (local(0) + local(1)) / 2.0;
            let found = expected_clustering(&mut DegreeClasses::of(&graph, |degree| degree), beta, 4096);
            assert!((found / direct - 1.0).abs() < 0.025, "β {beta}: {found} for {direct}");
        }
    }
}
