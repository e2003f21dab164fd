//! From links by name to the one multiplex that they stand for, whatever their order and however they were split.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::interner::short_key;
use super::links::Part;
use super::look_alikes;
use super::network::{Network, natural_order};
use super::options::{ReadOptions, keep_or_drop};
use super::record::{Dropped, Input, Reading};
use crate::graph::{Edge, Names, Node};
use crate::{Layer, Message, Multiplex, message};

/// Numbers the nodes by name, orders the layers, and drops and counts all that is not a simple link.
pub(super) fn assemble(
    network: Network,
    mut reading: Reading,
    options: &ReadOptions,
) -> Result<Input, Message> {
    let Network { mut parts, mut layer_names, labels, mut order, .. } = network;
    let dropped = &mut reading.dropped;
    let (names, numbers) = number_nodes(&parts);
    parts.par_iter_mut().zip(numbers).for_each(|(part, numbers)| {
        for (_, links) in &mut part.layers {
            links
                .par_iter_mut()
                .with_min_len(1 << 14)
                .for_each(|link| *link = oriented([numbers[link[0] as usize], numbers[link[1] as usize]]));
        }
    });

    let mut links: HashMap<String, Vec<Edge>> =
        layer_names.keys().map(|id| (id.clone(), Vec::new())).collect();
    for part in &mut parts {
        *dropped += part.dropped;
        for (id, more) in part.layers.drain(..) {
            let known = links.entry(id).or_default();
            if known.is_empty() { *known = more } else { known.extend(more) }
        }
    }
    let entries: usize = links.values().map(Vec::len).sum();
    if order.is_empty() {
        order.extend(links.keys().cloned());
        order.sort_by(|a, b| natural_order(a, b));
    }
    let mut layers = Vec::new();
    for id in order {
        let edges = simplify(links.remove(&id).unwrap_or_default(), dropped);
        let name = layer_names.remove(&id).unwrap_or_else(|| id.clone());
        if edges.is_empty() { dropped.empty_layers += 1 } else { layers.push(Layer::new(id, name, edges)) }
    }

    if layers.is_empty() {
        return Err(no_link(dropped));
    }
    // A matrix that was melted into rows lists every pair, and its many empty cells are no links.
    let is_complete = |layer: &Layer| {
        let nodes = layer.edges().as_flattened().iter().collect::<HashSet<_>>().len();
        nodes > 3 && layer.edges().len() == nodes * (nodes - 1) / 2
    };
    let missing: usize = parts.iter().map(|part| part.missing_weights).sum();
    if options.placeholders.is_none()
        && (1..entries).contains(&missing)
        && (2 * missing > entries || layers.iter().any(is_complete))
    {
        let remedies = keep_or_drop("placeholders", "to take them for links");
        return Err(message!("{missing} of the {entries} pairs have no weight; ", remedies));
    }

    let mentioned: HashSet<&str> = parts.iter().flat_map(|part| part.mentioned.iter()).collect();
    let unlinked = mentioned.into_iter().filter(|name| names.find(name).is_none()).count();
    let listed = names.len() + unlinked;
    let mut multiplex = Multiplex::of_valid(names, layers);
    if dropped.self_loops > 0 {
        multiplex = multiplex.without_isolated_nodes();
    }
    dropped.unlinked_nodes += (listed - multiplex.node_count()) as u64;
    let (names, label) = (multiplex.names(), |name| labels.get(name).map_or(name, String::as_str));
    let labels = names.iter().any(|name| label(name) != name).then(|| names.iter().map(label).collect());
    reading
        .notes
        .extend(look_alikes::note("layers", multiplex.layers().iter().map(|layer| layer.id.as_str())));
    reading.notes.extend(look_alikes::note("nodes", multiplex.names().iter()));
    Ok(Input { multiplex: multiplex.with_labels(labels), reading })
}

/// Why an input that has dropped so much has no link.
pub(super) fn no_link(dropped: &Dropped) -> Message {
    match dropped {
        _ if *dropped == Dropped::default() => "no link is in this input".into(),
        Dropped { between_layers: 1.., self_loops: 0, zero_weights: 0, .. } => {
            "all its links run between layers, and only links within a layer are read".into()
        }
        _ => message!("no link is left after dropping {dropped}"),
    }
}

/// All names in order, and for each part the number of each of its nodes.
fn number_nodes(parts: &[Part]) -> (Names, Vec<Vec<Node>>) {
    /// A name's key, and its part and number there. Long names share the last key, and are compared as text.
    type Entry = ((u64, u64), u32, Node);
    let mut nodes: Vec<Entry> = Vec::with_capacity(parts.iter().map(|part| part.names.len()).sum());
    for (index, part) in (0..).zip(parts) {
        nodes.extend((0..).zip(part.names.iter()).map(|(node, name)| {
            let key = short_key(name.as_bytes()).unwrap_or(u128::MAX);
            (((key >> 64) as u64, key as u64), index, node)
        }));
    }
    let name = |&(_, part, node): &Entry| parts[part as usize].names.get(node);
    let order = |a: &Entry, b: &Entry| match a.0.cmp(&b.0) {
        Ordering::Equal if a.0.0 == u64::MAX => Names::order(name(a), name(b)),
        order => order,
    };
    nodes.par_sort_unstable_by(order);
    let mut names = Names::default();
    let mut numbers: Vec<Vec<Node>> = parts.iter().map(|part| vec![0; part.names.len()]).collect();
    for same in nodes.chunk_by(|a, b| order(a, b).is_eq()) {
        same.iter().for_each(|&(_, part, node)| numbers[part as usize][node as usize] = names.len() as Node);
        // A short name is its key, which is at hand where its text is not.
        let (high, low) = same[0].0;
        let key = (u128::from(high) << 64 | u128::from(low)).to_be_bytes();
        names
            .push(str::from_utf8(&key).map_or_else(|_| name(&same[0]), |text| text.trim_start_matches('\0')));
    }
    (names, numbers)
}

/// A link with its lower end first, and its direction as the last bit of the other.
#[inline]
fn oriented([from, to]: Edge) -> Edge {
    [from.min(to), from.max(to) << 1 | Node::from(from > to)]
}

/// The distinct edges among [`oriented`] links.
fn simplify(mut links: Vec<Edge>, dropped: &mut Dropped) -> Vec<Edge> {
    links.par_sort_unstable_by_key(|&[low, high]| u64::from(low) << 32 | u64::from(high));
    let mut last = [0, 0];
    links.retain_mut(|link| {
        let (previous, [low, high]) = (std::mem::replace(&mut last, *link), *link);
        *link = [low, high >> 1];
        let count = match previous {
            _ if low == high >> 1 => &mut dropped.self_loops,
            _ if previous == [low, high] => &mut dropped.repeats,
            _ if previous == [low, high ^ 1] => &mut dropped.reversed,
            _ => return true,
        };
        *count += 1;
        false
    });
    links.shrink_to_fit();
    links
}
