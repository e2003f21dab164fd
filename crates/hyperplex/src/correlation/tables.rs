//! The measures as tables.

use std::cmp::Reverse;

use super::{ClanCensus, Spectrum};
use crate::graph::{Names, Partition, inverse};
use crate::table::Table;

impl From<&Spectrum> for Table {
    fn from(spectrum: &Spectrum) -> Self {
        Self::new()
            .with("level", 0..spectrum.nodes.len())
            .with("nodes", spectrum.nodes.iter().copied())
            .with("nmi", spectrum.nmi.iter().copied())
    }
}

impl Spectrum {
    /// The table with two more columns: the NMI with the first layer as the standard, and with the second.
    pub fn table_by_standard(&self) -> Table {
        let [first, second] = self.by_standard.clone();
        Table::from(self).with("nmi_a", first).with("nmi_b", second)
    }
}

impl From<&[ClanCensus]> for Table {
    fn from(rows: &[ClanCensus]) -> Self {
        Self::new()
            .with("z", rows.iter().map(|row| row.z))
            .with("clans", rows.iter().map(|row| row.clans))
            .with("largest", rows.iter().map(|row| row.largest))
            .with("mean_size", rows.iter().map(|row| row.mean_size))
    }
}

/// Each node's clan and that clan's size. Clans are numbered from 1, largest first.
pub fn membership_table(names: &Names, clans: &Partition) -> Table {
    let mut by_size: Vec<u32> = (0..clans.sizes.len() as u32).collect();
    by_size.sort_by_key(|&clan| Reverse(clans.sizes[clan as usize]));
    let place = inverse(&by_size);
    Table::new()
        .with("node", names.iter())
        .with("clan", clans.labels.iter().map(|&clan| place[clan as usize] + 1))
        .with("size", clans.labels.iter().map(|&clan| clans.sizes[clan as usize]))
}

/// The result of [`alignment`](super::alignment), with n beside each value.
pub fn alignment_table(nda: &[f64]) -> Table {
    Table::new().with("n", 1..=nda.len()).with("nda", nda.iter().copied())
}
