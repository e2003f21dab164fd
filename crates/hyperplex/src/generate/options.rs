//! What a user can choose about a generated multiplex.

use serde::{Deserialize, Serialize};

/// How the hidden variables of a layer follow from those of the layer before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// They do not: the layers are independent S1 networks, and there is one unless more are asked for.
    S1,
    /// The geometric multiplex model: each node's angle moves by independent noise.
    Gmm,
    /// The multiscale geometric multiplex model: clans of consecutive nodes move as rigid blocks.
    Mgmm,
}

/// The distribution of hidden degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum KappaLaw {
    /// Pareto, cut off at κ₀·N^(1/(γ−1))
    #[default]
    Cutoff,
    /// Pareto with no cut-off, which needs γ > 2
    Pareto,
    /// Every κ is the mean degree
    Equal,
}

const NODES: usize = 1000;
pub(super) const BETA_PER_DIMENSION: f64 = 2.5;
pub(crate) const GAMMA: f64 = 2.5;
pub(super) const MEAN_DEGREE: f64 = 10.0;
pub(super) const NU: f64 = 1.0;
pub(super) const CLAN_SIZE: usize = 16;

/// The options of [`generate`](super::generate).
///
/// A list holds one value for all, or one for each layer (or each pair of consecutive layers). An empty list stands
/// for the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(allow_negative_numbers = true))]
#[serde(default, deny_unknown_fields)]
pub struct GenerateOptions {
    /// The number of nodes, N
    #[cfg_attr(feature = "clap", arg(long, default_value_t = NODES, value_parser = parse_count))]
    pub nodes: usize,
    /// The dimension D of the sphere that the nodes lie on, from 1 (the circle) to 10
    #[cfg_attr(feature = "clap", arg(long, value_name = "D", default_value_t = 1))]
    pub dimension: usize,
    /// The number of layers [default: as many as the lists imply, and at least 2 unless the model is s1]
    #[cfg_attr(feature = "clap", arg(long))]
    pub layers: Option<usize>,
    /// The geometric coupling β of all layers or of each, from 0 to inf [default: 2.5 times the dimension]
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    #[serde(with = "unbounded")]
    pub beta: Vec<f64>,
    /// The temperature T = 1/β, instead of β
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    #[serde(with = "unbounded")]
    pub temperature: Vec<f64>,
    /// The exponent γ of the hidden degrees, of all layers or of each [default: 2.5]
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    pub gamma: Vec<f64>,
    /// The expected mean degree of all layers or of each [default: 10]
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    pub mean_degree: Vec<f64>,
    /// The distribution of hidden degrees
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub kappa: KappaLaw,
    /// Kendall's τ between the hidden degrees of consecutive layers, from 0 to 1 [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    pub nu: Vec<f64>,
    /// Angular correlation from 0 to 1, by Gaussian noise of min(100, N/4π)·(1/g − 1) in arc length on the circle [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    pub g: Vec<f64>,
    /// Angular correlation from 0 to 1, by Gaussian noise of (1 − g)/g radians
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    pub g_radians: Vec<f64>,
    /// Angular correlation from 0 to 1, by von Mises noise of concentration h/(1 − h); the only law of mgmm,
    /// where the default is 0
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    pub h: Vec<f64>,
    /// The number of nodes in a clan, Λ, for mgmm [default: 16]
    #[cfg_attr(feature = "clap", arg(long))]
    pub clan_size: Option<usize>,
    /// Make a two-mode network, in which only nodes of opposite sides link
    #[cfg_attr(feature = "clap", arg(long))]
    pub two_mode: bool,
    /// How many of its nodes, the last ones, are on the side v [default: half]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = parse_count))]
    pub v_nodes: Option<usize>,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            nodes: NODES,
            dimension: 1,
            layers: None,
            beta: Vec::new(),
            temperature: Vec::new(),
            gamma: Vec::new(),
            mean_degree: Vec::new(),
            kappa: KappaLaw::default(),
            nu: Vec::new(),
            g: Vec::new(),
            g_radians: Vec::new(),
            h: Vec::new(),
            clan_size: None,
            two_mode: false,
            v_nodes: None,
        }
    }
}

/// A whole number, which may be written as a power of ten: `1e6`.
#[cfg(feature = "clap")]
pub(crate) fn parse_count(text: &str) -> Result<usize, &'static str> {
    let is_whole = |value: &f64| value.fract() == 0.0 && (0.0..usize::MAX as f64).contains(value);
    let whole = text.parse().ok().or_else(|| text.parse().ok().filter(is_whole).map(|value| value as usize));
    whole.ok_or("expected a whole number, such as 5000 or 1e6")
}

/// Lists whose numbers may be infinite.
mod unbounded {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Item(#[serde(with = "crate::model::unbounded")] f64);

    pub fn serialize<S: Serializer>(values: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(values.iter().copied().map(Item))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
        Ok(Vec::<Item>::deserialize(deserializer)?.into_iter().map(|item| item.0).collect())
    }
}
