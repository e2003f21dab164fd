//! The data behind the figures of van der Kolk, Krioukov, Boguñá and Serrano, *Multiplexity amplifies geometry in
//! networks*: one tidy table for each panel.

mod data;
mod figures;
mod real;
mod scaling;
mod synthetic;

use std::path::PathBuf;

pub(crate) use figures::figures;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use hyperplex::generate::GenerateOptions;
use hyperplex::mutual::MutualOptions;
use hyperplex::table::Table;
use hyperplex::{Muted, Progress, Result, Run, Seed, Term, require};

use crate::panel::{Panel, Reproduction};

/// A figure, a panel of one, or a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// Mutual degree and clustering of real pairs of layers
    Fig1,
    /// The exponent of the mutual clustering against both β
    Fig2a,
    /// That exponent for Pareto hidden degrees, and the inset
    Fig2b,
    /// Mutual clustering against β and g
    Fig2c,
    /// Mutual clustering against γ and ν
    Fig2d,
    /// The effective β, for equal hidden degrees
    Fig2e,
    /// The effective β, for γ = 2.5
    Fig2f,
    /// The effective β, for equal hidden degrees and g = 0.5
    Fig2g,
    /// The effective β, for γ = 2.5 and ν = 0.5
    Fig2h,
    /// The effective β of real pairs of layers
    Fig3,
    /// Real pairs beside their degree-preserving rewirings
    Rewiring,
    /// The integrals beside generated networks
    Agreement,
}

/// The options of [`reproduce_mutual`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct ReproduceMutualOptions {
    /// The folder of real multiplexes; without it only the synthetic figures are computed
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// The parts to compute [default: all for which there are data]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "PARTS")]
    pub only: Vec<Part>,
    /// The intervals on each axis of Fig. 2
    #[arg(long, default_value_t = Self::default().steps)]
    pub steps: usize,
    /// The networks generated for each point
    #[arg(long, default_value_t = Self::default().replicates)]
    pub replicates: usize,
    /// How real pairs are measured.
    #[command(flatten)]
    pub measuring: MutualOptions,
}

impl Default for ReproduceMutualOptions {
    fn default() -> Self {
        Self { data: None, only: Vec::new(), steps: 12, replicates: 4, measuring: MutualOptions::default() }
    }
}

/// Computes the synthetic panels at the paper's sizes and, for the data sets given, the real ones.
///
/// # Errors
/// If an option is out of range, a part needs data and there are none, or `progress` cancels.
pub fn reproduce_mutual(options: &ReproduceMutualOptions, run: Run) -> Result<Reproduction> {
    let Run { seed, progress } = run;
    let ReproduceMutualOptions { data, only, steps, replicates, measuring } = options;
    let data = &data.as_deref().map_or(Ok(Vec::new()), |folder| data::read_data_sets(folder, progress))?;
    require!((1..=200).contains(steps), "steps" = steps, "the steps must be from 1 to 200");
    let is_in_range = (2..=10_000).contains(replicates);
    require!(is_in_range, "replicates" = replicates, "the replicates must be from 2 to 10,000");
    measuring.check()?;
    let wanted = |part: Part| only.is_empty() || only.contains(&part);
    let needs_data = [Part::Fig1, Part::Fig3, Part::Rewiring].into_iter().any(wanted);
    require!(
        !needs_data || only.is_empty() || !data.is_empty(),
        "fig1, fig3 and rewiring are made from real multiplexes: give their folder with ",
        Term::Option("data")
    );

    let mut panels = Vec::new();
    if needs_data && !data.is_empty() {
        let rewirings = if wanted(Part::Rewiring) { measuring.rewirings } else { Some(0) };
        let pairs = real::measure_pairs(data, MutualOptions { rewirings }, run.stage("real"))?;
        let made = real::panels(&pairs).into_iter().filter(|(part, _)| wanted(*part));
        panels.extend(made.map(|(_, panel)| panel));
    }
    let makers: [(Part, &str, Maker); 10] = [
        (Part::Fig2a, "fig2a", scaling::by_couplings),
        (Part::Fig2b, "fig2b", |grid| scaling::pareto(grid, &[2.5, 3.5, 6.0], &grid.axis(0.0, 1.2))),
        (Part::Fig2b, "fig2b_inset", |grid| scaling::pareto(grid, &grid.axis(2.2, 7.0), &[0.0])),
        (Part::Fig2c, "fig2c", synthetic::by_angular_correlation),
        (Part::Fig2d, "fig2d", synthetic::by_degree_correlation),
        (Part::Fig2e, "fig2e", |grid| synthetic::effective_couplings(grid, None, 1.0, 1.0)),
        (Part::Fig2f, "fig2f", |grid| synthetic::effective_couplings(grid, Some(2.5), 1.0, 1.0)),
        (Part::Fig2g, "fig2g", |grid| synthetic::effective_couplings(grid, None, 0.5, 1.0)),
        (Part::Fig2h, "fig2h", |grid| synthetic::effective_couplings(grid, Some(2.5), 1.0, 0.5)),
        (Part::Agreement, "agreement", synthetic::agreement),
    ];
    for (_, name, make) in makers.into_iter().filter(|(part, ..)| wanted(*part)) {
        let grid = Grid { name, steps: *steps, replicates: *replicates, seed: seed.stage(name), progress };
        panels.push(Panel::new(name, make(&grid)?));
    }
    Ok(Reproduction { panels, paper: "mutual".into() })
}

type Maker = fn(&Grid) -> Result<Table>;

/// What every synthetic panel is computed with.
struct Grid<'a> {
    name: &'a str,
    steps: usize,
    replicates: usize,
    seed: Seed,
    progress: &'a dyn Progress,
}

impl Grid<'_> {
    fn axis(&self, from: f64, to: f64) -> Vec<f64> {
        let rounded = |value: f64| (value * 1e6).round() / 1e6;
        (0..=self.steps).map(|step| rounded(from + (to - from) * step as f64 / self.steps as f64)).collect()
    }

    /// The pairs with β₁ ≥ β₂. The model is the same with its two layers exchanged.
    fn couplings(&self, highest: f64) -> Vec<[f64; 2]> {
        let axis = self.axis(0.0, highest);
        product(&axis, &axis).into_iter().filter(|[first, second]| first >= second).collect()
    }

    /// A result for each model, each from its own seed.
    fn each<T: Send>(
        &self,
        models: &[GenerateOptions],
        compute: impl Fn(&GenerateOptions, Seed, &dyn Progress) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.progress.begin(self.name, models.len() as u64);
        let computed = |(index, model)| {
            let result = compute(model, self.seed.item(index), &Muted(self.progress))?;
            self.progress.advance(1).map(|()| result)
        };
        models.par_iter().enumerate().map(computed).collect()
    }
}

fn product(firsts: &[f64], seconds: &[f64]) -> Vec<[f64; 2]> {
    firsts.iter().flat_map(|&first| seconds.iter().map(move |&second| [first, second])).collect()
}

/// A table that starts with the coordinates of its points.
fn points_table(names: [&str; 2], points: &[[f64; 2]]) -> Table {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    Table::new().with(names[0], along(0)).with(names[1], along(1))
}
