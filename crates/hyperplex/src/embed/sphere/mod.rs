//! Maps on a sphere of two or more dimensions, in O(E + N log N) a step and about 600 bytes a node.
//!
//! An [`eigenmap`] gives first places. The nodes then move under the likelihood's [`forces`], which come from a
//! [`sample`] of the pairs. As on the circle, β is inferred by stochastic EM while the places sample their posterior,
//! and then the nodes cool.
//!
//! With D coordinates to a node, the likelihood's maximum overfits: it packs unlinked nodes of one neighbourhood
//! together. So the nodes cool under a gentler law than the inferred one, which finds a tenth more hidden edges.

mod cells;
mod cloud;
mod eigenmap;
mod forces;
mod motion;
mod sample;
#[cfg(test)]
pub(super) mod tests;

use std::collections::VecDeque;

use self::cloud::{Cloud, Point, noise, unit_ball};
use self::motion::{Heat, Swarm};
use super::kappa_prior::KappaPrior;
use super::parameters::Step;
use super::{Effort, EmbedOptions, Found, Start};
use crate::graph::{Graph, inverse};
use crate::model::Model;
use crate::statistics::mean;
use crate::{Result, Run, Seed};

/// The share of Newton's step that κ takes in each step of the motion.
const KAPPA_GAIN: f32 = 0.2;

/// Nodes cool at a β/D that is divided by 1, plus this for each dimension past the first, but that is at least 1.
const GENTLENESS: f32 = 0.25;

/// The precision of the tie between each ln κ and its value after cooling.
const TO_COOLED_KAPPA: f32 = 100.0;

/// The nodes are sorted into cells again after this many steps.
const REGROUPING: usize = 10;

/// The steps that fit the degrees once the nodes have stopped.
const FITTING_STEPS: usize = 8;

/// How many steps each stage gets, and how large a sample.
#[derive(Clone, Copy)]
struct Schedule {
    warming: usize,
    sampling: usize,
    cooling: usize,
    /// The nodes that a block meets beside its neighbours.
    budget: usize,
}

impl Schedule {
    fn new(effort: Effort, dimension: usize, nodes: usize) -> Self {
        // Small graphs cost little and vary more from seed to seed, so they cool for up to twice as long.
        let long = (100_000 / nodes).clamp(80, 160);
        let (warming, sampling, cooling, per_axis) = match effort {
            Effort::Fast => (10, 10, 40, 48),
            Effort::Default => (20, 30, long, 80),
            Effort::Thorough => (60, 80, 4 * long, 128),
        };
        Self { warming, sampling, cooling, budget: per_axis * (dimension + 1).min(8) }
    }
}

/// The map of a connected graph.
pub(super) fn anneal(
    graph: &Graph,
    dimension: usize,
    start: Option<Start>,
    options: &EmbedOptions,
    run: Run,
) -> Result<Found> {
    let schedule = Schedule::new(options.effort, dimension, graph.node_count());
    run.progress.begin(
        "Placing the nodes on the sphere",
        (schedule.warming + schedule.sampling + schedule.cooling) as u64,
    );
    let points = match start {
        None => eigenmap::eigenmap(graph, dimension, run.stage("eigenmap"))?,
        Some(start) => beside_known_nodes(graph, start, run.seed.stage("start")),
    };
    let mut prior = KappaPrior::of(graph);
    start.iter().for_each(|start| start.hold_kappa(&mut prior));
    let held = start.filter(|start| start.hold).map_or(&[][..], |start| start.nodes);
    let swarm = Swarm::new(graph, first_cloud(graph, dimension, points, &prior), prior, held);
    let mut annealing = Annealing { swarm, schedule, steps: 0, run };
    let given = options.beta.map(|beta| (beta / dimension as f64) as f32);
    annealing.warm(given.is_none())?;
    let (coupling, information) = annealing.sample(given)?;
    annealing.cool((coupling / (1.0 + GENTLENESS * (dimension - 1) as f32)).max(1.0))?;
    annealing.fit_degrees(coupling)?;

    let (swarm, mean_degree) = (annealing.swarm, graph.mean_degree());
    let beta = options.beta.unwrap_or(f64::from(coupling) * dimension as f64);
    let map = swarm.cloud.select(&inverse(&swarm.originals)).to_map(beta, mean_degree);
    Ok(Found { map, coupling, information, mean_degree, nll: swarm.surprise(run.seed.stage("surprise")) })
}

/// The given places, and for each other node one near the neighbour from which it is first reached.
fn beside_known_nodes(graph: &Graph, start: Start, seed: Seed) -> Vec<Point> {
    let (dimension, mut points) = (start.map.dimension(), vec![Point::zeros(); graph.node_count()]);
    for (&node, vector) in start.nodes.iter().zip(start.map.positions().unit_vectors().chunks(dimension + 1))
    {
        points[node as usize].iter_mut().zip(vector).for_each(|(own, &given)| *own = given as f32);
    }
    let mut placed = VecDeque::from_iter(start.nodes.iter().copied());
    while let Some(node) = placed.pop_front() {
        for &other in graph.neighbours(node) {
            if points[other as usize] == Point::zeros() {
                let shift = 1e-3 * noise(dimension, seed.item(other as usize));
                points[other as usize] = (points[node as usize] + shift).normalize();
                placed.push_back(other);
            }
        }
    }
    points
}

