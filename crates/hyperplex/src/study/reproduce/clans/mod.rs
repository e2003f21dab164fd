//! The data behind the figures and Table S1 of Son, Ha and Jeong, *Hidden multiscale organization and robustness of
//! real multiplex networks*: one tidy table for each panel, and the text's numbers beside ours.

mod panels;
mod published;
mod real;
mod synthetic;

pub use published::{PublishedRow, TABLE_S1};
use serde::{Deserialize, Serialize};

use super::mutual::Panel;
use crate::graph::Multiplex;
use crate::io::MapFile;
use crate::study::analysis::AnalyzeOptions;
use crate::table::Table;
use crate::{Progress, Result, Seed, Term, require};

/// Where the maps of the real duplexes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReproduceClansOptions {
    /// The ways to compute Table S1; the figures use the first [default: all three]
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_delimiter = ',', value_name = "WAYS"))]
    pub ways: Vec<MapSource>,
    /// How many times to embed and measure each duplex [default: 5]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub replicates: Option<usize>,
    /// How many null counterparts to draw for each duplex [default: 99]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub nulls: Option<usize>,
}

/// The data of one row of Table S1.
#[derive(Clone, Debug, PartialEq)]
pub struct RealDuplex {
    /// What the paper says of it.
    pub published: PublishedRow,
    /// Its two layers.
    pub multiplex: Multiplex,
    /// The Mercator program's maps of them, if they are at hand.
    pub maps: Option<[MapFile; 2]>,
}

/// Computes the synthetic panels and, from the duplexes given, the real ones. The last panel, `published`, sets the
/// numbers and statements of the text beside ours.
///
/// # Errors
/// If an option is out of range, a way is asked for without its data, or `progress` cancels.
pub fn reproduce_clans(
    data: &[RealDuplex],
    options: &ReproduceClansOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Panel>> {
    let has_maps = data.iter().any(|duplex| duplex.maps.is_some());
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
    let analysis =
        AnalyzeOptions { replicates: options.replicates, nulls: options.nulls, ..Default::default() };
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
    paper.add("published", published);
    Ok(paper.panels)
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
    fn add(&mut self, name: &str, table: Table) {
        self.panels.push(Panel { name: name.into(), table });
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
