//! The coordinates of a layer's nodes.

use std::borrow::Cow;
use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::angle::wrap;
use super::{Model, Positions, S1, UnitVectors, unit_sphere_area};
use crate::graph::{Graph, Node};
use crate::statistics::logistic;
use crate::{Error, Result, Term, message, require};

/// Whatever is known of a layer's hyperbolic map: at least the nodes' positions, on the circle or on a sphere.
///
/// [`positions`](Self::positions) and [`hidden_variables`](Self::hidden_variables) serve every dimension.
/// [`angles`](Self::angles) and [`full`](Self::full) are for what needs a circle, and refuse a sphere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Each node's angle on the circle, in [0, 2π). A map on a sphere has none.
    pub theta: Vec<f64>,
    /// Each node's position, if the map is on a sphere of two or more dimensions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sphere: Option<UnitVectors>,
    /// Each node's hyperbolic radius, where it is given instead of following from the model; see [`Self::radii`].
    pub radius: Option<Vec<f64>>,
    /// Each node's hidden degree κ > 0.
    pub kappa: Option<Vec<f64>>,
    /// D, N, β and μ.
    pub model: Option<Model>,
}

/// A view of a [`Map`] in any dimension that has all that the model needs to give the probability of a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HiddenVariables<'a> {
    /// D, N, β and μ.
    pub model: Model,
    /// Each node's hidden degree.
    pub kappa: &'a [f64],
    /// Each node's position.
    pub positions: Positions<'a>,
}

/// The [`HiddenVariables`] of a map on the circle.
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
    /// The map on the circle with this model and these hidden variables.
    pub fn new(model: S1, kappa: Vec<f64>, theta: Vec<f64>) -> Self {
        Self::of_angles(theta).with_model(model.into(), kappa)
    }

    /// The map in the model's dimension, from vectors as [`of_vectors`](Self::of_vectors) takes them.
    ///
    /// ```
    /// use hyperplex::model::{Map, Model};
    ///
    /// let model = Model { dimension: 2, nodes: 3, beta: 5.0, mu: 0.05 };
    /// let map = Map::on_sphere(model, vec![2.0; 3], vec![1.0, 0.0, 0.0, 0.8, 0.6, 0.0, 0.0, 0.0, 1.0]);
    /// let hidden = map.hidden_variables()?;
    /// assert!(hidden.probability(0, 1) > hidden.probability(0, 2));
    /// assert!(map.angles().is_err());
    /// # Ok::<(), hyperplex::Error>(())
    /// ```
    pub fn on_sphere(model: Model, kappa: Vec<f64>, vectors: Vec<f64>) -> Self {
        Self::of_vectors(model.dimension, vectors).with_model(model, kappa)
    }

    /// The map of which only the angles are known.
    pub fn of_angles(theta: Vec<f64>) -> Self {
        Self { theta, ..Self::default() }
    }

    /// The map of which only the positions are known: the directions of vectors of D + 1 coordinates, one after
    /// another. In one dimension they become angles.
    pub fn of_vectors(dimension: usize, vectors: Vec<f64>) -> Self {
        if dimension == 1 {
            return Self::of_angles(vectors.as_chunks().0.iter().map(|&[x, y]| wrap(y.atan2(x))).collect());
        }
        Self { sphere: Some(UnitVectors::new(dimension, vectors)), ..Self::default() }
    }

    /// The map with these positions, and another model and hidden degrees.
    #[must_use]
    pub fn with_model(self, model: Model, kappa: Vec<f64>) -> Self {
        Self { radius: None, kappa: Some(kappa), model: Some(model), ..self }
    }

    /// The positions, in any dimension.
    pub fn positions(&self) -> Positions<'_> {
        self.sphere.as_ref().map_or(Positions::Circle(&self.theta), Positions::Sphere)
    }

    /// D, which is 1 for the circle.
    pub fn dimension(&self) -> usize {
        self.positions().dimension()
    }

    /// The number of nodes that it places.
    pub fn node_count(&self) -> usize {
        self.positions().node_count()
    }

    /// Each node's angle.
    ///
    /// # Errors
    /// If the map is on a sphere.
    pub fn angles(&self) -> Result<&[f64]> {
        self.require_circle("this job").map(|()| &self.theta[..])
    }

    /// Refuses a map on a sphere, for a job that is named as "the spectrum" is.
    pub(crate) fn require_circle(&self, job: &str) -> Result<()> {
        match self.dimension() {
            1 => Ok(()),
            dimension => Err(Error::Unsuitable(message!(
                "{job} needs nodes in order on a circle, but this map is on a sphere of {dimension} dimensions; \
                 give a map that ",
                Term::Command("embed"),
                " finds with ",
                Term::Setting("dimension", "1".into())
            ))),
        }
    }

    /// The model and the hidden variables, in any dimension. Maps that are embedded or generated have them.
    ///
    /// # Errors
    /// If κ, β or μ is not known.
    pub fn hidden_variables(&self) -> Result<HiddenVariables<'_>> {
        let (Some(model), Some(kappa)) = (self.model, &self.kappa) else {
            let lacking = if self.kappa.is_none() { "hidden degrees" } else { "header with β and μ" };
            return Err(Error::Unsuitable(message!(
                "this map has no {lacking}, which this job needs; give a full .inf_coord file, as ",
                Term::Command("embed"),
                " writes"
            )));
        };
        Ok(HiddenVariables { model, kappa, positions: self.positions() })
    }

    /// The model and the hidden variables on the circle.
    ///
    /// # Errors
    /// If κ, β or μ is not known, or the map is on a sphere.
    pub fn full(&self) -> Result<FullMap<'_>> {
        let theta = self.angles()?;
        let HiddenVariables { model: Model { nodes, beta, mu, .. }, kappa, .. } = self.hidden_variables()?;
        Ok(FullMap { model: S1 { nodes, beta, mu }, kappa, theta })
    }

    /// The radii that were given, or else those of the model.
    pub fn radii(&self) -> Option<Cow<'_, [f64]>> {
        self.radius.as_deref().map(Cow::from).or_else(|| Some(self.hidden_variables().ok()?.radii().into()))
    }

    /// This map if it has a model, and otherwise its positions with the graph's degrees for κ, at β = 2D.
    pub fn completed(&self, graph: &Graph) -> Cow<'_, Self> {
        if self.hidden_variables().is_ok() {
            return Cow::Borrowed(self);
        }
        let dimension = self.dimension();
        let unit_ball = unit_sphere_area(dimension - 1) / dimension as f64;
        let mu = 2.0 / (unit_ball * PI * graph.mean_degree());
        let model = Model { dimension, nodes: graph.node_count(), beta: 2.0 * dimension as f64, mu };
        let degrees = graph.nodes().map(|node| graph.degree(node).max(1) as f64);
        Cow::Owned(self.clone().with_model(model, degrees.collect()))
    }

    /// The map of these nodes, in this order. They keep their radii.
    #[must_use]
    pub fn pick(&self, nodes: &[Node]) -> Self {
        let pick = |values: &[f64]| nodes.iter().map(|&node| values[node as usize]).collect();
        let (radius, kappa) = (self.radii().as_deref().map(pick), self.kappa.as_deref().map(pick));
        let sphere = self.sphere.as_ref().map(|vectors| vectors.pick(nodes));
        let theta = self.angles().map(pick).unwrap_or_default();
        Self { theta, sphere, radius, kappa, model: self.model }
    }

    /// Refuses a map that is not of this many nodes, or has a value out of range.
    pub(crate) fn check(&self, nodes: usize) -> Result<()> {
        self.sphere.iter().try_for_each(|vectors| vectors.check(nodes))?;
        require!(self.sphere.is_none() || self.theta.is_empty(), "a map on a sphere can have no angles");
        let lists = [
            (
                "theta",
                self.sphere.is_none().then_some(&self.theta),
                -7.0..=7.0,
                "in radians, within a turn of 0",
            ),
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
        if let Some(Model { dimension, beta, mu, .. }) = self.model {
            let own = self.dimension();
            require!(dimension == own, "the model has dimension {dimension}, but the positions have {own}");
            let is_model = beta >= 0.0 && mu > 0.0 && mu.is_finite();
            require!(is_model, "a map needs β ≥ 0 and μ > 0, not β = {beta} and μ = {mu}");
        }
        Ok(())
    }
}

