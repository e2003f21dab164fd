//! Edge lists: a link in each row of a table, with or without a header.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Settings;
use crate::io::read::columns::Role::{self, End, Layer, LayerName, Weight};
use crate::io::read::columns::{
    Columns, Evidence, Hints, agrees, columns_of, is_header, roles_of_header, spelled,
};
use crate::io::read::links::{Links, Part};
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::text::{
    Grid, Row, Rows, Separator, Text, is_placeholder, number, shown, shown_list, starts_with_error_value,
    unguard,
};
use crate::{Error, Message, Progress, Result, Term, message};

fn find_grid<'a>(text: &'a Text, settings: &Settings) -> Result<Grid<'a>> {
    let is_named = |row: &Row| settings.columns.as_ref().is_some_and(|columns| columns.names_all_in(row));
    Grid::find(text, &|row, below| is_header(row, below) || is_named(row))
}

/// Whether a table has a header that names the ends of links.
pub(in crate::io::read) fn has_header(text: &Text, settings: &Settings) -> bool {
    let Ok(Grid { header: Some(header), head, .. }) = find_grid(text, settings) else { return false };
    roles_of_header(&header, &head, false).is_some()
        || settings.columns.as_ref().is_some_and(|columns| columns.names_all_in(&header))
}

/// Reads an edge list.
pub(in crate::io::read) fn read(text: &Text, hints: Hints, settings: &Settings) -> Result<Network> {
    let columns = settings.columns.as_ref();
    let mut grid = find_grid(text, settings)?;
    if grid.head.is_empty() {
        return Ok(Network::default());
    }
    if matches!(columns, Some(Columns::ByName(_))) && grid.header.is_none() {
        // So that the refusal lists what the first row does hold.
        grid.header = grid.head.first().cloned();
    }
    let roles = roles(&grid, hints, columns)?;
    let layout = Layout::new(&roles, &grid);
    let parts = grid.body.parts(grid.body.useful_parts());
    let parts: Vec<Result<_>> =
        parts.into_par_iter().map(|rows| layout.read(rows, settings.progress)).collect();

    let mut network = Network::new(
        Vec::new(),
        format!("an edge list of {} ({})", described(&roles, &grid), grid.describe()),
    );
    network.is_unlayered = layout.layers.is_empty();
    for part in parts {
        let (part, layer_names) = part?;
        network.parts.push(part);
        network.layer_names.extend(layer_names);
    }
    if has_networkx_attributes(&grid) && grid.head.iter().any(|row| row.get(2) != "{}") {
        network.read_as += ", whose attributes in braces are ignored";
    }
    if grid.header.is_none() && columns.is_none() && may_be_header(&grid, &roles) {
        network.read_as +=
            &format!(", whose first row, {}, is taken for a link", shown_list(grid.head[0].iter()));
    }
    check_punctuation(&grid, layout.ends)?;
    check_names(&mut network, &grid, layout.ends)?;
    network.respell_integers();
    Ok(network)
}

fn roles(grid: &Grid, hints: Hints, columns: Option<&Columns>) -> Result<Vec<Role>> {
    let (text, first) = (grid.body.text, &grid.head[0]);
    let header = grid.header.as_ref();
    let at_top = |problem: Message| text.error_at(header.unwrap_or(first).start, problem);
    let known = header.and_then(|header| roles_of_header(header, &grid.head, hints.is_one_layer));
    if let Some(columns) = columns {
        return columns.roles(header, known).map_err(at_top);
    }
    if let Some(header) = header.filter(|header| header.len() < grid.width) {
        return Err(at_top(message!(
            format!("the header has {} fields but the rows have {}; ", header.len(), grid.width),
            "give each column's role with ",
            Term::Option("columns"),
            ", such as skip,u,v"
        )));
    }
    if let Some(roles) = known {
        return Ok(roles);
    }
    if has_networkx_attributes(grid) {
        return Ok(vec![End, End]);
    }
    let fits = |roles: &[Role]| header.is_none_or(|header| agrees(header, roles));
    let roles =
        Evidence::of(grid).settle(hints, fits).map_err(|readings| at_top(unsettled(grid, &readings)))?;
    // Bare pairs between blanks seldom have a header, and a stray pair changes no component.
    let is_bare = grid.body.separator == Separator::Blanks && !roles.contains(&Layer);
    if header.is_none() && !is_bare && may_be_header(grid, &roles) {
        return Err(at_top(message!(
            shown_list(first.iter()),
            " may be a header or a link, since no other row has these names. If it is a link, add ",
            Term::Setting("columns", spelled(&roles)),
            "; if it is a header, name its columns, as in ",
            Term::Setting("columns", "u=HEADING,v=HEADING".into())
        )));
    }
    Ok(roles)
}

