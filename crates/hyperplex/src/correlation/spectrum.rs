//! The geometric correlation spectrum: the NMI of a duplex at each level of zooming out.
//!
//! Both layers serve as the standard in turn, and the two results are averaged. Where the circle is cut into blocks
//! is arbitrary yet moves the result, so by default it is also averaged over random cuts.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::zoom::{BLOCK, FEWEST_NODES, angles_from, merge_blocks};
use super::{NmiOptions, Ring, ZoomOptions, nmi};
use crate::{Progress, Result, Seed, require};

const MOST_ORIGINS: usize = 4096;

/// The options of [`spectrum`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct SpectrumOptions {
    /// How mutual information is estimated.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub nmi: NmiOptions,
    /// How many consecutive nodes merge into one supernode, λ
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = BLOCK))]
    pub block: usize,
    /// Start the blocks at this angle, in radians, instead of averaging over random origins
    #[cfg_attr(feature = "clap", arg(long, value_name = "ANGLE", allow_negative_numbers = true))]
    pub origin: Option<f64>,
    /// How many random origins to average over
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", conflicts_with = "origin", default_value_t = Self::default().origins))]
    pub origins: usize,
}

impl Default for SpectrumOptions {
    fn default() -> Self {
        Self { nmi: NmiOptions::default(), block: BLOCK, origin: None, origins: 16 }
    }
}

impl SpectrumOptions {
    /// Whether a duplex of this many nodes has a spectrum with these options.
    pub(crate) fn check(&self, nodes: usize) -> Result<()> {
        ZoomOptions { block: self.block, origin: self.origin.unwrap_or_default() }.check()?;
        let origins = self.origins;
        require!(
            (1..=MOST_ORIGINS).contains(&origins),
            "origins" = origins,
            "the number of origins must be from 1 to {MOST_ORIGINS}"
        );
        self.nmi.check(nodes)
    }

    /// The number of nodes at each level.
    pub(crate) fn level_sizes(&self, nodes: usize) -> Vec<usize> {
        let fewest = FEWEST_NODES.max(self.nmi.fewest_nodes());
        let next = |nodes: &usize| Some(nodes.div_ceil(self.block)).filter(|&left| left >= fewest);
        std::iter::successors(Some(nodes), next).collect()
    }
}

/// The NMI at each level, from level 0, the duplex itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spectrum {
    /// The number of supernodes.
    pub nodes: Vec<usize>,
    /// The mean of the two choices of standard layer.
    pub nmi: Vec<f64>,
    /// The NMI with the first layer as the standard, and with the second.
    pub by_standard: [Vec<f64>; 2],
}

