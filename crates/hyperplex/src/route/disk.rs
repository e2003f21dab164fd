//! Hyperbolic distances between the nodes of a map.

use crate::graph::Node;
use crate::model::positions::squared_chord;
use crate::model::{FullMap, HiddenVariables, Positions};

/// Radii are held below this, so that the product of two hyperbolic sines stays finite.
const LARGEST_RADIUS: f64 = 350.0;

/// A map of a lower β/D is measured as if it had this one, at which the angles barely count.
const LOWEST_BETA: f64 = 0.1;

/// Points in the hyperbolic plane, at 32 bytes a node, or in a hyperbolic space of more dimensions.
#[derive(Clone, Debug)]
pub struct Disk {
    /// For each node in turn: e to its radius, the inverse of that, and its unit vector.
    points: Vec<f64>,
    /// The numbers in a point.
    width: usize,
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
        let width = positions.dimension() + 3;
        let mut points = Vec::with_capacity(width * radii.len());
        for (vector, radius) in positions.unit_vectors().chunks_exact(width - 2).zip(radii) {
            let outward = (radius / unit).clamp(0.0, LARGEST_RADIUS).exp();
            points.extend([outward, 1.0 / outward].iter().chain(vector));
        }
        Self { points, width, unit }
    }

    pub(super) fn node_count(&self) -> usize {
        self.points.len() / self.width
    }

    fn point(&self, index: usize) -> &[f64] {
        &self.points[index * self.width..][..self.width]
    }

    /// The points at these indices.
    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        Self { points: indices.iter().flat_map(|&index| self.point(index)).copied().collect(), ..*self }
    }

    /// The distance between two nodes.
    pub fn distance(&self, a: Node, b: Node) -> f64 {
        self.unit * self.cosh_distance(a, b).max(1.0).acosh()
    }

    /// A number that rises with the distance: cosh(r − r') + 2 sinh r sinh r' sin²(Δθ/2), in which nothing cancels.
    #[inline]
    pub(crate) fn cosh_distance(&self, a: Node, b: Node) -> f64 {
        #[inline(always)]
        fn between(a: &[f64], b: &[f64]) -> f64 {
            0.5 * (a[0] * b[1] + a[1] * b[0])
                + 0.125 * (a[0] - a[1]) * (b[0] - b[1]) * squared_chord(&a[2..], &b[2..])
        }
        // The plane's points have a width that the compiler knows.
        if self.width == 4 {
            let points = self.points.as_chunks::<4>().0;
            between(&points[a as usize], &points[b as usize])
        } else {
            between(self.point(a as usize), self.point(b as usize))
        }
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