/// Whether the rows are `u v {…}` with no layer among the attributes, as NetworkX writes by default.
fn has_networkx_attributes(grid: &Grid) -> bool {
    grid.head
        .iter()
        .all(|row| row.get(2).starts_with('{') && !row.iter().skip(2).any(|field| field.contains("layer")))
}

/// Whether a first row of words, or `0,1` above words, stands alone in a table whose other links are nearly all connected to something.
fn may_be_header(grid: &Grid, roles: &[Role]) -> bool {
    let (first, ends) = (&grid.head[0], columns_of(roles, End));
    let is_from_pandas = first.iter().zip(0..).all(|(field, column): (_, usize)| field == column.to_string())
        && !grid.head[1..].iter().any(|row| ends.iter().any(|&end| number(row.get(end)).is_some()));
    if grid.head.len() < 3 || first.iter().any(|field| number(field).is_some()) && !is_from_pandas {
        return false;
    }
    let content = grid.body.text.content.as_bytes();
    let is_alone = |name: &str| {
        let is_edge = |at: usize| content.get(at).is_none_or(|byte| b"\t\r\n \",;|".contains(byte));
        let mut places = memchr::memmem::find_iter(content, name)
            .filter(|&at| is_edge(at.wrapping_sub(1)) && is_edge(at + name.len()));
        places.nth(1).is_none()
    };
    let stands_alone = |row: &Row| ends.iter().all(|&end| is_alone(row.get(end)));
    first.iter().all(|field| field.is_empty() || is_alone(field))
        && !grid.head[1..].iter().take(10).any(stands_alone)
}

fn unsettled(grid: &Grid, readings: &[Vec<Role>]) -> Message {
    let top = grid.header.as_ref().unwrap_or(&grid.head[0]);
    if grid.width < 2 {
        return "a link needs two nodes, but the rows have one field; separate fields by blanks, tabs, commas or \
                semicolons"
            .into();
    }
    if readings.is_empty() {
        return message!(
            format!("cannot tell which of the {} columns ({})", grid.width, shown_list(top.iter())),
            " hold a link's ends and its layer. Name them, as in ",
            Term::Setting("columns", "u=HEADING,v=HEADING,layer=HEADING".into()),
            ", or give each column's role, as in ",
            Term::Setting("columns", "layer,u,v,skip".into()),
            ". A matrix must first be turned into a list of links"
        );
    }
    let lines = readings.iter().map(|roles| {
        let value = |role| {
            columns_of(roles, role)
                .into_iter()
                .map(|column| shown(grid.head[0].get(column)))
                .collect::<Vec<_>>()
        };
        let layer = if roles.contains(&Layer) {
            format!(" in layer {}", value(Layer).join(" and "))
        } else {
            String::new()
        };
        let (roles, ends) = (spelled(roles), value(End).join(" and "));
        let padding = " ".repeat(20usize.saturating_sub(roles.len()));
        message!("\n  ", Term::Setting("columns", roles), "{padding} the first row links {ends}{layer}")
    });
    let problem = "the columns are ambiguous: nothing in the file settles which of these is meant. Add one:";
    lines.fold(problem.into(), Message::then)
}

