//! The wording of questions about a table's columns. Each answer is a value of the option `columns`.

use super::role::Role::{self, End, Layer, Links, Time, Weight};
use super::role::{columns_of, spelled};
use crate::io::text::{Row, shown, shown_list};
use crate::{Message, Term, message};

/// Ends a question with its answers, each of which is a value and what it means.
fn with_answers(start: String, answers: impl Iterator<Item = (String, String)>) -> Message {
    answers.fold(message!(start, ". Add one of these:"), |question, (value, meaning)| {
        let padding = " ".repeat(21usize.saturating_sub(value.len()));
        message!(question, "\n  ", Term::Setting("columns", value), "{padding} {meaning}")
    })
}

/// Asks which role some headed columns have.
pub(super) fn choice(
    start: String,
    header: &Row,
    choices: impl Iterator<Item = (Role, Vec<usize>)>,
) -> Message {
    let answers = choices.map(|(role, columns)| {
        let named =
            |&column: &usize| format!("{}={}", spelled(&[role]), header.get(column).replace(',', " "));
        let meaning = match role {
            Layer => "it names the layers",
            Links => "each is a layer",
            Weight => "it is the weight, and 0 is no link",
            Time => "it is the time",
            _ => "every row is a link",
        };
        (columns.iter().map(named).collect::<Vec<_>>().join(","), meaning.into())
    });
    with_answers(start, answers)
}

/// Asks which of these readings of all the columns is meant.
pub(super) fn reading(header: Option<&Row>, first: &Row, readings: Vec<Vec<Role>>) -> Message {
    let top = header.unwrap_or(first);
    let start = format!("the {} columns ({}) are ambiguous", top.len(), shown_list(top.iter()));
    if readings.is_empty() {
        let example = if header.is_some() { "u=HEADING,v=HEADING,layer=HEADING" } else { "skip,u,v,w" };
        let [example, matrix] = [example, "matrix"].map(|value| Term::Setting("columns", value.into()));
        return message!(start, "; say what they hold, as in ", example, ", or for a matrix add ", matrix);
    }
    let parts = [
        (End, "the first row links", first),
        (Layer, " in layer", first),
        (Weight, " with the weight", top),
        (Time, " at the time", first),
        (Links, "; a layer each for", top),
    ];
    let answers = readings.iter().map(|roles| {
        let told = parts.iter().filter(|(role, ..)| roles.contains(role)).map(|&(role, words, row)| {
            let values = columns_of(roles, role).into_iter().take(4).map(|column| shown(row.get(column)));
            format!("{words} {}", values.collect::<Vec<_>>().join(" and "))
        });
        (spelled(roles), told.collect())
    });
    with_answers(start, answers)
}
