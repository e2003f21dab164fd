//! Links that are already in memory, as arrays or data frames. They become the multiplex that a file of them would.

use std::borrow::Cow;

use rayon::prelude::*;

use super::assemble::assemble;
use super::clock::Clock;
use super::columns::{Columns, Hints, Table, spelled};
use super::formats::matrix::MatrixShape;
use super::links::Part;
use super::network::Network;
use super::options::{Handling, ReadOptions, Settings};
use super::record::{Input, Reading};
use crate::graph::{Edge, Names, Node};
use crate::io::limits;
use crate::io::text::Row;
use crate::multiplex::Listing;
use crate::{Entry, Error, Progress, Result, Silent, Term, require};

/// A layer's links, between numbered nodes.
#[derive(Clone, Debug, Default)]
pub struct LayerLinks<'a> {
    /// The layer's id.
    pub id: String,
    /// Its name, if it has one beside its id.
    pub name: Option<String>,
    /// The links as listed, with any repeats and self-loops.
    pub links: &'a [[i64; 2]],
    /// Their weights, if they have any, with NaN for a missing one.
    pub weights: Option<&'a [f64]>,
    /// Their times, if they have any, with NaN for a missing one.
    pub times: Option<&'a [f64]>,
    /// Whether the times are dates, in seconds since 1970.
    pub has_dates: bool,
    /// Whether the links have a direction.
    pub is_directed: bool,
}

/// What is known of all the links.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinkHints {
    /// The layers keep their order, and are not sorted by id.
    pub is_ordered: bool,
    /// They are from graphs and not tables, so the order of a link's ends means only what is declared.
    pub is_graph: bool,
    /// Their first and second ends are different kinds of node.
    pub is_two_mode: bool,
}

/// The multiplex of these links. A node is named by its number or, given `names`, by the name at that index.
///
/// # Errors
/// If there is no link, too many nodes or layers, two layers of one id, or a number that has no name.
pub fn multiplex_of_links(
    layers: &[LayerLinks],
    names: Option<&Names>,
    LinkHints { is_ordered, is_graph, is_two_mode }: LinkHints,
    options: &ReadOptions,
    progress: &dyn Progress,
) -> Result<Input> {
    require!(
        layers.len() <= limits::LAYERS,
        format!("there are more layers than the limit of {}", limits::LAYERS)
    );
    let (settings, mut part) = (Settings::new(options, progress)?, Part { is_two_mode, ..Part::default() });
    let admitted = layers.iter().map(|layer| admitted(layer, &settings, &mut part));
    let (links, mut listings): (Vec<_>, Vec<_>) = admitted.collect::<Result<_>>()?;
    let (numbers, edges) = renumber(&links)?;
    if let Some(names) = names {
        let is_named = |&number: &i64| usize::try_from(number).is_ok_and(|index| index < names.len());
        require!(numbers.iter().all(is_named), "a link has an end that is not among the nodes");
        part.names = numbers.iter().map(|&number| names.get(number as Node)).collect();
        require!(!part.names.iter().any(str::is_empty), "a node's name is empty; name it or drop its links");
        part.dropped.unlinked_nodes = (names.len() - numbers.len()) as u64;
    } else {
        part.names = Names::of_integers(numbers);
    }
    listings.iter_mut().zip(edges).for_each(|(listing, edges): (&mut Listing, _)| listing.ends = edges);
    part.layers = layers.iter().map(|layer| layer.id.clone()).zip(listings).collect();

    let mut network = Network { is_graph, ..Network::new(vec![part], "") };
    for LayerLinks { id, name, .. } in layers {
        require!(!id.is_empty(), "a layer's name is empty; name it or drop its links");
        let earlier = network.layer_names.insert(id.clone(), name.as_ref().unwrap_or(id).clone());
        require!(earlier.is_none(), "two layers are both called {id:?}; give each its own name");
        network.order.extend(is_ordered.then(|| id.clone()));
    }
    assemble(network, Reading::default(), options).map_err(Error::Parameter)?.prepared(options, progress)
}

/// The entries of a layer that are links, and their listing, whose ends are still to be numbered.
fn admitted<'a>(
    layer: &LayerLinks<'a>,
    settings: &Settings,
    part: &mut Part,
) -> Result<(Cow<'a, [[i64; 2]]>, Listing)> {
    let (mut links, mut listing) = (Cow::Borrowed(layer.links), Listing::default());
    let columns = [layer.weights, layer.times];
    require!(
        columns.iter().flatten().all(|it| it.len() == links.len()),
        "a layer must have as many weights and times as links"
    );
    if columns != [None; 2] {
        let (mut kept, mut timed) = (Vec::with_capacity(links.len()), 0);
        for (index, &link) in layer.links.iter().enumerate() {
            let weight = layer.weights.map_or(1.0, |weights| weights[index]);
            let time = layer.times.map(|times| Some(times[index]).filter(|time| time.is_finite()));
            if !settings.admits(weight, &mut part.dropped).map_err(Error::Parameter)? {
                continue;
            } else if time == Some(None) && settings.needs_times() {
                let (may_drop, drop) = (
                    settings.options.placeholders == Some(Handling::Drop),
                    Term::Setting("placeholders", "drop".into()),
                );
                require!(may_drop, "a link has no time; fill it in, or leave out such links with ", drop);
                part.dropped.placeholders += 1;
                continue;
            }
            part.missing_weights += usize::from(weight.is_nan());
            timed += u64::from(time.flatten().is_some());
            let (weight, time) =
                (if weight.is_nan() { 1.0 } else { weight }, time.flatten().unwrap_or(f64::NAN));
            listing.push(Entry { ends: [0; 2], weight, time });
            kept.push(link);
        }
        part.clock += if layer.has_dates {
            Clock { dates: timed, ..Clock::default() }
        } else {
            Clock { numbers: timed, ..Clock::default() }
        };
        links = kept.into();
    }
    listing.is_directed = layer.is_directed;
    part.dropped.directed += if layer.is_directed { links.len() as u64 } else { 0 };
    Ok((links, listing))
}

