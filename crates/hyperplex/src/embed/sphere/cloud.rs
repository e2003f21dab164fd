//! A map on a sphere in the form that the vector code works on.
//!
//! The log₂-odds of a link are pull + pull′ − (β/D) log₂(arc^D): those of the circle, with the *volume* arc^D in place
//! of the arc.

use nalgebra::SVector;

use super::super::layout::hidden_degrees;
use crate::Seed;
use crate::graph::Node;
use crate::model::{Map, Model, unit_sphere_area};

/// The coordinates that the vector code takes at a time.
pub(super) const GROUP: usize = 4;

/// The coordinates of a point, of which those past the first D + 1 are 0.
pub(super) const WIDTH: usize = 3 * GROUP;

/// A place on the unit sphere, or a force or velocity along it.
pub(super) type Point = SVector<f32, WIDTH>;

/// Every node's place and pull, and β.
#[derive(Clone, Debug)]
pub(super) struct Cloud {
    pub dimension: usize,
    pub points: Vec<Point>,
    pub pulls: Vec<f32>,
    /// β/D, which plays the part of the circle's β.
    pub coupling: f32,
    /// The radius at which the nodes have unit density.
    pub radius: f32,
}

impl Cloud {
    /// The map in which κ has the given mean. `beta` is this cloud's, in full precision.
    pub fn to_map(&self, beta: f64, mean_kappa: f64) -> Map {
        let (kappa, mu) = hidden_degrees(self.pulls.iter().copied(), self.kappa_power(), mean_kappa);
        let model = Model { dimension: self.dimension, nodes: kappa.len(), beta, mu };
        Map::on_sphere(model, kappa, self.vectors())
    }

    /// The D + 1 coordinates of each node in turn.
    pub fn vectors(&self) -> Vec<f64> {
        self.points
            .iter()
            .flat_map(|point| &point.as_slice()[..=self.dimension])
            .copied()
            .map(f64::from)
            .collect()
    }

    /// Changes β/D, and keeps κ and μ.
    pub fn set_coupling(&mut self, coupling: f32) {
        let growth = coupling.max(1.0) / self.kappa_power();
        self.pulls.iter_mut().for_each(|pull| *pull *= growth);
        self.coupling = coupling;
    }

    pub fn beta(&self) -> f32 {
        self.coupling * self.dimension as f32
    }

    /// The power of κ in the odds of a link.
    pub fn kappa_power(&self) -> f32 {
        self.coupling.max(1.0)
    }

    /// The cloud of these nodes, in this order.
    pub fn select(&self, nodes: &[Node]) -> Self {
        Self { points: select(&self.points, nodes), pulls: select(&self.pulls, nodes), ..*self }
    }
}

/// The volume of a ball of radius 1.
pub(super) fn unit_ball(dimension: usize) -> f32 {
    (unit_sphere_area(dimension - 1) / dimension as f64) as f32
}

/// The values of these nodes, in this order.
pub(super) fn select<T: Copy>(values: &[T], nodes: &[Node]) -> Vec<T> {
    nodes.iter().map(|&node| values[node as usize]).collect()
}

/// A vector whose first D + 1 coordinates are independent, with mean 0 and variance 1.
#[inline(always)]
pub(super) fn noise(dimension: usize, seed: Seed) -> Point {
    let bits = [seed.0, seed.item(0).0];
    Point::from_fn(|axis, _| {
        let level = (bits[axis / 6] >> (10 * (axis % 6))) & 1023;
        if axis <= dimension { (level as f32 - 511.5) / 295.6 } else { 0.0 }
    })
}
