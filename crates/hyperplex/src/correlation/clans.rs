//! Clans: the components of the graph that links nodes closer than a window θ_w in every layer.
//!
//! The resolution is z = 1/(1 + θ_w/θ_c), with θ_c = 2π ln N / N (Eq. (3) of the clans paper). This is single linkage
//! under the maximum norm on a torus, so one minimum spanning tree gives every z. Borůvka's method finds it.
//!
//! On a sphere, as on the circle, θ_c is the angle within which a node has 2 ln N others on average.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::Ring;
use super::ring::common_node_count;
use super::spheres::{self, Spheres};
use super::torus_tree::{LEAF, Neighbours, TorusTree};
use crate::graph::{Edge, Partition, UnionFind};
use crate::model::{Positions, unit_sphere_area};
use crate::{Progress, Result, Seed, require};

const MOST_STEPS: usize = 1_000_000;

/// The resolutions at which [`ClanTree::curve`] counts the clans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ClanOptions {
    /// Count the clans at this many equal steps of z from 0 to 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().steps))]
    pub steps: usize,
    /// Count them instead at every z where a clan splits, which gives the exact curve
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "steps"))]
    pub splits: bool,
}

impl Default for ClanOptions {
    fn default() -> Self {
        Self { steps: 200, splits: false }
    }
}

/// The clans at every resolution.
#[derive(Clone, Debug, PartialEq)]
pub struct ClanTree {
    nodes: usize,
    /// θ_c, in the units of the links' lengths.
    window: f64,
    /// The spanning tree's edges with their lengths, shortest first.
    links: Vec<(f64, Edge)>,
}

/// The clans at one resolution, counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClanCensus {
    /// The resolution, from 0 (one clan) to 1 (every node alone).
    pub z: f64,
    /// The number of clans.
    pub clans: usize,
    /// The size of the largest.
    pub largest: usize,
    /// The size-weighted mean size of the others; 0 if there are none.
    pub mean_size: f64,
}

impl ClanTree {
    /// The clans of some layers, in about O(N log N) time for a few. Those of one are the arcs between its wide gaps.
    ///
    /// # Errors
    /// If there is no ring or fewer than two nodes, or the rings differ in size.
    pub fn new(rings: &[&Ring], progress: &dyn Progress) -> Result<Self> {
        let nodes = common_node_count(rings)?;
        require!(nodes >= 2, "clans need at least 2 nodes, but there are {nodes}");
        let tree = TorusTree::new(&if rings.len() == 1 { rings.repeat(2) } else { rings.into() });
        let exits = |parts: &Partition, isolation: &mut [f64]| shortest_exits(&tree, parts, isolation);
        let mut found = Self::spanning(nodes, characteristic_window(1, nodes), progress, exits)?;
        found.links.iter_mut().for_each(|link| link.1 = link.1.map(|point| tree.nodes[point as usize]));
        Ok(found)
    }

    /// The clans of maps of any dimensions, in which each layer's angles count in units of its own θ_c. The seed breaks
    /// ties on circles, as in [`Ring::layers`].
    ///
    /// # Errors
    /// As [`new`](Self::new), and if a position is not finite.
    pub fn of_positions(layers: &[Positions], seed: Seed, progress: &dyn Progress) -> Result<Self> {
        if let Some(angles) = layers.iter().map(|layer| layer.angles()).collect::<Option<Vec<_>>>() {
            return Self::new(&Vec::from_iter(&Ring::layers(angles, seed)?), progress);
        }
        let nodes = spheres::common_node_count(layers)?;
        require!(nodes >= 2, "clans need at least 2 nodes, but there are {nodes}");
        let window = |layer: &Positions| characteristic_window(layer.dimension(), nodes);
        let least = layers.iter().map(window).fold(f64::INFINITY, f64::min);
        let spheres = Spheres::new(layers.iter().map(|layer| (*layer, least / window(layer))).collect());
        Self::spanning(nodes, least, progress, |parts, isolation| {
            shortest_exits_on_spheres(&spheres, parts, isolation)
        })
    }

    /// Borůvka's method, from a search like [`shortest_exits`].
    fn spanning(
        nodes: usize,
        window: f64,
        progress: &dyn Progress,
        exits: impl Fn(&Partition, &mut [f64]) -> Vec<(f64, Edge)>,
    ) -> Result<Self> {
        let mut sets = UnionFind::new(nodes);
        let mut links = Vec::with_capacity(nodes - 1);
        let mut isolation = vec![0.0; nodes];
        progress.begin("Finding clans", nodes as u64 - 1);
        while links.len() < nodes - 1 {
            let before = links.len();
            for (length, ends) in exits(&Partition::from_sets(&mut sets, nodes), &mut isolation) {
                // Exits of equal length may close a cycle, and then any one of them can be left out.
                if sets.union(ends[0], ends[1]).is_some() {
                    links.push((length, ends));
                }
            }
            progress.advance((links.len() - before) as u64)?;
        }
        links.sort_unstable_by_key(|link| link.0.to_bits());
        Ok(Self { nodes, window, links })
    }

