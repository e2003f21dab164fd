//! A sphere on paper.
//!
//! S² has Hammer's projection, which keeps areas. No projection of a higher sphere keeps its regions apart, so there
//! each node is drawn to its nearest neighbours on the sphere and pushed from random others, as in LargeVis (Tang, Liu,
//! Zhang and Mei, 2016). That keeps who is near whom, but not the distances between far nodes.

use nalgebra::DMatrix;
use rand::RngExt;
use rayon::prelude::*;

use crate::Seed;
use crate::correlation::Spheres;
use crate::graph::{Node, inverse};
use crate::model::positions::{dot, squared_chord};
use crate::model::{Positions, UnitVectors};

/// A picture decides no result, so it is the same for any seed.
const SEED: Seed = Seed(0);

/// With fewer, an even cloud of nodes is torn into clumps that mean nothing.
const NEIGHBOURS: usize = 30;

/// The random nodes that push a node for each neighbour that draws it.
const PUSHES: usize = 5;

/// Keeps the push between near nodes finite.
const SOFTENING: f64 = 0.05;

const ROUNDS: usize = 100;

/// Pulls and pushes untangle only so many nodes. Any others are put among the nearest of those.
const LANDMARKS: usize = 3000;
const NEAREST_LANDMARKS: usize = 6;

/// Each node's place in the unit disk. Those of a circle are on its rim, and those of S² are as [`hammer`] has them.
///
/// ```
/// use hyperplex::generate::{Family, GenerateOptions, generate};
///
/// let options = GenerateOptions { nodes: 100, dimension: 4, ..Default::default() };
/// let planted = generate(Family::S1, &options, hyperplex::Seed(0), &hyperplex::Silent)?;
/// assert_eq!(hyperplex::flat::flattened(planted.any_map(0)?.positions()).len(), 100);
/// # Ok::<(), hyperplex::Error>(())
/// ```
pub fn flattened(positions: Positions) -> Vec<[f64; 2]> {
    match positions {
        Positions::Circle(_) => positions.unit_vectors().as_chunks().0.into(),
        Positions::Sphere(vectors) if vectors.dimension() == 2 => {
            upright(vectors).into_iter().map(hammer).collect()
        }
        Positions::Sphere(vectors) => into_unit_disk(by_landmarks(vectors)),
    }
}

/// Hammer's projection of a unit vector, in the unit disk; draw it twice as wide as high. The first axis points to
/// its centre and the third to its top.
pub fn hammer([x, y, z]: [f64; 3]) -> [f64; 2] {
    let (parallel, (sine, cosine)) = (libm::hypot(x, y), (y.atan2(x) / 2.0).sin_cos());
    let scale = (1.0 + parallel * cosine).sqrt();
    [parallel * sine / scale, z / scale]
}

/// The nodes of S², turned so that the equator is their widest circle and the fewest are at the edge of [`hammer`]'s
/// projection.
pub fn upright(vectors: &UnitVectors) -> Vec<[f64; 3]> {
    const TURNS: u32 = 72;
    let points = principal_coordinates(vectors);
    let turned = |turn: u32| {
        let (sine, cosine) = (f64::from(turn) * std::f64::consts::TAU / f64::from(TURNS)).sin_cos();
        points.iter().map(move |&[x, y, z]| [cosine * x - sine * y, sine * x + cosine * y, z])
    };
    let at_edge = |&turn: &u32| turned(turn).filter(|[x, y, _]| *x < -3.0 * y.abs()).count();
    turned((0..TURNS).min_by_key(at_edge).unwrap_or(0)).collect()
}

/// The coordinates along the three axes on which the nodes reach furthest.
fn principal_coordinates(vectors: &UnitVectors) -> Vec<[f64; 3]> {
    let size = vectors.dimension() + 1;
    let moment = |row: usize, column: usize| vectors.iter().map(|it| it[row] * it[column]).sum::<f64>();
    let eigen = DMatrix::from_fn(size, size, moment).symmetric_eigen();
    let mut order = Vec::from_iter(0..size);
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let axes = [0, 1, 2].map(|rank| Vec::from_iter(eigen.eigenvectors.column(order[rank]).iter().copied()));
    vectors.iter().map(|vector| axes.each_ref().map(|axis| dot(axis, vector))).collect()
}

