//! Whether the two ends of the links are different kinds of node.

use rayon::prelude::*;

use super::options::ReadOptions;
use crate::graph::{Names, Node, inverse};
use crate::io::text::shown;
use crate::multiplex::Listing;
use crate::{Message, Side, Term, message};

/// Columns that share no name show two modes only if each has this many more links than names. In a star, a matching or
/// a short list, no node has had the chance to stand at the other end.
const RECURRENCES: usize = 10;

/// Columns that share at most one name in this many of the shorter one's may still be two modes.
const FEW_SHARED: usize = 8;

/// At which ends each node stands.
pub(super) struct Ends(Vec<[bool; 2]>);

impl Ends {
    pub fn of(nodes: usize, layers: &[Listing]) -> Self {
        let mut ends = vec![[false; 2]; nodes];
        for &[from, to] in layers.iter().flat_map(|layer| &layer.ends) {
            (ends[from as usize][0], ends[to as usize][1]) = (true, true);
        }
        Self(ends)
    }

    fn shared(&self) -> impl Iterator<Item = Node> {
        (0..).zip(&self.0).filter(|(_, ends)| **ends == [true; 2]).map(|(node, _)| node)
    }

    fn counts(&self) -> [usize; 2] {
        [0, 1].map(|end| self.0.iter().filter(|ends| ends[end]).count())
    }

    /// Whether the links are two-mode, and any note for a user who has not said.
    pub fn judge(&self, layers: &[Listing], is_declared: bool, is_graph: bool) -> (bool, Option<Message>) {
        let (shared, counts) = (self.shared().count(), self.counts());
        let is_apart = shared * FEW_SHARED <= counts[0].min(counts[1]);
        if is_declared || is_graph || !is_apart {
            return (is_declared && shared == 0, None);
        }
        let mut links: Vec<_> = layers.iter().flat_map(|layer| &layer.ends).collect();
        links.par_sort_unstable();
        links.dedup();
        let recurs = counts.map(|names| links.len() >= names + RECURRENCES);
        if shared == 0 && recurs == [true; 2] {
            return (true, None);
        }
        let names = if shared == 0 { "no name".into() } else { format!("only {shared} of their names") };
        let note = message!(
            "The two ends share {names}. If they are different kinds of node, add ",
            Term::Option("two_mode"),
            "."
        );
        (false, recurs.contains(&true).then_some(note))
    }

    /// Gives the sides of the nodes and a sentence on them, after making two nodes of each name that is at both ends.
    pub fn separate(
        self,
        names: &mut Names,
        layers: &mut [Listing],
        is_graph: bool,
        options: &ReadOptions,
    ) -> Result<(Vec<bool>, String), Message> {
        let (shared, [first, second]) = (Vec::from_iter(self.shared()), self.counts());
        let told = format!("Two modes: {first} nodes on the side u, and {second} on the side v.");
        let Some(&example) = shared.first() else {
            return Ok((self.0.iter().map(|ends| ends[1]).collect(), told));
        };
        if is_graph {
            return Err(message!(
                "the node ",
                shown(names.get(example)),
                " is at both ends of this graph's links, so its side is not known; give each node the attribute \
                 \"bipartite\", 0 or 1, such that every link joins the two"
            ));
        }
        // The side that a projection keeps keeps its names.
        let marked = usize::from(options.prepare.project != Some(Side::V));
        let are_numbered =
            options.prepare.project.is_none() && names.iter().all(|name| name.parse::<u64>().is_ok());
        let renamed = |node: Node, end: usize| {
            let (mut name, letter) = (names.get(node).to_owned(), ["u", "v"][end]);
            if are_numbered {
                name.insert_str(0, letter);
            }
            while !are_numbered
                && end == marked
                && self.0[node as usize] == [true; 2]
                && names.find(&name).is_some()
            {
                name += &format!(" ({letter})");
            }
            name
        };
        let places: Vec<(Node, usize)> = (0..names.len() as Node)
            .flat_map(|node| [(node, 0), (node, 1)])
            .filter(|&(node, end)| self.0[node as usize][end])
            .collect();
        let apart: Names = places.iter().map(|&(node, end)| renamed(node, end)).collect();
        let (order, mut numbers) = (apart.sorted_nodes(), vec![[0; 2]; names.len()]);
        places
            .iter()
            .zip(inverse(&order))
            .for_each(|(&(node, end), number)| numbers[node as usize][end] = number);
        let [u, v] = [0, 1].map(|end| shown(&renamed(example, end)));
        *names = order.iter().map(|&place| apart.get(place)).collect();
        if !names.are_in_order() {
            return Err("some names end with (u) or (v), which marks the sides; rename those nodes".into());
        }
        for ends in layers.iter_mut().flat_map(|layer| &mut layer.ends) {
            *ends = [numbers[ends[0] as usize][0], numbers[ends[1] as usize][1]];
        }
        let sides = order.iter().map(|&place| places[place as usize].1 == 1).collect();
        Ok((
            sides,
            format!(
                "{told} Each of the {} names at both ends is two nodes, such as {u} and {v}.",
                shared.len()
            ),
        ))
    }
}
