//! What the page knows of nodes beyond their places: their clans, their annotations, and those that it does not draw.

use std::cmp::Reverse;

use hyperplex::commands::Studied;
use hyperplex::graph::Node;
use hyperplex::groups::Members;
use hyperplex::{Annotation, AnnotationKind, Multiplex};
use serde::Serialize;

use crate::figures::colouring::{commonest, usual_range};

#[derive(Serialize)]
pub(super) struct Agreed {
    kind: [&'static str; 2],
    clans: Vec<u32>,
    /// The sizes of those of two nodes or more, on all nodes.
    sizes: Vec<usize>,
    /// In hundredths.
    stability: Vec<u8>,
}

pub(super) fn agreed(members: &Members, nodes: &[usize]) -> Agreed {
    Agreed {
        kind: members.kind(),
        clans: nodes.iter().map(|&node| members.clans[node]).collect(),
        sizes: members.sizes().into_iter().filter(|&size| size > 1).collect(),
        stability: nodes.iter().map(|&node| (100.0 * members.stability[node]).round() as u8).collect(),
    }
}

#[derive(Serialize)]
pub(super) struct Column<'a> {
    name: &'a str,
    values: Vec<&'a str>,
    /// For each node in turn, the number of its values and then their indices.
    entries: Vec<usize>,
    /// Of numbers, the ends of their ramp. Of categories, those that get colours. Neither if it colours nothing.
    range: Option<[&'a str; 2]>,
    coloured: Option<Vec<usize>>,
}

impl Column<'_> {
    fn bytes(&self) -> usize {
        3 * self.entries.len() + self.values.iter().map(|value| value.len() + 3).sum::<usize>()
    }
}

fn column<'a>(annotation: &'a Annotation, nodes: &[usize]) -> Column<'a> {
    let own = |&node: &usize| annotation.of(node as Node).iter().map(|entry| entry.1 as usize);
    let mut used: Vec<usize> = nodes.iter().flat_map(own).collect();
    used.sort_unstable();
    used.dedup();
    let (place, text) =
        (|value: usize| used.binary_search(&value).ok(), |value: usize| &*annotation.values()[value]);
    let (colours, is_numbers) = (annotation.is_informative(), annotation.kind() == AnnotationKind::Numbers);
    Column {
        name: annotation.name(),
        values: used.iter().copied().map(text).collect(),
        entries: nodes
            .iter()
            .flat_map(|node| [own(node).len()].into_iter().chain(own(node).filter_map(place)))
            .collect(),
        range: (colours && is_numbers).then(|| usual_range(annotation).map(text)),
        coloured: (colours && !is_numbers)
            .then(|| commonest(annotation).into_iter().filter_map(place).collect()),
    }
}

/// The first columns that fit in so many bytes.
pub(super) fn columns<'a>(mapped: &'a Multiplex, nodes: &[usize], mut room: usize) -> Vec<Column<'a>> {
    let fits = |column: &Column| room.checked_sub(column.bytes()).map(|left| room = left).is_some();
    mapped.annotations().iter().map(|annotation| column(annotation, nodes)).take_while(fits).collect()
}

/// The nodes outside the component, which can be found though they have no place.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Outside<'a> {
    names: Vec<&'a str>,
    labels: Option<Vec<&'a str>>,
    degrees: Vec<Vec<u32>>,
    /// Whether some are not listed, or are not known.
    lacks_some: bool,
}

/// The best-connected `most` of them.
pub(super) fn outside<'a>(study: &Studied<'a>, most: usize) -> Outside<'a> {
    let Some(roster) = &study.about_nodes.roster else { return Outside::default() };
    let is_outside = |&row: &usize| study.mapped.names().find(&roster.names[row]).is_none();
    let mut rows: Vec<usize> = (0..roster.names.len()).filter(is_outside).collect();
    rows.sort_by_key(|&row| Reverse(roster.degrees.iter().map(|layer| layer[row]).sum::<u32>()));
    let lacks_some = rows.len() > most;
    rows.truncate(most);
    let pick = |words: &'a Vec<String>| rows.iter().map(|&row| &*words[row]).collect();
    let degrees = roster.degrees.iter().map(|layer| rows.iter().map(|&row| layer[row]).collect()).collect();
    Outside { names: pick(&roster.names), labels: roster.labels.as_ref().map(pick), degrees, lacks_some }
}

/// The degrees of some of the component's nodes in a whole layer, if that has more nodes.
pub(super) fn whole_degrees(study: &Studied, layer: usize, nodes: &[usize]) -> Option<Vec<u32>> {
    let (roster, names) = (study.about_nodes.roster.as_ref()?, study.mapped.names());
    let mut degrees = vec![0; names.len()];
    for (name, &degree) in roster.names.iter().zip(&roster.degrees[layer]) {
        names.find(name).into_iter().for_each(|node| degrees[node as usize] = degree);
    }
    Some(nodes.iter().map(|&node| degrees[node]).collect())
}
