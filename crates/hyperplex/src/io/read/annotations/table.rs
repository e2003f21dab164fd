//! A table with a row for each node, or several where a node has several values.

use std::cell::Cell;
use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::values::{Cells, MOST_CODES, is_blank, quantity};
use crate::graph::Node;
use crate::io::text::{
    Grid, Row, Separator, Text, keyword, number, respelled_integers, shown, shown_list, unguard,
};
use crate::{Multiplex, Result};

/// The headings of the column of nodes.
const KEYS: [&str; 6] = ["node", "nodeid", "id", "vertex", "vertexid", "actor"];

/// The columns of a table, and how it was read.
pub(super) struct Sheet {
    pub columns: Vec<Cells>,
    pub layout: String,
    /// The names in it that are no node's.
    pub unknown: Vec<String>,
}

/// The nodes by name, and by label.
struct Lookup<'a>([HashMap<&'a str, Vec<Node>>; 2]);

impl<'a> Lookup<'a> {
    fn of(multiplex: &'a Multiplex) -> Self {
        Self([Some(multiplex.names()), multiplex.labels()].map(|names| {
            let mut nodes: HashMap<&str, Vec<Node>> = HashMap::default();
            let names = names.into_iter().flat_map(|names| names.iter());
            names.zip(0..).for_each(|(name, node)| nodes.entry(name).or_default().push(node));
            nodes
        }))
    }

    fn nodes(&self, way: usize, cell: &str) -> Option<&[Node]> {
        let as_integer = || self.0[way].get(&*respelled_integers([cell].into_iter())?[0]);
        self.0[way].get(unguard(cell)).or_else(as_integer).map(Vec::as_slice)
    }
}

fn is_key(heading: &str) -> bool {
    KEYS.contains(&&*keyword(heading))
}

pub(super) fn read(text: &Text, multiplex: &Multiplex) -> Result<Sheet> {
    let (lookup, is_below_data) = (Lookup::of(multiplex), Cell::new(false));
    let grid = Grid::find(text, &|row, _| {
        let has_node = row.iter().take(1).any(|cell| (0..2).any(|way| lookup.nodes(way, cell).is_some()));
        let is_words = row.len() > 1 && !has_node && row.iter().all(|cell| number(cell).is_none());
        // The rows come in order, and a header stands above the first node.
        !is_below_data.replace(is_below_data.get() || has_node) && (is_words || row.iter().any(is_key))
    })?;
    let (mut rows, mut body) = (Vec::new(), grid.body.clone());
    while let Some(row) = body.next().transpose()? {
        rows.push(row);
    }
    let headings = headings(&grid, &rows)?;
    let (key, way) = key_column(text, &headings, &rows, &lookup, multiplex)?;

    let mut unknown: Vec<&str> =
        rows.iter().map(|row| row.get(key)).filter(|it| lookup.nodes(way, it).is_none()).collect();
    unknown.sort_unstable();
    unknown.dedup();
    let known: Vec<(&Row, &[Node])> =
        rows.iter().filter_map(|row| Some((row, lookup.nodes(way, row.get(key))?))).collect();
    let mut columns = Vec::new();
    for (column, heading) in headings.iter().enumerate().filter(|it| it.0 != key && !it.1.is_empty()) {
        let cells = known
            .iter()
            .flat_map(|&(row, nodes)| nodes.iter().map(move |&node| (node, row, row.get(column))));
        let cells: Vec<_> = cells.filter(|cell| !is_blank(cell.2)).collect();
        check_numbers(text, heading, &cells)?;
        columns.push((heading.clone(), cells.iter().map(|cell| (cell.0, unguard(cell.2).into())).collect()));
    }
    if columns.iter().all(|column: &Cells| column.1.is_empty()) {
        return Err(text.error("it gives no value for any node; put the values in columns beside the nodes"));
    }
    let layout = format!("{}, the nodes{} in column {}", grid.describe(), ["", "' labels"][way], key + 1);
    Ok(Sheet { columns, layout, unknown: unknown.into_iter().map(String::from).collect() })
}