/// The spectrum of a duplex, down to 8 supernodes. With the defaults it costs about as much as 11 calls of [`nmi`].
///
/// # Errors
/// As [`nmi`], or if an option is out of range.
pub fn spectrum(
    rings: [&Ring; 2],
    options: &SpectrumOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Spectrum> {
    options.check(rings[0].node_count())?;
    let (finest, nodes) = (nmi(rings, &options.nmi)?, options.level_sizes(rings[0].node_count()));
    let origins = if options.origin.is_some() { 1 } else { options.origins };
    // Level l has only λˡ ways to fall into blocks, so the fine levels, which cost the most, take fewer origins.
    let origins_at = |level: usize| origins.min(options.block.saturating_pow(level as u32));

    let zoom_out = |standard: usize, origin: usize| {
        let start = match options.origin {
            Some(angle) => rings[standard].rank_at(angle),
            None => random_start(nodes[0], origin, origins, seed.stage("origins").item(standard)),
        };
        let (mut angles, _) = angles_from(&rings, standard, start);
        let mut values = vec![0.0; nodes.len()];
        for (level, value) in values.iter_mut().enumerate().skip(1) {
            angles.iter_mut().for_each(|angles| *angles = merge_blocks(angles, options.block));
            if origin < origins_at(level) {
                *value =
                    nmi([0, 1].map(|layer| Ring::without_jitter(&angles[layer])).each_ref(), &options.nmi)?;
            }
        }
        progress.advance(1).map(|()| values)
    };
    let average = |standard: usize| -> Result<Vec<f64>> {
        let runs: Vec<Vec<f64>> =
            (0..origins).into_par_iter().map(|origin| zoom_out(standard, origin)).collect::<Result<_>>()?;
        let mean = |level: usize| runs.iter().map(|run| run[level]).sum::<f64>() / origins_at(level) as f64;
        Ok(std::iter::once(finest).chain((1..nodes.len()).map(mean)).collect())
    };
    progress.begin("Zooming out", 2 * origins as u64);
    let (first, second) = rayon::join(|| average(0), || average(1));
    let by_standard = [first?, second?];
    let nmi = by_standard[0].iter().zip(&by_standard[1]).map(|(a, b)| (a + b) / 2.0).collect();
    Ok(Spectrum { nodes, nmi, by_standard })
}

/// A uniformly random rank. Those of consecutive origins differ by 1 modulo a power of two, so that the first 2ˡ
/// origins pair the nodes of level l in different ways.
fn random_start(nodes: usize, origin: usize, origins: usize, seed: Seed) -> usize {
    let below = |seed: Seed, count: usize| (seed.0 % count as u64) as usize;
    let period = origins.next_power_of_two();
    (below(seed, nodes) + origin + period * below(seed.item(origin), nodes.div_ceil(period))) % nodes
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use proptest::prelude::*;

    use super::*;
    use crate::Silent;
    use crate::correlation::testing::{angles_of, literal_nmi, rings, uniform_angles};
    use crate::model::angle::{circular_mean, wrap};

    /// The nodes are sorted only once: supernodes keep the order of their blocks, although the mean of a block that
    /// spans more than half the circle can lie outside it.
    fn literal_spectrum(standard: &[f64], other: &[f64], options: &SpectrumOptions) -> Vec<f64> {
        let mut order: Vec<usize> = (0..standard.len()).collect();
        let from_origin = |node: usize| wrap(standard[node] - options.origin.unwrap());
        order.sort_by(|&a, &b| from_origin(a).total_cmp(&from_origin(b)));
        let mut level =
            [standard, other].map(|angles| Vec::from_iter(order.iter().map(|&node| angles[node])));
        let mut values = Vec::new();
        while level[0].len() >= 8 {
            values.push(literal_nmi(&level[0], &level[1], &options.nmi));
            let mean = |block: &[f64]| circular_mean(block.iter().copied());
            level = level.map(|angles| angles.chunks(options.block).map(mean).collect());
        }
        values
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_spectrum_equals_its_definition(rings in rings(2, 8..200), block in 2..5usize, origin in 0.0..TAU) {
            let options = SpectrumOptions { block, origin: Some(origin), ..SpectrumOptions::default() };
            let found = spectrum([&rings[0], &rings[1]], &options, Seed(0), &Silent).unwrap();
            for standard in 0..2 {
                let literal = literal_spectrum(&angles_of(&rings[standard]), &angles_of(&rings[1 - standard]), &options);
                prop_assert_eq!(found.by_standard[standard].len(), literal.len());
                for (found, literal) in found.by_standard[standard].iter().zip(literal) {
                    prop_assert!((found - literal).abs() < 1e-9, "{found} against {literal}");
                }
            }
        }
    }

    #[test]
    fn random_origins_give_the_mean_over_all_cuts() {
        let first = uniform_angles(300, Seed(1));
        let second: Vec<f64> =
            first.iter().zip(uniform_angles(300, Seed(2))).map(|(x, u)| x + 0.4 * u).collect();
        let rings = Ring::pair([&first, &second], Seed(0)).unwrap();
        let run = |origin| {
            let options = SpectrumOptions { origin, origins: 64, ..SpectrumOptions::default() };
            spectrum(rings.each_ref(), &options, Seed(0), &Silent).unwrap().by_standard[0].clone()
        };
        let cuts: Vec<Vec<f64>> = first.iter().map(|&angle| run(Some(angle))).collect();
        for (level, averaged) in run(None).into_iter().enumerate() {
            let mean = cuts.iter().map(|cut| cut[level]).sum::<f64>() / 300.0;
            assert!((averaged - mean).abs() < 0.02, "level {level}: {averaged} against {mean}");
        }
    }
}
