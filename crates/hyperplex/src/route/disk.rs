//! Hyperbolic distances between the nodes of a map.

use crate::graph::Node;
use crate::model::FullMap;

/// Radii are held below this, so that the product of two hyperbolic sines stays finite.
const LARGEST_RADIUS: f64 = 350.0;

/// A map of a lower β is measured as if it had this one, at which the angles barely count.
const LOWEST_BETA: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
struct Point {
    direction: (f64, f64),
    /// e to the radius, and its inverse.
    outward: f64,
    inward: f64,
}

/// Points in the hyperbolic plane: 32 bytes a node.
#[derive(Clone, Debug)]
pub struct Disk {
    points: Vec<Point>,
    /// The curvature is −1 over the square of this.
    unit: f64,
}

impl Disk {
    /// The points at these angles and radii, at curvature −1.
    pub fn new(theta: &[f64], radii: &[f64]) -> Self {
        Self::curved(theta, radii, 1.0)
    }

    fn curved(theta: &[f64], radii: &[f64], unit: f64) -> Self {
        let point = |(theta, radius): (&f64, &f64)| {
            let outward = (radius / unit).clamp(0.0, LARGEST_RADIUS).exp();
            Point { direction: theta.sin_cos(), outward, inward: 1.0 / outward }
        };
        Self { points: theta.iter().zip(radii).map(point).collect(), unit }
    }

    pub(super) fn node_count(&self) -> usize {
        self.points.len()
    }

    /// The points at these indices.
    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        Self { points: indices.iter().map(|&index| self.points[index]).collect(), unit: self.unit }
    }

    /// The distance between two nodes.
    pub fn distance(&self, a: Node, b: Node) -> f64 {
        self.unit * self.cosh_distance(a, b).max(1.0).acosh()
    }

    /// A number that rises with the distance: cosh(r − r') + 2 sinh r sinh r' sin²(Δθ/2), in which nothing cancels.
    #[inline]
    pub(crate) fn cosh_distance(&self, a: Node, b: Node) -> f64 {
        let (a, b) = (&self.points[a as usize], &self.points[b as usize]);
        let chord = (a.direction.0 - b.direction.0).powi(2) + (a.direction.1 - b.direction.1).powi(2);
        0.5 * (a.outward * b.inward + a.inward * b.outward)
            + 0.125 * (a.outward - a.inward) * (b.outward - b.inward) * chord
    }
}

impl From<FullMap<'_>> for Disk {
    /// Below β = 1 the curvature is −1/β², so that distances in maps of any β say the same about a link.
    fn from(map: FullMap) -> Self {
        Self::curved(map.theta, &map.radii(), map.model.beta.clamp(LOWEST_BETA, 1.0))
    }
}
