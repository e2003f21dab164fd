//! A duplex and its null counterparts, measured many times over.
//!
//! Each kind of job is numbered, and job i belongs to replicate i modulo their number.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::effect::Sides;
use super::measurement::{Attacked, Target};
use crate::commands::replicates::{in_batches, jobs_at_once};
use crate::correlation::{NullDraw, NullModel, Ring, SpectrumOptions, spectrum};
use crate::graph::Node;
use crate::percolation::Strategy;
use crate::{Multiplex, Muted, Result, Run, Seed};

/// A null has no clans for the blocks to fall in or out of step with, so its spectrum needs no more origins than this.
const NULL_ORIGINS: usize = 4;

/// The original is attacked once for this many null draws, with ties broken anew.
const DRAWS_PER_ATTACK: usize = 5;

/// In which order a null counterpart loses its nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum NullOrder {
    /// By its own degrees
    #[default]
    Own,
    /// The same nodes as the original, in the same order
    Original,
}

/// How a duplex is compared with its null.
#[derive(Clone, Copy)]
pub(super) struct Method {
    pub replicates: usize,
    pub nulls: usize,
    /// The draws go on to this many if those leave R's test open.
    pub most_nulls: usize,
    pub spectrum: SpectrumOptions,
    pub strategy: Strategy,
    pub null_order: NullOrder,
    /// How many pairs are tested together.
    pub pairs: usize,
}

/// A duplex with the maps of each replicate, ready to be measured.
pub(super) struct Trials<'a> {
    pub method: Method,
    duplex: &'a Multiplex,
    rings: Vec<[Ring; 2]>,
    run: Run<'a>,
}

/// The attacks on the original, with what a null needs to be attacked beside them.
pub(super) struct Attacks<'a> {
    pub originals: Vec<Attacked>,
    orders: Vec<Vec<Node>>,
    target: Target<'a>,
    trials: &'a Trials<'a>,
}

impl<'a> Trials<'a> {
    /// `mapped` has the duplex with the maps of each replicate. If there is one, all replicates use it, and differ
    /// only in their origins and in how ties are broken.
    pub(super) fn new(mapped: &'a [Multiplex], method: Method, run: Run<'a>) -> Result<Self> {
        let mut trials = Self { method, duplex: &mapped[0], rings: Vec::new(), run };
        trials.rings = trials.each("rings", 0..method.replicates, |replicate, seed| {
            let maps = mapped[replicate % mapped.len()].maps()?;
            Ring::pair([&maps[0].theta, &maps[1].theta], seed)
        })?;
        Ok(trials)
    }

    /// Runs numbered jobs side by side, each with its own seed and as one step of progress.
    pub(super) fn each<T: Send>(
        &self,
        stage: &str,
        jobs: Range<usize>,
        job: impl Fn(usize, Seed) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        in_batches(jobs.len(), jobs_at_once(self.duplex), |offset| {
            let index = jobs.start + offset;
            let result = job(index, self.run.seed.stage(stage).item(index))?;
            self.run.progress.advance(1).map(|()| result)
        })
    }

