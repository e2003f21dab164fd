//! Mutual percolation: orders of attack, and the mutually connected components after every removal.

mod curves;
mod order;

pub use curves::{AttackCurves, attack_curves};
pub use order::{Strategy, attack_order};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::graph::{Graph, Multiplex, Node};
use crate::{Progress, Result, Seed};

/// The options of [`attack`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AttackOptions {
    /// Which node is removed next; ties are broken at random
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub strategy: Strategy,
}

/// Attacks all layers of a multiplex, in the given order or else in that of the strategy.
///
/// # Errors
/// As for [`attack_curves`].
pub fn attack(
    multiplex: &Multiplex,
    order: Option<&[Node]>,
    options: &AttackOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<AttackCurves> {
    let layers: Vec<Graph> =
        (0..multiplex.layers.len()).into_par_iter().map(|layer| multiplex.graph(layer)).collect();
    match order {
        Some(order) => attack_curves(&layers, order, progress),
        None => attack_curves(&layers, &attack_order(&layers, options.strategy, seed), progress),
    }
}
