//! A layer's nodes in order around the circle, with ties between equal angles broken by the seed.

use std::f64::consts::TAU;
use std::hint::select_unpredictable;

use rand::RngExt;
use rayon::slice::ParallelSliceMut;

use crate::graph::{Node, inverse};
use crate::model::Positions;
use crate::model::angle::wrap;
use crate::model::sphere_tree::arranged;
use crate::{Result, Seed, require};

/// How far equal angles are spread, as a share of the mean spacing of nodes.
const JITTER: f64 = 1e-5;

/// A layer's angles, sorted. A node's rank is its place in that order.
#[derive(Clone, Debug, PartialEq)]
pub struct Ring {
    /// The angle at each rank, in [0, 2π).
    pub(super) sorted: Vec<f64>,
    /// The node at each rank.
    pub(super) order: Vec<Node>,
    /// The rank of each node.
    pub(super) rank: Vec<u32>,
}

impl Ring {
    /// Sorts each node's angle, in radians. Equal angles are moved apart by a seeded positive jitter far below the
    /// node spacing; the others stay exactly as they are. Give each layer its own seed.
    ///
    /// # Errors
    /// If an angle is not finite.
    pub fn new(angles: &[f64], seed: Seed) -> Result<Self> {
        if let Some(node) = angles.iter().position(|angle| !angle.is_finite()) {
            require!(
                false,
                format!("angles must be finite, but the one at index {node} is {}", angles[node])
            );
        }
        let mut entries = sorted_entries(angles);
        let (width, mut rng) = (JITTER * TAU / angles.len() as f64, seed.stage("jitter").rng());
        let mut ceiling = TAU;
        for tied in entries.chunk_by_mut(|a, b| a.0 == b.0).rev() {
            let angle = tied[0].0;
            if tied.len() > 1 {
                // The draws are sorted before they are added, so that rounding cannot leave the order to node ids.
                tied.sort_unstable_by_key(|entry| entry.1);
                tied.iter_mut().for_each(|entry| entry.0 = rng.random());
                tied.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                let room = width.min((ceiling - angle) / 2.0);
                tied.iter_mut().for_each(|entry| entry.0 = (angle + room * entry.0).min(TAU.next_down()));
            }
            ceiling = angle;
        }
        Ok(Self::from_entries(entries))
    }

