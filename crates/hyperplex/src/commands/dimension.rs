//! The choice of a dimension, as commands show it.

use crate::embed::DimensionScore;
use crate::table::Table;

/// Each score, as a sentence.
pub(super) fn scores_in_words(scores: &[DimensionScore]) -> String {
    if scores.is_empty() {
        return "The network has too few links to hide some and compare dimensions.".into();
    }
    let each = scores.iter().map(|it| format!("{:.3} at D = {}", it.score, it.dimension));
    format!("Average precision on hidden links: {}.", Vec::from_iter(each).join(", "))
}

/// A table with the further columns `score_D` and `score_D_error`, for each D that was tried for any of its rows.
pub(super) fn with_scores(table: Table, rows: &[&[DimensionScore]]) -> Table {
    let tried: std::collections::BTreeSet<usize> = rows.concat().iter().map(|it| it.dimension).collect();
    tried.into_iter().fold(table, |table, dimension| {
        let scores = || rows.iter().map(|row| row.iter().find(|it| it.dimension == dimension));
        table
            .with(format!("score_{dimension}"), scores().map(|it| Some(it?.score)))
            .with(format!("score_{dimension}_error"), scores().map(|it| Some(it?.error)))
    })
}
