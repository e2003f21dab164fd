//! Adjacency matrices, with or without the names of their rows and columns.

use foldhash::HashSet;

use crate::io::read::columns::{Columns, is_corner, names_links, only_counts};
use crate::io::read::links::Links;
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::read::options::Settings;
use crate::io::text::{
    Grid, Row, Rows, Separator, amount, is_cell, is_missing, is_placeholder, keyword, number, unguard,
};
use crate::{Message, Result, Term, message};

/// No list of links that has no header has more columns.
const WIDEST_LIST: usize = 5;

/// How a table is a matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixShape {
    /// The node of each column of cells.
    pub columns: Vec<String>,
    /// Whether each row starts with its node. If not, the rows are in the order of the columns, or are numbered from 0.
    pub has_labels: bool,
    /// Whether rows and columns are different nodes that are numbered each on their own.
    pub is_two_mode: bool,
}

impl MatrixShape {
    /// The matrix under a header, if it is one. Its rows may be cut short, but a square one must have them all.
    pub(in crate::io::read) fn under(
        header: &Row,
        rows: &[Row],
        is_given: bool,
    ) -> Result<Option<Self>, Message> {
        let cells = |first: usize| rows.iter().flat_map(move |row| row.iter().skip(first));
        if rows.len() < 2 || !is_given && names_links(header) {
            return Ok(None);
        }
        let names =
            |first: usize| header.iter().skip(first).map(|name| unguard(name).to_owned()).collect::<Vec<_>>();
        let labels: Vec<&str> = rows.iter().map(|row| unguard(row.get(0))).collect();
        // R's write.table leaves out the heading of the rows' names.
        let corner = usize::from(rows.iter().any(|row| row.len() <= header.len()));
        let has_corner = corner == 0 || is_corner(header.get(0));
        let is_labelled = labels.iter().collect::<HashSet<_>>().len() == labels.len()
            && (has_corner || number(header.get(0)).is_none());
        let (mut columns, is_counted) = (names(corner), only_counts(header));
        let has_numbers = is_given || cells(1).all(is_cell);
        if is_labelled
            && (has_numbers || has_corner)
            && columns.len() == labels.len()
            && (is_given || !is_counted || is_square_of_cells(rows, 1))
        {
            // R respells `New York` as `New.York`, and `1` as `X1` or `V1`, when it takes them for headings.
            let core = |name: &str| keyword(name).trim_start_matches(['x', 'v']).to_owned();
            let is_same = |columns: &[String]| {
                columns.iter().map(|it| &**it).collect::<HashSet<_>>() == labels.iter().copied().collect()
            };
            if !is_same(&columns)
                && columns.iter().zip(&labels).all(|(name, label)| core(name) == core(label))
            {
                columns = labels.iter().map(|&label| label.into()).collect();
            }
            if is_same(&columns) {
                return Ok(Some(Self { columns, has_labels: true, is_two_mode: false }));
            }
        }
        if header.len() == rows.len() && cells(0).all(is_cell) && (is_given || is_square_of_cells(rows, 0)) {
            return Ok(Some(Self { columns: names(0), has_labels: false, is_two_mode: false }));
        }
        // What is left has other nodes in its rows than in its columns, and could as well be a list of links.
        let has_names = labels.iter().any(|label| number(label).is_none());
        let is_headed = has_corner || has_names && !columns.iter().all(|name| is_cell(name));
        let may_be = has_numbers
            && is_labelled
            && is_headed
            && columns.len() > 1
            && cells(1).any(|cell| amount(cell).is_some());
        // Numbers in the margins may be those of one kind of node or of two.
        let are_marks = cells(1).all(is_mark);
        if may_be && (is_given || has_names && (has_corner || are_marks) || is_counted && are_marks) {
            Ok(Some(Self { columns, has_labels: true, is_two_mode: is_counted && !has_names }))
        } else if is_given {
            Ok(Some(Self { columns: names(0), has_labels: false, is_two_mode: true }))
        } else if may_be && (are_marks || has_names && columns.len() > 2) {
            Err(message!(
                "each row has a name of its own and then numbers. If this is a matrix, in which a row and a column of \
                 one name are one node, add ",
                Term::Setting("columns", "matrix".into()),
                "; if it is a list of links, give each column's role, as in ",
                Term::Setting("columns", "skip,u,v,w".into())
            ))
        } else {
            Ok(None)
        }
    }
}

fn is_mark(cell: &str) -> bool {
    amount(cell).is_none_or(|value| value == 0.0 || value == 1.0)
}

/// Whether as many rows as columns of numbers, from column `first`, are no short list of links.
fn is_square_of_cells(rows: &[Row], first: usize) -> bool {
    let has_no_loops =
        || rows.iter().zip(first..).all(|(row, own)| amount(row.get(own)).unwrap_or(0.0) == 0.0);
    let are_marks = || rows.iter().all(|row| row.iter().skip(first).all(is_mark));
    rows.len() > WIDEST_LIST || rows.len() > 2 && (has_no_loops() || are_marks())
}

fn past(margin: usize, mut row: Row) -> Row {
    row.fields.drain(..margin.min(row.len()));
    row
}

