//! Degree-preserving rewirings of a whole multiplex.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::graph::{Multiplex, TRIALS_PER_EDGE, rewire};
use crate::{Progress, Result, Seed, require};

const MOST_TRIALS_PER_EDGE: usize = 1_000_000;

/// The options of [`rewire_layers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RewireOptions {
    /// The double edge swaps to try for each edge
    #[cfg_attr(feature = "clap", arg(long, default_value_t = TRIALS_PER_EDGE))]
    pub trials_per_edge: usize,
}

impl Default for RewireOptions {
    fn default() -> Self {
        Self { trials_per_edge: TRIALS_PER_EDGE }
    }
}

/// The layers at these indices, each rewired on its own so that every node keeps its degree in it.
///
/// # Errors
/// If the number of trials is out of range, or `progress` cancels.
pub fn rewire_layers(
    multiplex: &Multiplex,
    layers: &[usize],
    options: &RewireOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Multiplex> {
    let trials = options.trials_per_edge;
    require!(
        (1..=MOST_TRIALS_PER_EDGE).contains(&trials),
        "trials_per_edge" = trials,
        "the trials per edge must be from 1 to 10⁶"
    );
    progress.begin("rewiring", layers.len() as u64);
    let rewired = |&index: &usize| {
        let layer = &multiplex.layers[index];
        let seed = seed.stage("rewiring").stage(&layer.id);
        let graph = rewire(&multiplex.graph(index), trials * layer.edges().len(), seed, progress)?;
        progress.advance(1)?;
        Ok(layer.with_edges(graph.edges().collect()))
    };
    Ok(Multiplex {
        names: multiplex.names.clone(),
        layers: layers.par_iter().map(rewired).collect::<Result<_>>()?,
    })
}
