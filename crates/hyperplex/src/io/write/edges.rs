//! De Domenico's `.edges`: a line `layer u v w` for each link. Even a weight of 1 keeps the columns unmistakable.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use super::field;
use super::links::{Links, push_weight};
use crate::Multiplex;
use crate::graph::Names;
use crate::io::text::{TWO_MODES, guard, unguard};

/// Writes a multiplex as lines of `layer u v w` and any time, with quotation marks around names that need them.
///
/// The line `# layer u v w` comes first where the values alone might suggest other columns. Two modes are declared above it.
pub fn write_edges(out: &mut dyn Write, multiplex: &Multiplex) -> io::Result<()> {
    let mut ids = multiplex.names().iter().chain(multiplex.layers().iter().map(|layer| layer.id.as_str()));
    let are_numbers = ids.all(|id| id.bytes().all(|byte| byte.is_ascii_digit()));
    let links = Links::of(multiplex);
    if multiplex.sides().is_some() {
        writeln!(out, "{TWO_MODES}")?;
    }
    if !are_numbers
        || links.has_weights
        || links.has_times
        || multiplex.sides().is_some()
        || has_few_ends(multiplex)
    {
        writeln!(out, "# layer u v w{}", if links.has_times { " time" } else { "" })?;
    }
    // Below a header, the reader takes an apostrophe before a formula for a guard against spreadsheets.
    let spelt = |id: &str| field(&if unguard(id) == id { id.into() } else { guard(id) }).into_owned();
    let names: Cow<Names> = if are_numbers {
        Cow::Borrowed(multiplex.names())
    } else {
        Cow::Owned(multiplex.names().iter().map(spelt).collect())
    };
    multiplex.layers().iter().try_for_each(|layer| {
        let id = spelt(&layer.id);
        links.write(out, layer, |entry, text| {
            let [a, b] = entry.ends.map(|node| names.get(node));
            text.push_str(&id);
            text.push(' ');
            text.push_str(a);
            text.push(' ');
            text.push_str(b);
            text.push(' ');
            push_weight(entry, text);
            if links.has_times {
                text.extend([" ", &links.time(entry), if entry.time.is_nan() { "NA" } else { "" }]);
            }
            text.push('\n');
        })
    })
}

/// Whether a column of nodes has so few values that it would look more like layers than the layers do.
fn has_few_ends(multiplex: &Multiplex) -> bool {
    let layers = multiplex.layers().len();
    [0, 1].into_iter().any(|end| {
        let mut seen = HashSet::new();
        let mut ends = multiplex.layers().iter().flat_map(|layer| layer.edges()).map(|edge| edge[end]);
        !ends.any(|node| seen.insert(node) && seen.len() >= layers)
    })
}
