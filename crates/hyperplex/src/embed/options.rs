//! What a user can choose about an embedding.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::MOST_DIMENSIONS;
use crate::{Result, Term, require};

/// Above this β/D the model is a step function to within the precision of a map.
const HIGHEST_GIVEN_BETA: f64 = 100.0;

/// How a map is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// A multilevel order, then annealing of the likelihood
    #[default]
    Anneal,
    /// The published Mercator method, to compare with the literature
    Mercator,
}

/// How long a search works: the annealing of a map, or the search for an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// About a third of the default's time
    Fast,
    /// Enough for most uses
    #[default]
    Default,
    /// About five times the default's time
    Thorough,
}

/// The dimension of the space in which nodes lie. It is written as a number or as `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum Dimension {
    /// The sphere S^D, which for D = 1 is the circle.
    Fixed(usize),
    /// The one that [`choose_dimension`](super::choose_dimension) finds.
    Auto,
}

impl Dimension {
    /// The default.
    pub const CIRCLE: Self = Self::Fixed(1);
}

impl Default for Dimension {
    fn default() -> Self {
        Self::CIRCLE
    }
}

impl FromStr for Dimension {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        match text.parse() {
            Ok(dimension) => Ok(Self::Fixed(dimension)),
            Err(_) if text.eq_ignore_ascii_case("auto") => Ok(Self::Auto),
            Err(_) => {
                Err(format!("not a dimension, expected a whole number from 1 to {MOST_DIMENSIONS}, or auto"))
            }
        }
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(dimension) => dimension.fmt(out),
            Self::Auto => out.write_str("auto"),
        }
    }
}

impl TryFrom<Value> for Dimension {
    type Error = String;

    fn try_from(value: Value) -> std::result::Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl From<Dimension> for Value {
    fn from(dimension: Dimension) -> Self {
        if let Dimension::Fixed(number) = dimension { number.into() } else { dimension.to_string().into() }
    }
}

/// The options of [`embed`](super::embed).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct EmbedOptions {
    /// How the map is found
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub method: Method,
    /// How long the annealing method works
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub effort: Effort,
    /// Embed with this β instead of inferring it
    #[cfg_attr(feature = "clap", arg(long, allow_negative_numbers = true))]
    pub beta: Option<f64>,
    /// Map on a sphere of this dimension, from 1 (the circle) to 10; auto takes the one that best predicts hidden links
    #[cfg_attr(feature = "clap", arg(long, value_name = "D|auto", default_value_t))]
    pub dimension: Dimension,
}

impl EmbedOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let dimension = if let Dimension::Fixed(dimension) = self.dimension { dimension.max(1) } else { 1 };
        let (beta, highest) = (self.beta.unwrap_or_default(), HIGHEST_GIVEN_BETA * dimension as f64);
        require!(
            (0.0..=highest).contains(&beta),
            "beta" = beta,
            "β must be from 0 to {highest} to embed with",
            "leave it out to have it inferred"
        );
        if let Dimension::Fixed(dimension) = self.dimension {
            require!(
                (1..=MOST_DIMENSIONS).contains(&dimension),
                "dimension" = dimension,
                "the dimension must be from 1 to {MOST_DIMENSIONS}",
                "give auto to have it chosen"
            );
        }
        if self.dimension == Dimension::CIRCLE { Ok(()) } else { self.require_annealing("dimension") }
    }

    /// Refuses any dimension but the circle's, for a job that is named as "a joint map" is.
    pub(crate) fn require_circle(&self, job: &str) -> Result<()> {
        let (reason, option) =
            (format!("{job} needs nodes in order on a circle; leave out "), Term::Option("dimension"));
        require!(self.dimension == Dimension::CIRCLE, reason, option);
        Ok(())
    }

    /// Refuses the Mercator method together with an option that only annealing has.
    pub(super) fn require_annealing(&self, option: &'static str) -> Result<()> {
        let (option, method) = (Term::Option(option), Term::Setting("method", "mercator".into()));
        require!(self.method == Method::Anneal, option, " needs the default method; leave out ", method);
        Ok(())
    }
}
