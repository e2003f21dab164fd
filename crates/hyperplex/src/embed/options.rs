//! What a user can choose about an embedding.

use serde::{Deserialize, Serialize};

use crate::{Result, Term, require};

/// Above this the model is a step function to within the precision of a map.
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
}

impl EmbedOptions {
    pub(super) fn check(&self) -> Result<()> {
        let beta = self.beta.unwrap_or_default();
        require!(
            (0.0..=HIGHEST_GIVEN_BETA).contains(&beta),
            "beta" = beta,
            "β must be from 0 to {HIGHEST_GIVEN_BETA} to embed with",
            "leave it out to have it inferred"
        );
        Ok(())
    }

    /// Refuses the Mercator method together with an option that only annealing has.
    pub(super) fn require_annealing(&self, option: &'static str) -> Result<()> {
        let (option, method) = (Term::Option(option), Term::Setting("method", "mercator".into()));
        require!(self.method == Method::Anneal, option, " needs the default method; leave out ", method);
        Ok(())
    }
}
