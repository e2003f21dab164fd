//! Numbering names as they appear, which is where reading a large file would spend its time.
//!
//! A name of up to 16 bytes is its own key, and a longer one goes by a 120-bit hash, so a lookup touches one place in
//! memory and a large id costs what a small one does. Lookups wait in a batch whose places are fetched together, which
//! a general hash map does not allow.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use xxhash_rust::xxh3::xxh3_128;

use crate::graph::{Names, Node};

/// Marks the key of a long name. UTF-8 never has the byte 0xff.
const LONG: u128 = 0xff << 120;

/// A name of at most 16 bytes as a big-endian number. No name holds NUL, so keys sort as [`Names::order`] does.
#[inline]
pub(super) fn short_key(name: &[u8]) -> Option<u128> {
    let length = name.len();
    let four = |part: &[u8; 4]| u64::from(u32::from_be_bytes(*part));
    let eight = |part: &[u8; 8]| u128::from(u64::from_be_bytes(*part));
    // Two loads that may overlap take the place of a loop over the bytes.
    Some(match length {
        0..4 => name.iter().fold(0, |key, &byte| key << 8 | u32::from(byte)).into(),
        4..8 => (four(name.first_chunk()?) << (8 * (length - 4)) | four(name.last_chunk()?)).into(),
        8..=16 => eight(name.first_chunk()?) << (8 * (length - 8)) | eight(name.last_chunk()?),
        _ => return None,
    })
}

/// A place in the table. The key 0 is that of the empty name, and marks a free place.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Slot {
    key: u128,
    node: Node,
}

/// A table with linear probing, at most two thirds full.
#[derive(Default)]
pub(super) struct Interner {
    /// The names, by number.
    pub names: Names,
    slots: Vec<Slot>,
    hasher: RandomState,
    waiting: Vec<u128>,
    waiting_long: Names,
}

impl Interner {
    /// Adds a name, which is not empty, to the batch.
    #[inline]
    pub fn ask(&mut self, name: &str) {
        let key = short_key(name.as_bytes()).unwrap_or_else(|| {
            self.waiting_long.push(name);
            LONG | xxh3_128(name.as_bytes())
        });
        self.waiting.push(key);
    }

    /// The numbers of the names in the batch, which starts anew.
    pub fn answer(&mut self) -> Vec<Node> {
        self.reserve(self.names.len() + self.waiting.len());
        let homes: Vec<usize> = self.waiting.iter().map(|&key| self.home(key)).collect();
        // These loads depend on nothing, so their cache misses overlap. Each spans a slot that may cross two lines.
        let fetch =
            |home: usize| self.slots[home].key as Node ^ self.slots[(home + 1) & (self.slots.len() - 1)].node;
        std::hint::black_box(homes.iter().fold(0, |all, &home| all ^ fetch(home)));

        let long_names = std::mem::take(&mut self.waiting_long);
        let mut long_names = long_names.iter();
        let numbers = self.waiting.drain(..).zip(homes).map(|(key, home)| {
            let long_name = if key >= LONG { long_names.next() } else { None };
            let slot = probe(&mut self.slots, home, key);
            if slot.key == 0 {
                *slot = Slot { key, node: self.names.len() as Node };
                let bytes = key.to_be_bytes();
                let short_name =
                    || str::from_utf8(&bytes[key.leading_zeros() as usize / 8..]).expect("made from text");
                self.names.push(long_name.unwrap_or_else(short_name));
            }
            slot.node
        });
        numbers.collect()
    }

    /// The place where a key's search starts. It is the hash's high bits, so that growing keeps the slots' order.
    #[inline]
    fn home(&self, key: u128) -> usize {
        let hash = self.hasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    fn reserve(&mut self, names: usize) {
        let needed = (names + names / 2 + 1).next_power_of_two();
        if needed > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![Slot::default(); needed]);
            for slot in old.into_iter().filter(|slot| slot.key != 0) {
                let home = self.home(slot.key);
                *probe(&mut self.slots, home, slot.key) = slot;
            }
        }
    }
}

/// The slot that has the key, or the free one where it belongs.
#[inline]
fn probe(slots: &mut [Slot], mut place: usize, key: u128) -> &mut Slot {
    while { slots[place].key } != key && { slots[place].key } != 0 {
        place = (place + 1) & (slots.len() - 1);
    }
    &mut slots[place]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn keys_sort_as_names_do(a in "[01z]{0,16}", b in "[01z]{0,16}") {
            prop_assert_eq!(short_key(a.as_bytes()).cmp(&short_key(b.as_bytes())), Names::order(&a, &b));
            let literal = a.bytes().fold(0, |key, byte| key << 8 | u128::from(byte));
            prop_assert_eq!(short_key(a.as_bytes()), Some(literal));
        }

        #[test]
        fn each_name_has_one_number(names in prop::collection::vec("(é{7})?[ab]{1,4}", 0..100), batch in 1..20usize) {
            let mut interner = Interner::default();
            for batch in names.chunks(batch) {
                batch.iter().for_each(|name| interner.ask(name));
                let numbers = interner.answer();
                prop_assert!(numbers.into_iter().map(|node| interner.names.get(node)).eq(batch));
            }
            prop_assert_eq!(interner.names.len(), names.iter().collect::<HashSet<_>>().len());
        }
    }
}
