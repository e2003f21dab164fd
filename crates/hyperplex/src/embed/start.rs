//! A given map of some or all nodes, as the start of a new one.

use super::draft::spread_evenly;
use super::kappa_prior::KappaPrior;
use super::layout::{CIRCLE, offset, ticks};
use super::order::multilevel_order;
use super::{Dimension, EmbedOptions, Method};
use crate::graph::{Graph, Node};
use crate::model::Map;
use crate::{Result, Run, Term, require};

/// Where some of a graph's nodes are known to be.
#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    /// The node of each row of the map, in order.
    pub nodes: &'a [Node],
    /// Their positions, and κ if it is known.
    pub map: &'a Map,
    /// Whether those nodes keep their positions and any κ, so that only the others are placed.
    pub hold: bool,
}

impl Start<'_> {
    pub(super) fn check(&self, graph: &Graph) -> Result<()> {
        let count = self.nodes.len();
        if let Ok(theta) = self.map.angles() {
            let angles = theta.iter().filter(|angle| angle.is_finite()).count();
            require!(
                angles == count && theta.len() == count,
                "refining needs one finite angle for each of the {count} nodes, not {angles}"
            );
        }
        let is_within = self.nodes.last().is_some_and(|&last| (last as usize) < graph.node_count());
        require!(
            is_within && self.nodes.is_sorted_by(|a, b| a < b),
            "a map to refine must place some of the graph's nodes, each once and in order"
        );
        self.map.sphere.iter().try_for_each(|vectors| vectors.check(count))?;
        self.map.kappa.iter().try_for_each(|_| self.map.check(count))
    }

    /// The dimension of the map, which refining keeps.
    pub(super) fn dimension(&self, options: &EmbedOptions) -> Result<usize> {
        let dimension = self.map.dimension();
        require!(
            options.dimension == Dimension::Fixed(dimension),
            "refining keeps the dimension of the map; give ",
            Term::Setting("dimension", dimension.to_string())
        );
        if options.method == Method::Mercator {
            self.map.require_circle("the Mercator method")?;
        }
        Ok(dimension)
    }

    /// Fixes the ratios between any κ that are held.
    pub(super) fn hold_kappa(&self, prior: &mut KappaPrior) {
        if let (true, Some(kappa)) = (self.hold, &self.map.kappa) {
            prior.hold(self.nodes, kappa);
        }
    }

    /// A position for every node. Those that the map lacks follow the graph's own order, between the known nodes
    /// that come before and after them in it.
    pub(super) fn positions(&self, graph: &Graph, run: Run) -> Result<Vec<u32>> {
        let mut known = vec![None; graph.node_count()];
        for (&node, &theta) in self.nodes.iter().zip(&self.map.theta) {
            known[node as usize] = Some(ticks(theta));
        }
        if let Some(all) = known.iter().copied().collect() {
            return Ok(all);
        }
        let mut order = multilevel_order(graph, 1.0, run)?;
        let (mut positions, spacing) = (spread_evenly(&order), CIRCLE / order.len() as f64);
        let first = order.iter().position(|&node| node == self.nodes[0]).unwrap_or_default();
        order.rotate_left(first);
        let runs: Vec<&[Node]> = order.chunk_by(|_, &next| known[next as usize].is_none()).collect();
        for (run, next) in runs.iter().zip(runs.iter().cycle().skip(1)) {
            let [from, to] = [run, next].map(|run| known[run[0] as usize].unwrap_or_default());
            // A run of most of the nodes goes the long way round. One whose ends lie far apart is cut in the middle.
            let (short, room) = (f64::from(offset(from, to)), run.len() as f64 * spacing);
            let gap = if room > CIRCLE / 2.0 { short - CIRCLE.copysign(short) } else { short };
            let step = (gap / run.len() as f64).clamp(-2.0 * spacing, 2.0 * spacing);
            for (index, &node) in run.iter().enumerate() {
                let (end, steps) = if 2 * index < run.len() {
                    (from, index as f64)
                } else {
                    (to, index as f64 - run.len() as f64)
                };
                positions[node as usize] = end.wrapping_add((steps * step) as i64 as u32);
            }
        }
        Ok(positions)
    }

    /// Gives held nodes their coordinates to the last digit, and scales the other κ and μ to match.
    pub(super) fn restore(&self, map: &mut Map) {
        if !self.hold {
            return;
        }
        self.nodes.iter().zip(&self.map.theta).for_each(|(&node, &theta)| map.theta[node as usize] = theta);
        if let (Some(given), Some(vectors)) = (&self.map.sphere, &mut map.sphere) {
            self.nodes.iter().zip(given.iter()).for_each(|(&node, given)| vectors.set(node, given));
        }
        if let (Some(given), Some(kappa), Some(model)) = (&self.map.kappa, &mut map.kappa, &mut map.model) {
            let scale = given[0] / kappa[self.nodes[0] as usize];
            kappa.iter_mut().for_each(|kappa| *kappa *= scale);
            model.mu /= scale * scale;
            self.nodes.iter().zip(given).for_each(|(&node, &given)| kappa[node as usize] = given);
        }
    }
}
