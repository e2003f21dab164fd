//! A map in the making: a graph whose nodes are numbered by angle, which keeps neighbours close in memory.

use rayon::prelude::*;

use super::field::Field;
use super::kappa_prior::KappaPrior;
use super::layout::{CIRCLE, Layout, Site};
use super::likelihood::Likelihood;
use super::moves::Proposer;
use super::parameters::Step;
use crate::Seed;
use crate::graph::{Edge, Graph, Node, inverse};
use crate::model::angle::by_position;

/// A layer's graph, layout and prior, all in one numbering.
pub(super) struct Draft {
    pub graph: Graph,
    pub layout: Layout,
    prior: KappaPrior,
    /// The number here of each node of the original graph.
    pub ranks: Vec<Node>,
    /// The Fisher information on β, from the last step that inferred it.
    pub information: f64,
}

impl Draft {
    /// The nodes at these positions, with κ at the centre of its prior, and with β = 2 unless it is given.
    pub fn new(graph: &Graph, positions: &[u32], prior: &KappaPrior, beta: Option<f64>) -> Self {
        let order = by_position(positions, Seed(0));
        let (ranks, prior, beta) = (inverse(&order), prior.select(&order), beta.unwrap_or(2.0) as f32);
        let log_root_mu = (0.3 / graph.mean_degree() as f32).log2() / 2.0;
        let site = |(&node, centre): (&Node, &f32)| Site {
            position: positions[node as usize],
            pull: beta.max(1.0) * (centre + log_root_mu),
        };
        let sites = order.iter().zip(&prior.centre).map(site).collect();
        let layout = Layout { sites, beta, spacing: (CIRCLE / order.len() as f64) as f32 };
        Self { graph: graph.with_numbers(&ranks), layout, prior, ranks, information: 0.0 }
    }

    /// Takes one step of κ and β.
    pub fn step(&mut self, step: Step) {
        let findings = step.take(&self.graph, &mut self.layout, &self.prior);
        if step.infer_beta {
            self.information = findings.information;
        }
    }

    /// Lets the map see some links that the graph lacks, and returns the graph as it was.
    pub fn borrow(&mut self, mut links: Vec<Edge>) -> Graph {
        links.extend(self.graph.edges());
        let fuller = self.graph.with_edges(&links);
        // Degrees that count borrowed links are less sure.
        self.prior = KappaPrior::of(&fuller);
        self.prior.stiffness.iter_mut().for_each(|stiffness| *stiffness /= 2.0);
        std::mem::replace(&mut self.graph, fuller)
    }

    /// Takes the graph back, and fits μ to it alone.
    pub fn give_back(&mut self, graph: Graph) {
        self.graph = graph;
        (0..2).for_each(|_| self.step(Step { infer_beta: false, kappa_gain: 0.0, noise: None }));
    }

    /// The layout in the original graph's numbering.
    pub fn original_layout(&self) -> Layout {
        self.layout.select(&self.ranks)
    }
}

/// The field of each draft, for comparing positions.
pub(super) fn fields(drafts: &[Draft]) -> Vec<Field> {
    drafts.par_iter().map(|draft| Field::coarse(&draft.graph, &draft.layout)).collect()
}

/// What moves the nodes of each draft in its field.
pub(super) fn proposers<'a>(drafts: &'a [Draft], fields: &'a [Field]) -> Vec<Proposer<'a>> {
    let likelihoods =
        drafts.iter().zip(fields).map(|(draft, field)| Likelihood::new(&draft.graph, &draft.layout, field));
    likelihoods.map(Proposer::new).collect()
}

/// Each node's position when they are spread evenly in this order.
pub(super) fn spread_evenly(order: &[Node]) -> Vec<u32> {
    let spacing = CIRCLE / order.len() as f64;
    inverse(order).into_iter().map(|rank| (f64::from(rank) * spacing) as u32).collect()
}
