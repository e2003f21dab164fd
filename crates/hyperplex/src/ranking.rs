//! Average precision and AUC from a stream of scores, in memory for the hidden edges alone.

/// How many unlinked pairs score below, at and between the scores of the hidden edges.
#[derive(Clone)]
pub(crate) struct Ranking {
    /// The hidden edges' distinct scores, rising, and how many have each.
    scores: Vec<f32>,
    hidden: Vec<u64>,
    /// At 2i + 1, the unlinked pairs with score i; at 2i, those between it and the one before.
    unlinked: Vec<u64>,
}

impl Ranking {
    pub(crate) fn new(mut hidden_scores: Vec<f32>) -> Self {
        hidden_scores.sort_unstable_by(f32::total_cmp);
        let (scores, hidden): (Vec<f32>, _) =
            hidden_scores.chunk_by(|a, b| a == b).map(|tied| (tied[0], tied.len() as u64)).unzip();
        Self { unlinked: vec![0; 2 * scores.len() + 1], scores, hidden }
    }

    /// Counts so many unlinked pairs of this score.
    #[inline]
    pub(crate) fn add(&mut self, score: f32, pairs: u64) {
        // Most pairs have no common neighbour, and so the lowest score there is.
        let is_lowest = self.scores.first().is_none_or(|&lowest| score <= lowest);
        let below = if is_lowest { 0 } else { self.scores.partition_point(|&other| other < score) };
        self.unlinked[2 * below + usize::from(self.scores.get(below) == Some(&score))] += pairs;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.unlinked.iter_mut().zip(&other.unlinked).for_each(|(sum, pairs)| *sum += pairs);
    }

    /// The mean over the hidden edges of the precision among all pairs that score at least as high, and the chance
    /// that a hidden edge scores above an unlinked pair, with ties counted half.
    pub(crate) fn average_precision_and_auc(&self) -> [f64; 2] {
        let (mut hits, mut misses, mut precision, mut inversions) = (0.0, 0.0, 0.0, 0.0);
        for (index, &hidden) in self.hidden.iter().enumerate().rev() {
            let (hidden, tied) = (hidden as f64, self.unlinked[2 * index + 1] as f64);
            hits += hidden;
            misses += self.unlinked[2 * index + 2] as f64 + tied;
            precision += hidden * hits / (hits + misses);
            inversions += hidden * (misses - tied / 2.0);
        }
        let unlinked = misses + self.unlinked[0] as f64;
        [precision / hits, 1.0 - inversions / (hits * unlinked.max(1.0))]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn both_figures_equal_their_definitions(
            hidden in prop::collection::vec(0..8u8, 1..10),
            unlinked in prop::collection::vec(0..8u8, 1..30),
        ) {
            let mut ranking = Ranking::new(hidden.iter().map(|&score| score.into()).collect());
            unlinked.iter().for_each(|&score| ranking.add(score.into(), 1));
            let from = |scores: &[u8], least: u8| scores.iter().filter(|&&score| score >= least).count() as f64;
            let mean = |of: &dyn Fn(u8) -> f64| hidden.iter().map(|&score| of(score)).sum::<f64>() / hidden.len() as f64;
            let precision = mean(&|score| from(&hidden, score) / (from(&hidden, score) + from(&unlinked, score)));
            let lost = mean(&|score| (from(&unlinked, score) + from(&unlinked, score + 1)) / 2.0);
            let found = ranking.average_precision_and_auc();
            prop_assert!((found[0] - precision).abs() < 1e-12);
            prop_assert!((found[1] - (1.0 - lost / unlinked.len() as f64)).abs() < 1e-12);
        }
    }
}
