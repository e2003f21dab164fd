//! An order of nodes: one name a line. Blank lines, `#` comments and a heading such as `node` are skipped.

use std::io::{self, Write};
use std::path::Path;

use super::text::Files;
use crate::graph::{Names, Node};
use crate::{Error, Result};

const HEADINGS: [&str; 6] = ["node", "nodes", "name", "id", "vertex", "order"];

/// The nodes that a file lists, as indices into names that a reader gave.
///
/// # Errors
/// If the file cannot be read, lists no node, or has a name that is unknown or repeated.
pub fn read_order(path: &Path, names: &Names) -> Result<Vec<Node>> {
    let text = Files::Disk.text(path)?.content;

    let fault = |line, problem: String| Error::Format { path: path.into(), line, problem: problem.into() };
    let mut listed_on = vec![0; names.len()];
    let mut order = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let name = line.trim_end_matches([',', ';']).trim_matches('"');
        let spellings = [line, name, name.strip_suffix(".0").unwrap_or(name)];
        let Some(node) = spellings.into_iter().find_map(|spelling| names.find(spelling)) else {
            let is_heading = order.is_empty() && HEADINGS.iter().any(|word| word.eq_ignore_ascii_case(name));
            if name.is_empty() || name.starts_with('#') || is_heading {
                continue;
            }
            let problem = format!("the network has no node {name:.80?}; give one node's name a line");
            return Err(fault(Some(number), problem));
        };
        let earlier = std::mem::replace(&mut listed_on[node as usize], number);
        if earlier != 0 {
            return Err(fault(Some(number), format!("node {name:?} is on line {earlier} too; list it once")));
        }
        order.push(node);
    }
    if order.is_empty() {
        return Err(fault(None, "lists no node; give one node's name a line".into()));
    }
    Ok(order)
}

/// Writes the names of these nodes, one a line.
pub fn write_order(out: &mut dyn Write, names: &Names, order: &[Node]) -> io::Result<()> {
    order.iter().try_for_each(|&node| writeln!(out, "{}", names.get(node)))
}
