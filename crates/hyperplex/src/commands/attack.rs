//! Removing the nodes one by one.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::nodes::component;
use super::results::Results;
use crate::graph::{Graph, Names, Node, NodeSet};
use crate::io::order::read_order;
use crate::percolation::{AttackCurves, AttackSummary, Attacker, Cost, Effort, Strategy, attack_curves};
use crate::table::{Table, with_fields};
use crate::{Error, Multiplex, Muted, Result, Run, Term, message, require};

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
    /// How long the strategy dismantle searches, from fast to thorough
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t, hide_possible_values = true))]
    pub effort: Effort,
    /// What a removal costs, in the area under the curve and in the search for the least area
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub cost: Cost,
    /// Never remove the nodes that this file lists, one name a line
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub protect: Option<NodeList>,
    /// Attack every mutually connected component, not only the largest
    #[cfg_attr(feature = "clap", arg(long))]
    pub all_nodes: bool,
}

/// An attack, and what it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// The nodes that were under attack.
    pub names: Names,
    /// Those that were removed, in order.
    pub order: Vec<Node>,
    /// The components after each removal.
    pub curves: AttackCurves,
    /// The area under the curve of the largest component, and when that has shrunk.
    pub summary: AttackSummary,
    /// Unless all nodes cost the same: the share of their total cost that is spent, by the number removed.
    pub spent: Option<Vec<f64>>,
}

/// Attacks the largest mutually connected component, or all nodes; see [`Attacker::order`] and [`attack_curves`].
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
/// If no two nodes are mutually connected, a list has an unknown node, a given order has a node twice or none that is
/// under attack, or an effort is given without a search.
pub fn attack(multiplex: &Multiplex, options: &AttackOptions, run: Run) -> Result<Attack> {
    let &AttackOptions { strategy, effort, cost, all_nodes, .. } = options;
    require!(
        effort == Effort::Default || strategy == Strategy::Dismantle,
        Term::Option("effort"),
        " applies only to ",
        Term::Setting("strategy", "dismantle".into())
    );
    let whole = multiplex.without_maps();
    let attacked = if all_nodes {
        // With no component to attack, this says why.
        component(&whole, Run { progress: &Muted(run.progress), ..run })?;
        whole.trimmed()
    } else {
        component(&whole, run)?
    };
    let names = attacked.names();
    let read = |list: &NodeList, what| list.within(multiplex.names(), names, what, run);
    let protected = options.protect.as_ref().map_or(Ok(Vec::new()), |list| read(list, "protected list's"))?;
    let layers: Vec<Graph> =
        (0..attacked.layers().len()).into_par_iter().map(|layer| attacked.graph(layer)).collect();
    let order = match &options.order {
        Some(list) => removable(read(list, "order's")?, &protected, run)?,
        None => Attacker { strategy, effort, cost, protected: &protected }.order(&layers, run)?,
    };

    let (curves, costs) = (attack_curves(&layers, &order, run.progress)?, cost.of_nodes(&layers));
    let summary = AttackSummary::new(&curves.largest, &order, &costs);
    let spent = (cost != Cost::Unit).then(|| shares_spent(&order, &costs));
    Ok(Attack { names: names.clone(), order, curves, summary, spent })
}

/// A given order without its protected nodes.
fn removable(mut order: Vec<Node>, protected: &[Node], run: Run) -> Result<Vec<Node>> {
    if order.is_empty() {
        return Err(Error::Unsuitable(message!(
            "none of the order's nodes is in the largest mutually connected component; check ",
            Term::Option("layers")
        )));
    }
    let protected: NodeSet = protected.iter().copied().collect();
    let skipped = order.extract_if(.., |&mut node| protected.contains(node)).count();
    if skipped > 0 {
        run.progress.note(message!("Skipped {skipped} of the order's nodes, which are protected."));
    }
    Ok(order)
}

fn shares_spent(order: &[Node], costs: &[u32]) -> Vec<f64> {
    let (all, mut spent) = (costs.iter().copied().map(f64::from).sum::<f64>(), 0.0);
    let pay = |&node: &Node| {
        spent += f64::from(costs[node as usize]);
        spent / all
    };
    std::iter::once(0.0).chain(order.iter().map(pay)).collect()
}

impl NodeList {
    /// The listed nodes of a whole multiplex, cut down to those of a component and numbered as they are there.
    fn within(&self, whole: &Names, component: &Names, whose: &str, run: Run) -> Result<Vec<Node>> {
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
        if outside > 0 {
            run.progress.note(message!(
                "Skipped {outside} of the {whose} {all} nodes, which are outside the component."
            ));
        }
        Ok(inside)
    }
}

impl Attack {
    /// The summary as one row, with the sizes that its area is relative to.
    pub fn summary_table(&self) -> Table {
        let sizes = Table::new().with("nodes", [self.curves.nodes]).with("largest", [self.curves.largest[0]]);
        with_fields!(sizes, [self.summary]; area, removals_to_half, removals_to_root)
    }
}

impl Results for Attack {
    fn table(&self) -> Table {
        let AttackCurves { components, largest, mean_size, .. } = &self.curves;
        let table = Table::new()
            .with("removed", 0..components.len())
            .with("components", components.iter().copied())
            .with("largest", largest.iter().copied())
            .with("mean_size", mean_size.iter().copied());
        self.spent.iter().fold(table, |table, spent| table.with("cost", spent.iter().copied()))
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        let order = Table::new().with("node", self.order.iter().map(|&node| self.names.get(node)));
        vec![("order".into(), order), ("summary".into(), self.summary_table())]
    }

    fn remarks(&self) -> Vec<String> {
        let AttackSummary { removals_to_half, removals_to_root, .. } = self.summary;
        let [half, root] = [removals_to_half, removals_to_root]
            .map(|removals| removals.map_or("not reached".into(), |removals| removals.to_string()));
        let area = self.summary.rounded_area();
        vec![format!(
            "Area under the curve: {area}. Removals that bring the largest component to a half: {half}; \
             to its square root: {root}."
        )]
    }
}
