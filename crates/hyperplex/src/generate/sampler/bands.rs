//! The nodes, grouped into bands whose hidden degrees are within a factor of 2, each in angular order.

use std::f64::consts::TAU;
use std::ops::Range;

use rayon::prelude::*;

use super::sort::{Part, merge};
use crate::graph::Node;
use crate::model::FullMap;

/// Within a slice of the circle, the radix sort sees this many bits of an angle.
const ANGLE_BITS: u32 = 22;

/// A node, with what the sampler needs of it in one place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Site {
    pub theta: f64,
    pub log2_kappa: f32,
    pub node: Node,
}

/// A run of sites.
#[derive(Clone, Debug)]
pub(super) struct Band {
    pub sites: Range<usize>,
    pub largest_kappa: f64,
    pub mean_kappa: f64,
}

/// The sites, and their bands from the most populous to the least.
pub(super) fn arrange(map: FullMap) -> (Vec<Site>, Vec<Band>) {
    let (nodes, least) = (map.kappa.len(), map.kappa_min());
    // The difference of two floats' bits holds the whole part of the binary logarithm of their ratio.
    let band_of = |kappa: f64| ((kappa.to_bits() - least.to_bits()) >> 52) as usize;
    let mut totals: Vec<(usize, f64, f64)> = Vec::new();
    for &kappa in map.kappa {
        let band = band_of(kappa);
        if band >= totals.len() {
            totals.resize(band + 1, (0, 0.0, 0.0));
        }
        let (count, sum, largest) = totals[band];
        totals[band] = (count + 1, sum + kappa, if kappa > largest { kappa } else { largest });
    }

    let slices = nodes / 8192 + 1;
    let ticks = (slices as u64) << ANGLE_BITS;
    let ticks_per_radian = ticks as f64 / TAU;
    let tick = |site: &Site| ((site.theta * ticks_per_radian) as i64 as u64).min(ticks - 1);
    let part_size = (nodes / 64).max(super::CHUNK);
    let part = |sites: &mut Vec<Site>, part: usize| {
        sites.clear();
        sites.extend((part * part_size..nodes.min((part + 1) * part_size)).map(|node| Site {
            theta: map.theta[node].abs(),
            log2_kappa: map.kappa[node].log2() as f32,
            node: node as Node,
        }));
        Part::new(sites, totals.len() * slices, |site| {
            band_of(map.kappa[site.node as usize]) * slices + (tick(site) >> ANGLE_BITS) as usize
        })
    };
    let parts: Vec<Part<Site>> =
        (0..nodes.div_ceil(part_size)).into_par_iter().map_init(Vec::new, part).collect();
    let sites = merge(&parts, ANGLE_BITS, tick, |run| {
        for tied in run.chunk_by_mut(|a, b| tick(a) == tick(b)).filter(|tied| tied.len() > 1) {
            tied.sort_by(|a, b| a.theta.total_cmp(&b.theta));
        }
    });

    let mut end = 0;
    let band = |(count, sum, largest_kappa): (usize, f64, f64)| {
        end += count;
        Band { sites: end - count..end, largest_kappa, mean_kappa: sum / count as f64 }
    };
    let mut bands: Vec<Band> = totals.into_iter().filter(|&(count, ..)| count > 0).map(band).collect();
    bands.sort_by_key(|band| std::cmp::Reverse(band.sites.len()));
    (sites, bands)
}
