//! A set of nodes as one bit each, which stays in cache where a list of nodes would not.

use super::{Edge, Node};

/// A set of nodes that also numbers its members in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeSet {
    words: Vec<u64>,
    /// The number of members before each word, and lastly of all.
    before: Vec<u32>,
}

impl NodeSet {
    fn from_words(words: Vec<u64>) -> Self {
        let mut before = vec![0; words.len() + 1];
        for (index, word) in words.iter().enumerate() {
            before[index + 1] = before[index] + word.count_ones();
        }
        Self { words, before }
    }

    pub(crate) fn len(&self) -> usize {
        self.before.last().map_or(0, |&all| all as usize)
    }

    #[inline]
    pub(crate) fn contains(&self, node: Node) -> bool {
        self.words.get(node as usize / 64).is_some_and(|word| word >> (node % 64) & 1 == 1)
    }

    /// A member's place among the members.
    #[inline]
    pub(crate) fn rank(&self, node: Node) -> Option<Node> {
        let index = node as usize / 64;
        self.contains(node)
            .then(|| self.before[index] + (self.words[index] & ((1 << (node % 64)) - 1)).count_ones())
    }

    /// The members, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Node> {
        (0..)
            .zip(&self.words)
            .flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit as Node))
    }

    /// The edges between members, with their ends numbered by [`rank`](Self::rank).
    pub(crate) fn edges_within(&self, edges: &[Edge]) -> Vec<Edge> {
        edges.iter().filter_map(|&[a, b]| Some([self.rank(a)?, self.rank(b)?])).collect()
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self::from_words(self.words.iter().zip(&other.words).map(|(a, b)| a & b).collect())
    }
}

/// The places of the ones, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl FromIterator<Node> for NodeSet {
    fn from_iter<I: IntoIterator<Item = Node>>(nodes: I) -> Self {
        let mut words = Vec::new();
        nodes.into_iter().for_each(|node| {
            let index = node as usize / 64;
            if index >= words.len() {
                words.resize(index + 1, 0);
            }
            words[index] |= 1 << (node % 64);
        });
        Self::from_words(words)
    }
}