    pub(super) fn muted(&self) -> Muted<'_> {
        Muted(self.run.progress)
    }

    pub(super) fn rings(&self, job: usize) -> [&Ring; 2] {
        self.rings[job % self.rings.len()].each_ref()
    }

    /// The null of each replicate, and the first draws from them.
    pub(super) fn draw_nulls(&self) -> Result<(Vec<NullModel<'_>>, Vec<NullDraw>)> {
        let Method { replicates, nulls, spectrum, .. } = self.method;
        let models = self.each("match", 0..replicates, |replicate, seed| {
            NullModel::matched(self.rings(replicate), &spectrum.nmi, seed, &self.muted())
        })?;
        self.draws(&models, 0..nulls).map(|draws| (models, draws))
    }

    pub(super) fn draws(&self, models: &[NullModel], jobs: Range<usize>) -> Result<Vec<NullDraw>> {
        self.each("draw", jobs, |index, seed| models[index % models.len()].draw(seed))
    }

    /// The spectra of the replicates, and of these draws.
    pub(super) fn spectra(&self, draws: &[NullDraw]) -> Result<[Vec<Vec<f64>>; 2]> {
        let options = self.method.spectrum;
        let for_null = SpectrumOptions { origins: options.origins.min(NULL_ORIGINS), ..options };
        let original =
            |replicate, seed| Ok(spectrum(self.rings(replicate), &options, seed, &self.muted())?.nmi);
        let null = |index: usize, seed| {
            let [first, second] = self.rings(index);
            Ok(spectrum([first, &second.reassigned(&draws[index].partners)], &for_null, seed, &self.muted())?
                .nmi)
        };
        Ok([
            self.each("original", 0..self.method.replicates, original)?,
            self.each("null", 0..draws.len(), null)?,
        ])
    }

    /// The curves behind m.
    pub(super) fn spectrum_sides<'b>(&self, spectra: &'b [Vec<Vec<f64>>; 2]) -> Sides<'b, f64> {
        let [originals, nulls] = spectra.each_ref().map(|side| side.iter().map(Vec::as_slice).collect());
        Sides { originals, nulls, replicates: self.method.replicates, unit: 1.0, widest_gap: 2.0 }
    }

    pub(super) fn attack_original(&self) -> Result<Attacks<'_>> {
        let target = Target::new(self.duplex, &self.rings[0][0], self.method.strategy);
        let attack = |_, seed| target.attack(None, None, seed, &self.muted());
        let (originals, orders) = self.each("attack", 0..self.method.attacks(), attack)?.into_iter().unzip();
        Ok(Attacks { originals, orders, target, trials: self })
    }
}

impl Method {
    /// How often the original is attacked.
    pub(super) fn attacks(&self) -> usize {
        self.nulls.div_ceil(DRAWS_PER_ATTACK).next_multiple_of(self.replicates)
    }
}

impl Attacks<'_> {
    /// Attacks the counterparts that `partners` gives.
    pub(super) fn on_nulls(
        &self,
        stage: &str,
        jobs: Range<usize>,
        partners: impl Fn(usize, Seed) -> Vec<Node> + Sync,
    ) -> Result<Vec<Attacked>> {
        let keeps_order = self.trials.method.null_order == NullOrder::Original;
        self.trials.each(stage, jobs, |index, seed| {
            let order = keeps_order.then(|| &self.orders[index % self.orders.len()][..]);
            Ok(self.target.attack(Some(&partners(index, seed)), order, seed, &self.trials.muted())?.0)
        })
    }

    /// Attacks these draws of the paper's null, from the one numbered `first` on.
    pub(super) fn on_draws(&self, draws: &[NullDraw], first: usize) -> Result<Vec<Attacked>> {
        self.on_nulls("null attack", first..draws.len(), |index, _| draws[index].partners.clone())
    }

    /// Attacks the first draws and, if they leave R's test open, further ones, which join them.
    pub(super) fn until_settled(
        &self,
        models: &[NullModel],
        draws: &mut Vec<NullDraw>,
    ) -> Result<Vec<Attacked>> {
        let Method { nulls, most_nulls, pairs, .. } = self.trials.method;
        let mut attacked = self.on_draws(draws, 0)?;
        if nulls < most_nulls && !self.sides(&attacked).is_settled(pairs) {
            self.trials.run.progress.begin("Drawing more nulls", 2 * (most_nulls - nulls) as u64);
            draws.extend(self.trials.draws(models, nulls..most_nulls)?);
            attacked.extend(self.on_draws(draws, nulls)?);
        }
        Ok(attacked)
    }

    /// The curves behind R.
    pub(super) fn sides<'b>(&'b self, nulls: &'b [Attacked]) -> Sides<'b, u32> {
        let [originals, nulls] =
            [&self.originals[..], nulls].map(|side| side.iter().map(|it| &it.components[..]).collect());
        let (replicates, nodes) = (self.trials.method.replicates, self.trials.duplex.node_count());
        Sides { originals, nulls, replicates, unit: nodes as f64, widest_gap: 1.0 }
    }
}