fn described(roles: &[Role], grid: &Grid) -> String {
    let Some(header) = &grid.header else { return spelled(roles) };
    let words = spelled(roles);
    let named = words.split(',').zip(roles).zip(header.iter().chain(std::iter::repeat(""))).take(20);
    let named = named.map(|((word, &role), heading)| {
        let word = if role == LayerName { "layer name" } else { word };
        if word == heading { word.into() } else { format!("{word}={}", shown(heading)) }
    });
    named.collect::<Vec<_>>().join(", ")
}

/// Where a row holds what.
struct Layout<'a> {
    ends: [usize; 2],
    layers: Vec<usize>,
    layer_name: Option<usize>,
    weight: Option<usize>,
    /// The fewest and the most fields that a row may have.
    widths: [usize; 2],
    header: Option<&'a Row<'a>>,
}

impl<'a> Layout<'a> {
    fn new(roles: &[Role], grid: &'a Grid) -> Self {
        let (ends, layers) = (columns_of(roles, End), columns_of(roles, Layer));
        let needed = ends.iter().chain(&layers).max().map_or(0, |last| last + 1);
        let mut most = grid.width.max(roles.len()).max(grid.header.as_ref().map_or(0, Row::len));
        let mut weight = columns_of(roles, Weight).first().copied();
        if roles == [Layer, End, End] && most == 3 && grid.header.is_none() {
            (weight, most) = (Some(3), 4);
        }
        let layer_name = columns_of(roles, LayerName).first().copied().filter(|_| layers.len() == 1);
        Self {
            ends: [ends[0], ends[1]],
            layers,
            layer_name,
            weight,
            widths: [needed, most],
            header: grid.header.as_ref(),
        }
    }

    fn read(&self, mut rows: Rows, progress: &dyn Progress) -> Result<(Part, HashMap<String, String>)> {
        let (mut links, mut row) = (Links::new(rows.text, progress), Row::default());
        let mut layer_names = HashMap::default();
        while rows.read(&mut row)? {
            let is_regular = (self.widths[0]..=self.widths[1]).contains(&row.len());
            if !is_regular && !self.is_link(&row, &rows)?
                || self.header.is_some_and(|header| self.repeats(header, &row))
            {
                continue;
            }
            let field = |column: usize| {
                if self.header.is_some() { unguard(row.get(column)) } else { row.get(column) }
            };
            let ends = [field(self.ends[0]), field(self.ends[1])];
            match self.layers[..] {
                [a, b] => links.add_between(row.start, [field(a), field(b)], ends)?,
                [layer] => links.add(row.start, field(layer), ends)?,
                _ => links.add(row.start, ONLY_LAYER, ends)?,
            }
            if let Some(weight) =
                self.weight.map(|weight| row.get(weight)).filter(|weight| !weight.starts_with('#'))
            {
                links.weigh(row.start, weight)?;
            }
            if let Some(name) = self.layer_name.map(field).filter(|name| !name.is_empty()) {
                let id = field(self.layers[0]);
                if !layer_names.contains_key(id) {
                    layer_names.insert(id.to_owned(), name.to_owned());
                }
                if layer_names[id] != name {
                    let problem = message!(
                        "layer ",
                        shown(id),
                        " has two names; choose a column with ",
                        Term::Setting("columns", "layer=HEADING".into())
                    );
                    return Err(rows.text.error_at(row.start, problem));
                }
            }
        }
        links.part.dropped.commented_out = rows.commented_out;
        Ok((links.finish()?, layer_names))
    }

    /// Whether a row is the header again, as where files were joined.
    #[inline]
    fn repeats(&self, header: &Row, row: &Row) -> bool {
        self.ends.iter().all(|&end| header.get(end) == row.get(end)) && header.fields == row.fields
    }

