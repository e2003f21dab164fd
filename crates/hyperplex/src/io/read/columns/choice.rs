//! Choosing each column's role, or asking.

use super::Hints;
use super::evidence::{Evidence, distinct};
use super::given::Columns;
use super::headings::{
    agrees, are_paired_alike, is_corner, is_quantity, is_target, may_be_weight, roles_of_header,
};
use super::questions::{choice, reading};
use super::role::Role::{self, End, Layer, Links, Skip, Target, Time, Weight};
use super::role::columns_of;
use crate::io::text::{Row, amount, is_cell, number, shown, shown_list};
use crate::multiplex::time::seconds_of_date;
use crate::{Message, Term, message};

/// What is looked at of a table.
pub(in crate::io::read) struct Table<'t, 'a> {
    pub header: Option<&'t Row<'a>>,
    /// The first rows, of which there is at least one.
    pub head: &'t [Row<'a>],
    /// The number of fields that most rows have.
    pub width: usize,
    /// Rows from all over the table, given its first column of data. It is called only if they are needed.
    pub sample: &'t dyn Fn(usize) -> Vec<Row<'a>>,
    pub hints: Hints,
}

impl Table<'_, '_> {
    /// Each column's role, with one [`End`] and one [`Target`] or more, or a question.
    pub fn roles(&self, given: Option<&Columns>) -> Result<Vec<Role>, Message> {
        let mut roles = self.chosen(given)?;
        if !roles.contains(&Target) || !roles.contains(&End) {
            roles.iter_mut().for_each(|role| *role = role.unoriented());
            let ends = columns_of(&roles, End);
            let is_second = |end: usize| self.header.is_some_and(|header| is_target(header.get(ends[end])));
            roles[ends[usize::from(!is_second(0) || is_second(1))]] = Target;
        }
        Ok(roles)
    }

    fn chosen(&self, given: Option<&Columns>) -> Result<Vec<Role>, Message> {
        let known =
            self.header.and_then(|header| roles_of_header(header, self.head, self.hints.is_one_layer));
        match (given, self.header, known) {
            (Some(Columns::ByPlace(roles)), ..) => Ok(roles.clone()),
            (Some(Columns::ByName(_)), None, _) => {
                Err(message!(Term::Option("columns"), " names headings, but there is no header"))
            }
            (Some(given @ Columns::ByName(_)), Some(header), known) => {
                let usual_ends = columns_of(known.as_deref().unwrap_or_default(), End);
                let (roles, named) = given.by_headings(header, known)?;
                self.with_unknown(roles, header, &[named, usual_ends].concat())
            }
            (_, Some(header), _) if header.len() < self.width => Err(message!(
                format!("the header has {} fields but the rows have {}; ", header.len(), self.width),
                "give each column's role with ",
                Term::Option("columns"),
                ", such as skip,u,v"
            )),
            (_, Some(header), Some(roles)) => self.with_unknown(roles, header, &[]),
            (_, None, _) if self.hints.is_weighted_list && self.width <= 3 => Ok(vec![End, End, Weight]),
            _ => self.by_values(),
        }
    }