    /// Each node's clan at a resolution.
    ///
    /// # Errors
    /// If `z` is not between 0 and 1.
    pub fn clans(&self, z: f64) -> Result<Partition> {
        let mut sets = UnionFind::new(self.nodes);
        for &(_, [a, b]) in &self.links[..self.links_at(z)?] {
            sets.union(a, b);
        }
        Ok(Partition::from_sets(&mut sets, self.nodes))
    }

    /// The census at each of these resolutions, in one pass.
    ///
    /// # Errors
    /// If a resolution is not between 0 and 1.
    pub fn census(&self, resolutions: &[f64]) -> Result<Vec<ClanCensus>> {
        let by_links = self.census_by_links();
        resolutions.iter().map(|&z| Ok(ClanCensus { z, ..by_links[self.links_at(z)?] })).collect()
    }

    /// The census as z runs from 0 to 1.
    ///
    /// # Errors
    /// If the number of steps is 0 or over a million.
    pub fn curve(&self, options: &ClanOptions) -> Result<Vec<ClanCensus>> {
        let steps = options.steps;
        require!(
            (1..=MOST_STEPS).contains(&steps),
            "steps" = steps,
            "the number of steps must be from 1 to {MOST_STEPS}"
        );
        if options.splits {
            return Ok(self.splits());
        }
        self.census(&(0..=steps).map(|step| step as f64 / steps as f64).collect::<Vec<_>>())
    }

    /// The census at z = 0 and at each z where a clan splits. Each holds until the next.
    fn splits(&self) -> Vec<ClanCensus> {
        let mut splits = self.census_by_links();
        splits.dedup_by_key(|census| census.z);
        splits.reverse();
        splits
    }

    /// The N − 1 links that join the clans, each with the resolution from which it is cut, highest first.
    pub fn links(&self) -> impl Iterator<Item = (f64, Edge)> + '_ {
        self.links.iter().map(|&(length, ends)| (1.0 / (1.0 + length / self.window), ends))
    }

    /// How many links are shorter than the window at a resolution.
    fn links_at(&self, z: f64) -> Result<usize> {
        require!((0.0..=1.0).contains(&z), "the resolution z must be between 0 and 1, not {z}");
        let window = (1.0 / z.abs() - 1.0) * self.window;
        Ok(self.links.partition_point(|link| link.0 < window))
    }

    /// The census with the shortest 0, 1, … N − 1 links, each with the lowest z at which it holds.
    fn census_by_links(&self) -> Vec<ClanCensus> {
        let mut sets = UnionFind::new(self.nodes);
        let (mut largest, mut squares) = (1, self.nodes);
        let mut censuses = Vec::with_capacity(self.nodes);
        for (z, [a, b]) in self.links() {
            let mean_size = (squares - largest * largest) as f64 / (self.nodes - largest) as f64;
            censuses.push(ClanCensus { z, clans: self.nodes - censuses.len(), largest, mean_size });
            let [first, second] = sets.union(a, b).expect("a tree has no cycle");
            largest = largest.max(first + second);
            squares += 2 * first * second;
        }
        censuses.push(ClanCensus { z: 0.0, clans: 1, largest, mean_size: 0.0 });
        censuses
    }
}

/// θ_c. On a sphere, the cap within it is taken to be flat.
pub(super) fn characteristic_window(dimension: usize, nodes: usize) -> f64 {
    let on_circle = TAU * (nodes as f64).ln() / nodes as f64;
    if dimension == 1 {
        return on_circle;
    }
    let unit_ball = unit_sphere_area(dimension - 1) / dimension as f64;
    (2.0 * on_circle / TAU * unit_sphere_area(dimension) / unit_ball).powf(1.0 / dimension as f64)
}

/// The resolution at which to list the clans of these trees. It is 0.4 or, if the largest clan then has over a third of
/// the nodes on average, the next hundredth at which it has not.
///
/// At 0.4 the window is one and a half times the widest gap that chance leaves between angles, so a group that moves as
/// one stays whole.
pub fn clan_resolution(trees: &[ClanTree]) -> f64 {
    let steps: Vec<f64> = (40..100).map(|step| f64::from(step) / 100.0).collect();
    let censuses: Vec<Vec<ClanCensus>> = trees.iter().flat_map(|tree| tree.census(&steps)).collect();
    let nodes: usize = trees.iter().map(|tree| tree.nodes).sum();
    let has_no_giant =
        |&step: &usize| 3 * censuses.iter().map(|census| census[step].largest).sum::<usize>() <= nodes;
    steps[(0..steps.len()).find(has_no_giant).unwrap_or(0)]
}

