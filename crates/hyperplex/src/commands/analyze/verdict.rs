//! The verdict on a pair's clans. It comes from the [links](crate::groups), so it is the same for any maps.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::commands::nodes::rings;
use crate::correlation::{ClanTree, clearest_clans};
use crate::embed::has_geometry;
use crate::groups::{GroupTests, test_groups};
use crate::statistics::{Estimate, Tested};
use crate::table::Table;
use crate::{Multiplex, Muted, Result, Run};

/// What the links say of groups of nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClanVerdict {
    /// No groups are found to hold together, beyond what correlation and shared edges explain.
    None,
    /// Groups hold together, and the links give no evidence that they are arranged differently.
    Shared,
    /// Groups hold together, and each layer's links need their own arrangement of them.
    Rearranged,
}

impl ClanVerdict {
    /// All three, in order.
    pub const ALL: [Self; 3] = [Self::None, Self::Shared, Self::Rearranged];

    /// What it means, as a sentence.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::None => {
                "No groups are found to hold together across the layers, beyond what correlation and shared edges explain."
            }
            Self::Shared => {
                "Groups hold together across the layers, and the links give no evidence that they are arranged differently."
            }
            Self::Rearranged => {
                "Groups hold together across the layers, and each layer's links need their own arrangement of them."
            }
        }
    }
}

impl fmt::Display for ClanVerdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["none", "shared", "rearranged"][*self as usize])
    }
}

/// Whether a pair has clans, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clans {
    /// The verdict, from the corrected p-values.
    pub verdict: ClanVerdict,
    /// The resolution at which the clans of the pair's maps are [clearest](clearest_clans), if there are any.
    pub z: Option<f64>,
    /// The clans of two nodes or more at that resolution, or 0.
    pub count: usize,
    /// The [test](GroupTests::cohesion) of the verdict `none`.
    pub cohesion: Tested,
    /// The edges of each layer that the other lacks. All evidence comes from these.
    pub unshared_edges: [usize; 2],
}

/// What the links of a pair say.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdicts {
    /// Whether groups hold together.
    pub clans: Clans,
    /// The [test](GroupTests::rearrangement) of the verdict `shared`.
    pub rearrangement: Tested,
    /// Whether each layer [has geometry](has_geometry).
    pub geometry: [bool; 2],
}

impl Verdicts {
    /// Judges one of this many pairs.
    pub(super) fn of(duplex: &Multiplex, pairs: usize, Run { seed, progress }: Run) -> Result<Self> {
        let (graphs, muted) = ([0, 1].map(|layer| duplex.graph(layer)), &Muted(progress));
        let GroupTests { cohesion, rearrangement, unshared } =
            test_groups(graphs.each_ref(), pairs, seed.stage("groups"), progress)?;
        let verdict = ClanVerdict::ALL
            [usize::from(cohesion.is_significant()) + usize::from(rearrangement.is_significant())];
        let mut clans = Clans { verdict, z: None, count: 0, cohesion, unshared_edges: unshared };
        if verdict != ClanVerdict::None {
            let rings = rings(duplex, seed)?;
            let links: Vec<_> = ClanTree::new(&[&rings[0], &rings[1]], muted)?.links().collect();
            let (z, count) = clearest_clans(&links);
            (clans.z, clans.count) = (Some(z), count);
        }
        let geometry = |layer: usize| has_geometry(&graphs[layer], seed.item(layer), muted);
        let (first, second) = rayon::join(|| geometry(0), || geometry(1));
        Ok(Self { clans, rearrangement, geometry: [first?, second?] })
    }

    /// The table with the columns `clans`, `clans_z` and `clans_count`, and those of the two tests.
    pub fn columns(table: Table, rows: impl Iterator<Item = Option<Self>> + Clone) -> Table {
        let table = table
            .with("clans", rows.clone().map(|row| Some(row?.clans.verdict.to_string())))
            .with("clans_z", rows.clone().map(|row| row?.clans.z))
            .with("clans_count", rows.clone().map(|row| Some(row?.clans.count)));
        ["cohesion", "rearrangement"].into_iter().enumerate().fold(table, |table, (index, name)| {
            let tests =
                || rows.clone().map(|row| row.map(|row| [row.clans.cohesion, row.rearrangement][index]));
            Estimate::columns(table, name, tests().map(|test| Some(test?.estimate())))
                .with(format!("{name}_p_value"), tests().map(|test| Some(test?.p_value)))
                .with(format!("{name}_p_adjusted"), tests().map(|test| Some(test?.p_adjusted)))
        })
    }
}
