//! Random streams keyed by stage and work item, so that no result depends on which thread did the work.

use rand::SeedableRng;
use rand::seq::SliceRandom;

/// The generator behind every stream. Its output is stable across versions, unlike that of `StdRng`.
pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// The root of a tree of independent random streams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of a named stage.
    #[must_use]
    pub fn stage(self, name: &str) -> Self {
        name.bytes().fold(self.item(name.len()), |seed, byte| seed.item(byte.into()))
    }

    /// The seed of a numbered work item. Its value also serves as a hash of the number, to break ties.
    #[must_use]
    #[inline]
    pub fn item(self, index: usize) -> Self {
        Self(split_mix(split_mix(self.0) ^ index as u64))
    }

    /// The seed's value as a number in [0, 1), for when one random number is enough.
    #[inline]
    pub(crate) fn fraction(self) -> f32 {
        (self.0 >> 40) as f32 / 16_777_216.0
    }

    pub(crate) fn rng(self) -> Rng {
        Rng::seed_from_u64(self.0)
    }

    /// The numbers below `count` in random order.
    pub(crate) fn permutation(self, count: usize) -> Vec<u32> {
        let mut order: Vec<u32> = (0..count as u32).collect();
        order.shuffle(&mut self.rng());
        order
    }
}

/// One step of SplitMix64 (Steele, Lea and Flood, 2014), a bijection that spreads every bit.
#[inline]
fn split_mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn stages_and_items_never_share_a_stream() {
        let seeds: HashSet<u64> = (0..20)
            .flat_map(|root| ["a", "b", "ab", "ba"].map(|name| Seed(root).stage(name)))
            .flat_map(|stage| (0..100).map(move |index| stage.item(index).0))
            .collect();
        assert_eq!(seeds.len(), 20 * 4 * 100);
    }
}
