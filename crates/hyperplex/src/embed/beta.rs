//! The β of a map, with its interval or a verdict.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::parameters::MOST_BETA;
use crate::model::{ClusteringBeta, Verdict};

/// Unknown angles and κ widen the standard error of β by about this factor, as measured on planted networks.
const HIDDEN_VARIABLES: f64 = 1.6;

/// Over the mean degree, this is the relative error that remains on large planted networks.
const RESIDUAL_ERROR: f64 = 0.25;

/// On dense networks that error is still this many times β, as measured up to the β beside it.
const DENSE_ERROR: f64 = 0.015;
const HIGHEST_MEASURED: f64 = 4.5;

/// Where a map's β comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BetaSource {
    /// The user gave it.
    Given,
    /// It maximises the likelihood, averaged over angles and κ.
    Likelihood,
    /// It is the clustering β, as in the Mercator method.
    Clustering,
    /// The graph asks for a β at least this high, as lattices and cliques do.
    LowerBound,
    /// The graph has geometry, but its clustering gives no β for the Mercator method, which assumes a weak one.
    Assumed,
    /// The graph shows [no geometry](super::has_geometry), so β only says how well an order could be fitted.
    NoGeometry,
}

impl BetaSource {
    /// The name in tables and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Likelihood => "likelihood",
            Self::Clustering => "clustering",
            Self::LowerBound => "lower_bound",
            Self::Assumed => "assumed",
            Self::NoGeometry => "no_geometry",
        }
    }
}

/// The β of a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapBeta {
    /// The β in the map's model.
    pub value: f64,
    /// The lower end of a 95% interval, which assumes that the graph follows the model.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
    /// Where it comes from, or why there is no interval.
    pub source: BetaSource,
}

impl MapBeta {
    pub(super) fn given(value: f64) -> Self {
        Self { value, low: None, high: None, source: BetaSource::Given }
    }

    /// `information` is the Fisher information on β, were the angles and κ known.
    pub(super) fn by_likelihood(beta: f32, information: f64, mean_degree: f64, is_geometric: bool) -> Self {
        let value = f64::from(beta);
        let residual = (RESIDUAL_ERROR / mean_degree).max(DENSE_ERROR * value.min(HIGHEST_MEASURED)) * value;
        let margin = 1.96 * libm::hypot(HIDDEN_VARIABLES / information.sqrt(), residual);
        let (low, high) = (Some((value - margin).max(0.0)), value + margin);
        if !is_geometric {
            Self { value, low: None, high: None, source: BetaSource::NoGeometry }
        } else if high >= f64::from(MOST_BETA) {
            Self { value, low, high: None, source: BetaSource::LowerBound }
        } else {
            Self { value, low, high: Some(high), source: BetaSource::Likelihood }
        }
    }

    /// The β of a map in some dimension, if this is its β/D.
    pub(super) fn times(self, dimension: usize) -> Self {
        let scale = |value: f64| value * dimension as f64;
        Self { value: scale(self.value), low: self.low.map(scale), high: self.high.map(scale), ..self }
    }

    pub(super) fn by_clustering(clustering: &ClusteringBeta, is_geometric: bool) -> Self {
        let source = match clustering.verdict {
            Verdict::Estimated => BetaSource::Clustering,
            Verdict::LowerBound => BetaSource::LowerBound,
            Verdict::NoGeometry if is_geometric => BetaSource::Assumed,
            Verdict::NoGeometry | Verdict::Undefined => BetaSource::NoGeometry,
        };
        Self { value: clustering.usable(), low: clustering.low, high: clustering.high, source }
    }
}

impl fmt::Display for MapBeta {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.2} ", self.value)?;
        match (self.low, self.high) {
            (Some(low), Some(high)) => write!(out, "({low:.2} to {high:.2})"),
            (Some(low), None) => write!(out, "({low:.2} or more)"),
            _ if self.source == BetaSource::NoGeometry => {
                write!(out, "(no geometry detected: the map may mean little)")
            }
            _ => write!(out, "({})", self.source.name()),
        }
    }
}
