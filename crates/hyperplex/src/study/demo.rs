//! A whole analysis that needs no input: a duplex with planted clans is generated, and then studied from its edges alone.

use super::analysis::{Analysis, AnalyzeOptions, analyze};
use crate::generate::{Family, GenerateOptions, Planted, generate};
use crate::{Progress, Result, Seed};

/// The nodes of the demonstration's duplex.
pub const NODES: usize = 1024;

/// The nodes in each of its clans.
pub const CLAN_SIZE: usize = 32;

/// A generated duplex, and what the analysis finds in it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Demo {
    /// The network and its true maps, which the analysis does not see.
    pub planted: Planted,
    /// The analysis, with default options.
    pub analysis: Analysis,
}

/// Generates a duplex from the MGMM and analyses it.
///
/// # Errors
/// If `progress` cancels.
pub fn demo(seed: Seed, progress: &dyn Progress) -> Result<Demo> {
    let model = GenerateOptions { nodes: NODES, clan_size: Some(CLAN_SIZE), ..Default::default() };
    let planted = generate(Family::Mgmm, &model, seed, progress)?;
    let analysis = analyze(&planted.multiplex, &[0, 1], &[], &AnalyzeOptions::default(), seed, progress)?;
    Ok(Demo { planted, analysis })
}
