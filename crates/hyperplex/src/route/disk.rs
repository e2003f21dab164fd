//! Hyperbolic distances between the nodes of a map.

use crate::graph::Node;
use crate::model::positions::squared_chord;
use crate::model::{FullMap, HiddenVariables, Positions};

/// Radii are held below this, so that the product of two hyperbolic sines stays finite.
const LARGEST_RADIUS: f64 = 350.0;

/// A map of a lower β/D is measured as if it had this one, at which the angles barely count.
const LOWEST_BETA: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
struct Point {
    /// The first two coordinates of its unit vector.
    direction: [f64; 2],
    /// e to the radius, and its inverse.
    outward: f64,
    inward: f64,
}

/// Points in the hyperbolic plane, at 32 bytes a node, or in a hyperbolic space of more dimensions.
#[derive(Clone, Debug)]
pub struct Disk {
    points: Vec<Point>,
    /// The other D − 1 coordinates of each node's unit vector.
    more: Vec<f64>,
    more_axes: usize,
    /// The curvature is −1 over the square of this.
    unit: f64,
}

impl Disk {
    /// The points at these angles and radii, at curvature −1.
    pub fn new(theta: &[f64], radii: &[f64]) -> Self {
        Self::of_positions(Positions::Circle(theta), radii)
    }

    /// The points at these positions in any dimension and these radii, at curvature −1.
    pub fn of_positions(positions: Positions, radii: &[f64]) -> Self {
        Self::curved(positions, radii, 1.0)
    }

    fn curved(positions: Positions, radii: &[f64], unit: f64) -> Self {
        let (vectors, more_axes) = (positions.unit_vectors(), positions.dimension() - 1);
        let vectors = vectors.chunks_exact(2 + more_axes);
        let point = |(vector, radius): (&[f64], &f64)| {
            let outward = (radius / unit).clamp(0.0, LARGEST_RADIUS).exp();
            Point { direction: [vector[0], vector[1]], outward, inward: 1.0 / outward }
        };
        let more = vectors.clone().flat_map(|vector| &vector[2..]).copied().collect();
        Self { points: vectors.zip(radii).map(point).collect(), more, more_axes, unit }
    }

    pub(super) fn node_count(&self) -> usize {
        self.points.len()
    }

    fn more_of(&self, index: usize) -> &[f64] {
        &self.more[index * self.more_axes..][..self.more_axes]
    }

    /// The points at these indices.
    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        let more = indices.iter().flat_map(|&index| self.more_of(index)).copied().collect();
        Self { points: indices.iter().map(|&index| self.points[index]).collect(), more, ..*self }
    }

    /// The distance between two nodes.
    pub fn distance(&self, a: Node, b: Node) -> f64 {
        self.unit * self.cosh_distance(a, b).max(1.0).acosh()
    }

    /// A number that rises with the distance: cosh(r − r') + 2 sinh r sinh r' sin²(Δθ/2), in which nothing cancels.
    #[inline]
    pub(crate) fn cosh_distance(&self, a: Node, b: Node) -> f64 {
        self.cosh_distance_with(a, b, if self.more_axes == 0 { 0.0 } else { self.rest_of_chord(a, b) })
    }

    /// Visits some nodes with their [`cosh_distance`](Self::cosh_distance) to a target. The plane has a loop of its own.
    #[inline(always)]
    pub(super) fn measure(&self, nodes: &[Node], target: Node, mut visit: impl FnMut(Node, f64)) {
        if self.more_axes == 0 {
            for &node in nodes {
                visit(node, self.cosh_distance_with(node, target, 0.0));
            }
        } else {
            for &node in nodes {
                visit(node, self.cosh_distance(node, target));
            }
        }
    }

    /// `rest` is the part of the squared chord that lies beyond the first two axes.
    #[inline(always)]
    fn cosh_distance_with(&self, a: Node, b: Node, rest: f64) -> f64 {
        let (a, b) = (&self.points[a as usize], &self.points[b as usize]);
        let chord =
            (a.direction[0] - b.direction[0]).powi(2) + (a.direction[1] - b.direction[1]).powi(2) + rest;
        0.5 * (a.outward * b.inward + a.inward * b.outward)
            + 0.125 * (a.outward - a.inward) * (b.outward - b.inward) * chord
    }

    fn rest_of_chord(&self, a: Node, b: Node) -> f64 {
        squared_chord(self.more_of(a as usize), self.more_of(b as usize))
    }
}

impl From<HiddenVariables<'_>> for Disk {
    /// Below β = D the curvature is −D²/β², so that distances in maps of any β say the same about a link.
    fn from(map: HiddenVariables) -> Self {
        Self::curved(map.positions, &map.radii(), map.model.beta_per_dimension().clamp(LOWEST_BETA, 1.0))
    }
}

impl From<FullMap<'_>> for Disk {
    fn from(map: FullMap) -> Self {
        HiddenVariables::from(map).into()
    }
}