/// A heading for each column. It is empty for the numbers that pandas and R give to rows.
fn headings(grid: &Grid, rows: &[Row]) -> Result<Vec<String>> {
    let text = grid.body.text;
    if rows.is_empty() {
        return Err(text.error("it has no rows; give a table with a row for each node"));
    }
    let Some(header) = &grid.header else {
        let width = rows.iter().map(Row::len).max().unwrap_or(0);
        return Ok((1..=width).map(|column| format!("column {column}")).collect());
    };
    let mut headings: Vec<String> = header.iter().map(|heading| unguard(heading).into()).collect();
    // R writes no heading above the names of the rows. A header that ends with a separator lacks its last instead.
    let last = text.content[header.start..].lines().next().and_then(|line| line.bytes().last());
    if last.map(Separator::Byte) != Some(grid.body.separator)
        && rows.iter().all(|row| row.len() == header.len() + 1)
    {
        headings.insert(0, String::new());
    }
    if let Some(row) = rows.iter().find(|row| row.len() > headings.len()) {
        let (found, expected) = (row.len(), headings.len());
        let problem = format!(
            "this row has {found} fields, and the header {expected}; head every column, and quote a value that \
             holds the separator"
        );
        return Err(text.error_at(row.start, problem));
    }
    let mut seen = HashSet::default();
    match headings.iter().find(|&heading| !heading.is_empty() && !seen.insert(heading)) {
        Some(twice) => {
            Err(text.error_at(header.start, format!("two columns are headed {}; rename one", shown(twice))))
        }
        None => Ok(headings.clone()),
    }
}

/// The column of nodes, and whether it has their names (0) or labels (1). It is one that is headed as such, or else the
/// one that names most nodes. Mere numbers of rows yield to a column that names a node in most rows, and none twice.
fn key_column(
    text: &Text,
    headings: &[String],
    rows: &[Row],
    lookup: &Lookup,
    multiplex: &Multiplex,
) -> Result<(usize, usize)> {
    let found =
        |(column, way): (usize, usize)| rows.iter().filter_map(move |row| lookup.nodes(way, row.get(column)));
    let distinct = |choice| found(choice).collect::<HashSet<_>>().len();
    let choices = || (0..headings.len()).flat_map(|column| [(column, 0), (column, 1)]);
    let counts_from = |first: usize| (first..).zip(rows).all(|(index, row)| row.get(0).parse() == Ok(index));
    let is_rival = |choice: (usize, usize)| {
        let count = found(choice).count();
        choice.0 > 0 && 2 * count > rows.len() && distinct(choice) == count
    };
    let skips_first = headings[0].is_empty() && (counts_from(0) || counts_from(1)) && choices().any(is_rival);
    let score = |choice @ (column, _): (usize, usize)| {
        let nodes = distinct(choice);
        // A column of ages or codes may name a few nodes by chance, and then it repeats them.
        let is_chance = column > 0
            && 2 * nodes < rows.len()
            && rows.iter().all(|row| is_blank(row.get(column)) || number(row.get(column)).is_some());
        let (is_headed, has_heading) = (is_key(&headings[column]), !headings[column].is_empty());
        (nodes > 0 && (is_headed || !is_chance)).then_some((is_headed, nodes, has_heading, Reverse(choice)))
    };
    let best = choices().filter(|choice| choice.0 > 0 || !skips_first).filter_map(score).max();
    best.map(|(.., Reverse(best))| best).ok_or_else(|| {
        let [own, wanted] =
            [shown_list(rows[0].iter().take(4)), shown_list(multiplex.names().iter().take(3))];
        text.error_at(
            rows[0].start,
            format!("no column names the network's nodes, such as {wanted}; this row has {own}"),
        )
    })
}

/// Refuses a column of numbers that would be misread.
fn check_numbers(text: &Text, heading: &str, cells: &[(Node, &Row, &str)]) -> Result<()> {
    let numbers = || cells.iter().filter(|cell| quantity(cell.2).is_some());
    let distinct = numbers().map(|cell| cell.2).collect::<HashSet<_>>().len();
    let refuse = |cell: &(Node, &Row, &str), problem: &str| {
        Err(text
            .error_at(cell.1.start, format!("{} in the column {} {problem}", shown(cell.2), shown(heading))))
    };
    if let Some(word) = cells.iter().find(|cell| number(cell.2).is_none() && quantity(cell.2).is_none()) {
        let is_stray = distinct > MOST_CODES && 10 * numbers().count() >= 9 * cells.len();
        return if is_stray {
            refuse(word, "is no number, as the others are; mend it or leave it empty")
        } else {
            Ok(())
        };
    }
    let may_be_thousands = |cell: &str| {
        cell.trim_start_matches('-').split_once(',').is_some_and(|(before, after)| {
            after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0')
        })
    };
    let mut with_commas = cells.iter().filter(|cell| cell.2.contains(','));
    if with_commas.clone().all(|cell| may_be_thousands(cell.2))
        && let Some(cell) = with_commas.next()
    {
        return refuse(
            cell,
            "may have a comma for thousands or for decimals; write it without, or with a point",
        );
    }
    let mut values = HashMap::default();
    let is_fraction = |cell: &(Node, &Row, &str)| quantity(cell.2).is_some_and(|it| it.fract() != 0.0);
    match cells.iter().find(|cell| *values.entry(cell.0).or_insert(cell.2) != cell.2) {
        Some(cell) if cells.iter().any(is_fraction) => {
            refuse(cell, "is a second number for its node; keep one")
        }
        _ => Ok(()),
    }
}