/// The shortest link out of each part. `isolation` is a lower bound on each point's distance to another part; it
/// stays valid as parts merge, and spares the points deep inside a part their search.
fn shortest_exits(tree: &TorusTree, parts: &Partition, isolation: &mut [f64]) -> Vec<(f64, Edge)> {
    let groups = tree.groups(|point| parts.labels[point]);
    let mut exits = vec![(f64::INFINITY, [0, 0]); parts.sizes.len()];
    for leaf in 0..tree.leaf_count() {
        let mut reach = [0.0; LEAF];
        for point in tree.points(leaf) {
            let shortest = exits[parts.labels[point] as usize].0;
            reach[point % LEAF] = if isolation[point] < shortest { shortest } else { 0.0 };
        }
        if reach == [0.0; LEAF] {
            continue;
        }
        let mut nearest = [Neighbours::within(reach)];
        tree.search(leaf, &groups, &mut nearest);
        for (lane, point) in tree.points(leaf).enumerate() {
            let (distance, exit) = (nearest[0].distance[lane], &mut exits[parts.labels[point] as usize]);
            isolation[point] = isolation[point].max(distance);
            if distance < reach[lane].min(exit.0) {
                *exit = (distance, [point as u32, nearest[0].point(lane) as u32]);
            }
        }
    }
    exits
}

/// Like [`shortest_exits`], on spheres.
fn shortest_exits_on_spheres(
    spheres: &Spheres,
    parts: &Partition,
    isolation: &mut [f64],
) -> Vec<(f64, Edge)> {
    let groups = spheres.groups(|node| parts.labels[node as usize]);
    let mut exits = vec![(f64::INFINITY, [0, 0]); parts.sizes.len()];
    for &node in spheres.nodes() {
        let (part, isolation) = (parts.labels[node as usize], &mut isolation[node as usize]);
        let exit = &mut exits[part as usize];
        if *isolation < exit.0 {
            spheres.search(node, (&groups, part), exit.0, &mut |other, distance| {
                *exit = (distance, [node, other]);
                distance.next_down()
            });
            *isolation = exit.0;
        }
    }
    exits
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::correlation::testing::rings;
    use crate::graph::mutual_components;
    use crate::model::angle::separation;
    use crate::{Seed, Silent};

    fn literal_clans(rings: &[&Ring], z: f64) -> Partition {
        let nodes = rings[0].node_count();
        let window = (1.0 / z - 1.0) * TAU * (nodes as f64).ln() / nodes as f64;
        let close: Vec<Edge> = (0..nodes as u32)
            .flat_map(|a| (0..a).map(move |b| [b, a]))
            .filter(|&[a, b]| rings.iter().all(|ring| separation(ring.angle(a), ring.angle(b)) < window))
            .collect();
        mutual_components(nodes, &[&close])
    }

    fn assert_literal(rings: &[&Ring], z: f64) {
        let (tree, literal) = (ClanTree::new(rings, &Silent).unwrap(), literal_clans(rings, z));
        assert_eq!(tree.clans(z).unwrap(), literal);
        let mut sizes = literal.sizes;
        sizes.sort_unstable();
        let (clans, largest) = (sizes.len(), sizes.pop().unwrap());
        let squares: usize = sizes.iter().map(|size| size * size).sum();
        let mean_size = squares as f64 / sizes.iter().sum::<usize>().max(1) as f64;
        let expected = ClanCensus { z, clans, largest, mean_size };
        assert_eq!(tree.census(&[z]).unwrap(), [expected]);
        assert_eq!(ClanCensus { z, ..*tree.splits().iter().rfind(|split| split.z <= z).unwrap() }, expected);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn clans_equal_their_definition(rings in (2..5usize).prop_flat_map(|layers| rings(layers, 2..200)), z in 0.0..1.0) {
            for z in [0.0, z, z * z, 0.999_999, 1.0] {
                assert_literal(&rings.iter().collect::<Vec<_>>(), z);
            }
        }
    }

    #[test]
    fn the_chosen_resolution_gives_planted_blocks_and_no_giant() {
        let places = Seed(0).permutation(40);
        let layers: [Vec<f64>; 2] = [
            (0..640).map(|node| f64::from(node) * TAU / 640.0).collect(),
            (0..640).map(|node| f64::from(16 * places[node / 16] + node as u32 % 16) * TAU / 640.0).collect(),
        ];
        let tree = ClanTree::new(&Ring::pair([&layers[0], &layers[1]], Seed(0)).unwrap().each_ref(), &Silent)
            .unwrap();
        let z = clan_resolution(std::slice::from_ref(&tree));
        assert!(z == 0.4 && (25..=40).contains(&tree.clans(z).unwrap().sizes.len()));

        let angles = Vec::from_iter((0..640).map(|node| f64::from(Seed(0).item(node).fraction()) * TAU));
        let alone = ClanTree::new(&[&Ring::new(&angles, Seed(0)).unwrap()], &Silent).unwrap();
        let z = clan_resolution(std::slice::from_ref(&alone));
        let largest = alone.census(&[z - 0.01, z]).unwrap();
        assert!(z > 0.4 && largest[0].largest > 213 && largest[1].largest <= 213);
    }

    #[test]
    fn a_lattice_whose_distances_all_tie_has_the_literal_clans() {
        let layers =
            [1, 7].map(|step| (0..200).map(|node| f64::from(node * step % 200) / 32.0).collect::<Vec<_>>());
        let rings = Ring::pair([&layers[0], &layers[1]], Seed(0)).unwrap();
        for step in 0..=20 {
            assert_literal(&rings.each_ref(), f64::from(step) / 20.0);
        }
    }
}
