//! Nodes that move on the sphere under the likelihood's force, with friction and heat: Langevin dynamics.
//!
//! Each node's mass is the stiffness that holds it, so that hubs and leaves take steps of the right size. The steps are
//! those of BAOAB (Leimkuhler and Matthews, 2013), which samples a Gaussian without bias however long they are.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::super::kappa_prior::KappaPrior;
use super::super::parameters::{Findings, Moments, Step};
use super::cells::Cells;
use super::cloud::{Cloud, Point, noise, select};
use super::forces::{Field, Strain};
use super::sample::{Plan, plans};
use crate::Seed;
use crate::graph::{Graph, Node, inverse};
use crate::simd::{LANES, level};

const BLOCKS_PER_TASK: usize = 4;
const NODES_PER_TASK: usize = 512;

/// The share of the way to its latest stiffness that a mass goes in a step.
const MASS_GAIN: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
struct Body {
    /// Times the square root of the mass.
    velocity: Point,
    mass: f32,
    is_held: bool,
}

/// A graph and its cloud in motion, all numbered in the order of the cells.
pub(super) struct Swarm {
    pub graph: Graph,
    pub cloud: Cloud,
    /// The number in the original graph of each node.
    pub originals: Vec<Node>,
    pub prior: KappaPrior,
    bodies: Vec<Body>,
    plans: Vec<Plan>,
    pub strains: Vec<Strain>,
    pub moments: Vec<Moments>,
    /// Whether distances are measured without the blur that bounds the forces.
    pub is_sharp: bool,
}

/// How one step moves the nodes.
#[derive(Clone, Copy)]
pub(super) struct Heat {
    pub temperature: f32,
    /// The share of its velocity that a node keeps.
    pub inertia: f32,
    pub time: f32,
}

impl Swarm {
    /// The swarm at rest. The `held` nodes never move.
    pub fn new(graph: &Graph, cloud: Cloud, prior: KappaPrior, held: &[Node]) -> Self {
        let nodes = graph.node_count();
        let mut bodies = vec![Body::default(); nodes];
        held.iter().for_each(|&node| bodies[node as usize].is_held = true);
        Self {
            graph: graph.clone(),
            cloud,
            originals: graph.nodes().collect(),
            prior,
            bodies,
            plans: Vec::new(),
            strains: vec![Strain::default(); nodes],
            moments: vec![Moments::default(); nodes],
            is_sharp: false,
        }
    }

    /// Sorts the nodes into cells where they are now, and lets each block meet `budget` nodes.
    pub fn regroup(&mut self, budget: usize) {
        self.plans.clear();
        let cells = Cells::of(&self.cloud);
        self.graph = self.graph.with_numbers(&inverse(&cells.order));
        self.cloud = self.cloud.select(&cells.order);
        self.originals = select(&self.originals, &cells.order);
        self.bodies = select(&self.bodies, &cells.order);
        self.prior = self.prior.select(&cells.order);
        self.plans = plans(&self.graph, &self.cloud, &cells, budget);
    }

    /// Finds the strains and moments from a new sample.
    pub fn measure(&mut self, seed: Seed) {
        let field = Field::new(&self.graph, &self.cloud, self.is_sharp);
        let blocks = self.strains.par_chunks_mut(LANES).zip(self.moments.par_chunks_mut(LANES));
        let blocks = blocks.zip(&self.plans).enumerate().with_min_len(BLOCKS_PER_TASK);
        blocks.for_each_init(Vec::new, |sources, (block, ((strains, moments), plan))| {
            plan.draw(seed.item(block), sources);
            dispatch!(level(), simd => field.strain(simd, (block * LANES) as Node, sources, strains, moments));
        });
    }

    /// The negative log-likelihood, in nats per edge.
    pub fn surprise(&self, seed: Seed) -> f64 {
        let field = Field::new(&self.graph, &self.cloud, true);
        let of_block = |sources: &mut Vec<_>, (block, plan): (usize, &Plan)| {
            plan.draw(seed.item(block), sources);
            let (first, size) = (block * LANES, self.graph.node_count() - block * LANES);
            f64::from(dispatch!(level(), simd => field.surprise(simd, first as Node, size, sources)))
        };
        let sums: Vec<f64> = self.plans.par_iter().enumerate().map_init(Vec::new, of_block).collect();
        sums.iter().sum::<f64>() / (2 * self.graph.edge_count()) as f64
    }

    /// Takes one step of κ and β, by what was last measured.
    pub fn adjust(&mut self, step: Step) -> Findings {
        let Cloud { coupling, pulls, .. } = &mut self.cloud;
        step.adjust(&self.graph, &self.moments, &self.prior, coupling, pulls, |pull| pull)
    }

    /// Moves every node, by what was last measured.
    pub fn advance(&mut self, Heat { temperature, inertia, time }: Heat, seed: Seed) {
        let (dimension, beta) = (self.cloud.dimension, self.cloud.beta());
        let jolt = (temperature * (1.0 - inertia * inertia)).sqrt();
        // A node that is far from its place, or meets a heavy sample, would otherwise be flung across the sphere.
        let hardest = (1.0 + 1.5 * temperature) * (dimension as f32).sqrt();
        let nodes = self.cloud.points.par_iter_mut().zip(&mut self.bodies).zip(&self.strains);
        nodes.enumerate().with_min_len(NODES_PER_TASK).for_each(|(node, ((point, body), strain))| {
            if body.is_held {
                return;
            }
            // Links pull even when they are so long that they add no stiffness.
            let stiffness = strain.stiffness + 1.0 + beta * self.graph.degree(node as Node) as f32;
            body.mass += (stiffness - body.mass) * if body.mass == 0.0 { 1.0 } else { MASS_GAIN };
            let lightness = 1.0 / body.mass.sqrt();
            let before = body.velocity + time * (lightness * strain.force).cap_magnitude(hardest);
            let after = inertia * before + jolt * noise(dimension, seed.item(node));
            let shift = (0.5 * time * lightness) * (before + after);
            *point = (*point + shift - shift.dot(point) * *point).normalize();
            body.velocity = after - after.dot(point) * *point;
        });
    }
}
