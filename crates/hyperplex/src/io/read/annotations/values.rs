//! From the cells of a column to its values.

use foldhash::{HashMap, HashSet};

use crate::graph::{Names, Node};
use crate::io::read::attributes::LABELS;
use crate::io::read::network::natural_order;
use crate::io::text::{is_missing, keyword, number, starts_with_error_value};
use crate::{Annotation, AnnotationKind, Multiplex, Result};

/// Up to this many distinct whole numbers are taken for categories.
pub(super) const MOST_CODES: usize = 30;

/// A heading, and cells with their nodes.
pub(super) type Cells = (String, Vec<(Node, String)>);

pub(super) fn is_blank(cell: &str) -> bool {
    is_missing(cell.trim()) || starts_with_error_value(cell.as_bytes())
}

/// The number in a cell, unless it is an id that would change: `007`, or more digits than a float holds. A
/// percentage is its number.
pub(super) fn quantity(cell: &str) -> Option<f64> {
    let is_id = cell.bytes().all(|byte| byte.is_ascii_digit())
        && (cell.len() > 15 || cell.len() > 1 && cell.starts_with('0'));
    number(cell.strip_suffix('%').unwrap_or(cell).trim_end().replace('−', "-").as_str())
        .filter(|_| !is_id)
        .map(|value| value + 0.0)
}

/// The values in a cell: between bars or semicolons or, if it has no blank, commas.
fn words(cell: &str) -> impl Iterator<Item = &str> {
    let has_blank = cell.contains(' ');
    cell.split(move |mark| matches!(mark, '|' | ';') || mark == ',' && !has_blank)
        .map(str::trim)
        .filter(|it| !is_blank(it))
}

fn annotation((name, mut cells): Cells) -> Annotation {
    cells.sort_unstable();
    cells.dedup();
    let numbers: Option<Vec<f64>> = cells.iter().map(|cell| quantity(&cell.1)).collect();
    if let Some(numbers) = numbers.filter(|_| cells.is_sorted_by(|a, b| a.0 < b.0)) {
        let mut distinct = numbers.clone();
        distinct.sort_by(f64::total_cmp);
        distinct.dedup();
        let are_codes =
            distinct.len() <= MOST_CODES.min(cells.len() / 2) && distinct.iter().all(|it| it.fract() == 0.0);
        let entries = cells
            .iter()
            .zip(numbers)
            .map(|(cell, it)| (cell.0, distinct.partition_point(|&lower| lower < it) as u32));
        let kind = if are_codes { AnnotationKind::Codes } else { AnnotationKind::Numbers };
        let spelt = |&it: &f64| zmij::Buffer::new().format(it).trim_end_matches(".0").to_owned();
        return Annotation::new(name, kind, distinct.iter().map(spelt).collect(), entries.collect());
    }
    let entries = || cells.iter().flat_map(|(node, cell)| words(cell).map(move |word| (*node, word)));
    let mut places: HashMap<&str, u32> = entries().map(|entry| (entry.1, 0)).collect();
    let mut distinct: Vec<&str> = places.keys().copied().collect();
    distinct.sort_by(|a, b| natural_order(a, b));
    places.extend(distinct.iter().copied().zip(0..));
    let entries = entries().map(|(node, word)| (node, places[word])).collect();
    Annotation::new(
        name,
        AnnotationKind::Categories,
        distinct.into_iter().map(String::from).collect(),
        entries,
    )
}

/// Whether a column tells its nodes apart. Data for machine learning call a node's class its label.
fn can_label(cells: &[(Node, String)]) -> bool {
    let (nodes, texts): (HashSet<Node>, HashSet<&str>) = cells.iter().map(|it| (it.0, &*it.1)).unzip();
    2 * texts.len() > nodes.len()
}

/// The multiplex with some more columns, which come first and replace any of the same heading. One may hold labels.
pub(super) fn with_columns(multiplex: Multiplex, mut columns: Vec<Cells>) -> Result<Multiplex> {
    for (_, cells) in &mut columns {
        cells.retain(|cell| !is_blank(&cell.1));
        cells.iter_mut().for_each(|cell| cell.1 = cell.1.trim().replace(char::is_control, " "));
    }
    let mut labels = multiplex.labels().cloned();
    let headed = |&word: &&str| columns.iter().position(|it| keyword(&it.0) == word && can_label(&it.1));
    if let Some(place) = LABELS.iter().find_map(headed) {
        let mut cells = columns.remove(place).1;
        cells.sort_unstable_by(|a, b| b.cmp(a));
        let given: HashMap<Node, String> = cells.into_iter().collect();
        let label = |node| given.get(&node).map_or(multiplex.label(node), String::as_str);
        labels = Some((0..multiplex.node_count() as Node).map(label).collect::<Names>())
            .filter(|it| it != multiplex.names());
    }
    let kept = multiplex.annotations().iter().filter(|old| columns.iter().all(|new| new.0 != old.name()));
    let kept: Vec<Annotation> = kept.cloned().collect();
    let annotations =
        columns.into_iter().map(annotation).filter(|it| !it.entries().is_empty()).chain(kept).collect();
    multiplex.annotated(labels, annotations)
}
