//! De Domenico's `.edges`: a line `layer u v 1` for each edge. The weight keeps the columns unmistakable.

use std::collections::HashSet;
use std::io::{self, Write};

use super::{field, fields, push_integer, write_rows};
use crate::graph::{Edge, Multiplex, Node};

/// Writes a multiplex as lines of `layer u v 1`, with quotation marks around names that need them.
///
/// The line `# layer u v w` comes first where the values alone might suggest other columns.
pub fn write_edges(out: &mut dyn Write, multiplex: &Multiplex) -> io::Result<()> {
    let names = fields(&multiplex.names);
    let mut ids = multiplex.names.iter().chain(multiplex.layers.iter().map(|layer| layer.id.as_str()));
    if !ids.all(|id| id.bytes().all(|byte| byte.is_ascii_digit())) || has_few_ends(multiplex) {
        out.write_all(b"# layer u v w\n")?;
    }
    multiplex.layers.iter().try_for_each(|layer| {
        write_layer(out, &field(&layer.id), layer.edges(), |text, node| text.push_str(names.get(node)))
    })
}

/// Whether a column of nodes has so few values that it would look more like layers than the layers do.
fn has_few_ends(multiplex: &Multiplex) -> bool {
    let layers = multiplex.layers.len();
    [0, 1].into_iter().any(|end| {
        let mut seen = HashSet::new();
        let mut ends = multiplex.layers.iter().flat_map(|layer| layer.edges()).map(|edge| edge[end]);
        !ends.any(|node| seen.insert(node) && seen.len() >= layers)
    })
}

/// Writes edges of one layer as lines of `layer u v 1`, where node `i` is named by the number `first_name + i`.
/// It needs no [`Names`](crate::graph::Names), and may be called piece by piece.
pub fn write_numbered_layer(
    out: &mut dyn Write,
    layer: &str,
    edges: &[Edge],
    first_name: u32,
) -> io::Result<()> {
    write_layer(out, layer, edges, |text, node| push_integer(text, node + first_name))
}

fn write_layer(
    out: &mut dyn Write,
    layer: &str,
    edges: &[Edge],
    push_name: impl Fn(&mut String, Node) + Sync,
) -> io::Result<()> {
    write_rows(out, edges.len(), |row, text| {
        text.push_str(layer);
        for node in edges[row] {
            text.push(' ');
            push_name(text, node);
        }
        text.push_str(" 1\n");
    })
}
