//! Drafts of all layers that sample their joint posterior.

use rayon::prelude::*;

use super::super::anneal::Schedule;
use super::super::draft::Draft;
use super::super::kappa_prior::KappaPrior;
use super::frame::Frame;
use super::sweep::Coupling;
use super::{Component, Tying};
use crate::graph::NodeSet;
use crate::{Result, Run};

/// The layers' drafts and ties, before any cooling.
pub(super) struct Sample {
    /// The layers that started in the order of a union.
    pub shared: NodeSet,
    pub drafts: Vec<Draft>,
    pub coupling: Coupling,
}

impl Sample {
    /// Orders the nodes, the `sharing` layers as one, and infers κ, the ties, and β unless it is given.
    pub fn draw(
        layers: &[Component],
        sharing: &[usize],
        tying: Tying,
        schedule: Schedule,
        beta: Option<f64>,
        run: Run,
    ) -> Result<Self> {
        let frame = Frame::new(layers, sharing, schedule.ordering, run.stage("order"))?;
        let start = |(layer, positions): (&Component, &Vec<u32>)| {
            Draft::new(&layer.graph, positions, &KappaPrior::of(&layer.graph), beta)
        };
        let mut drafts: Vec<Draft> = layers.par_iter().zip(&frame.layers).map(start).collect();
        let mut coupling = Coupling::new(layers, &drafts, &frame.nodes, tying);
        schedule.sample(&mut drafts, beta.is_none(), run, &mut |drafts, sweep| {
            coupling.sweep(drafts, sweep);
            coupling.infer_ties(0.0);
        })?;
        Ok(Self { shared: frame.shared, drafts, coupling })
    }
}
