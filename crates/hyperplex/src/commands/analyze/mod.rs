//! The whole study of a multiplex, pair of layers by pair of layers, or of one network.
//!
//! Each pair gets its maps, and then the [`Section`]s that are asked for. It is embedded several times, independently,
//! and the null draws are shared out among those replicates, each matched to its own replicate's NMI.

mod about_nodes;
mod checkpoints;
mod comparison;
mod controls;
mod curves;
mod dismantling;
mod effect;
mod measurement;
mod movement;
mod network;
mod options;
mod plan;
mod sections;
mod stored;
mod stored_network;
mod studied;
mod study;
mod summary;
mod trials;
mod verdict;
mod words;

pub use about_nodes::{AboutNodes, Roster};
pub use checkpoints::Checkpoints;
pub use comparison::{Comparison, NullMatch};
pub use controls::{Control, Controls};
pub use curves::{AlignmentCurve, Band, ClusterCurves, Contrast, Curves, SpectrumCurve};
pub use dismantling::{Dismantling, DismantlingSummary};
pub use effect::{Effect, FEWEST_TELLING_NULLS};
pub use movement::Movement;
pub use network::{Breakdown, Geometry, NetworkStudy};
pub use options::AnalyzeOptions;
pub use plan::{PairJob, Plan};
pub use sections::{Pair, Section};
pub use stored::{FORMAT, SUMMARY_FILES, pair_folder, read_analysis};
pub use studied::Studied;
pub use study::{Analysis, Provenance};
pub use trials::NullOrder;
pub use verdict::{ClanVerdict, Clans, Verdicts};

use crate::{Multiplex, Result, Run};

/// Studies the largest pairs of layers, each on its largest mutually connected component. One layer gets a
/// [`NetworkStudy`] instead.
///
/// ```
/// use hyperplex::commands::{AnalyzeOptions, Section, analyze};
///
/// let multiplex = hyperplex::read("../../examples/clans.edges")?;
/// let options = AnalyzeOptions { sections: vec![Section::Mutual], ..Default::default() };
/// let pair = &analyze(&multiplex, &options, hyperplex::Run::default())?.pairs[0];
/// assert!(pair.mutual.is_some() && pair.comparison.is_none());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If an option is out of range, no pair is large enough, or a map lacks a node of a pair's component.
pub fn analyze(multiplex: &Multiplex, options: &AnalyzeOptions, run: Run) -> Result<Analysis> {
    Plan::new(multiplex, options, run)?.run(run.progress)
}
