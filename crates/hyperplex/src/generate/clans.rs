//! The angles of the multiscale geometric multiplex model (Son, Ha and Jeong, Supplement III.3).
//!
//! Blocks of Λ consecutive nodes, counted from angle 0 and with a short last block if need be, keep their offsets from
//! the block's circular mean. The blocks trade centres, each drawing a free one with von Mises weight on their ranks.

use rayon::prelude::*;

use super::noise::Noise;
use crate::Seed;
use crate::model::PairingLaw;
use crate::model::angle::{circular_mean, wrap};

/// Lets the clans trade places, with partners chosen by a von Mises law.
pub(super) fn trade_places(theta: &mut [f64], clan_size: usize, noise: Noise, seed: Seed) {
    let Noise::VonMises { concentration } = noise else { unreachable!("the options allow no other law") };
    let mut order: Vec<(f64, u32)> = theta.iter().copied().zip(0..).collect();
    order.par_sort_unstable_by_key(|&(angle, node)| (angle.to_bits(), node));
    let centres: Vec<f64> =
        order.par_chunks(clan_size).map(|clan| circular_mean(clan.iter().map(|&(angle, _)| angle))).collect();
    let partners = PairingLaw::new(centres.len(), concentration).draw(seed);
    for ((clan, centre), partner) in order.chunks(clan_size).zip(&centres).zip(partners) {
        let shift = centres[partner as usize] - centre;
        for &(angle, node) in clan {
            theta[node as usize] = wrap(angle + shift);
        }
    }
}
