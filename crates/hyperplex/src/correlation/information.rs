//! Normalised mutual information between two layers' angles.
//!
//! The estimators are those of Kraskov, Stögbauer and Grassberger (Phys. Rev. E 69, 066138, 2004), with distances
//! taken around the circle, or over the sphere. Each is divided by its value for a variable against itself.

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Ring;
use super::ring::common_node_count;
use super::spheres::{self, Spheres};
use super::torus_tree::{LEAF, Neighbours, TorusTree};
use crate::graph::Node;
use crate::model::angle::separation;
use crate::model::{Map, Positions};
use crate::{Error, Result, Seed, message, require};

/// The leaves whose terms are summed as one piece of work. It is fixed so that the sum's order is.
const LEAVES_PER_TASK: usize = 256;

/// On spheres, the mean over the nodes is taken over a random sample of this many if there are more.
const MOST_CENTRES: usize = 20_000;

/// How far points on spheres are moved, to break ties.
const JITTER: f64 = 1e-10;

/// Which of Kraskov, Stögbauer and Grassberger's estimators to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Estimator {
    /// Counts within the square that reaches the k-th neighbour
    #[cfg_attr(feature = "clap", value(name = "1"))]
    #[serde(rename = "1")]
    First,
    /// Counts within the smallest rectangle that holds the k neighbours
    #[default]
    #[cfg_attr(feature = "clap", value(name = "2"))]
    #[serde(rename = "2")]
    Second,
}

/// The options of [`nmi`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct NmiOptions {
    /// Which Kraskov estimator of mutual information to use
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub estimator: Estimator,
    /// The estimator's number of neighbours, k
    #[cfg_attr(feature = "clap", arg(long, short = 'k', value_name = "K", default_value_t = Self::default().neighbours))]
    pub neighbours: usize,
}

impl Default for NmiOptions {
    fn default() -> Self {
        Self { estimator: Estimator::default(), neighbours: 3 }
    }
}

impl NmiOptions {
    /// The fewest nodes for which the normalised estimate is defined.
    pub(super) fn fewest_nodes(&self) -> usize {
        self.neighbours.saturating_add(2)
    }

    pub(super) fn check(&self, nodes: usize) -> Result<()> {
        let (k, fewest) = (self.neighbours, self.fewest_nodes());
        require!(k >= 1, "neighbours" = k, "the number of neighbours must be at least 1");
        if nodes < fewest {
            return Err(Error::Unsuitable(message!(
                "mutual information with {k} neighbours needs at least {fewest} nodes, but there are {nodes}"
            )));
        }
        Ok(())
    }
}

/// The normalised mutual information of two layers' angles: about 0 if they are independent, and 1 for a rotated or
/// mirrored copy. Small negative values are the estimator's noise. The time is O(N (log N + k²)).
///
/// # Errors
/// If the rings differ in size, k is 0, or there are fewer than k + 2 nodes.
pub fn nmi(rings: [&Ring; 2], options: &NmiOptions) -> Result<f64> {
    let nodes = common_node_count(&rings)?;
    options.check(nodes)?;
    let k = options.neighbours;
    let digamma = shifted_digammas(nodes);
    let tree = TorusTree::new(&rings);
    let singletons = tree.groups(|point| point as u32);

    let marginal_terms = |leaf: usize, nearest: &[Neighbours], axis: usize| -> f64 {
        let (angles, mut reaches) = (tree.leaf_angles(leaf, axis), [0.0; LEAF]);
        for (lane, reach) in reaches.iter_mut().enumerate() {
            *reach = match options.estimator {
                Estimator::First => nearest[k - 1].distance[lane].next_down(),
                Estimator::Second => nearest.iter().fold(0.0, |reach: f64, found| {
                    reach.max(separation(angles[lane], tree.angle(found.point(lane), axis)))
                }),
            };
        }
        let counts = rings[axis].counts_within(angles, &reaches);
        let itself = usize::from(options.estimator == Estimator::First);
        counts[..tree.points(leaf).len()].iter().map(|count| digamma[count + itself] - digamma[k]).sum()
    };
    let sum_of_task = |task: usize| {
        let none = Neighbours::within([f64::INFINITY; LEAF]);
        let (mut nearest, mut sum) = (vec![none; k], 0.0);
        for leaf in (task * LEAVES_PER_TASK..tree.leaf_count()).take(LEAVES_PER_TASK) {
            nearest.fill(none);
            tree.search(leaf, &singletons, &mut nearest);
            sum += marginal_terms(leaf, &nearest, 0) + marginal_terms(leaf, &nearest, 1);
        }
        sum
    };
    let tasks = 0..tree.leaf_count().div_ceil(LEAVES_PER_TASK);
    let sums: Vec<f64> = tasks.into_par_iter().map(sum_of_task).collect();
    Ok(normalised(sums.iter().sum::<f64>() / nodes as f64, &digamma, options))
}

