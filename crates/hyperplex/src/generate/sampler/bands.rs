//! The nodes, grouped into bands of similar hidden degree, each in angular order.

use std::f64::consts::TAU;
use std::ops::Range;

use rayon::prelude::*;

use super::sort::bucket_sort;
use crate::graph::Node;
use crate::model::Map;

/// Narrower bands bound the probabilities more tightly, but make more pairs of bands.
const BANDS_PER_OCTAVE: f32 = 1.0;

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
pub(super) fn arrange(map: &Map) -> (Vec<Site>, Vec<Band>) {
    let unsorted: Vec<Site> = (map.theta.par_iter().zip(&map.kappa).enumerate())
        .with_min_len(super::CHUNK)
        .map(|(node, (&theta, kappa))| Site {
            theta: theta.abs(),
            log2_kappa: kappa.log2() as f32,
            node: node as Node,
        })
        .collect();
    let least = unsorted.iter().map(|site| site.log2_kappa).fold(f32::INFINITY, f32::min);
    let band_of = |site: &Site| ((site.log2_kappa - least) * BANDS_PER_OCTAVE) as usize;

    let mut totals: Vec<(usize, f64, f64)> = Vec::new();
    for (site, &kappa) in unsorted.iter().zip(&map.kappa) {
        let band = band_of(site);
        if band >= totals.len() {
            totals.resize(band + 1, (0, 0.0, 0.0));
        }
        let (count, sum, largest) = totals[band];
        totals[band] = (count + 1, sum + kappa, kappa.max(largest));
    }
    let slices = (unsorted.len() / 512).clamp(1, 1024);
    let slice_of = |site: &Site| ((site.theta * (slices as f64 / TAU)) as usize).min(slices - 1);
    let sites = bucket_sort(
        vec![unsorted],
        totals.len() * slices,
        |site| band_of(site) * slices + slice_of(site),
        |site| u128::from(site.theta.to_bits()) << 32 | u128::from(site.node),
    );

    let mut end = 0;
    let mut bands: Vec<Band> = (totals.into_iter().filter(|&(count, ..)| count > 0))
        .map(|(count, sum, largest_kappa)| {
            end += count;
            Band { sites: end - count..end, largest_kappa, mean_kappa: sum / count as f64 }
        })
        .collect();
    bands.sort_by_key(|band| std::cmp::Reverse(band.sites.len()));
    (sites, bands)
}