    /// Whether a row of the wrong width is a link with a remark after it, or no link but a comment.
    #[cold]
    fn is_link(&self, row: &Row, rows: &Rows) -> Result<bool> {
        let [needed, most] = self.widths;
        if row.get(0).starts_with(['#', '%']) {
            return Ok(false);
        }
        if row.iter().take(most + 1).skip(needed).any(|field| field.starts_with(['#', '{'])) {
            return Ok(true);
        }
        let (expected, remedy) = if row.len() < needed {
            (needed, "complete the row or remove it")
        } else {
            (most, "put quotation marks around a name that holds the separator")
        };
        let problem = format!(
            "expected {expected} fields separated by {}, found {}: {}; {remedy}",
            rows.separator.name(),
            row.len(),
            shown_list(row.iter())
        );
        Err(rows.text.error_at(row.start, problem))
    }
}

/// Refuses rows such as `(1, 2)` and `1 2;`, whose punctuation would give each node one name at either end.
fn check_punctuation(grid: &Grid, ends: [usize; 2]) -> Result<()> {
    let always = |end: usize, test: &dyn Fn(&str) -> bool| {
        let is_marked = |name: &str| test(name) && !grid.body.text.is_quoted(name);
        grid.head.iter().all(|row| is_marked(row.get(ends[end])) && !test(row.get(ends[1 - end])))
    };
    let opens = |name: &str| name.starts_with(['(', '[']) && !name.contains([')', ']']);
    let closes = |name: &str| name.ends_with([';', ',']);
    if grid.head.len() < 3 || !(always(0, &opens) || always(0, &closes) || always(1, &closes)) {
        return Ok(());
    }
    let first = &grid.head[0];
    let problem = format!(
        "the nodes {} carry punctuation, as in every row; remove the brackets, commas or semicolons around them",
        shown_list(ends.map(|end| first.get(end)))
    );
    Err(grid.body.text.error_at(first.start, problem))
}

/// Refuses names that show damage, and points out a few words among numbers.
fn check_names(network: &mut Network, grid: &Grid, ends: [usize; 2]) -> Result<()> {
    let words = network.names().filter(|name| !name.bytes().all(|byte| byte.is_ascii_digit()));
    let refuse = |name: &str, problem: &str| -> Error {
        let row =
            grid.body.clone().map_while(Result::ok).find(|row| ends.iter().any(|&end| row.get(end) == name));
        grid.body.text.error_at(row.map_or(0, |row| row.start), format!("the node {} {problem}", shown(name)))
    };
    // A spreadsheet shows a long number by its first six digits, and saves what it shows.
    let is_rounded = |name: &str| {
        let (digits, power) = name.split_once("E+")?;
        Some(number(digits).is_some() && power.parse::<usize>().ok()? >= digits.len().max(11))
    };
    for name in words.clone() {
        if name.contains('\n') {
            return Err(refuse(name, "spans lines; is a quotation mark missing?"));
        } else if is_rounded(name) == Some(true) {
            return Err(refuse(name, "is a number that a spreadsheet has rounded; export the ids as text"));
        } else if starts_with_error_value(name.as_bytes()) {
            return Err(refuse(name, "is a spreadsheet's error value; mend the cell or remove the row"));
        }
    }
    let has_marked_names = words.clone().any(|name| name.starts_with('#'));
    let mut strays: Vec<&str> = words.filter(|name| number(name).is_none()).take(100).collect();
    strays.sort_unstable();
    strays.dedup();
    let mut remarks = String::from(if has_marked_names {
        ", in which words such as #a are names, not comments"
    } else {
        ""
    });
    if (1..=3).contains(&strays.len())
        && network.names().filter(|name| number(name).is_some()).nth(2).is_some()
    {
        let is_no_node = |name: &&&str| is_placeholder(name) || name.to_lowercase().starts_with("total");
        if let Some(name) = strays.iter().find(is_no_node) {
            let problem = "marks a missing value or a total among numbered nodes; remove the row";
            return Err(refuse(name, problem));
        }
        remarks += &format!(", in which every node is a number except {}", shown_list(strays));
    }
    network.read_as += &remarks;
    Ok(())
}
