//! The curves of a duplex beside those of its null, and their tables.

use serde::{Deserialize, Serialize};

use crate::statistics::{Estimate, mean};
use crate::table::Table;

/// A mean curve, with the band that holds one more such curve, at each point, 95 times in 100.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Band {
    /// The mean.
    pub mean: Vec<f64>,
    /// The lower edge.
    pub low: Vec<f64>,
    /// The upper edge.
    pub high: Vec<f64>,
}

impl Band {
    /// The band of curves that go in turn to some replicates, for a quantity with this range.
    pub(super) fn of(curves: &[&[f64]], replicates: usize, range: [f64; 2]) -> Self {
        let mut band = Self::default();
        for point in 0..curves.first().map_or(0, |curve| curve.len()) {
            let sample: Vec<f64> = curves.iter().map(|curve| curve[point]).collect();
            let Estimate { value, low, high } =
                Estimate::around(mean(&sample), &sample, replicates).within(range);
            band.mean.push(value);
            band.low.push(low);
            band.high.push(high);
        }
        band
    }
}

/// One quantity for the original, over its replicates, and for the null, over its draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    /// The original's curve.
    pub original: Band,
    /// The null's curve.
    pub null: Band,
}

impl Contrast {
    /// The table with six more columns: `name`, `name_low`, `name_high`, and the same after `null_`.
    fn columns(&self, table: Table, name: &str) -> Table {
        [("", &self.original), ("null_", &self.null)].into_iter().fold(table, |table, (side, band)| {
            table
                .with(format!("{side}{name}"), band.mean.iter().copied())
                .with(format!("{side}{name}_low"), band.low.iter().copied())
                .with(format!("{side}{name}_high"), band.high.iter().copied())
        })
    }

    fn has_length(&self, length: usize) -> bool {
        let bands = [&self.original, &self.null];
        bands.iter().flat_map(|band| [&band.mean, &band.low, &band.high]).all(|curve| curve.len() == length)
    }
}

/// The NMI at each level of zooming out, from level 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpectrumCurve {
    /// The number of supernodes.
    pub nodes: Vec<usize>,
    /// The NMI.
    pub nmi: Contrast,
}

/// Clans as the resolution rises, or mutually connected components as an attack goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusterCurves {
    /// The resolution z, or the fraction f of nodes removed.
    pub at: Vec<f64>,
    /// 𝒩, their number over N, where each removed node counts as one.
    pub count: Contrast,
    /// The size of the largest over N.
    pub largest: Contrast,
    /// The size-weighted mean size of the others, in nodes.
    pub mean_size: Contrast,
}

impl ClusterCurves {
    fn table(&self, axis: &str) -> Table {
        let table = self.count.columns(Table::new().with(axis, self.at.iter().copied()), "count");
        self.mean_size.columns(self.largest.columns(table, "largest"), "mean_size")
    }

    fn is_consistent(&self) -> bool {
        [&self.count, &self.largest, &self.mean_size]
            .iter()
            .all(|contrast| contrast.has_length(self.at.len()))
    }
}

/// The normalised displacement alignment, with the first layer as the standard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlignmentCurve {
    /// The number of neighbours on each side.
    pub n: Vec<usize>,
    /// NDA(n).
    pub nda: Contrast,
}

impl AlignmentCurve {
    /// Each n as a share of this many nodes.
    pub fn shares(&self, nodes: usize) -> Vec<f64> {
        self.n.iter().map(|&n| n as f64 / nodes as f64).collect()
    }
}

/// All curves of a pair of layers. Those of the attack and the alignment are kept at no more than 1,001 points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    /// The geometric correlation spectrum.
    pub spectrum: SpectrumCurve,
    /// Clan unfolding.
    pub clans: ClusterCurves,
    /// Mutual percolation under attack.
    pub attack: ClusterCurves,
    /// The alignment of displacements.
    pub alignment: AlignmentCurve,
}

impl Curves {
    /// The tables of the spectrum, the clans, the attack and the alignment.
    pub fn tables(&self) -> [Table; 4] {
        let Self { spectrum, clans, attack, alignment } = self;
        let levels =
            Table::new().with("level", 0..spectrum.nodes.len()).with("nodes", spectrum.nodes.iter().copied());
        [
            spectrum.nmi.columns(levels, "nmi"),
            clans.table("z"),
            attack.table("f"),
            alignment.nda.columns(Table::new().with("n", alignment.n.iter().copied()), "nda"),
        ]
    }

    /// Whether every curve is as long as its axis.
    pub(crate) fn is_consistent(&self) -> bool {
        self.spectrum.nmi.has_length(self.spectrum.nodes.len())
            && self.clans.is_consistent()
            && self.attack.is_consistent()
            && self.alignment.nda.has_length(self.alignment.n.len())
    }
}