    /// Gives roles to the columns under unknown headings, where skipping them could merge layers or make links of
    /// zeros. Those in `named` are settled by what the user said.
    fn with_unknown(
        &self,
        mut roles: Vec<Role>,
        header: &Row,
        named: &[usize],
    ) -> Result<Vec<Role>, Message> {
        // NetworkX writes a multigraph's keys as the edges' ids, which otherwise cannot repeat.
        if let Some(id) = header.iter().position(|heading| heading == "id")
            && self.hints.is_graph
            && !(self.hints.is_one_layer || roles.contains(&Layer) || named.contains(&id))
            && !self.head.iter().any(|row| is_cell(row.get(id)))
            && distinct(self.head, &[id]) < self.head.len()
        {
            roles[id] = Layer;
        }
        let is_open =
            |&it: &usize| roles[it] == Skip && !named.contains(&it) && may_be_weight(header.get(it));
        let mut open: Vec<usize> = (0..header.len()).filter(is_open).collect();
        if open.is_empty() || roles.contains(&Links) {
            return Ok(roles);
        }
        let ends: Vec<usize> = (0..roles.len()).filter(|&it| roles[it].unoriented() == End).collect();
        let rows = (self.sample)(ends[0]);
        let values = |column: usize| rows.iter().map(move |row| amount(row.get(column)));
        let is_numeric = |column: usize| {
            let words = rows.iter().filter(|row| !is_cell(row.get(column))).count();
            values(column).flatten().count() + usize::from(is_quantity(header.get(column))) > words
        };
        let may_be_layers = !roles.contains(&Layer) && !self.hints.is_one_layer && ends.len() == 2;
        let pairs = distinct(&rows, &ends);
        let is_layer = |&&column: &&usize| {
            !is_quantity(header.get(column))
                && 2 * distinct(&rows, &[column]) <= rows.len() + 2
                && distinct(&rows, &[ends[0], ends[1], column]) > pairs
                && values(column).flatten().all(|value| value.fract() == 0.0)
        };
        let layer =
            open.iter().take(50).filter(|_| may_be_layers && named.is_empty()).find(is_layer).copied();
        open.retain(|&it| is_numeric(it) && (!self.hints.is_graph || is_quantity(header.get(it))));
        let may_each_be_layer = may_be_layers && open.len() > 1 && !self.hints.is_graph;
        let each = may_each_be_layer.then(|| (Links, open.clone()));
        if let Some(column) = layer {
            let has_dates = rows.iter().any(|row| seconds_of_date(row.get(column)).is_some());
            let kind = if is_numeric(column) { Some(Weight) } else { has_dates.then_some(Time) };
            let own = [Some(Layer), kind, Some(Skip)].into_iter().flatten();
            let start =
                format!("some pairs are listed under several values of {}", shown(header.get(column)));
            let choices = own.map(|role| (role, vec![column])).chain(each.filter(|_| is_numeric(column)));
            return Err(choice(start, header, choices));
        }
        open.truncate(if roles.contains(&Weight) { 0 } else { usize::MAX });
        let all = || open.iter().flat_map(|&column| values(column));
        let are_marks = all().flatten().all(|value| value == 0.0 || value == 1.0);
        // True and false may as well say something about a link.
        let is_weight =
            |it: usize| is_quantity(header.get(it)) || rows.iter().any(|row| number(row.get(it)).is_some());
        if let [only] = open[..]
            && is_weight(only)
        {
            roles[only] = Weight;
        } else if may_each_be_layer && are_marks && !are_paired_alike(header, &ends, &open) {
            open.iter().for_each(|&column| roles[column] = Links);
        } else if all().any(|value| value.map_or(may_be_layers, |value| value <= 0.0)) {
            let weights = open.iter().take(8).map(|&column| (Weight, vec![column]));
            let choices = each.into_iter().chain(weights).chain([(Skip, open.clone())]);
            let headings = shown_list(open.iter().map(|&column| header.get(column)));
            return Err(choice(format!("some values of {headings} may mean no link"), header, choices));
        }
        Ok(roles)
    }

    fn by_values(&self) -> Result<Vec<Role>, Message> {
        let has_index = self.width > 2
            && self.header.is_some_and(|header| is_corner(header.get(0)))
            && self.head.array_windows().all(|[above, below]| above.get(0) != below.get(0));
        let used: Vec<usize> = (usize::from(has_index)..self.width)
            .filter(|&column| self.head.iter().chain(self.header).any(|row| !row.get(column).is_empty()))
            .collect();
        let spread = |roles: &[Role]| {
            let mut all = vec![Skip; used.last().map_or(0, |last| last + 1)];
            used.iter().zip(roles).for_each(|(&column, &role)| all[column] = role);
            all
        };
        let fits = |roles: &&[Role]| self.header.is_none_or(|header| agrees(header, &spread(roles)));
        let readings: Vec<&[Role]> = Evidence::readings(used.len()).filter(fits).collect();
        if let [only] = readings[..] {
            return Ok(spread(only));
        } else if used.len() < 2 {
            return Err("a link needs two nodes, but the rows have one field; separate fields by blanks, tabs, commas or \
                        semicolons. If each row lists a node and its neighbours, end the file's name with .adjlist"
                .into());
        }
        let rows = (self.sample)(used[0]);
        let evidence = Evidence::new(&rows, &used, self.hints);
        let mut open = match evidence.settle(readings) {
            Ok(roles) => return Ok(spread(roles)),
            Err(open) => open,
        };
        let per_layer = [vec![End, End], vec![Links; used.len() - 2]].concat();
        let has_amounts = self.head.iter().all(|row| used[2..].iter().all(|&it| is_cell(row.get(it))));
        open.extend((self.header.is_some() && used.len() > 3 && has_amounts).then_some(&per_layer[..]));
        open.extend(evidence.may_start_with_time().then_some(&[Time, End, End][..]).filter(fits));
        Err(reading(self.header, &self.head[0], open.into_iter().map(spread).collect()))
    }
}
