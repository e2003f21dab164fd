//! What a user writes to ask for a sweep.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cell::Measure;
use crate::generate::Family;
use crate::options::Named;
use crate::{Result, Seed, Term, require};

/// The most cells in a sweep.
pub const MOST_CELLS: usize = 1_000_000;

/// A sweep, as its TOML file gives it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SweepSpec {
    /// The model that generates the networks.
    pub model: Family,
    /// The seeds with which each point is run.
    pub seeds: Seeds,
    /// What is measured on each network.
    pub measures: Vec<Measure>,
    /// The number of null draws behind `m` and `robustness`, if not the analysis's default.
    pub nulls: Option<usize>,
    /// The [options](crate::generate::GenerateOptions) that all points share.
    pub fixed: Named,
    /// The options that vary, in the order given. A number after a name, as in `beta2`, sets one item of a list.
    #[serde(deserialize_with = "in_order")]
    pub grid: Vec<(String, Axis)>,
}

impl Default for SweepSpec {
    fn default() -> Self {
        Self {
            model: Family::Gmm,
            seeds: Seeds::Count(1),
            measures: vec![Measure::MutualMeanDegree, Measure::MutualClustering],
            nulls: None,
            fixed: Named::new(),
            grid: Vec::new(),
        }
    }
}

fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Axis)>, D::Error> {
    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Axis)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table of options, each with its values")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    deserializer.deserialize_map(Entries)
}

/// The seeds of a sweep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "seeds must be how many to use, or a list of whole numbers from 0")]
pub enum Seeds {
    /// This many, counting up from the run's seed.
    Count(usize),
    /// These.
    List(Vec<u64>),
}

impl Seeds {
    pub(super) fn list(&self, first: Seed) -> Result<Vec<u64>> {
        let seeds: Vec<u64> = match self {
            Self::Count(count) => {
                require!(*count <= MOST_CELLS, "there can be at most {MOST_CELLS} seeds, not {count}");
                (0..*count as u64).map(|step| first.0.saturating_add(step)).collect()
            }
            Self::List(seeds) => {
                let option = Term::Option("seed");
                require!(first == Seed::default(), "the sweep lists its seeds; leave out ", option);
                seeds.clone()
            }
        };
        require!(!seeds.is_empty(), "a sweep needs at least one seed");
        require!(seeds.iter().all(|&seed| i64::try_from(seed).is_ok()), "a sweep's seeds must be below 2⁶³");
        Ok(seeds)
    }
}

/// The values that one option takes.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "an axis is a list of values, or { from = 0, to = 1, steps = 11 }; one value belongs in [fixed]"
)]
pub enum Axis {
    /// These values.
    List(Vec<Value>),
    /// Evenly spaced values, with both ends.
    Range {
        /// The first value.
        from: f64,
        /// The last value.
        to: f64,
        /// The number of values.
        steps: usize,
    },
}

impl Axis {
    pub(super) fn values(&self, name: &str) -> Result<Vec<Value>> {
        match *self {
            Self::List(ref values) => {
                require!(!values.is_empty(), "{name} has no values; list at least one");
                Ok(values.clone())
            }
            Self::Range { from, to, steps } => {
                require!(
                    (2..=MOST_CELLS).contains(&steps) && (to - from).is_finite(),
                    "the range of {name} needs finite ends and from 2 to {MOST_CELLS} steps"
                );
                let value = |step: usize| {
                    let share = step as f64 / (steps - 1) as f64;
                    // Twelve digits give the 0.3 that a user would type, not 0.30000000000000004.
                    let rounded = format!("{:.11e}", from * (1.0 - share) + to * share);
                    rounded.parse::<f64>().expect("a number").into()
                };
                Ok((0..steps).map(value).collect())
            }
        }
    }
}
