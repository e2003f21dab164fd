//! The data behind the figures and Table S1 of Son, Ha and Jeong, *Hidden multiscale organization and robustness of
//! real multiplex networks*: one tidy table for each panel, and the text's numbers beside ours.

mod data;
mod figures;
mod panels;
mod published;
mod real;
mod synthetic;

use std::path::PathBuf;

pub(crate) use figures::figures;
use hyperplex::commands::{AnalyzeOptions, Comparison, Pair, PairJob, Section};
use hyperplex::table::Table;
use hyperplex::{Labelled, Multiplex, Progress, Result, Run, Seed, Term, require};
use serde::{Deserialize, Serialize};

use crate::panel::{PUBLISHED, Panel, Reproduction};

/// Where the maps of the real duplexes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum MapSource {
    /// The Mercator program's maps, from the data folder
    Supplied,
    /// Our implementation of the Mercator method
    Mercator,
    /// The default method
    Anneal,
}

/// The options of [`reproduce_clans`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct ReproduceClansOptions {
    /// The folder of real multiplexes; without it only the synthetic figures are computed
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// The folder of the Mercator program's maps, I12_a.inf_coord, … [default: duplexes, in or beside the data]
    #[arg(long, value_name = "DIR", requires = "data")]
    pub maps: Option<PathBuf>,
    /// The ways to compute Table S1; the figures use the first [default: all three]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "WAYS")]
    pub ways: Vec<MapSource>,
    /// How many times to embed and measure each duplex [default: 5]
    #[arg(long, value_name = "N")]
    pub replicates: Option<usize>,
    /// How many null counterparts to draw for each duplex [default: 99]
    #[arg(long, value_name = "N")]
    pub nulls: Option<usize>,
}

/// Computes the synthetic panels and, from the data, the real ones. The last panel, `published`, sets the
/// numbers and statements of the text beside ours.
///
/// # Errors
/// If an option is out of range, a way is asked for without its data, or `progress` cancels.
pub fn reproduce_clans(options: &ReproduceClansOptions, Run { seed, progress }: Run) -> Result<Reproduction> {
    let read = |folder| data::read_table_s1(folder, options.maps.as_deref(), progress);
    let data = &options.data.as_deref().map_or(Ok(Vec::new()), read)?;
    let has_maps = data.iter().any(|row| row.duplex.has_maps());
    let all = [MapSource::Supplied, MapSource::Mercator, MapSource::Anneal];
    let ways = if options.ways.is_empty() { &all[usize::from(!has_maps)..] } else { &options.ways };
    require!(
        options.ways.is_empty() || !data.is_empty(),
        "Table S1 needs the real multiplexes: give ",
        Term::Option("data")
    );
    require!(
        has_maps || !ways.contains(&MapSource::Supplied),
        "no supplied maps were found: give ",
        Term::Option("maps")
    );
    require!(
        (1..ways.len()).all(|way| !ways[..way].contains(&ways[way])),
        Term::Option("ways"),
        " names a way twice"
    );
    let (replicates, nulls, sections) = (options.replicates, options.nulls, vec![Section::Comparison]);
    let analysis = AnalyzeOptions { replicates, nulls, sections, ..Default::default() };
    analysis.check(synthetic::SMALL_NODES)?;

    let mut paper = Paper { options: analysis, seed, progress, panels: Vec::new(), findings: Vec::new() };
    let model_spectrum = synthetic::small_model(&mut paper)?;
    synthetic::large_models(&mut paper)?;
    synthetic::edge_lengths(&mut paper)?;
    let mut spectra = real::duplexes(&mut paper, data, ways)?;
    spectra.extend(model_spectrum);
    paper.add("fig2a", panels::tidy(["network", "level", "nmi"], &spectra));

    paper.panels.sort_by_key(|panel| (panel.name.starts_with("figs"), panel.name.clone()));
    paper.findings.sort_by_key(|finding| finding.source);
    let findings = || paper.findings.iter();
    let published = Table::new()
        .with("source", findings().map(|finding| finding.source))
        .with("quantity", findings().map(|finding| &finding.quantity))
        .with("published", findings().map(|finding| finding.published))
        .with("ours", findings().map(|finding| finding.ours));
    paper.add(PUBLISHED, published);
    Ok(Reproduction { panels: paper.panels, paper: "clans".into() })
}

/// A reproduction under way.
struct Paper<'a> {
    options: AnalyzeOptions,
    seed: Seed,
    progress: &'a dyn Progress,
    panels: Vec<Panel>,
    findings: Vec<Finding>,
}

/// A number or statement of the text, and what we measure.
struct Finding {
    source: &'static str,
    quantity: String,
    published: &'static str,
    ours: f64,
}

impl Paper<'_> {
    /// A duplex, on all its nodes and with its maps, beside its null.
    fn compare(
        &self,
        label: &str,
        duplex: Multiplex,
        options: &AnalyzeOptions,
    ) -> Result<(Pair, Comparison)> {
        let job = PairJob::new(duplex, options, self.seed)?;
        let mut pair = job.run(&Labelled(label.into(), self.progress))?;
        let comparison = pair.comparison.take().expect("the section that was asked for");
        Ok((pair, comparison))
    }

    fn add(&mut self, name: &str, table: Table) {
        self.panels.push(Panel::new(name, table));
    }

    fn find(
        &mut self,
        source: &'static str,
        quantity: impl Into<String>,
        published: &'static str,
        ours: f64,
    ) {
        self.findings.push(Finding { source, quantity: quantity.into(), published, ours });
    }
}
