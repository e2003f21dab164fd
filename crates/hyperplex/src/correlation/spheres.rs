//! The nodes as points in the product of several layers' spheres, under the maximum norm on their angles.
//!
//! This is to maps of any dimension what the torus tree is to circles. One k-d tree holds each node's unit vectors end
//! to end. A chord is no longer than its angle, so the mean of the layers' squared chords bounds the norm from below.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::graph::{Node, set_bits};
use crate::model::Positions;
use crate::model::sphere_tree::SphereTree;
use crate::simd::{LANES, level};
use crate::{Result, require};

/// The group of a cell whose nodes are in several.
const MIXED: u32 = u32::MAX;

pub(crate) struct Spheres<'a> {
    /// Each layer, and the factor of at most 1 by which its angles count.
    layers: Vec<(Positions<'a>, f64)>,
    axes: usize,
    points: Vec<f64>,
    tree: SphereTree,
}

/// The group of each cell of the tree, by level.
pub(crate) struct Groups(Vec<Vec<u32>>);

/// The number of nodes that each of some layers places.
pub(super) fn common_node_count(layers: &[Positions]) -> Result<usize> {
    let counts: Vec<usize> = layers.iter().map(|layer| layer.node_count()).collect();
    let are_alike = !counts.is_empty() && counts.iter().all(|&count| count == counts[0]);
    require!(are_alike, "give one map or more, each of the same nodes; these have {counts:?}");
    layers.iter().try_for_each(|layer| layer.check()).map(|()| counts[0])
}

impl<'a> Spheres<'a> {
    /// The layers must place the same nodes, and at least one.
    pub fn new(layers: Vec<(Positions<'a>, f64)>) -> Self {
        let (nodes, axes) = (layers[0].0.node_count(), layers.iter().map(|it| it.0.dimension() + 1).sum());
        let (mut points, mut offset) = (vec![0.0; nodes * axes], 0);
        for &(positions, scale) in &layers {
            let (vectors, width) = (positions.unit_vectors(), positions.dimension() + 1);
            for (point, vector) in points.chunks_exact_mut(axes).zip(vectors.chunks_exact(width)) {
                point[offset..].iter_mut().zip(vector).for_each(|(to, from)| *to = scale * from);
            }
            offset += width;
        }
        let tree = SphereTree::new(axes, &points, (0..nodes as Node).collect(), |_| 0.0);
        Self { layers, axes, points, tree }
    }

    /// The nodes, in an order in which near ones mostly follow each other.
    pub fn nodes(&self) -> &[Node] {
        &self.tree.nodes
    }

    pub fn distance(&self, a: Node, b: Node) -> f64 {
        self.layers.iter().map(|(positions, scale)| scale * positions.separation(a, b)).fold(0.0, f64::max)
    }

    pub fn groups(&self, group_of: impl Fn(Node) -> u32) -> Groups {
        let common = |cell: &[u32]| if cell.iter().all(|&group| group == cell[0]) { cell[0] } else { MIXED };
        let above =
            |cells: &Vec<u32>| (cells.len() > LANES).then(|| cells.chunks(LANES).map(common).collect());
        let points = self.tree.nodes.iter().map(|&node| group_of(node)).collect();
        Groups(std::iter::successors(Some(points), above).collect())
    }

    /// The nodes outside a group that are nearest to one, with their distances, nearest first.
    pub fn nearest(&self, node: Node, outside: (&Groups, u32), count: usize) -> Vec<(f64, Node)> {
        let mut nearest = vec![(f64::INFINITY, node); count];
        self.search(node, outside, f64::INFINITY, &mut |other, distance| {
            nearest.insert(nearest.partition_point(|found| found.0 < distance), (distance, other));
            nearest.pop();
            nearest[count - 1].0
        });
        nearest
    }

    /// Shows `visit` each node outside the group `own`, with its distance, that is within `reach` of a node. What it
    /// returns is the reach from then on.
    pub fn search(
        &self,
        node: Node,
        (groups, own): (&Groups, u32),
        mut reach: f64,
        visit: &mut dyn FnMut(Node, f64) -> f64,
    ) {
        let from = &self.points[node as usize * self.axes..][..self.axes];
        dispatch!(level(), simd => self.tree.walk(simd, from, 0, #[inline(always)] |cells| {
            let bound = (1.0001 * self.layers.len() as f64 * reach * reach) as f32;
            let mut near = cells.squared_chords.simd_le(bound).to_bitmask() & cells.occupied();
            for lane in set_bits(near) {
                if groups.0[cells.level][cells.first + lane] == own {
                    near ^= 1 << lane;
                } else if cells.level == 0 {
                    let other = self.tree.nodes[cells.first + lane];
                    let distance = self.distance(node, other);
                    if distance <= reach {
                        reach = visit(other, distance);
                    }
                }
            }
            near
        }));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::RngExt;

    use crate::correlation::{ClanTree, Estimator, NmiOptions, Ring, nmi, nmi_of_positions};
    use crate::graph::{Node, mutual_components};
    use crate::model::{Map, Positions};
    use crate::{Seed, Silent};

    /// Two maps whose nodes lie about the same few centres.
    fn maps(nodes: usize, dimensions: [usize; 2], spread: f64, seed: u64) -> [Map; 2] {
        let mut rng = Seed(seed).rng();
        dimensions.map(|dimension| {
            let centres: Vec<f64> = (0..5 * (dimension + 1)).map(|_| rng.random_range(-1.0..1.0)).collect();
            let near = centres.iter().cycle().map(|centre| centre + spread * rng.random_range(-1.0..1.0));
            Map::of_vectors(dimension, near.take(nodes * (dimension + 1)).collect())
        })
    }

    fn literal_nmi(layers: [Positions; 2], k: usize) -> f64 {
        let nodes = layers[0].node_count() as Node;
        let digamma = |n: usize| (1..n).map(|term| 1.0 / term as f64).sum::<f64>();
        let mut sum = 0.0;
        for node in 0..nodes {
            let others = (0..nodes).filter(|&other| other != node);
            let mut gaps: Vec<[f64; 2]> =
                others.map(|other| layers.map(|it| it.separation(node, other))).collect();
            gaps.sort_by(|a, b| a[0].max(a[1]).total_cmp(&b[0].max(b[1])));
            for axis in 0..2 {
                let reach = gaps[..k].iter().map(|gap| gap[axis]).fold(0.0, f64::max);
                sum += digamma(gaps.iter().filter(|gap| gap[axis] <= reach).count());
            }
        }
        let information = digamma(k) - 1.0 / k as f64 - sum / f64::from(nodes) + digamma(nodes as usize);
        information / (digamma(nodes as usize) - digamma(k + 1))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(24))]

