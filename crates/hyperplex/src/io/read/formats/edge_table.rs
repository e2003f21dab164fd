//! Edge lists: a link in each row of a table, with or without a header.

use foldhash::HashMap;
use rayon::prelude::*;

use super::{damage, dictionaries, matrix};
use crate::io::read::columns::Role::{self, End, Layer, LayerName, Target, Time, Weight};
use crate::io::read::columns::{
    Columns, Hints, Table, columns_of, is_header, other_pair, roles_of_header, spelled,
};
use crate::io::read::links::{Links, Part, signed};
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::read::options::{Handling, Settings};
use crate::io::text::{
    Grid, Row, Rows, Separator, TWO_MODES, Text, is_placeholder, number, shown, shown_list, unguard,
};
use crate::{Result, Term, message};

fn find_grid<'a>(text: &'a Text, settings: &Settings) -> Result<Grid<'a>> {
    let is_named = |row: &Row| settings.columns.as_ref().is_some_and(|columns| columns.names_all_in(row));
    Grid::find(text, &|row, below| is_header(row, below) || is_named(row))
}

/// Whether a table is a matrix, or has a header that names the ends of links.
pub(in crate::io::read) fn has_header(text: &Text, settings: &Settings) -> bool {
    let (Ok(grid), given) = (find_grid(text, settings), settings.columns.as_ref()) else { return false };
    let names_ends = |header: &Row| {
        roles_of_header(header, &grid.head, false).is_some()
            || given.is_some_and(|it| it.names_all_in(header))
    };
    grid.header.as_ref().is_some_and(names_ends) || matches!(matrix::find(&grid, given), Ok(Some(_)))
}

/// The kind that KONECT's first line declares, as in `% bip unweighted`. Its columns are `u v [w [time]]`.
fn konect_kind(text: &Text) -> Option<&str> {
    let line = text.content.strip_prefix('%')?.lines().next()?;
    line.split_whitespace().next().filter(|kind| ["sym", "asym", "bip"].contains(kind))
}

/// Reads a table of links, or a matrix.
pub(in crate::io::read) fn read(text: &Text, mut hints: Hints, settings: &Settings) -> Result<Network> {
    let mut grid = find_grid(text, settings)?;
    let konect = konect_kind(text);
    let declared = konect
        .map(|_| Columns::ByPlace(vec![End, Target, Weight, if grid.width > 3 { Time } else { Role::Skip }]));
    let given = settings.columns.as_ref().or(declared.as_ref());
    if grid.head.is_empty() {
        return Ok(Network::default());
    } else if let Some((shape, rows)) = matrix::find(&grid, given)? {
        return matrix::read(&shape, rows, grid.margin(), settings);
    }
    // R's write.table numbers the rows, and gives those numbers no heading.
    let is_numbered = |(row, place): (&Row, u32)| {
        number(row.get(0)).is_some_and(|it| it == f64::from(place) || text.is_quoted(row.get(0)))
    };
    if let Some(header) = grid.header.as_mut().filter(|header| header.len() + 1 == grid.width)
        && grid.head.iter().zip(1..).all(is_numbered)
    {
        header.fields.insert(0, "".into());
    }
    let keys = dictionaries::header(&grid);
    if let Some(keys) = &keys {
        grid.head.iter_mut().for_each(|row| dictionaries::spread(text, keys, row));
        (grid.width, hints.is_graph) = (keys.len(), true);
    } else if matches!(given, Some(Columns::ByName(_))) && grid.header.is_none() {
        // So that the refusal lists what the first row does hold.
        grid.header = grid.head.first().cloned();
    }
    let header = keys.as_ref().or(grid.header.as_ref());
    let sample = |first| if keys.is_some() { grid.head.clone() } else { grid.sample(first) };
    let table = Table { header, head: &grid.head, width: grid.width, sample: &sample, hints };
    let top = header.unwrap_or(&grid.head[0]);
    let roles = table.roles(given).map_err(|question| text.error_at(top.start, question))?;
    let mut read_as = format!("an edge list of {} ({})", described(&roles, header), grid.describe());
    if header.is_none() && given.is_none() && damage::may_be_header(&grid, &roles) {
        // Bare pairs between blanks seldom have a header, and a stray pair changes no component.
        if grid.body.separator != Separator::Blanks || roles.contains(&Layer) {
            let question = message!(
                shown_list(top.iter()),
                " may be a header or a link, since no other row has these names. If it is a link, add ",
                Term::Setting("columns", spelled(&roles)),
                "; if it is a header, name its columns, as in ",
                Term::Setting("columns", "u=HEADING,v=HEADING".into())
            );
            return Err(text.error_at(top.start, question));
        }
        read_as += &format!(", whose first row, {}, is taken for a link", shown_list(top.iter()));
    }
    if konect == Some("bip") {
        read_as += ", whose two kinds of node are u1, u2, … and v1, v2, …";
    }

    let layout = Layout {
        keys: keys.as_ref(),
        is_two_mode: konect == Some("bip"),
        is_directed: konect == Some("asym"),
        ..Layout::new(&roles, &grid, header, settings)
    };
    let parts = grid.body.parts(grid.body.useful_parts());
    let parts: Vec<Result<_>> = parts.into_par_iter().map(|rows| layout.read(rows)).collect();
    let mut network = Network::new(Vec::new(), read_as);
    network.is_unlayered =
        layout.layers.is_empty() && layout.own_layers.is_empty() && layout.targets.len() == 1;
    let mut count = 0;
    for part in parts {
        let (mut part, layer_names, rows) = part?;
        part.is_two_mode |= text.content.starts_with(TWO_MODES);
        network.parts.push(part);
        network.layer_names.extend(layer_names);
        count += rows;
    }
    if header.is_none() && layout.ends == [0, 1] && (given.is_none() || top.len() < grid.width) {
        damage::check_counts(&grid, &roles, count.saturating_sub(1))?;
    }
    damage::check_punctuation(&grid, layout.ends)?;
    damage::check_names(&mut network, &grid, layout.ends)?;
    network.respell_integers();
    Ok(network)
}