fn by_landmarks(vectors: &UnitVectors) -> Vec<[f64; 2]> {
    let order = SEED.permutation(vectors.iter().len());
    if order.len() <= LANDMARKS {
        return among_neighbours(vectors);
    }
    let (ranks, landmarks) = (inverse(&order), among_neighbours(&vectors.pick(&order[..LANDMARKS])));
    let spheres = Spheres::new(vec![(Positions::Sphere(vectors), 1.0)]);
    let groups = spheres.groups(|node| u32::from((ranks[node as usize] as usize) < LANDMARKS));
    let place = |node: Node| {
        let nearest = spheres.nearest(node, (&groups, 0), NEAREST_LANDMARKS);
        let at = |landmark: Node| landmarks[ranks[landmark as usize] as usize];
        let mut sums = [0.0; 3];
        for &(distance, landmark) in &nearest {
            // One that lies across a tear of the picture hardly counts.
            let ([x, y], apart) = (at(landmark), 1.0 + squared_chord(&at(landmark), &at(nearest[0].1)));
            let weight = 1.0 / ((distance + 1e-9) * apart * apart);
            sums = [sums[0] + weight * x, sums[1] + weight * y, sums[2] + weight];
        }
        [sums[0] / sums[2], sums[1] / sums[2]]
    };
    (0..order.len() as Node).into_par_iter().map(place).collect()
}

fn among_neighbours(vectors: &UnitVectors) -> Vec<[f64; 2]> {
    let mut places: Vec<[f64; 2]> =
        principal_coordinates(vectors).iter().map(|it| [10.0 * it[0], 10.0 * it[1]]).collect();
    let (nodes, mut rng) = (places.len(), SEED.rng());
    if nodes < 2 {
        return vec![[0.0; 2]; nodes];
    }
    let spheres = Spheres::new(vec![(Positions::Sphere(vectors), 1.0)]);
    let (singletons, count) = (spheres.groups(|node| node), NEIGHBOURS.min(nodes.isqrt()));
    let nearest: Vec<_> =
        spheres.nodes().par_iter().map(|&node| spheres.nearest(node, (&singletons, node), count)).collect();
    for round in 0..ROUNDS {
        let step = 1.0 - round as f64 / ROUNDS as f64;
        for (&node, nearest) in spheres.nodes().iter().zip(&nearest) {
            let [mut x, mut y] = places[node as usize];
            for &(_, other) in nearest {
                let [u, v] = places[other as usize];
                let (across, up) = (u - x, v - y);
                let pull = 0.5 * step / (1.0 + across * across + up * up);
                places[other as usize] = [u - pull * across, v - pull * up];
                let (from_x, from_y) = (x + pull * across, y + pull * up);
                (x, y) = (from_x, from_y);
                for _ in 0..PUSHES {
                    let [u, v] = places[rng.random_range(0..nodes as Node) as usize];
                    let (across, up) = (from_x - u, from_y - v);
                    let square = across * across + up * up;
                    let push = step / ((SOFTENING + square) * (1.0 + square));
                    (x, y) = (x + push * across, y + push * up);
                }
            }
            places[node as usize] = [x, y];
        }
    }
    places
}

/// The outermost twentieth of the nodes are drawn in, lest a far island leave the rest no room.
fn into_unit_disk(places: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let [x, y] = [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64);
    let radius = |at: &[f64; 2]| libm::hypot(at[0] - x, at[1] - y).max(1e-9);
    let mut radii: Vec<f64> = places.iter().map(radius).collect();
    radii.sort_by(f64::total_cmp);
    let Some(&usual) = radii.get(radii.len() * 19 / 20) else { return places };
    let drawn_in = |radius: f64| {
        let beyond = (radius - usual).max(0.0);
        radius.min(usual) + beyond / (1.0 + 4.0 * beyond / usual)
    };
    let scale = |at: &[f64; 2]| drawn_in(radius(at)) / radius(at) / drawn_in(radii[radii.len() - 1]);
    places.iter().map(|at| [(at[0] - x) * scale(at), (at[1] - y) * scale(at)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Silent;
    use crate::generate::{Family, GenerateOptions, generate};

    #[test]
    fn neighbours_on_the_sphere_stay_near() {
        for (dimension, nodes) in [(2, 400), (4, 400), (3, 2 * LANDMARKS)] {
            let options = GenerateOptions { nodes, dimension, ..Default::default() };
            let planted = generate(Family::S1, &options, Seed(1), &Silent).unwrap();
            let positions = planted.any_map(0).unwrap().positions();
            let places = flattened(positions);
            assert!(places.iter().all(|place| dot(place, place) < 1.0 + 1e-9));
            let stays_near = |&node: &Node| {
                let (others, from) =
                    ((0..nodes as Node).filter(|&other| other != node), &places[node as usize]);
                let others = others.map(|other| (positions.separation(node, other), other));
                let (_, nearest) = others.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
                let reach = squared_chord(from, &places[nearest as usize]);
                places.iter().filter(|place| squared_chord(from, *place) < reach).count() < nodes / 20
            };
            let near = (0..400).filter(stays_near).count();
            assert!(near > 320, "D = {dimension}: {near}");
        }
    }
}