/// The numbers that occur, in order, and the links between their ranks.
fn renumber(layers: &[Cow<[[i64; 2]]>]) -> Result<(Vec<i64>, Vec<Vec<Edge>>)> {
    let ends = || layers.iter().flat_map(|layer| layer.as_flattened());
    let count: usize = layers.iter().map(|layer| 2 * layer.len()).sum();
    // A negative number counts as a huge one.
    let largest = layers.par_iter().flat_map(|layer| layer.par_chunks(1 << 16));
    let largest = largest.filter_map(|links| links.as_flattened().iter().map(|&end| end as u64).max()).max();
    let (numbers, ranks) = match largest.filter(|&largest| largest < 4 * count as u64) {
        Some(largest) => {
            let mut occurs = vec![false; largest as usize + 1];
            ends().for_each(|&end| occurs[end as usize] = true);
            let numbers: Vec<i64> = (0..).zip(&occurs).filter(|it| *it.1).map(|it| it.0).collect();
            let mut ranks = vec![0; occurs.len()];
            (0..).zip(&numbers).for_each(|(rank, &number)| ranks[number as usize] = rank);
            (numbers, Some(ranks))
        }
        None => {
            let mut numbers: Vec<i64> = ends().copied().collect();
            numbers.par_sort_unstable();
            numbers.dedup();
            (numbers, None)
        }
    };
    require!(
        numbers.len() <= limits::NODES,
        format!("there are more nodes than the limit of {}", limits::NODES)
    );
    let rank = |end: i64| match &ranks {
        Some(ranks) => ranks[end as usize],
        None => numbers.partition_point(|&number| number < end) as Node,
    };
    let ranked = |layer: &Cow<[[i64; 2]]>| layer.par_iter().map(|&[a, b]| [rank(a), rank(b)]).collect();
    let edges = layers.iter().map(ranked).collect();
    Ok((numbers, edges))
}

/// What is known of a data frame beyond its values.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameHints {
    /// It is given as one layer of several.
    pub is_one_layer: bool,
    /// Its rows are the edges of a graph, and its other columns their attributes.
    pub is_graph: bool,
}

/// The columns of a data frame that make its links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FrameColumns {
    /// Each row is a link, and the columns have these roles, as the option `columns` spells them.
    List(Vec<String>),
    /// The frame is an adjacency matrix.
    Matrix(MatrixShape),
}

/// What a frame's columns mean, by the rules for a file's. `rows` are its headings, and then all its rows or a sample
/// from all over it. Those of a square frame must all be there, but may be cut short.
///
/// # Errors
/// If neither the options, the headings nor the values settle it.
pub fn frame_columns(rows: &[Vec<String>], hints: FrameHints, options: &ReadOptions) -> Result<FrameColumns> {
    let rows: Vec<Row> =
        rows.iter().map(|row| Row { start: 0, fields: row.iter().map(Into::into).collect() }).collect();
    require!(rows.len() > 1, "no link is in this input");
    let (header, head, FrameHints { is_one_layer, is_graph }) = (&rows[0], &rows[1..], hints);
    let given = Settings::new(options, &Silent)?.columns;
    let is_given = matches!(given, Some(Columns::Matrix));
    if !is_graph
        && (is_given || given.is_none())
        && let Some(shape) = MatrixShape::under(header, head, is_given).map_err(Error::Parameter)?
    {
        return Ok(FrameColumns::Matrix(shape));
    }
    // The numbers that pandas and NumPy give to columns say nothing.
    let is_headed = header.iter().any(|heading| heading.parse::<u64>().is_err())
        || matches!(given, Some(Columns::ByName(_)));
    let hints = Hints { is_one_layer, is_graph, ..Hints::default() };
    let table = Table {
        header: is_headed.then_some(header),
        head,
        width: header.len(),
        sample: &|_| head.to_vec(),
        hints,
    };
    let roles = table.roles(given.as_ref()).map_err(Error::Parameter)?;
    require!(
        roles.len() <= header.len(),
        Term::Option("columns"),
        format!(" has {} roles for {} columns", roles.len(), header.len())
    );
    Ok(FrameColumns::List(spelled(&roles).split(',').map(String::from).collect()))
}
