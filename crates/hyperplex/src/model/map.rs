//! The coordinates of a layer's nodes.

use std::borrow::Cow;
use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::S1;
use super::angle::separation;
use crate::graph::{Graph, Node};
use crate::{Error, Result, Term, message, require};

/// Whatever is known of a layer's hyperbolic map: the angles at least.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Each node's angle, in [0, 2π).
    pub theta: Vec<f64>,
    /// Each node's hyperbolic radius, where it is given instead of following from the model; see [`Self::radii`].
    pub radius: Option<Vec<f64>>,
    /// Each node's hidden degree κ > 0.
    pub kappa: Option<Vec<f64>>,
    /// N, β and μ.
    pub model: Option<S1>,
}

/// A view of a [`Map`] that has all that the S1 model needs to give the probability of a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FullMap<'a> {
    /// N, β and μ.
    pub model: S1,
    /// Each node's hidden degree.
    pub kappa: &'a [f64],
    /// Each node's angle.
    pub theta: &'a [f64],
}

impl Map {
    /// The map with this model and these hidden variables.
    pub fn new(model: S1, kappa: Vec<f64>, theta: Vec<f64>) -> Self {
        Self { theta, radius: None, kappa: Some(kappa), model: Some(model) }
    }

    /// The map of which only the angles are known.
    pub fn of_angles(theta: Vec<f64>) -> Self {
        Self { theta, ..Self::default() }
    }

    /// The model and the hidden variables. Maps that are embedded or generated have them.
    ///
    /// # Errors
    /// If κ, β or μ is not known.
    pub fn full(&self) -> Result<FullMap<'_>> {
        let (Some(model), Some(kappa)) = (self.model, &self.kappa) else {
            let lacking = if self.kappa.is_none() { "hidden degrees" } else { "header with β and μ" };
            return Err(Error::Unsuitable(message!(
                "this map has no {lacking}, which this job needs; give a full .inf_coord file, as ",
                Term::Command("embed"),
                " writes"
            )));
        };
        Ok(FullMap { model, kappa, theta: &self.theta })
    }

    /// The radii that were given, or else those of the model.
    pub fn radii(&self) -> Option<Cow<'_, [f64]>> {
        self.radius.as_deref().map(Cow::from).or_else(|| Some(self.full().ok()?.radii().into()))
    }

    /// This map if it is full, and otherwise its angles with the graph's degrees for κ, at β = 2.
    pub fn completed(&self, graph: &Graph) -> Cow<'_, Self> {
        if self.full().is_ok() {
            return Cow::Borrowed(self);
        }
        let model = S1 { nodes: graph.node_count(), beta: 2.0, mu: 1.0 / (PI * graph.mean_degree()) };
        let degrees = graph.nodes().map(|node| graph.degree(node).max(1) as f64);
        Cow::Owned(Self::new(model, degrees.collect(), self.theta.clone()))
    }

    /// The map of these nodes, in this order. They keep their radii.
    #[must_use]
    pub fn pick(&self, nodes: &[Node]) -> Self {
        let pick = |values: &[f64]| nodes.iter().map(|&node| values[node as usize]).collect();
        let (radius, kappa) = (self.radii().as_deref().map(pick), self.kappa.as_deref().map(pick));
        Self { theta: pick(&self.theta), radius, kappa, model: self.model }
    }

    /// Refuses a map that is not of this many nodes, or has a value out of range.
    pub(crate) fn check(&self, nodes: usize) -> Result<()> {
        let lists = [
            ("theta", Some(&self.theta), -7.0..=7.0, "in radians, within a turn of 0"),
            ("radius", self.radius.as_ref(), f64::MIN..=f64::MAX, "finite"),
            ("kappa", self.kappa.as_ref(), f64::MIN_POSITIVE..=f64::MAX, "finite and above 0"),
        ];
        for (name, values, range, rule) in lists {
            let Some(values) = values else { continue };
            let count = values.len();
            require!(count == nodes, "{name} has {count} values, but there are {nodes} nodes");
            if let Some(wrong) = values.iter().find(|&value| !range.contains(value)) {
                return Err(Error::Parameter(message!("{name} must be {rule}, not {wrong}")));
            }
        }
        if let Some(S1 { beta, mu, .. }) = self.model {
            let is_model = beta >= 0.0 && mu > 0.0 && mu.is_finite();
            require!(is_model, "a map needs β ≥ 0 and μ > 0, not β = {beta} and μ = {mu}");
        }
        Ok(())
    }
}

impl FullMap<'_> {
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

    /// The probability of a link between two nodes. A node has none to itself.
    pub fn probability(&self, a: Node, b: Node) -> f64 {
        if a == b { 0.0 } else { 1.0 / (1.0 + (-self.log_odds(a, b)).exp()) }
    }

    /// The log-odds of a link between two nodes.
    pub fn log_odds(&self, a: Node, b: Node) -> f64 {
        let (a, b) = (a as usize, b as usize);
        self.model.log_odds(self.kappa[a] * self.kappa[b], separation(self.theta[a], self.theta[b]))
    }
}
