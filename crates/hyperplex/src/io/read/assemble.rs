//! From links by name to the one multiplex that they stand for, whatever their order and however they were split.

use std::cmp::Ordering;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::clock::Clock;
use super::interner::short_key;
use super::links::Part;
use super::look_alikes;
use super::network::{Network, natural_order};
use super::options::{ReadOptions, keep_or_drop};
use super::record::{Dropped, Input, Reading};
use super::sides::Ends;
use crate::graph::{Names, Node};
use crate::io::text::Marks;
use crate::multiplex::Listing;
use crate::options::changed;
use crate::{Layer, Message, Multiplex, Progress, Result, message};

/// Numbers the nodes by name, orders the layers, finds any two sides, and drops and counts what is no link.
pub(super) fn assemble(
    network: Network,
    mut reading: Reading,
    options: &ReadOptions,
) -> Result<Input, Message> {
    let Network { mut parts, mut layer_names, labels, mut order, is_graph, .. } = network;
    let dropped = &mut reading.dropped;
    let (mut names, numbers) = number_nodes(&parts);
    parts.par_iter_mut().zip(numbers).for_each(|(part, numbers)| {
        for (_, listing) in &mut part.layers {
            let links = listing.ends.par_iter_mut().with_min_len(1 << 14);
            links.for_each(|link| *link = link.map(|end| numbers[end as usize]));
        }
    });
    let mentioned: HashSet<&str> = parts.iter().flat_map(|part| part.mentioned.iter()).collect();
    let unlinked = mentioned.into_iter().filter(|name| names.find(name).is_none()).count();

    let mut links: HashMap<String, Listing> =
        layer_names.keys().map(|id| (id.clone(), Listing::default())).collect();
    for part in &mut parts {
        *dropped += part.dropped;
        part.layers.drain(..).for_each(|(id, more)| links.entry(id).or_default().append(more));
    }
    if order.is_empty() {
        order.extend(links.keys().cloned());
        order.sort_by(|a, b| natural_order(a, b));
    }
    let mut listings: Vec<Listing> = order.iter().map(|id| links.remove(id).unwrap_or_default()).collect();
    let entries: usize = listings.iter().map(|listing| listing.ends.len()).sum();
    settle_values(&parts, &mut listings, dropped, options)?;

    let ends = Ends::of(names.len(), &listings);
    let is_declared = parts.iter().all(|part| part.is_two_mode || part.names.is_empty());
    let is_said = options.one_mode || options.asks_for_sides();
    let (is_two_mode, doubt) =
        if is_said { (!options.one_mode, None) } else { ends.judge(&listings, is_declared, is_graph) };
    let sides =
        is_two_mode.then(|| ends.separate(&mut names, &mut listings, is_graph, options)).transpose()?;

    simplify(&mut listings, is_graph, dropped);
    let mut layers = Vec::new();
    for (id, listing) in order.into_iter().zip(listings) {
        let name = layer_names.remove(&id).unwrap_or_else(|| id.clone());
        if listing.ends.is_empty() {
            dropped.empty_layers += 1
        } else {
            layers.push(Layer::listed(id, name, listing))
        }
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
        && (2 * missing > entries || options.prepare.filters() || layers.iter().any(is_complete))
    {
        let remedies = keep_or_drop("placeholders", "to take them for links");
        return Err(message!("{missing} of the {entries} pairs have no weight; ", remedies));
    }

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
    reading.notes.extend(doubt);
    if let Some((sides, told)) = sides {
        multiplex =
            multiplex.with_sides(Some(sides.into())).recorded(changed(options), std::slice::from_ref(&told));
        reading.notes.push(told.into());
    }
    Ok(Input { multiplex: multiplex.with_labels(labels), reading })
}

impl Input {
    /// The input with its layers [prepared](Multiplex::prepared), and notes on what that kept or would help.
    ///
    /// # Errors
    /// As [`Multiplex::prepared`].
    pub fn prepared(mut self, options: &ReadOptions, progress: &dyn Progress) -> Result<Self> {
        let (mut multiplex, steps) = self.multiplex.prepared(&options.prepare, progress)?;
        if !steps.is_empty() {
            multiplex = multiplex.recorded(changed(options), &[]);
        }
        self.reading.notes.extend(steps.into_iter().map(Message::from));
        if !options.prepare.filters() {
            self.reading.notes.extend(multiplex.note_on_dense_layers());
        }
        Ok(Self { multiplex, ..self })
    }
}

/// Settles what only the whole input shows of its times and weights.
fn settle_values(
    parts: &[Part],
    listings: &mut [Listing],
    dropped: &mut Dropped,
    options: &ReadOptions,
) -> Result<(), Message> {
    let mut clock = Clock::default();
    parts.iter().for_each(|part| clock += part.clock);
    let is_mixed = clock.is_mixed(options.prepare.window.is_some())?;
    dropped.times += clock.unread();
    let are_unclear = Marks::leave_doubt(parts.iter().map(|part| part.marks));
    for listing in listings {
        listing.has_dates = clock.dates > 0 && listing.has_times();
        listing.has_unclear_weights = are_unclear;
        if is_mixed {
            listing.forget_times();
        }
    }
    Ok(())
}

/// Why an input that has dropped so much has no link.
pub(super) fn no_link(dropped: &Dropped) -> Message {
    match dropped {
        _ if *dropped == Dropped::default() => "no link is in this input".into(),
        Dropped { between_layers: 1.., self_loops: 0, zero_weights: 0, .. } => {
            "all its links run between layers, and only links within a layer are read".into()
        }
        _ => message!("no link is left after dropping ", dropped.phrases()[0].as_str()),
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

/// [Tidies](Listing::tidy) the listings, counts what their edges leave out, and settles their direction.
fn simplify(listings: &mut [Listing], is_graph: bool, dropped: &mut Dropped) {
    let tidy = |listing: &mut Listing| {
        let (rows, loops) = (listing.ends.len(), listing.ends.iter().filter(|[a, b]| a == b).count());
        listing.tidy();
        let (mut edges, mut reversed) = (0, 0);
        for entries in listing.by_edge().map(|entries| &listing.ends[entries]) {
            (edges, reversed) =
                (edges + 1, reversed + usize::from(entries.iter().any(|it| *it != entries[0])));
        }
        let is_mirrored = reversed == edges && listing.unmirrored().map(|half| *listing = half).is_some();
        ([loops, rows - loops - edges - reversed, reversed].map(|count| count as u64), is_mirrored)
    };
    let found: Vec<([u64; 3], bool)> = listings.par_iter_mut().map(tidy).collect();
    // A table declares no direction, but shows one by listing some pairs both ways and others not.
    let shows_direction = !is_graph
        && listings.iter().zip(&found).any(|(it, found)| found.0[2] > 0 && it.has_reciprocal_links());
    for (listing, ([self_loops, repeats, reversed], is_mirrored)) in listings.iter_mut().zip(found) {
        *dropped += Dropped { self_loops, repeats, reversed, ..Dropped::default() };
        listing.is_directed |= shows_direction && !is_mirrored;
    }
}
