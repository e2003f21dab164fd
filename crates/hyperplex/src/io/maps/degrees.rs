//! A table of hidden degrees that has no angles.

use super::header::{KAPPAS, Layout};
use crate::graph::Names;
use crate::io::read::{Input, Reading, Source};
use crate::io::text::{Grid, Row, Text, keyword, number, respelled_integers, shown, unguard};
use crate::{Multiplex, Result, Seed};

fn column_of(header: &Row) -> Option<usize> {
    header
        .iter()
        .position(|heading| KAPPAS.contains(&&*keyword(heading)))
        .filter(|_| Layout::of(header).is_none())
}

/// The map with random angles, if the header names κ and no angle. The nodes are in the first other column, or else
/// are numbered from 1.
pub(super) fn read(text: &Text, seed: Seed) -> Result<Option<Input>> {
    let Ok(grid) = Grid::find(text, &|row, _| column_of(row).is_some()) else { return Ok(None) };
    let Some((header, column)) = grid.header.as_ref().and_then(|it| Some((it, column_of(it)?))) else {
        return Ok(None);
    };
    // The first heading is empty above the index of pandas.
    let others = || (0..header.len()).filter(|&other| other != column);
    let nodes = others().find(|&other| !header.get(other).is_empty()).or(others().next());
    let (mut names, mut kappa) = (Names::default(), Vec::new());
    for row in grid.body.clone() {
        let row = row?;
        let name = nodes.map_or((kappa.len() + 1).to_string(), |nodes| unguard(row.get(nodes)).into());
        let value =
            number(row.get(column)).filter(|&it| it > 0.0 && !name.is_empty() && row.len() <= header.len());
        let problem = || {
            format!(
                "expected a node and a positive hidden degree, found {}",
                shown(&Vec::from_iter(row.iter()).join(" "))
            )
        };
        kappa.push(value.ok_or_else(|| text.error_at(row.start, problem()))?);
        names.push(&name);
    }
    if kappa.is_empty() {
        return Err(text.error("no node is in this table"));
    }
    let names = respelled_integers(names.iter()).map(Names::from_iter).unwrap_or(names);
    let read_as = format!(
        "the hidden degrees of {} nodes ({}), with angles drawn at random",
        kappa.len(),
        grid.describe()
    );
    let multiplex =
        Multiplex::of_hidden_degrees(names, kappa, seed).map_err(|cause| text.error(cause.message()))?;
    let reading =
        Reading { sources: vec![Source { path: text.path.clone(), read_as }], ..Reading::default() };
    Ok(Some(Input { multiplex, reading }))
}
