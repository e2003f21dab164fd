//! How the maps of a multiplex's layers correlate, at every scale.
//!
//! These are the measures of Son, Ha and Jeong, *Hidden multiscale organization and robustness of real multiplex
//! networks*. Each takes the layers' angles as [`Ring`]s, and the NMI and the clans also take positions in any dimension.
//!
//! ```
//! use hyperplex::Seed;
//! use hyperplex::correlation::{NmiOptions, Ring, nmi};
//!
//! let first: Vec<f64> = (0..500).map(|node| f64::from(node).powf(1.5)).collect();
//! let rotated: Vec<f64> = first.iter().map(|angle| angle + 1.0).collect();
//! let rings = Ring::pair([&first, &rotated], Seed(0))?;
//! assert!((nmi(rings.each_ref(), &NmiOptions::default())? - 1.0).abs() < 1e-9);
//! # Ok::<(), hyperplex::Error>(())
//! ```

mod alignment;
mod clans;
mod information;
mod null;
mod pearson;
mod renormalisation;
mod replica;
mod ring;
mod spectrum;
mod spheres;
#[cfg(test)]
mod testing;
mod torus_tree;
mod trades;
mod zoom;

pub use alignment::{AlignmentOptions, alignment};
pub use clans::{ClanCensus, ClanOptions, ClanTree, clan_resolution};
pub use information::{Estimator, NmiOptions, nmi, nmi_of_positions};
pub use null::{NullDraw, NullModel};
pub use pearson::{Correlation, pearson};
pub use ring::Ring;
pub use spectrum::{Spectrum, SpectrumOptions, spectrum};
pub(crate) use spheres::Spheres;
pub use trades::NearTrades;
pub use zoom::{ZoomLevel, ZoomOptions, zoom};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Seed, Silent};

    proptest! {
        #![proptest_config(crate::testing::seeded(20))]

        #[test]
        fn threads_and_instruction_sets_change_nothing(rings in testing::rings(2, 14..600)) {
            let rings = [&rings[0], &rings[1]];
            crate::simd::assert_same_on_every_path(|| (
                nmi(rings, &NmiOptions::default()).unwrap(),
                ClanTree::new(&rings, &Silent).unwrap(),
                alignment(rings, &AlignmentOptions::default(), Seed(0), &Silent).unwrap(),
            ));
        }
    }
}
