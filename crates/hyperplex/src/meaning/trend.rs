//! Whether a map follows a column: whether nodes that are neighbours on its circle, or along a tour of its sphere,
//! have like values.
//!
//! Each annotated node is compared with the next few. Numbers differ by the square of the gap between their ranks, which
//! gives Geary's C, and sets of categories by their Jaccard distance. The null deals the values at random. Where hardly
//! any deal reaches the map's figure, the p-value is the tail of the gamma law with the deals' mean, variance and skew.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Gamma};

use crate::correlation::Ring;
use crate::graph::Node;
use crate::statistics::{LEVEL, mean, mean_and_deviation};
use crate::{Annotation, AnnotationKind, Seed};

/// The nodes to one side with which each is compared.
const NEIGHBOURS: usize = 3;

const DEALS: usize = 399;

/// If this many deals reach the map's figure, their share is the p-value.
const FEWEST_COUNTED: usize = 10;

/// A skew from so few deals is rough, and one that is too low would make the tail too thin.
const LEAST_SKEW: f64 = 0.2;

/// Of more annotated nodes, a sample is taken.
const MOST_NODES: usize = 10_000;

/// How closely one layer's map follows one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    /// The column's heading.
    pub column: String,
    /// The layer's id.
    pub layer: String,
    /// The number of nodes that were compared.
    pub nodes: usize,
    /// One less the ratio of neighbours' differences to random nodes': 0 by chance, and 1 if neighbours never differ.
    pub agreement: f64,
    /// The one-sided p-value.
    pub p_value: f64,
    /// That, corrected for all tests of annotations.
    pub p_adjusted: f64,
}

impl Trend {
    /// Whether the corrected p-value is at most 0.05.
    pub fn is_significant(&self) -> bool {
        self.p_adjusted <= LEVEL
    }
}

type Entries<'a> = &'a [(Node, u32)];

/// The trend of a column in each layer, given by its id, without correction.
pub(super) fn trends(column: &Annotation, layers: &[(String, &Ring)], seed: Seed) -> Vec<Trend> {
    let (mut nodes, mut rng) = (Vec::from_iter(column.by_node()), seed.rng());
    nodes.shuffle(&mut rng);
    nodes.truncate(MOST_NODES);
    let middle_rank = |before: &mut usize, count| {
        Some(std::mem::replace(before, *before + count) as f64 + count as f64 / 2.0)
    };
    let ranks: Vec<f64> = column.counts().into_iter().scan(0, middle_rank).collect();
    let difference = |order: &[Entries]| match column.kind() {
        AnnotationKind::Numbers => {
            around(order, |a, b| (ranks[a[0].1 as usize] - ranks[b[0].1 as usize]).powi(2))
        }
        _ => around(order, jaccard_distance),
    };
    let deal = |_| {
        nodes.shuffle(&mut rng);
        difference(&nodes)
    };
    let dealt: Vec<f64> = (0..DEALS).map(deal).collect();
    let in_layer = |(layer, ring): &(String, &Ring)| {
        nodes.sort_unstable_by_key(|entries| ring.ranks()[entries[0].0 as usize]);
        let (found, expected) = (difference(&nodes), mean(&dealt));
        let (agreement, p_value) =
            (if expected > 0.0 { 1.0 - found / expected } else { 0.0 }, lower_tail(found, &dealt));
        Trend {
            column: column.name().into(),
            layer: layer.clone(),
            nodes: nodes.len(),
            agreement,
            p_value,
            p_adjusted: p_value,
        }
    };
    layers.iter().map(in_layer).collect()
}

/// The sum of the differences between each node of a circular order and its next neighbours.
fn around(order: &[Entries], difference: impl Fn(Entries, Entries) -> f64) -> f64 {
    let at_step = |step: usize| {
        let later = order[step..].iter().chain(&order[..step]);
        order.iter().zip(later).map(|(a, b)| difference(a, b)).sum::<f64>()
    };
    (1..=NEIGHBOURS).map(at_step).sum()
}

fn jaccard_distance(a: Entries, b: Entries) -> f64 {
    let (mut i, mut j, mut common) = (0, 0, 0);
    while let (Some((_, left)), Some((_, right))) = (a.get(i), b.get(j)) {
        common += usize::from(left == right);
        (i, j) = (i + usize::from(left <= right), j + usize::from(right <= left));
    }
    1.0 - common as f64 / (a.len() + b.len() - common) as f64
}

/// The chance of a difference as low as the one found.
fn lower_tail(found: f64, dealt: &[f64]) -> f64 {
    let reached = dealt.iter().filter(|&&it| it <= found * (1.0 + 1e-12)).count();
    let (counted, (centre, deviation)) =
        ((reached + 1) as f64 / (dealt.len() + 1) as f64, mean_and_deviation(dealt));
    if reached >= FEWEST_COUNTED || deviation <= 1e-9 * centre {
        return counted;
    }
    let score = |value: f64| (centre - value) / deviation;
    let skew = mean(&Vec::from_iter(dealt.iter().map(|&it| score(it).powi(3)))).max(LEAST_SKEW);
    let shape = 4.0 / (skew * skew);
    let tail = Gamma::new(shape, 1.0).map_or(counted, |law| law.sf(shape + score(found) * shape.sqrt()));
    tail.max(reached as f64 / dealt.len() as f64)
}