fn described(roles: &[Role], header: Option<&Row>) -> String {
    let Some(header) = header else { return spelled(roles) };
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
    /// The first end, and the first of the `targets`.
    ends: [usize; 2],
    /// The columns of second ends, each with its layer where no column names one.
    targets: Vec<(usize, String)>,
    layers: Vec<usize>,
    layer_name: Option<usize>,
    weight: Option<usize>,
    sign: Option<usize>,
    time: Option<usize>,
    /// The columns that are a layer each, and their names.
    own_layers: Vec<(usize, String)>,
    /// The weight of a row that has none: unknown below a header, and 1 where a format lets it be left out.
    missing_weight: f64,
    /// The fewest and the most fields that a row may have.
    widths: [usize; 2],
    header: Option<&'a Row<'a>>,
    /// The keys of the rows' dictionaries, if they have such.
    keys: Option<&'a Row<'a>>,
    is_two_mode: bool,
    is_directed: bool,
    settings: &'a Settings<'a>,
}

impl<'a> Layout<'a> {
    fn new(roles: &[Role], grid: &'a Grid, header: Option<&Row>, settings: &'a Settings) -> Self {
        let [sources, targets, layers] = [End, Target, Layer].map(|role| columns_of(roles, role));
        let ends = [sources[0], targets[0]];
        let needed = ends.iter().chain(&layers).max().map_or(0, |last| last + 1);
        let mut most = grid.width.max(roles.len()).max(header.map_or(0, Row::len));
        let mut weight = columns_of(roles, Weight).first().copied();
        if roles == [Layer, End, Target] && most == 3 && header.is_none() {
            (weight, most) = (Some(3), 4);
        }
        // As under `# source target [weight]`.
        let is_optional = |header: &Row| {
            header.len() > grid.width && grid.body.text.content[..header.start].ends_with(['#', '%'])
        };
        let named =
            |column: usize| (column, header.map_or((column + 1).to_string(), |it| it.get(column).into()));
        Self {
            ends,
            targets: match targets[..] {
                [only] => vec![(only, ONLY_LAYER.into())],
                _ => targets.into_iter().map(named).collect(),
            },
            sign: columns_of(roles, Role::Sign).first().copied(),
            time: columns_of(roles, Time).first().copied(),
            layer_name: columns_of(roles, LayerName).first().copied().filter(|_| layers.len() == 1),
            layers,
            weight,
            own_layers: columns_of(roles, Role::Links).into_iter().map(named).collect(),
            missing_weight: if grid.header.as_ref().is_none_or(is_optional) { 1.0 } else { f64::NAN },
            widths: [needed, most],
            header: grid.header.as_ref(),
            keys: None,
            is_two_mode: false,
            is_directed: false,
            settings,
        }
    }

