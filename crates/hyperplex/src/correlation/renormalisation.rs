//! Geometric renormalisation (García-Pérez, Boguñá and Serrano, Nature Physics 14, 583, 2018): the map under which the
//! links between supernodes follow the model again.
//!
//! With m = max(1, β), a block of r nodes has κ' = (Σ κ^m)^(1/m), and μ' = μ / r^min(1, β). β stays. The block's angle
//! is the circular mean with weights κ^m. This adds up the members' odds x, which is exact for distant blocks. Near
//! ones link more often than x/(1 + x), and about as 1 − e^(−x).

use super::zoom::ZoomLevel;
use crate::graph::Node;
use crate::model::angle::wrap;
use crate::model::{FullMap, Map, S1};
use crate::{Multiplex, Result};

impl ZoomLevel {
    /// This level of `original` with the renormalised map of each layer whose map is [full](Map::full). Blocks mix the
    /// sides of a two-mode network, so that keeps its plain angles.
    ///
    /// # Errors
    /// If a layer has no map.
    pub fn renormalised(&self, original: &Multiplex) -> Result<Multiplex> {
        let of_layer = |(fine, coarse): (&Map, &Map)| {
            fine.full()
                .ok()
                .filter(|_| original.sides().is_none())
                .map_or_else(|| coarse.clone(), |fine| merged(fine, &self.supernodes, coarse.theta.len()))
        };
        Ok(self.multiplex.placed_by(original.maps()?.into_iter().zip(self.multiplex.maps()?).map(of_layer)))
    }
}

fn merged(map: FullMap, supernodes: &[Node], count: usize) -> Map {
    let S1 { nodes, beta, mu } = map.model;
    let (power, mut largest) = (beta.max(1.0), vec![0.0; count]);
    for (&block, &kappa) in supernodes.iter().zip(map.kappa) {
        largest[block as usize] = kappa.max(largest[block as usize]);
    }
    // Weights are relative to the block's largest, since κ^m overflows.
    let mut sums = vec![[0.0; 3]; count];
    for ((&block, kappa), theta) in supernodes.iter().zip(map.kappa).zip(map.theta) {
        let (weight, (sine, cosine)) = ((kappa / largest[block as usize]).powf(power), theta.sin_cos());
        let sum = &mut sums[block as usize];
        *sum = [sum[0] + weight, sum[1] + weight * sine, sum[2] + weight * cosine];
    }
    let kappa = sums.iter().zip(largest).map(|(sum, largest)| largest * sum[0].powf(1.0 / power)).collect();
    let theta = sums.iter().map(|sum| wrap(sum[1].atan2(sum[2]))).collect();
    let mu = mu * (count as f64 / nodes as f64).powf(beta.min(1.0));
    Map::new(S1 { nodes: count, beta, mu }, kappa, theta)
}