/// The matrix that a table is, and its rows.
pub(super) fn find<'a>(grid: &Grid<'a>, given: Option<&Columns>) -> Result<Option<(MatrixShape, Rows<'a>)>> {
    let (is_given, text) = (matches!(given, Some(Columns::Matrix)), grid.body.text);
    let Some(first) = grid.head.first().filter(|_| is_given || given.is_none()) else { return Ok(None) };
    let margin = grid.margin();
    let (first, header) = (&past(margin, first.clone()), grid.header.clone().map(|row| past(margin, row)));
    // The first cells of enough rows to tell whether the table is square.
    let cut = |rows: Rows<'a>, side: usize| -> Vec<Row<'a>> {
        let cut = |mut row: Row<'a>| {
            if row.len() > 2 * WIDEST_LIST && side > 2 * WIDEST_LIST {
                let is_longer = row.len() > side;
                row.fields.truncate(2 * WIDEST_LIST);
                row.fields.resize(if is_longer { side + 1 } else { row.len() }, "".into());
                row.fields.shrink_to_fit();
            }
            row
        };
        rows.map_while(Result::ok).take(side.max(200) + 1).map(|row| cut(past(margin, row))).collect()
    };
    let below_first = {
        let mut rows = grid.body.over(first.start..grid.body.rest.end);
        rows.next();
        rows
    };
    let is_numbers = first.iter().all(|cell| amount(cell).is_some());
    let counts_columns =
        [0, 1].iter().any(|&from| first.iter().zip(from..).all(|(it, n): (_, u64)| it == n.to_string()));
    let (header, rows) = match &header {
        Some(header) => (header, grid.body.clone()),
        None if !is_numbers
            || counts_columns && below_first.clone().take(first.len() + 1).count() == first.len() =>
        {
            (first, below_first)
        }
        None => {
            let (side, rows) = (first.len(), cut(grid.body.clone(), first.len()));
            let is_square = rows.len() == side;
            let is_matrix = is_given
                || is_square
                    && rows.iter().all(|row| row.iter().all(is_cell))
                    && is_square_of_cells(&rows, 0);
            let columns = (0..side).map(|column| column.to_string()).collect();
            let shape = MatrixShape { columns, has_labels: false, is_two_mode: !is_square };
            return Ok(is_matrix.then(|| (shape, grid.body.clone())));
        }
    };
    let shape = MatrixShape::under(header, &cut(rows.clone(), header.len()), is_given);
    Ok(shape.map_err(|question| text.error_at(header.start, question))?.map(|shape| (shape, rows)))
}

pub(super) fn read(
    shape: &MatrixShape,
    mut rows: Rows,
    margin: usize,
    settings: &Settings,
) -> Result<Network> {
    let MatrixShape { columns, has_labels, is_two_mode } = shape;
    let (mut links, mut row, first) =
        (Links::new(rows.text, settings), Row::default(), margin + usize::from(*has_labels));
    links.is_two_mode = *is_two_mode;
    let (mut count, mut has_own_rows) = (0, *has_labels);
    let column_names: HashSet<&str> = columns.iter().map(String::as_str).collect();
    while rows.read(&mut row)? {
        // Only where something stands between all fields can a cell be empty.
        let is_short = row.len() < first + columns.len() && rows.separator == Separator::Blanks;
        if row.len() > first + columns.len() || is_short {
            let problem = format!(
                "expected {} cells in this row of the matrix, found {}",
                columns.len(),
                row.len().saturating_sub(first)
            );
            return Err(rows.text.error_at(row.start, problem));
        }
        let number = count.to_string();
        let node = match columns.get(count) {
            _ if *has_labels => unguard(row.get(margin)),
            Some(column) if !is_two_mode => column,
            _ => &number,
        };
        has_own_rows &= !column_names.contains(node) || is_total(node);
        for (cell, other) in row.iter().skip(first).zip(columns).filter(|(cell, _)| *cell != "0") {
            let total = [node, other].into_iter().find(|name| is_total(name));
            let is_kept = total.map_or(Ok(true), |name| settings.options.keeps_placeholder("node", name));
            if is_kept.map_err(|question| rows.text.error_at(row.start, question))? {
                links.add_cell(row.start, ONLY_LAYER, [node, other], cell)?;
            } else {
                links.part.dropped.placeholders += 1;
            }
        }
        count += 1;
    }
    let mut read_as = format!(
        "a matrix of {count} rows and {} columns (split at {})",
        columns.len(),
        rows.separator.name()
    );
    if *is_two_mode {
        read_as += ", whose rows are the nodes u… and whose columns are v…";
    } else {
        links.part.mentioned = columns.iter().collect();
    }
    let mut part = links.finish()?;
    part.is_two_mode |= has_own_rows;
    let mut network = Network { is_unlayered: true, ..Network::new(vec![part], read_as) };
    network.respell_integers();
    Ok(network)
}

/// Whether a name is that of the totals which spreadsheets, R and pandas add to a table.
fn is_total(name: &str) -> bool {
    name == "All" || is_placeholder(name) && !is_missing(name)
}
