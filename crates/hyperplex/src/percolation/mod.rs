//! Mutual percolation: orders of attack, and the mutually connected components after every removal.

mod curves;
mod order;

pub use curves::{AttackCurves, attack_curves};
pub use order::{Strategy, attack_order};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::graph::{Graph, Multiplex, Names, Node};
use crate::{Error, Progress, Result, Seed, Term, message};

/// The options of [`attack`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AttackOptions {
    /// Which node is removed next; ties are broken at random
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub strategy: Strategy,
}

/// An attack, and what it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// The nodes in the order of removal.
    pub order: Vec<Node>,
    /// The components after each removal.
    pub curves: AttackCurves,
}

/// Attacks all layers of a multiplex, in the given order or else in that of the strategy.
///
/// # Errors
/// As for [`attack_curves`].
pub fn attack(
    multiplex: &Multiplex,
    order: Option<Vec<Node>>,
    options: &AttackOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Attack> {
    let layers: Vec<Graph> =
        (0..multiplex.layers.len()).into_par_iter().map(|layer| multiplex.graph(layer)).collect();
    let order = order.unwrap_or_else(|| attack_order(&layers, options.strategy, seed));
    Ok(Attack { curves: attack_curves(&layers, &order, progress)?, order })
}

/// An order of the nodes of a whole multiplex, cut down to those of a component and numbered as they are there.
///
/// # Errors
/// If no node of the order is in the component.
pub fn order_within(
    order: &[Node],
    whole: &Names,
    component: &Names,
    progress: &dyn Progress,
) -> Result<Vec<Node>> {
    let inside: Vec<Node> = order.par_iter().filter_map(|&node| component.find(whole.get(node))).collect();
    if inside.is_empty() {
        return Err(Error::Unsuitable(message!(
            "none of the order's nodes is in the largest mutually connected component; check ",
            Term::Option("layers")
        )));
    } else if inside.len() < order.len() {
        let (outside, all) = (order.len() - inside.len(), order.len());
        progress
            .note(message!("Skipped {outside} of the order's {all} nodes, which are outside the component."));
    }
    Ok(inside)
}
