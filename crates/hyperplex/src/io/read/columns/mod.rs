//! What the columns of an edge list mean: as the user says, as the header says, or as the values show.

mod evidence;
mod headings;

pub(super) use evidence::{Evidence, Hints};
pub(super) use headings::{agrees, is_header, layer_attribute, roles_of_header};

use self::Role::{End, Layer, LayerName, Skip, Weight};
use crate::io::text::{Row, keyword, shown, shown_list};
use crate::{Error, Message, Result, Term, message};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    End,
    Layer,
    LayerName,
    Weight,
    Skip,
}

/// The value of the option `columns` for these roles.
pub(super) fn spelled(roles: &[Role]) -> String {
    let mut ends = ["u", "v"].into_iter();
    let words = roles.iter().map(|role| match role {
        End => ends.next().unwrap_or("skip"),
        Layer => "layer",
        Weight => "w",
        LayerName | Skip => "skip",
    });
    words.collect::<Vec<_>>().join(",")
}

/// The columns with this role.
pub(super) fn columns_of(roles: &[Role], role: Role) -> Vec<usize> {
    (0..roles.len()).filter(|&column| roles[column] == role).collect()
}

/// The value of the option `columns`.
#[derive(Debug)]
pub(super) enum Columns {
    /// A role for each column from the first, as in `layer,u,v`.
    ByPlace(Vec<Role>),
    /// The headings or attributes that have roles, as in `u=from,v=to`.
    ByName(Vec<(Role, String)>),
}

impl Columns {
    pub fn parse(value: &str) -> Result<Self> {
        let refusal = |problem: String| {
            Error::Parameter(message!(
                Term::Option("columns"),
                " {problem}; give each column's role from u, v, layer, w and skip, as in layer,u,v,w, or \
                 headings, as in u=Sender,v=Receiver,layer=Year"
            ))
        };
        let role = |word: &str| match keyword(word).as_str() {
            "" | "skip" | "ignore" | "x" => Ok(Skip),
            "l" => Ok(Layer),
            _ => headings::role(word).ok_or_else(|| refusal(format!("has no role {}", shown(word)))),
        };
        if value.contains('=') {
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

    /// The heading or attribute that is named as the layer's.
    pub fn layer_name(&self) -> Option<&str> {
        let Self::ByName(named) = self else { return None };
        named.iter().find(|(role, _)| *role == Layer).map(|(_, name)| name.as_str())
    }

    /// Whether a row is a header with every heading that is named.
    pub fn names_all_in(&self, row: &Row) -> bool {
        matches!(self, Self::ByName(named) if named.iter().all(|(_, name)| find(row, name).is_some()))
    }

    /// Each column's role. Roles that are not named are taken from `known`, which is what the header says.
    pub fn roles(&self, header: Option<&Row>, known: Option<Vec<Role>>) -> Result<Vec<Role>, Message> {
        let named = match self {
            Self::ByPlace(roles) => return Ok(roles.clone()),
            Self::ByName(named) => named,
        };
        let header = header
            .ok_or_else(|| message!(Term::Option("columns"), " names headings, but there is no header"))?;
        let mut roles = known.unwrap_or_else(|| vec![Skip; header.len()]);
        let is_named = |role: Role| {
            role != Skip
                && named.iter().any(|(named, _)| *named == role || (*named, role) == (Layer, LayerName))
        };
        roles.iter_mut().filter(|role| is_named(**role)).for_each(|role| *role = Skip);
        for (role, name) in named {
            let missing = || {
                format!("there is no column {}; the headings are {}", shown(name), shown_list(header.iter()))
            };
            roles[find(header, name).ok_or_else(missing)?] = *role;
        }
        check(&roles).map(|()| roles).map_err(|problem| message!(Term::Option("columns"), " {problem}"))
    }
}

fn find(header: &Row, name: &str) -> Option<usize> {
    let loosely = || header.iter().position(|heading| keyword(heading) == keyword(name));
    header.iter().position(|heading| heading == name).or_else(loosely)
}

fn check(roles: &[Role]) -> Result<(), String> {
    match [End, Layer, Weight].map(|role| columns_of(roles, role).len()) {
        [2, 0..=2, 0..=1] => Ok(()),
        [2, ..] => Err("has more than two layers or more than one weight".into()),
        [ends, ..] => Err(format!("needs the 2 ends of a link, u and v, but has {ends}")),
    }
}
