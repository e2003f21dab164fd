//! Where nodes lie on the circle, or on a sphere of more dimensions.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::MOST_DIMENSIONS;
use super::angle::separation;
use crate::graph::Node;
use crate::{Result, require};

/// Points on the sphere S^D for a D of 2 or more, as unit vectors of D + 1 coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitVectors {
    dimension: usize,
    coordinates: Vec<f64>,
}

impl UnitVectors {
    /// The directions of these vectors, which stand one after another and may have any length but 0.
    pub(super) fn new(dimension: usize, mut coordinates: Vec<f64>) -> Self {
        coordinates.chunks_exact_mut(dimension + 1).for_each(normalise);
        Self { dimension, coordinates }
    }

    /// D.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// All coordinates, one vector after another.
    pub fn coordinates(&self) -> &[f64] {
        &self.coordinates
    }

    /// A node's vector.
    #[inline]
    pub fn get(&self, node: Node) -> &[f64] {
        &self.coordinates[node as usize * (self.dimension + 1)..][..=self.dimension]
    }

    /// Gives a node another unit vector.
    pub(crate) fn set(&mut self, node: Node, vector: &[f64]) {
        self.coordinates[node as usize * vector.len()..][..vector.len()].copy_from_slice(vector);
    }

    /// Each node's vector.
    pub fn iter(&self) -> std::slice::ChunksExact<'_, f64> {
        self.coordinates.chunks_exact(self.dimension + 1)
    }

    pub(crate) fn pick(&self, nodes: &[Node]) -> Self {
        let coordinates = nodes.iter().flat_map(|&node| self.get(node)).copied().collect();
        Self { coordinates, ..*self }
    }

    /// Refuses what is not a unit vector for each of so many nodes.
    pub(crate) fn check(&self, nodes: usize) -> Result<()> {
        let (dimension, count) = (self.dimension, self.coordinates.len());
        require!(
            (2..=MOST_DIMENSIONS).contains(&dimension),
            "the dimension of a map must be from 1 to {MOST_DIMENSIONS}, not {dimension}"
        );
        let wanted = nodes * (dimension + 1);
        require!(count == wanted, "the positions have {count} coordinates, but {nodes} nodes need {wanted}");
        let are_units = self.iter().all(|vector| (dot(vector, vector) - 1.0).abs() < 1e-9);
        require!(are_units, "each position must have finite coordinates that are not all 0");
        Ok(())
    }
}

/// Scales a vector to length 1. One that has that length keeps its last digits.
pub(crate) fn normalise(vector: &mut [f64]) {
    let length = dot(vector, vector).sqrt();
    if (length - 1.0).abs() > 1e-14 {
        vector.iter_mut().for_each(|coordinate| *coordinate /= length);
    }
}

/// The scalar product.
#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The square of the straight distance between two points.
#[inline]
pub(crate) fn squared_chord(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// The angle between two unit vectors that are this far apart.
#[inline]
pub(crate) fn angle_of_chord(chord: f64) -> f64 {
    2.0 * libm::asin((chord / 2.0).min(1.0))
}

/// A view of the positions of a map in any dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Positions<'a> {
    /// Angles in [0, 2π).
    Circle(&'a [f64]),
    /// Points on a sphere of two or more dimensions.
    Sphere(&'a UnitVectors),
}

impl<'a> Positions<'a> {
    /// D, which is 1 for the circle.
    pub fn dimension(self) -> usize {
        match self {
            Self::Circle(_) => 1,
            Self::Sphere(vectors) => vectors.dimension,
        }
    }

    /// The number of nodes.
    pub fn node_count(self) -> usize {
        match self {
            Self::Circle(theta) => theta.len(),
            Self::Sphere(vectors) => vectors.iter().len(),
        }
    }

    /// Refuses positions that are not finite.
    pub(crate) fn check(self) -> Result<()> {
        match self {
            Self::Circle(theta) => {
                require!(theta.iter().all(|angle| angle.is_finite()), "angles must be finite");
                Ok(())
            }
            Self::Sphere(vectors) => vectors.check(self.node_count()),
        }
    }

    /// The angles, if they are on the circle.
    pub fn angles(self) -> Option<&'a [f64]> {
        if let Self::Circle(theta) = self { Some(theta) } else { None }
    }

    /// The angle between two nodes, in [0, π].
    #[inline]
    pub fn separation(self, a: Node, b: Node) -> f64 {
        match self {
            Self::Circle(theta) => separation(theta[a as usize], theta[b as usize]),
            Self::Sphere(vectors) => angle_of_chord(squared_chord(vectors.get(a), vectors.get(b)).sqrt()),
        }
    }

    /// The nodes' unit vectors of D + 1 coordinates, one after another. On the circle they are (cos θ, sin θ).
    pub fn unit_vectors(self) -> Cow<'a, [f64]> {
        match self {
            Self::Circle(theta) => {
                theta.iter().map(|angle| angle.sin_cos()).flat_map(|(y, x)| [x, y]).collect()
            }
            Self::Sphere(vectors) => vectors.coordinates().into(),
        }
    }
}
