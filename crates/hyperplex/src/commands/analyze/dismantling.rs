//! The most harmful attack that a short search finds, beside the attack by degree.

use serde::{Deserialize, Serialize};

use super::measurement::kept_steps;
use crate::graph::{Graph, Node};
use crate::percolation::{AttackSummary, Attacker, Effort, Strategy, attack_curves};
use crate::table::Table;
use crate::{Multiplex, Muted, Result, Run};

/// The first removals that are listed.
const LISTED: usize = 100;

/// A component under the most harmful attack found, and under the attack by degree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dismantling {
    /// The harm of both attacks.
    pub summary: DismantlingSummary,
    /// At no more than 1,001 points: the share of nodes removed, and the share in the largest component under the
    /// attack found and under that by degree.
    pub curves: Vec<[f64; 3]>,
    /// The first nodes to go, each with the size of the largest component that it leaves.
    pub targets: Vec<(Node, u32)>,
}

/// The harm of both attacks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DismantlingSummary {
    /// That of the attack found.
    pub dismantle: AttackSummary,
    /// That of the attack by degree.
    pub degree: AttackSummary,
}

impl Dismantling {
    pub(super) fn of(component: &Multiplex, run: Run) -> Result<Self> {
        let layers: Vec<Graph> = (0..component.layers().len()).map(|layer| component.graph(layer)).collect();
        let nodes = component.node_count();
        // The search starts from the attack by degree with the same seed, so it is never the weaker of the two.
        let attack = |strategy, run: Run| -> Result<_> {
            let order =
                Attacker { strategy, effort: Effort::Fast, ..Default::default() }.order(&layers, run)?;
            let largest = attack_curves(&layers, &order, &Muted(run.progress))?.largest;
            Ok((AttackSummary::new(&largest, &order, &vec![1; nodes]), order, largest))
        };
        let (found, by_degree) =
            rayon::join(|| attack(Strategy::Dismantle, run), || attack(Strategy::Degree, run));
        let ((dismantle, order, largest), (degree, _, largest_degree)) = (found?, by_degree?);
        let point = |step: usize| {
            [step as u32, largest[step], largest_degree[step]].map(|count| f64::from(count) / nodes as f64)
        };
        let removals =
            order.into_iter().zip(largest.array_windows()).take_while(|(_, [before, _])| *before > 1);
        Ok(Self {
            summary: DismantlingSummary { dismantle, degree },
            curves: kept_steps(nodes).map(point).collect(),
            targets: removals.take(LISTED).map(|(node, &[_, after])| (node, after)).collect(),
        })
    }

    /// Whether all its nodes are among this many.
    pub(super) fn fits(&self, nodes: usize) -> bool {
        self.targets.iter().all(|&(node, _)| (node as usize) < nodes)
    }

    /// The tables of the curves and of the first nodes.
    pub(super) fn tables(&self, component: &Multiplex) -> [Table; 2] {
        let Self { curves, targets, .. } = self;
        let columns = ["f", "largest", "largest_degree"].into_iter().enumerate();
        [
            columns.fold(Table::new(), |table, (at, name)| {
                table.with(name, curves.iter().map(|point| point[at]))
            }),
            Table::new()
                .with("removed", 1..=targets.len())
                .with("node", targets.iter().map(|&(node, _)| component.names().get(node)))
                .with("largest", targets.iter().map(|&(_, largest)| largest)),
        ]
    }
}