impl HiddenVariables<'_> {
    /// The smallest hidden degree.
    pub fn kappa_min(&self) -> f64 {
        self.kappa.iter().copied().fold(f64::INFINITY, f64::min)
    }

    /// Each node's radius r = R̂ − (2/D) ln(κ/κ_min), or 0 where that is negative. Below β = D these belong to
    /// curvature −D²/β²: divide them by β/D before using the usual distance formula.
    pub fn radii(&self) -> Vec<f64> {
        let kappa_min = self.kappa_min();
        let (rim, slope) = (self.model.hyperbolic_radius(kappa_min), 2.0 / self.model.dimension as f64);
        self.kappa.iter().map(|kappa| (rim - slope * (kappa / kappa_min).ln()).max(0.0)).collect()
    }

    /// The probability of a link between two nodes. A node has none to itself.
    pub fn probability(&self, a: Node, b: Node) -> f64 {
        if a == b { 0.0 } else { logistic(self.log_odds(a, b)) }
    }

    /// The log-odds of a link between two nodes.
    #[inline]
    pub fn log_odds(&self, a: Node, b: Node) -> f64 {
        self.model.log_odds(self.kappa[a as usize] * self.kappa[b as usize], self.positions.separation(a, b))
    }
}

impl<'a> From<FullMap<'a>> for HiddenVariables<'a> {
    #[inline]
    fn from(FullMap { model, kappa, theta }: FullMap<'a>) -> Self {
        Self { model: model.into(), kappa, positions: Positions::Circle(theta) }
    }
}

impl FullMap<'_> {
    /// See [`HiddenVariables::kappa_min`].
    pub fn kappa_min(&self) -> f64 {
        HiddenVariables::from(*self).kappa_min()
    }

    /// See [`HiddenVariables::probability`].
    pub fn probability(&self, a: Node, b: Node) -> f64 {
        HiddenVariables::from(*self).probability(a, b)
    }

    /// See [`HiddenVariables::log_odds`].
    pub fn log_odds(&self, a: Node, b: Node) -> f64 {
        HiddenVariables::from(*self).log_odds(a, b)
    }
}
