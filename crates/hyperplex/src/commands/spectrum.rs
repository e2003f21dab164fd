//! The angular correlation of two maps at each level of zooming out.

use serde::{Deserialize, Serialize};

use super::nodes::{component_or_placed, rings};
use crate::correlation::SpectrumOptions;
use crate::table::Table;
use crate::{Multiplex, Result, Run};

/// The options of [`spectrum`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct SpectrumTableOptions {
    /// How the spectrum is measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub spectrum: SpectrumOptions,
    /// Add the columns nmi_a and nmi_b, with each layer as the standard; nmi is their mean
    #[cfg_attr(feature = "clap", arg(long))]
    pub by_standard: bool,
}

/// The [spectrum](crate::correlation::spectrum) of two mapped layers, as `level nodes nmi`.
///
/// ```
/// use hyperplex::commands::{demo_network, spectrum};
///
/// let run = hyperplex::Run::default();
/// let table = spectrum(&demo_network(run)?, &Default::default(), run)?;
/// assert!(table.column("nmi").is_some());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// Unless there are two layers whose maps place the nodes of their component, and the options are in range.
pub fn spectrum(duplex: &Multiplex, options: &SpectrumTableOptions, run: Run) -> Result<Table> {
    duplex.require_layers(2..=2)?;
    duplex.require_independent_maps()?;
    duplex.require_circles("the spectrum, unlike the NMI alone,")?;
    let rings = rings(&component_or_placed(duplex, run)?, run.seed)?;
    let found =
        crate::correlation::spectrum([&rings[0], &rings[1]], &options.spectrum, run.seed, run.progress)?;
    let table =
        Table::new().with("level", 0..found.nodes.len()).with("nodes", found.nodes).with("nmi", found.nmi);
    let [first, second] = found.by_standard;
    Ok(if options.by_standard { table.with("nmi_a", first).with("nmi_b", second) } else { table })
}