/// [`nmi`] for maps of any dimensions, which may differ. On spheres a distance is the angle between two nodes, and
/// above 20,000 nodes the estimator's mean is over a seeded sample of them, which adds an error of about 0.001.
///
/// # Errors
/// As [`nmi`], and if a position is not finite.
pub fn nmi_of_positions(layers: [Positions; 2], options: &NmiOptions, seed: Seed) -> Result<f64> {
    if let [Some(first), Some(second)] = layers.map(Positions::angles) {
        return nmi(Ring::pair([first, second], seed)?.each_ref(), options);
    }
    let nodes = spheres::common_node_count(&layers)?;
    options.check(nodes)?;
    let (k, digamma) = (options.neighbours, shifted_digammas(nodes));
    let maps = [0, 1].map(|layer| {
        let (mut rng, vectors) = (seed.stage("jitter").item(layer).rng(), layers[layer].unit_vectors());
        let moved = vectors.iter().map(|coordinate| coordinate + JITTER * rng.random::<f64>());
        Map::of_vectors(layers[layer].dimension(), moved.collect())
    });
    let [joint, first, second] = [&maps[..], &maps[..1], &maps[1..]].map(|maps| {
        let spheres = Spheres::new(maps.iter().map(|map| (map.positions(), 1.0)).collect());
        let singletons = spheres.groups(|node| node);
        (spheres, singletons)
    });
    let marginal_terms = |&node: &Node| -> f64 {
        let nearest = joint.0.nearest(node, (&joint.1, node), k);
        let term = |(layer, singletons): &(Spheres, _)| {
            let (reach, mut count) = match options.estimator {
                Estimator::First => (nearest[k - 1].0.next_down(), 1),
                Estimator::Second => {
                    (nearest.iter().map(|it| layer.distance(node, it.1)).fold(0.0, f64::max), 0)
                }
            };
            layer.search(node, (singletons, node), reach, &mut |_, _| {
                count += 1;
                reach
            });
            digamma[count] - digamma[k]
        };
        term(&first) + term(&second)
    };
    let mut centres = seed.stage("centres").permutation(nodes);
    centres.truncate(MOST_CENTRES);
    let terms: Vec<f64> = centres.par_iter().map(marginal_terms).collect();
    Ok(normalised(crate::statistics::mean(&terms), &digamma, options))
}

/// Each estimate is its value for identical layers, less the mean excess of the marginal terms over ψ(k).
fn normalised(mean_excess: f64, digamma: &[f64], options: &NmiOptions) -> f64 {
    let least = options.neighbours + usize::from(options.estimator == Estimator::Second);
    1.0 - mean_excess / (digamma[digamma.len() - 1] - digamma[least])
}

/// ψ(n) − ψ(1) for n up to `last`; the constant cancels in every estimate.
fn shifted_digammas(last: usize) -> Vec<f64> {
    let mut values = vec![0.0; last + 1];
    for n in 1..last {
        values[n + 1] = values[n] + 1.0 / n as f64;
    }
    values
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Seed;
    use crate::correlation::testing::{angles_of, literal_nmi, rings, uniform_angles};

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn both_estimators_equal_their_definitions(rings in rings(2, 14..150), neighbours in 1..12usize) {
            for estimator in [Estimator::First, Estimator::Second] {
                let options = NmiOptions { estimator, neighbours };
                let literal = literal_nmi(&angles_of(&rings[0]), &angles_of(&rings[1]), &options);
                prop_assert!((nmi([&rings[0], &rings[1]], &options).unwrap() - literal).abs() < 1e-10);
            }
        }
    }

    #[test]
    fn a_mirrored_copy_gives_one_and_independent_angles_about_zero() {
        let [first, second] = [1, 2].map(|seed| uniform_angles(5000, Seed(seed)));
        let mirrored: Vec<f64> = first.iter().map(|angle| 2.0 - angle).collect();
        let measure = |other: &[f64]| {
            nmi(Ring::pair([&first, other], Seed(0)).unwrap().each_ref(), &NmiOptions::default()).unwrap()
        };
        assert_eq!(measure(&mirrored), 1.0);
        assert!(measure(&second).abs() < 0.01);
        assert!(measure(&[1.0; 5000]).abs() < 0.01);
    }

    #[test]
    fn too_few_nodes_are_refused() {
        let rings = Ring::pair([&[0.0, 1.0, 2.0, 3.0]; 2], Seed(0)).unwrap();
        let error = nmi(rings.each_ref(), &NmiOptions::default()).unwrap_err().to_string();
        assert_eq!(error, "mutual information with 3 neighbours needs at least 5 nodes, but there are 4");
    }
}
