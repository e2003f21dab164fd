//! The verdict on a pair's clans. It comes from the [links](crate::groups), so it is the same for any maps.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::embed::has_geometry;
use crate::groups::{GroupTests, Members, test_groups};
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
    /// The resolution of the [`Members`], if they were found and the verdict is not `none`.
    pub z: Option<f64>,
    /// The number of their clans that have two nodes or more, if they were found; 0 if the verdict is `none`.
    pub count: Option<usize>,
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
    pub(super) fn of(
        duplex: &Multiplex,
        members: Option<&Members>,
        pairs: usize,
        Run { seed, progress }: Run,
    ) -> Result<Self> {
        let (graphs, muted) = ([0, 1].map(|layer| duplex.graph(layer)), &Muted(progress));
        let GroupTests { cohesion, rearrangement, unshared } =
            test_groups(graphs.each_ref(), pairs, seed.stage("groups"), progress)?;
        let verdict = ClanVerdict::ALL
            [usize::from(cohesion.is_significant()) + usize::from(rearrangement.is_significant())];
        let (z, count) = match verdict {
            ClanVerdict::None => (None, Some(0)),
            _ => (members.and_then(|it| it.z), members.map(Members::count)),
        };
        let clans = Clans { verdict, z, count, cohesion, unshared_edges: unshared };
        let geometry = |layer: usize| has_geometry(&graphs[layer], seed.item(layer), muted);
        let (first, second) = rayon::join(|| geometry(0), || geometry(1));
        Ok(Self { clans, rearrangement, geometry: [first?, second?] })
    }

    /// The table with the column `clans`, and those of the two tests.
    pub fn columns(table: Table, rows: impl Iterator<Item = Option<Self>> + Clone) -> Table {
        let table = table.with("clans", rows.clone().map(|row| Some(row?.clans.verdict.to_string())));
        ["cohesion", "rearrangement"].into_iter().enumerate().fold(table, |table, (index, name)| {
            let tests =
                || rows.clone().map(|row| row.map(|row| [row.clans.cohesion, row.rearrangement][index]));
            Estimate::columns(table, name, tests().map(|test| Some(test?.estimate())))
                .with(format!("{name}_p_value"), tests().map(|test| Some(test?.p_value)))
                .with(format!("{name}_p_adjusted"), tests().map(|test| Some(test?.p_adjusted)))
        })
    }
}
