//! The ranks that have no partner yet: a bit for each, and a Fenwick tree of the counts in the words.

/// A shrinking set of ranks that counts and selects its members in logarithmic time.
pub(super) struct FreeRanks {
    words: Vec<u64>,
    /// Entry i counts the members in the words from i − lowbit(i) up to i.
    counts: Vec<u32>,
    pub(super) len: usize,
}

impl FreeRanks {
    /// All ranks below `len`.
    pub(super) fn new(len: usize) -> Self {
        let before = |word: usize| len.min(64 * word);
        let word_count = (len / 64 + 1).next_power_of_two();
        let filled = |word| u64::MAX.unbounded_shr((64 + before(word) - before(word + 1)) as u32);
        let count = |word: usize| (before(word) - before(word & word.wrapping_sub(1))) as u32;
        let (words, counts) = (0..word_count).map(|word| (filled(word), count(word))).unzip();
        Self { words, counts, len }
    }

    #[inline]
    pub(super) fn contains(&self, rank: usize) -> bool {
        self.words[rank / 64] >> (rank % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn remove(&mut self, rank: usize) {
        self.words[rank / 64] &= !(1 << (rank % 64));
        self.len -= 1;
        let mut entry = rank / 64 + 1;
        while let Some(count) = self.counts.get_mut(entry) {
            *count -= 1;
            entry += entry.isolate_lowest_one();
        }
    }

    /// How many members are below a rank.
    pub(super) fn count_below(&self, rank: usize) -> usize {
        let mut count = (self.words[rank / 64] & ((1 << (rank % 64)) - 1)).count_ones();
        let mut entry = rank / 64;
        while entry > 0 {
            count += self.counts[entry];
            entry &= entry - 1;
        }
        count as usize
    }

    /// The member that has `index` members below it.
    pub(super) fn select(&self, index: usize) -> usize {
        let (mut word, mut left, mut step) = (0, index as u32, self.words.len() / 2);
        while step > 0 {
            let count = self.counts[word + step];
            let onward = (word + step, left.wrapping_sub(count));
            (word, left) = std::hint::select_unpredictable(count <= left, onward, (word, left));
            step /= 2;
        }
        let bits = (0..left).fold(self.words[word], |bits, _| bits & (bits - 1));
        64 * word + bits.trailing_zeros() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn it_counts_and_selects_as_a_sorted_list_does() {
        for len in [1, 63, 64, 65, 128, 300] {
            let (mut set, mut list) = (FreeRanks::new(len), Vec::from_iter(0..len));
            for rank in Seed(0).permutation(len) {
                assert_eq!((0..set.len).map(|index| set.select(index)).collect::<Vec<_>>(), list);
                let below = |rank| list.partition_point(|&other| other < rank);
                assert!((0..=len).all(|rank| set.count_below(rank) == below(rank)));
                set.remove(rank as usize);
                list.retain(|&other| other != rank as usize);
                assert!(!set.contains(rank as usize));
            }
        }
    }
}
