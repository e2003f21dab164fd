//! De Domenico's `.edges`: a line `layer u v 1` for each edge. The weight keeps the columns unmistakable.

use std::io::{self, Write};

use super::{push_integer, write_rows};
use crate::graph::{Edge, Multiplex, Node};

/// Writes a multiplex as lines of `layer u v 1`.
pub fn write_edges(out: &mut dyn Write, multiplex: &Multiplex) -> io::Result<()> {
    multiplex.layers.iter().try_for_each(|layer| {
        write_layer(out, &layer.id, layer.edges(), |text, node| text.push_str(multiplex.names.get(node)))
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