    /// The links, the layers' names, and the number of rows.
    fn read(&self, mut rows: Rows) -> Result<(Part, HashMap<String, String>, usize)> {
        let (mut links, mut row) = (Links::new(rows.text, self.settings), Row::default());
        (links.is_two_mode, links.is_directed) = (self.is_two_mode, self.is_directed);
        let (mut layer_names, mut count) = (HashMap::default(), 0);
        while rows.read(&mut row)? {
            if let Some(keys) = self.keys {
                dictionaries::spread(rows.text, keys, &mut row);
            }
            let is_regular = (self.widths[0]..=self.widths[1]).contains(&row.len());
            if !is_regular && !self.is_link(&row, &rows)?
                || self.header.is_some_and(|header| self.repeats(header, &row))
            {
                continue;
            }
            count += 1;
            let mut is_link = false;
            for (target, layer) in &self.targets {
                // Of several second ends, a row need not have each.
                if self.targets.len() == 1 || !row.get(*target).is_empty() {
                    is_link |= self.add(&mut links, &row, rows.text, [self.ends[0], *target], layer)?;
                }
            }
            let field = |column: usize| self.field(&row, column);
            if let Some(name) = self.layer_name.map(field).filter(|name| is_link && !name.is_empty()) {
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
        Ok((links.finish()?, layer_names, count))
    }

    #[inline]
    fn field<'r>(&self, row: &'r Row, column: usize) -> &'r str {
        if self.header.is_some() { unguard(row.get(column)) } else { row.get(column) }
    }

    /// Adds what a row says of the ends in these columns, and returns whether it has real names for them.
    #[inline]
    fn add(
        &self,
        links: &mut Links,
        row: &Row,
        text: &Text,
        columns: [usize; 2],
        own_layer: &str,
    ) -> Result<bool> {
        let field = |column: usize| self.field(row, column);
        let (at, ends) = (row.start, [field(columns[0]), field(columns[1])]);
        if columns.iter().chain(&self.layers).any(|&column| is_placeholder(row.get(column)))
            && self.is_dropped(row, text, columns)?
        {
            links.part.dropped.placeholders += 1;
            return Ok(false);
        }
        let weight = match self.weight.map(|weight| row.get(weight)) {
            Some(weight) if !weight.starts_with('#') => links.weight(at, weight, self.missing_weight)?,
            Some(weight) if is_placeholder(weight) => self.missing_weight,
            _ => 1.0,
        };
        let weight = self.sign.map_or(weight, |column| signed(weight, field(column)));
        if let Some(column) = self.time {
            links.set_time(at, row.get(column))?;
        }
        match self.layers[..] {
            [a, b] => links.add_between(at, [field(a), field(b)], ends, weight)?,
            [layer] => links.add(at, field(layer), ends, weight)?,
            _ if self.own_layers.is_empty() => links.add(at, own_layer, ends, weight)?,
            _ => {
                for (column, layer) in self.own_layers.iter().take_while(|(column, _)| *column < row.len()) {
                    links.add_cell(at, layer, ends, row.get(*column))?;
                }
            }
        }
        Ok(true)
    }

    /// Whether a row with a word such as `NA` is no link. R quotes the name `"NA"`, and so does hyperplex.
    #[cold]
    fn is_dropped(&self, row: &Row, text: &Text, ends: [usize; 2]) -> Result<bool> {
        let has_number = ends.iter().any(|&end| number(row.get(end)).is_some());
        let is_doubtful = |&&column: &&usize| {
            is_placeholder(row.get(column))
                && (!text.is_quoted(row.get(column)) || has_number && ends.contains(&column))
        };
        let Some(&column) = ends.iter().chain(&self.layers).find(is_doubtful) else { return Ok(false) };
        let is_end = ends.contains(&column);
        let is_kept =
            self.settings.options.keeps_placeholder(if is_end { "node" } else { "layer" }, row.get(column));
        is_kept.map(|is_kept| !is_kept).map_err(|question| {
            let others = self.header.filter(|_| is_end).and_then(|header| {
                let [u, v] = other_pair(header, ends)?.map(|column| header.get(column));
                Some(message!(
                    ". To use the other ids instead, add ",
                    Term::Setting("columns", format!("u={u},v={v}"))
                ))
            });
            text.error_at(row.start, question.then(others.unwrap_or_default()))
        })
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
        let is_short = row.len() < needed;
        if is_short && self.settings.options.placeholders == Some(Handling::Drop) {
            return Ok(true);
        }
        let mut remedy = if is_short {
            message!(
                "complete the row, or leave out such rows with ",
                Term::Setting("placeholders", "drop".into())
            )
        } else if most == 2 && row.len() == 3 && number(row.get(2)).is_some() {
            message!("if some links have weights, add ", Term::Setting("columns", "u,v,w".into()))
        } else {
            "put quotation marks around a name that holds the separator".into()
        };
        if self.header.is_none() && rows.separator == Separator::Blanks {
            remedy = remedy
                .then(". If each row lists a node and its neighbours, end the file's name with .adjlist");
        }
        let problem = format!(
            "expected {} fields separated by {}, found {}: {}; ",
            if is_short { needed } else { most },
            rows.separator.name(),
            row.len(),
            shown_list(row.iter())
        );
        Err(rows.text.error_at(row.start, message!(problem, remedy)))
    }
}