        #[test]
        fn the_nmi_is_the_literal_one(
            nodes in 6..300usize, dimensions in [1..6usize, 2..11usize], spread in 0.1..5.0, k in 1..5usize, seed: u64,
        ) {
            let maps = maps(nodes, dimensions, spread, seed);
            let (layers, options) = (maps.each_ref().map(Map::positions), NmiOptions { neighbours: k, ..Default::default() });
            let found = nmi_of_positions(layers, &options, Seed(0)).unwrap();
            prop_assert!((found - literal_nmi(layers, k)).abs() < 1e-3, "{} for {}", found, literal_nmi(layers, k));
        }

        #[test]
        fn clans_are_the_components_of_near_pairs(
            nodes in 2..400usize, dimensions in [1..4usize, 2..6usize], spread in 0.0..2.0, z in 0.4..0.9, seed: u64,
        ) {
            let maps = maps(nodes, dimensions, spread, seed);
            let layers = maps.each_ref().map(Map::positions);
            let window = |layer: &Positions| (1.0 / z - 1.0) * super::super::clans::characteristic_window(layer.dimension(), nodes);
            let is_near = |&[a, b]: &[Node; 2]| layers.iter().all(|layer| layer.separation(a, b) < window(layer));
            let near: Vec<_> = (0..nodes as Node).flat_map(|b| (0..b).map(move |a| [a, b])).filter(is_near).collect();
            let found = ClanTree::of_positions(&layers, Seed(0), &Silent).unwrap().clans(z).unwrap();
            prop_assert_eq!(found.sizes.len(), mutual_components(nodes, &[&near]).sizes.len());
            prop_assert!(near.iter().all(|&[a, b]| found.labels[a as usize] == found.labels[b as usize]));
        }
    }

    #[test]
    fn both_estimators_are_the_circles_on_an_equator() {
        let circles = maps(500, [1, 1], 0.3, 1);
        let equators = circles.each_ref().map(|map| {
            Map::of_vectors(2, map.theta.iter().flat_map(|angle| [angle.cos(), angle.sin(), 0.0]).collect())
        });
        let rings = Ring::pair([&circles[0].theta, &circles[1].theta], Seed(0)).unwrap();
        for estimator in [Estimator::First, Estimator::Second] {
            let options = NmiOptions { estimator, ..Default::default() };
            let found = nmi_of_positions(equators.each_ref().map(Map::positions), &options, Seed(0)).unwrap();
            assert!(
                (found - nmi(rings.each_ref(), &options).unwrap()).abs() < 1e-3,
                "{estimator:?}: {found}"
            );
        }
    }

    #[test]
    fn threads_and_instruction_sets_change_nothing() {
        let maps = maps(700, [2, 3], 0.5, 2);
        let layers = maps.each_ref().map(Map::positions);
        crate::simd::assert_same_on_every_path(|| {
            let found = nmi_of_positions(layers, &NmiOptions::default(), Seed(0)).unwrap();
            (found, ClanTree::of_positions(&layers, Seed(0), &Silent).unwrap())
        });
    }
}
