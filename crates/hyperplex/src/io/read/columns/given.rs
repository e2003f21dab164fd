//! What the user says of a table's columns.

use super::headings;
use super::role::Role::{self, End, Layer, LayerName, Links, Sign, Skip, Target, Time, Weight};
use super::role::columns_of;
use crate::io::text::{Row, keyword, shown, shown_list};
use crate::{Error, Message, Result, Term, message};

/// The value of the option `columns`.
#[derive(Debug)]
pub(in crate::io::read) enum Columns {
    /// A role for each column from the first, as in `layer,u,v`.
    ByPlace(Vec<Role>),
    /// The headings or attributes that have roles, as in `u=from,v=to`.
    ByName(Vec<(Role, String)>),
    /// The table is an adjacency matrix.
    Matrix,
}

impl Columns {
    pub fn parse(value: &str) -> Result<Self> {
        let refusal = |problem: String| {
            Error::Parameter(message!(
                Term::Option("columns"),
                " {problem}; give each column's role from u, v, layer, w, sign, time, links and skip, as in layer,u,v,w, or \
                 headings, as in u=Sender,v=Receiver,layer=Year, or the word matrix"
            ))
        };
        let role = |word: &str| match keyword(word).as_str() {
            "" | "skip" | "ignore" | "x" => Ok(Skip),
            "l" => Ok(Layer),
            "links" => Ok(Links),
            "sign" => Ok(Sign),
            "t" | "time" => Ok(Time),
            _ if headings::is_target(word) => Ok(Target),
            _ => headings::role(word).ok_or_else(|| refusal(format!("has no role {}", shown(word)))),
        };
        if keyword(value) == "matrix" {
            return Ok(Self::Matrix);
        } else if value.contains('=') {
            let named = value.split(',').map(|item| {
                let (word, heading) = item
                    .split_once('=')
                    .ok_or_else(|| refusal(format!("has no heading for {}", shown(item))))?;
                Ok((role(word)?, heading.trim().to_owned()))
            });
            return named.collect::<Result<_>>().map(Self::ByName);
        }
        let words: Vec<&str> =
            if value.contains(',') { value.split(',').collect() } else { value.split_whitespace().collect() };
        let roles = words.into_iter().map(role).collect::<Result<Vec<_>>>()?;
        match check(&roles) {
            Ok(()) => Ok(Self::ByPlace(roles)),
            Err(problem) => Err(refusal(problem)),
        }
    }

    /// What is said of the attributes of a graph's edges, whose ends need no naming.
    pub fn of_attributes(&self) -> Option<Self> {
        let Self::ByName(named) = self else { return None };
        Some(Self::ByName(named.iter().filter(|(role, _)| role.unoriented() != End).cloned().collect()))
    }

    /// Whether a row is a header with every heading that is named.
    pub fn names_all_in(&self, row: &Row) -> bool {
        matches!(self, Self::ByName(named) if named.iter().all(|(_, name)| find(row, name).is_some()))
    }

    /// Each column's role, and the columns that are named. Other roles are taken from `known`, which is what the
    /// header says.
    pub fn by_headings(
        &self,
        header: &Row,
        known: Option<Vec<Role>>,
    ) -> Result<(Vec<Role>, Vec<usize>), Message> {
        let named = if let Self::ByName(named) = self { &named[..] } else { &[] };
        let mut roles = known.unwrap_or_else(|| vec![Skip; header.len()]);
        let is_named = |role: Role| {
            role != Skip
                && named.iter().any(|(named, _)| {
                    named.unoriented() == role
                        || matches!((named, role), (Layer, LayerName) | (Links, Layer | LayerName | Weight))
                })
        };
        roles.iter_mut().filter(|role| is_named(**role)).for_each(|role| *role = Skip);
        let mut columns = Vec::new();
        for (role, name) in named {
            let missing = || {
                format!("there is no column {}; the headings are {}", shown(name), shown_list(header.iter()))
            };
            let column = find(header, name).ok_or_else(missing)?;
            roles[column] = *role;
            columns.push(column);
        }
        check(&roles)
            .map(|()| (roles, columns))
            .map_err(|problem| message!(Term::Option("columns"), " {problem}"))
    }
}

fn find(header: &Row, name: &str) -> Option<usize> {
    let loosely = || header.iter().position(|heading| keyword(heading) == keyword(name));
    header.iter().position(|heading| heading == name).or_else(loosely)
}

fn check(roles: &[Role]) -> Result<(), String> {
    let [ends, targets, layers, weights, times, links] =
        [End, Target, Layer, Weight, Time, Links].map(|role| columns_of(roles, role).len());
    Err(match (ends + targets, layers, weights.max(times), links) {
        (2, 0..=2, 0..=1, 0) | (2, 0, 0..=1, _) if links == 0 || weights == 0 => return Ok(()),
        (3.., 0, 0..=1, 0) if ends == 1 => return Ok(()),
        (_, 3.., ..) | (_, _, 2.., _) => "has more than two layers, or more than one weight or time".into(),
        (2, ..) => "has links, each of which is a layer with its weights, beside layer or w".into(),
        (3.., ..) if ends == 1 => "has several v, each of which is a layer, beside layer or links".into(),
        (all, ..) => format!("needs the 2 ends of a link, u and v, but has {all}"),
    })
}
