//! Which values a clan has more often than the annotated nodes at large, by the hypergeometric test.

use serde::{Deserialize, Serialize};
use statrs::distribution::{DiscreteCDF, Hypergeometric};

use crate::graph::Node;
use crate::statistics::LEVEL;
use crate::{Annotation, AnnotationKind};

/// Clans and values of fewer nodes could hardly pass, and would only add to the correction.
const FEWEST_NODES: usize = 3;

/// A value that a clan has more often than chance gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enriched {
    /// The clan, numbered from 1.
    pub clan: u32,
    /// The column's heading.
    pub column: String,
    /// The category or, of numbers, the lowest or highest quarter.
    pub value: String,
    /// How many of the clan's nodes have it.
    pub count: usize,
    /// How many of them have any value in the column.
    pub annotated: usize,
    /// The count that chance would give on average.
    pub expected: f64,
    /// The one-sided p-value.
    pub p_value: f64,
    /// That, corrected for all tests of annotations.
    pub p_adjusted: f64,
}

/// The values that pass without correction, and the number of tests.
pub(super) fn test(column: &Annotation, clans: &[u32]) -> (Vec<Enriched>, usize) {
    let (values, entries) = classes(column);
    let (mut sizes, mut totals) = (vec![0; clans.len()], vec![0; values.len()]);
    column.by_node().for_each(|own| sizes[clans[own[0].0 as usize] as usize] += 1);
    entries.iter().for_each(|entry| totals[entry.1 as usize] += 1);
    let all: usize = sizes.iter().sum();

    let mut cells: Vec<(u32, u32)> =
        entries.iter().map(|&(node, value)| (clans[node as usize], value)).collect();
    cells.sort_unstable();
    let test = |same: &[(u32, u32)]| {
        let ((clan, value), count) = (same[0], same.len());
        let (annotated, total) = (sizes[clan as usize], totals[value as usize]);
        let expected = annotated as f64 * total as f64 / all as f64;
        if annotated.min(total) < FEWEST_NODES || count as f64 <= expected {
            return None;
        }
        let p_value =
            Hypergeometric::new(all as u64, total as u64, annotated as u64).ok()?.sf(count as u64 - 1);
        let (column, value) = (column.name().into(), values[value as usize].clone());
        (p_value <= LEVEL).then_some(Enriched {
            clan: clan + 1,
            column,
            value,
            count,
            annotated,
            expected,
            p_value,
            p_adjusted: p_value,
        })
    };
    let tested = |counts: &[usize]| counts.iter().filter(|&&count| count >= FEWEST_NODES).count();
    (cells.chunk_by(|a, b| a == b).filter_map(test).collect(), tested(&sizes) * tested(&totals))
}

/// A column's categories or, of numbers, its lowest and highest quarter; and each node with each that it is in.
fn classes(column: &Annotation) -> (Vec<String>, Vec<(Node, u32)>) {
    let (values, entries) = (column.values(), column.entries());
    if column.kind() != AnnotationKind::Numbers {
        return (values.into(), entries.into());
    }
    let mut sorted: Vec<u32> = entries.iter().map(|entry| entry.1).collect();
    sorted.sort_unstable();
    let quarter = (sorted.len() - 1) / 4;
    // Where most nodes have one value, the two ends must still part.
    let low = sorted[quarter].min(values.len() as u32 - 2);
    let high = sorted[sorted.len() - 1 - quarter].max(low + 1);
    let ends = entries.iter().filter(|entry| entry.1 <= low || entry.1 >= high);
    let names =
        vec![format!("{} or less", values[low as usize]), format!("{} or more", values[high as usize])];
    (names, ends.map(|&(node, value)| (node, u32::from(value >= high))).collect())
}
