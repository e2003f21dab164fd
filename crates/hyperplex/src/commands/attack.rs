//! Removing the nodes one by one.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::nodes::component;
use super::results::Results;
use crate::graph::{Graph, Names, Node};
use crate::io::order::read_order;
use crate::percolation::{AttackCurves, Strategy, attack_curves, attack_order};
use crate::table::Table;
use crate::{Error, Multiplex, Result, Run, Term, message};

/// Some nodes, by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum NodeList {
    /// A file with one name a line.
    File(PathBuf),
    /// The names.
    Names(Vec<String>),
}

impl From<std::ffi::OsString> for NodeList {
    fn from(path: std::ffi::OsString) -> Self {
        Self::File(path.into())
    }
}

/// The options of [`attack`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AttackOptions {
    /// Which node is removed next; ties are broken at random
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub strategy: Strategy,
    /// Remove the nodes that this file lists, one name a line, instead of following a strategy
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", conflicts_with = "strategy"))]
    pub order: Option<NodeList>,
}

/// An attack, and what it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// The nodes of the component that was attacked.
    pub names: Names,
    /// Those that were removed, in order.
    pub order: Vec<Node>,
    /// The components after each removal.
    pub curves: AttackCurves,
}

/// Attacks the largest mutually connected component; see [`attack_order`] and [`attack_curves`].
///
/// ```
/// use hyperplex::commands::{attack, demo_network};
///
/// let run = hyperplex::Run::default();
/// let curves = attack(&demo_network(run)?, &Default::default(), run)?.curves;
/// assert_eq!(curves.largest.last(), Some(&0));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If no two nodes are mutually connected, or a given order has an unknown node, a node twice, or none of the component.
pub fn attack(multiplex: &Multiplex, options: &AttackOptions, run: Run) -> Result<Attack> {
    let component = component(&multiplex.without_maps(), run)?;
    let given = options.order.as_ref().map(|list| list.within(multiplex.names(), component.names(), run));
    let layers: Vec<Graph> =
        (0..component.layers().len()).into_par_iter().map(|layer| component.graph(layer)).collect();
    let order = given.transpose()?.unwrap_or_else(|| attack_order(&layers, options.strategy, run.seed));
    let curves = attack_curves(&layers, &order, run.progress)?;
    Ok(Attack { names: component.names().clone(), order, curves })
}

impl NodeList {
    /// The listed nodes of a whole multiplex, cut down to those of a component and numbered as they are there.
    fn within(&self, whole: &Names, component: &Names, run: Run) -> Result<Vec<Node>> {
        let known = |name: &String| {
            whole.find(name).ok_or_else(|| Error::Parameter(message!("there is no node {name:?}")))
        };
        let listed = match self {
            Self::File(path) => read_order(path, whole)?,
            Self::Names(names) => names.iter().map(known).collect::<Result<_>>()?,
        };
        let inside: Vec<Node> =
            listed.par_iter().filter_map(|&node| component.find(whole.get(node))).collect();
        let (outside, all) = (listed.len() - inside.len(), listed.len());
        if inside.is_empty() {
            return Err(Error::Unsuitable(message!(
                "none of the order's nodes is in the largest mutually connected component; check ",
                Term::Option("layers")
            )));
        } else if outside > 0 {
            run.progress.note(message!(
                "Skipped {outside} of the order's {all} nodes, which are outside the component."
            ));
        }
        Ok(inside)
    }
}

impl Results for Attack {
    fn table(&self) -> Table {
        let AttackCurves { components, largest, mean_size, .. } = &self.curves;
        Table::new()
            .with("removed", 0..components.len())
            .with("components", components.iter().copied())
            .with("largest", largest.iter().copied())
            .with("mean_size", mean_size.iter().copied())
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        vec![("order".into(), Table::new().with("node", self.order.iter().map(|&node| self.names.get(node))))]
    }
}
