//! Every curve of one duplex: an original with one pair of maps, or one null draw.

use crate::correlation::{
    AlignmentOptions, ClanCensus, ClanOptions, ClanTree, Ring, SpectrumOptions, alignment, spectrum,
};
use crate::graph::Graph;
use crate::percolation::{AttackCurves, Strategy, attack_curves, attack_order};
use crate::{Progress, Result, Seed};

/// Longer curves are kept at this many steps.
const KEPT_STEPS: usize = 1000;

/// Clans or mutually connected components along an axis.
pub(super) struct Clusters {
    /// The resolution z, or the fraction f of nodes removed.
    pub(super) at: Vec<f64>,
    /// Their number over N, where each removed node counts as one.
    pub(super) count: Vec<f64>,
    /// The size of the largest over N.
    pub(super) largest: Vec<f64>,
    pub(super) mean_size: Vec<f64>,
}

/// The curves behind m and R.
pub(super) struct Scores {
    pub(super) spectrum: Vec<f64>,
    /// The number of components after every removal, since R is a maximum over all of them.
    pub(super) components: Vec<u32>,
}

pub(super) struct Measurement {
    pub(super) scores: Scores,
    pub(super) clans: Clusters,
    pub(super) attack: Clusters,
    /// NDA at the kept values of n − 1.
    pub(super) alignment: Vec<f64>,
}

/// Two layers with their angles, ready to be measured.
pub(super) struct Duplex<'a> {
    pub(super) rings: [&'a Ring; 2],
    /// The layers, with their nodes numbered in any way.
    pub(super) graphs: [Graph; 2],
    pub(super) spectrum: &'a SpectrumOptions,
    pub(super) strategy: Strategy,
    pub(super) progress: &'a dyn Progress,
}

impl Duplex<'_> {
    pub(super) fn scores(&self, seed: Seed) -> Result<Scores> {
        self.scores_with(self.attack(seed)?, seed)
    }

    /// Every curve, and the clans.
    pub(super) fn measure(&self, seed: Seed) -> Result<(Measurement, ClanTree)> {
        let nodes = self.rings[0].node_count();
        let share = |count: usize| count as f64 / nodes as f64;

        let curves = self.attack(seed)?;
        let along_attack = |value: &dyn Fn(usize) -> f64| kept_steps(nodes).map(value).collect();
        let attack = Clusters {
            at: along_attack(&share),
            count: along_attack(&|removed| share(removed + curves.components[removed] as usize)),
            largest: along_attack(&|removed| share(curves.largest[removed] as usize)),
            mean_size: along_attack(&|removed| curves.mean_size[removed]),
        };

        let tree = ClanTree::new(&self.rings, self.progress)?;
        let census = tree.curve(&ClanOptions::default())?;
        let along_z = |value: &dyn Fn(&ClanCensus) -> f64| census.iter().map(value).collect();
        let clans = Clusters {
            at: along_z(&|row| row.z),
            count: along_z(&|row| share(row.clans)),
            largest: along_z(&|row| share(row.largest)),
            mean_size: along_z(&|row| row.mean_size),
        };

        let nda = alignment(self.rings, &AlignmentOptions::default(), seed, self.progress)?;
        let alignment = kept_steps(nda.len() - 1).map(|step| nda[step]).collect();
        Ok((Measurement { scores: self.scores_with(curves, seed)?, clans, attack, alignment }, tree))
    }

    fn attack(&self, seed: Seed) -> Result<AttackCurves> {
        let order = attack_order(&self.graphs, self.strategy, seed.stage("attack"));
        attack_curves(&self.graphs, &order, self.progress)
    }

    fn scores_with(&self, attack: AttackCurves, seed: Seed) -> Result<Scores> {
        let spectrum = spectrum(self.rings, self.spectrum, seed, self.progress)?.nmi;
        Ok(Scores { spectrum, components: attack.components })
    }
}

/// The steps from 0 to `last`, or as many as are kept, closest together at the start, where curves change fastest.
pub(super) fn kept_steps(last: usize) -> impl Iterator<Item = usize> {
    let skipped = last.saturating_sub(KEPT_STEPS);
    (0..=last - skipped).map(move |step| step + skipped * step * step / (KEPT_STEPS * KEPT_STEPS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kept_steps_rise_from_the_first_to_the_last() {
        for last in [0, 7, 1000, 1001, 1_000_000] {
            let steps: Vec<usize> = kept_steps(last).collect();
            assert!(steps.is_sorted_by(|a, b| a < b));
            assert_eq!((steps[0], steps[steps.len() - 1], steps.len()), (0, last, last.min(1000) + 1));
        }
    }
}
