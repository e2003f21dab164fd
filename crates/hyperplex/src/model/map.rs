//! The coordinates of a layer's nodes.

use super::S1;
use super::angle::separation;
use crate::graph::Node;

/// A layer's map: the model, and each node's hidden degree and angle.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Map {
    /// The global parameters.
    pub model: S1,
    /// Each node's hidden degree κ > 0.
    pub kappa: Vec<f64>,
    /// Each node's angle, in [0, 2π).
    pub theta: Vec<f64>,
}

/// Positions in the disk with no model behind them, which is all that the correlation measures need.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Coordinates {
    /// Each node's angle, in [0, 2π).
    pub theta: Vec<f64>,
    /// Each node's hyperbolic radius, if known.
    pub radius: Option<Vec<f64>>,
}

impl Map {
    /// The smallest hidden degree.
    pub fn kappa_min(&self) -> f64 {
        self.kappa.iter().copied().fold(f64::INFINITY, f64::min)
    }

    /// Each node's radius r = R − 2 ln(κ/κ_min), or 0 where that is negative. Below β = 1 these belong to curvature
    /// −1/β²: divide them by β before using the usual distance formula.
    pub fn radii(&self) -> Vec<f64> {
        let kappa_min = self.kappa_min();
        let disk = self.model.disk_radius(kappa_min);
        self.kappa.iter().map(|kappa| (disk - 2.0 * (kappa / kappa_min).ln()).max(0.0)).collect()
    }

    /// The angles and radii.
    pub fn coordinates(&self) -> Coordinates {
        Coordinates { theta: self.theta.clone(), radius: Some(self.radii()) }
    }

    /// The log-odds of a link between two nodes.
    pub fn log_odds(&self, a: Node, b: Node) -> f64 {
        let (a, b) = (a as usize, b as usize);
        self.model.log_odds(self.kappa[a] * self.kappa[b], separation(self.theta[a], self.theta[b]))
    }
}