/// The nodes at these places, with κ at the centre of its prior.
fn first_cloud(graph: &Graph, dimension: usize, points: Vec<Point>, prior: &KappaPrior) -> Cloud {
    let radius = Model { dimension, nodes: points.len(), beta: 0.0, mu: 1.0 }.sphere_radius() as f32;
    let log_root_mu = (0.2 / unit_ball(dimension) / graph.mean_degree() as f32).log2() / 2.0;
    let pulls = prior.centre.iter().map(|centre| centre + log_root_mu).collect();
    Cloud { dimension, points, pulls, coupling: 1.0, radius }
}

struct Annealing<'a> {
    swarm: Swarm,
    schedule: Schedule,
    steps: usize,
    run: Run<'a>,
}

impl Annealing<'_> {
    /// One step of the parameters and, with some heat, of the places. Returns the Fisher information on β/D.
    fn step(&mut self, step: Step, heat: Option<Heat>) -> Result<f64> {
        let seed = self.run.seed.stage("motion").item(self.steps);
        if self.steps.is_multiple_of(REGROUPING) {
            self.swarm.regroup(self.schedule.budget);
        }
        self.swarm.measure(seed.stage("sample"));
        let findings = self.swarm.adjust(step);
        heat.into_iter().for_each(|heat| self.swarm.advance(heat, seed.stage("heat")));
        self.steps += 1;
        self.run.progress.advance(heat.is_some().into())?;
        Ok(findings.information)
    }

    /// Loosens the eigenmap's clumps. β rises slowly from below, so a little less heat than in sampling hastens it.
    fn warm(&mut self, infer_beta: bool) -> Result<()> {
        let step = Step { infer_beta, kappa_gain: KAPPA_GAIN, noise: None };
        let heat = Heat { temperature: 0.8, inertia: 0.8, time: 0.6 };
        (0..self.schedule.warming).try_for_each(|_| self.step(step, Some(heat)).map(drop))
    }

    /// Infers β/D unless it is given, while the places and κ sample their posterior. Returns it and its information.
    fn sample(&mut self, given: Option<f32>) -> Result<(f32, f64)> {
        given.into_iter().for_each(|coupling| self.swarm.cloud.set_coupling(coupling));
        let heat = Heat { temperature: 1.0, inertia: 0.7, time: 0.4 };
        let (mut couplings, mut information) = (Vec::new(), 0.0);
        for index in 0..self.schedule.sampling {
            let noise = Some(self.run.seed.stage("kappa").item(index));
            information =
                self.step(Step { infer_beta: given.is_none(), kappa_gain: KAPPA_GAIN, noise }, Some(heat))?;
            couplings.push(f64::from(self.swarm.cloud.coupling));
        }
        Ok((mean(&couplings[2 * couplings.len() / 3..]) as f32, information))
    }

    /// Cools the places to a maximum of the likelihood at this β/D, with ever shorter steps.
    fn cool(&mut self, coupling: f32) -> Result<()> {
        self.swarm.cloud.set_coupling(coupling);
        // The prior is on the hyperbolic radius, which is (2/D) ln κ.
        let loosening = 1.5 / self.swarm.cloud.dimension.pow(2) as f32;
        self.swarm.prior.stiffness.iter_mut().for_each(|stiffness| *stiffness *= loosening);
        for index in 0..self.schedule.cooling {
            let left = 2.0 * (1.0 - index as f32 / self.schedule.cooling as f32);
            let (temperature, pace) = (0.5 * (left - 1.0).max(0.0), left.min(1.0));
            let step = Step { infer_beta: false, kappa_gain: KAPPA_GAIN * pace, noise: None };
            self.step(step, Some(Heat { temperature, inertia: 0.8, time: 0.6 * pace.sqrt() }))?;
        }
        Ok(())
    }

    /// Fits μ to the mean degree under the model itself, at this β/D. The κ of hubs, whose many links overcome the tie
    /// to their cooled values, follow.
    fn fit_degrees(&mut self, coupling: f32) -> Result<()> {
        let Swarm { cloud, prior, is_sharp, .. } = &mut self.swarm;
        cloud.set_coupling(coupling);
        prior.centre = cloud.pulls.iter().map(|pull| pull / cloud.kappa_power()).collect();
        // Below β = D the nodes cooled under a steeper law, whose κ hold less and less.
        let tie = TO_COOLED_KAPPA * coupling.min(1.0).powi(4);
        prior.stiffness.iter_mut().for_each(|stiffness| *stiffness = stiffness.max(tie));
        *is_sharp = true;
        (0..FITTING_STEPS).try_for_each(|index| {
            let kappa_gain = 0.7 * (1.0 - (index + 1) as f32 / FITTING_STEPS as f32);
            self.step(Step { infer_beta: false, kappa_gain, noise: None }, None).map(drop)
        })
    }
}
