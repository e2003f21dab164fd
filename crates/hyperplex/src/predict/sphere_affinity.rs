//! The affinities of a map on a sphere.
//!
//! On the circle, the arc d is half the number of nodes that are nearer. So it is here, with the cap's area taken from
//! its chord. Affinities then mean the same in every dimension.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::graph::Node;
use crate::model::positions::squared_chord;
use crate::model::sphere_tree::SphereTree;
use crate::model::{UnitVectors, unit_sphere_area};
use crate::simd::{exp2, level, log2};

/// In bits, more than the error of the bounds.
const MARGIN: f32 = 2e-3;

pub(super) struct SphereAffinities {
    vectors: UnitVectors,
    /// The node of each row of the map.
    nodes: Vec<Node>,
    /// Each node's row and weight, which is zero if the map does not place it.
    sites: Vec<(Node, f32)>,
    /// d over the D-th power of the chord.
    crowding: f32,
    bands: Vec<SphereTree>,
}

impl SphereAffinities {
    pub(super) fn new(nodes: usize, placed: &[Node], kappa: &[f64], vectors: &UnitVectors) -> Self {
        let (dimension, scale) = (vectors.dimension(), crate::statistics::mean(kappa).sqrt());
        let weights: Vec<f32> = kappa.iter().map(|kappa| (kappa / scale) as f32).collect();
        let mut sites = vec![(0, 0.0); nodes];
        (0..).zip(placed).for_each(|(row, &node)| sites[node as usize] = (row, weights[row as usize]));
        let share = unit_sphere_area(dimension - 1) / dimension as f64 / unit_sphere_area(dimension);
        let logarithms: Vec<f32> = weights.iter().map(|weight| weight.log2()).collect();
        Self {
            vectors: vectors.clone(),
            nodes: placed.into(),
            sites,
            crowding: (share * placed.len() as f64 / 2.0) as f32,
            bands: SphereTree::bands(dimension + 1, vectors.coordinates(), &logarithms),
        }
    }

    pub(super) fn places(&self, node: Node) -> bool {
        self.sites[node as usize].1 > 0.0
    }

    pub(super) fn affinity(&self, pair: [Node; 2]) -> f32 {
        let [a, b] = pair.map(|node| self.sites[node as usize]);
        let chord = squared_chord(self.vectors.get(a.0), self.vectors.get(b.0)).sqrt() as f32;
        let arc = (0..self.vectors.dimension()).fold(self.crowding, |arc, _| arc * chord);
        a.1 * b.1 / (arc + 1.0)
    }

    pub(super) fn for_each_close(&self, source: Node, first: Node, least: f32, visit: &mut dyn FnMut(Node)) {
        let ((row, weight), power) = (self.sites[source as usize], self.vectors.dimension() as f32 / 2.0);
        let lightest = (least / weight).log2() - MARGIN;
        for band in &self.bands {
            dispatch!(level(), simd => band.for_each_admitted(
                simd,
                self.vectors.get(row),
                #[inline(always)]
                |cells| {
                    let arcs = exp2(log2(cells.squared_chords.max(1e-30)) * power) * self.crowding;
                    (cells.weights - log2(arcs + 1.0)).simd_ge(lightest).to_bitmask()
                },
                |row| {
                    let node = self.nodes[row as usize];
                    if node >= first && self.affinity([source, node]) >= least {
                        visit(node);
                    }
                },
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, GenerateOptions, generate};
    use crate::{Seed, Silent};

    #[test]
    fn a_search_finds_exactly_the_close_nodes() {
        for dimension in [2, 3, 10] {
            let options = GenerateOptions { nodes: 600, dimension, ..Default::default() };
            let planted = generate(Family::S1, &options, Seed(2), &Silent).unwrap();
            let (map, placed) = (planted.any_map(0).unwrap(), &Seed(3).permutation(650)[..600]);
            let index =
                SphereAffinities::new(650, placed, map.kappa.as_ref().unwrap(), map.sphere.as_ref().unwrap());
            for (source, least) in (0..650).zip([0.01, 0.3, 2.0].into_iter().cycle()) {
                let (mut found, first) = (Vec::new(), source / 2);
                index.for_each_close(source, first, least, &mut |node| found.push(node));
                found.sort_unstable();
                assert_eq!(
                    found,
                    Vec::from_iter((first..650).filter(|&node| index.affinity([source, node]) >= least))
                );
            }
        }
    }
}
