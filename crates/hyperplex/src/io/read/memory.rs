//! Links that are already in memory, as arrays or data frames. They become the multiplex that a file of them would.

use rayon::prelude::*;

use super::columns::{Columns, Role, columns_of, roles_of_header, spelled};
use super::links::Part;
use super::{Input, Network, ReadOptions, Reading, assemble};
use crate::graph::{Edge, Names, Node};
use crate::io::limits;
use crate::io::text::{Row, shown_list};
use crate::{Error, Result, Term, message, require};

/// A layer's links, between numbered nodes.
#[derive(Clone, Debug)]
pub struct LayerLinks<'a> {
    /// The layer's id.
    pub id: String,
    /// Its name, if it has one beside its id.
    pub name: Option<String>,
    /// The links as listed, with any repeats and self-loops.
    pub links: &'a [[i64; 2]],
}

/// The multiplex of these links. A node is named by its number or, given `names`, by the name at that index.
/// The layers keep their order if `is_ordered`, and are otherwise sorted by id.
///
/// # Errors
/// If there is no link, too many nodes or layers, two layers of one id, or a number that has no name.
pub fn multiplex_of_links(layers: &[LayerLinks], names: Option<&Names>, is_ordered: bool) -> Result<Input> {
    require!(
        layers.len() <= limits::LAYERS,
        format!("there are more layers than the limit of {}", limits::LAYERS)
    );
    let (numbers, edges) = renumber(layers)?;
    let mut part = Part::default();
    if let Some(names) = names {
        let is_named = |&number: &i64| usize::try_from(number).is_ok_and(|index| index < names.len());
        require!(numbers.iter().all(is_named), "a link has an end that is not among the nodes");
        part.names = numbers.iter().map(|&number| names.get(number as Node)).collect();
        require!(!part.names.iter().any(str::is_empty), "a node's name is empty; name it or drop its links");
        part.dropped.unlinked_nodes = (names.len() - numbers.len()) as u64;
    } else {
        part.names = Names::of_integers(numbers);
    }
    part.layers = layers.iter().map(|layer| layer.id.clone()).zip(edges).collect();

    let mut network = Network::new(vec![part], "");
    for LayerLinks { id, name, .. } in layers {
        require!(!id.is_empty(), "a layer's name is empty; name it or drop its links");
        let earlier = network.layer_names.insert(id.clone(), name.as_ref().unwrap_or(id).clone());
        require!(earlier.is_none(), "two layers are both called {id:?}; give each its own name");
        network.order.extend(is_ordered.then(|| id.clone()));
    }
    let input = assemble::assemble(network, Reading::default());
    require!(!input.multiplex.layers().is_empty(), "the input has no link between two nodes");
    Ok(input)
}

/// The numbers that occur, in order, and the links between their ranks.
fn renumber(layers: &[LayerLinks]) -> Result<(Vec<i64>, Vec<Vec<Edge>>)> {
    let ends = || layers.iter().flat_map(|layer| layer.links.as_flattened());
    let count: usize = layers.iter().map(|layer| 2 * layer.links.len()).sum();
    // A negative number counts as a huge one.
    let largest = layers.par_iter().flat_map(|layer| layer.links.par_chunks(1 << 16));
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
    let ranked = |layer: &LayerLinks| layer.links.par_iter().map(|&[a, b]| [rank(a), rank(b)]).collect();
    let edges = layers.iter().map(ranked).collect();
    Ok((numbers, edges))
}

/// The columns of a data frame that make its links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameColumns {
    /// The columns of the two ends.
    pub ends: Vec<usize>,
    /// The column of the layer, if there is one, or those of each end's layer.
    pub layers: Vec<usize>,
    /// Every column's role, as the option `columns` spells it.
    pub roles: String,
}

/// What a frame's columns mean, by the rules for a file's header. `rows` are its headings and its first few rows.
///
/// # Errors
/// If neither the options nor the headings name the two ends, and there are not just two columns.
pub fn frame_columns(
    rows: &[Vec<String>],
    is_one_layer: bool,
    options: &ReadOptions,
) -> Result<FrameColumns> {
    let rows: Vec<Row> =
        rows.iter().map(|row| Row { start: 0, fields: row.iter().map(Into::into).collect() }).collect();
    let (header, below) =
        rows.split_first().ok_or_else(|| Error::Parameter("the table has no columns".into()))?;
    // The numbers that pandas and NumPy give to columns say nothing.
    let is_headed = header.iter().all(|heading| heading.parse::<u64>().is_err());
    let known = roles_of_header(header, below, is_one_layer).filter(|_| is_headed);
    let known = known.or_else(|| (header.len() == 2).then(|| vec![Role::End; 2]));
    let roles = match options.columns.as_deref().map(Columns::parse).transpose()? {
        Some(columns) => columns.roles(Some(header), known).map_err(Error::Parameter)?,
        None => known.ok_or_else(|| {
            Error::Parameter(message!(
                "it is not clear what the columns ",
                shown_list(header.iter()),
                " hold; say with ",
                Term::Option("columns"),
                r#", as in "layer,u,v" or "u=Sender,v=Receiver,layer=Year""#
            ))
        })?,
    };
    require!(
        roles.len() <= header.len(),
        Term::Option("columns"),
        format!(" has {} roles for {} columns", roles.len(), header.len())
    );
    let [ends, layers] = [Role::End, Role::Layer].map(|role| columns_of(&roles, role));
    Ok(FrameColumns { ends, layers, roles: spelled(&roles) })
}