    /// The rings of any number of layers, each with its own jitter.
    ///
    /// # Errors
    /// If an angle is not finite.
    pub fn layers<'a>(angles: impl IntoIterator<Item = &'a [f64]>, seed: Seed) -> Result<Vec<Self>> {
        angles.into_iter().enumerate().map(|(layer, angles)| Self::new(angles, seed.item(layer))).collect()
    }

    /// [`layers`](Self::layers), for two.
    ///
    /// # Errors
    /// If an angle is not finite.
    pub fn pair(angles: [&[f64]; 2], seed: Seed) -> Result<[Self; 2]> {
        Ok([Self::new(angles[0], seed.item(0))?, Self::new(angles[1], seed.item(1))?])
    }

    /// An order in which near nodes mostly follow each other, for what needs no more than that. It is the ring of
    /// angles on the circle, and on a sphere the order of a k-d tree, evenly spaced.
    pub(crate) fn tour(positions: Positions, seed: Seed) -> Result<Self> {
        let Positions::Sphere(vectors) = positions else {
            return Self::new(positions.angles().unwrap_or_default(), seed);
        };
        let nodes = positions.node_count();
        let order = arranged(vectors.dimension() + 1, vectors.coordinates(), (0..nodes as Node).collect(), 1);
        Ok(Self::from_entries((0..nodes).map(|rank| TAU * rank as f64 / nodes as f64).zip(order).collect()))
    }

    /// The ring of finite angles whose ties are already broken.
    pub(super) fn without_jitter(angles: &[f64]) -> Self {
        Self::from_entries(sorted_entries(angles))
    }

    fn from_entries(entries: Vec<(f64, Node)>) -> Self {
        let (sorted, order): (Vec<f64>, Vec<Node>) = entries.into_iter().unzip();
        Self { rank: inverse(&order), sorted, order }
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.order.len()
    }

    /// The rank of each node.
    pub fn ranks(&self) -> &[u32] {
        &self.rank
    }

    /// A node's angle, in [0, 2π).
    #[inline]
    pub fn angle(&self, node: Node) -> f64 {
        self.sorted[self.rank[node as usize] as usize]
    }

    /// The same angles, where each node takes that of its partner. `partners` must be a permutation.
    #[must_use]
    pub fn reassigned(&self, partners: &[Node]) -> Self {
        let rank: Vec<u32> = partners.iter().map(|&partner| self.rank[partner as usize]).collect();
        Self { sorted: self.sorted.clone(), order: inverse(&rank), rank }
    }

    /// The first rank at or after an angle; the node count if there is none.
    pub(super) fn rank_at(&self, angle: f64) -> usize {
        let angle = wrap(angle);
        self.sorted.partition_point(|&other| other < angle)
    }

    /// For each of several nodes' angles, how many other nodes are no farther than its reach. It rounds exactly as
    /// [`separation`](crate::model::angle::separation) does.
    pub(super) fn counts_within<const N: usize>(&self, angles: &[f64; N], reaches: &[f64; N]) -> [usize; N] {
        let sorted = &self.sorted[..];
        let ends: [usize; N] = partition_points(sorted, |node, other| other - angles[node] <= reaches[node]);
        let starts: [usize; N] = partition_points(sorted, |node, other| angles[node] - other > reaches[node]);
        let mut counts = [0; N];
        for node in 0..N {
            let (angle, reach, start, end) = (angles[node], reaches[node], starts[node], ends[node]);
            let mut count = end.saturating_sub(start);
            if end == sorted.len() {
                count += sorted[..start].partition_point(|&other| TAU - (angle - other) <= reach);
            }
            if start == 0 {
                count += sorted.len()
                    - end
                    - sorted[end..].partition_point(|&other| TAU - (other - angle) > reach);
            }
            counts[node] = count.saturating_sub(1);
        }
        counts
    }
}

/// Several binary searches of one list in lockstep, so that each waits for memory while the others do.
#[inline(always)]
fn partition_points<const N: usize>(sorted: &[f64], is_before: impl Fn(usize, f64) -> bool) -> [usize; N] {
    let (mut points, mut size) = ([0; N], sorted.len());
    while size > 1 {
        let half = size / 2;
        for (search, point) in points.iter_mut().enumerate() {
            *point = select_unpredictable(is_before(search, sorted[*point + half]), *point + half, *point);
        }
        size -= half;
    }
    for (search, point) in points.iter_mut().enumerate() {
        *point += usize::from(is_before(search, sorted[*point]));
    }
    points
}

fn sorted_entries(angles: &[f64]) -> Vec<(f64, Node)> {
    // Adding zero turns −0 into +0, after which the bits sort as the numbers do.
    let mut entries: Vec<(f64, Node)> = angles.iter().map(|&angle| wrap(angle) + 0.0).zip(0..).collect();
    entries.par_sort_unstable_by_key(|entry| entry.0.to_bits());
    entries
}

/// The number of nodes that the rings share.
pub(super) fn common_node_count(rings: &[&Ring]) -> Result<usize> {
    let counts: Vec<usize> = rings.iter().map(|ring| ring.node_count()).collect();
    require!(!counts.is_empty(), "the measure needs the angles of a layer");
    require!(
        counts.iter().all(|&count| count == counts[0]),
        "every layer must have one angle for each node, but they have {counts:?}"
    );
    Ok(counts[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_angles_move_and_the_seed_orders_them() {
        let angles = [2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0];
        let [first, second] = Ring::pair([&angles, &angles], Seed(0)).unwrap();
        assert_eq!((first.angle(0), first.angle(7)), (2.0, TAU - 1.0));
        assert!((1..7).all(|node| (1.0..1.0001).contains(&first.angle(node))));
        assert!(first.sorted.is_sorted_by(|a, b| a < b));
        assert_ne!(first.order, second.order);
    }

    #[test]
    fn an_angle_that_is_not_a_number_is_refused() {
        let error = Ring::new(&[0.0, f64::NAN], Seed(0)).unwrap_err();
        assert_eq!(error.to_string(), "angles must be finite, but the one at index 1 is NaN");
    }
}
