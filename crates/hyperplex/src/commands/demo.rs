//! A whole analysis that needs no input: a duplex with planted clans is generated, and then studied from its edges alone.

use super::analyze::{Analysis, AnalyzeOptions, analyze};
use crate::generate::{Family, GenerateOptions, generate};
use crate::{Multiplex, Result, Run, message};

const NODES: usize = 1024;
const CLAN_SIZE: usize = 32;

/// The duplex of the [`demo`], with its true maps: 1,024 nodes from the MGMM, in clans of 32.
///
/// # Errors
/// If the run is cancelled.
pub fn demo_network(run: Run) -> Result<Multiplex> {
    let model = GenerateOptions { nodes: NODES, clan_size: Some(CLAN_SIZE), ..Default::default() };
    generate(Family::Mgmm, &model, run.seed, run.progress)
}

/// Analyses the [`demo_network`] with default options, without seeing its maps.
///
/// ```
/// let analysis = hyperplex::commands::demo(hyperplex::Run::default())?;
/// assert!(analysis.planted.is_some());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If the run is cancelled.
pub fn demo(run: Run) -> Result<Analysis> {
    run.progress.note(message!(
        "Analysing a generated duplex of {NODES} nodes, in which clans of {CLAN_SIZE} keep their shape from one \
         layer to the other. The network and its true maps go in the subfolder `planted`."
    ));
    let planted = demo_network(run)?;
    let analysis = analyze(&planted.without_maps(), &AnalyzeOptions::default(), run)?;
    Ok(Analysis { planted: Some(planted), ..analysis })
}
