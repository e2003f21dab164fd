//! Signs that a row of a table is no link, or that its names were damaged.

use foldhash::HashSet;

use crate::io::read::columns::{Role, columns_of, spelled};
use crate::io::read::network::Network;
use crate::io::text::{Grid, Row, number, shown, shown_list};
use crate::{Error, Result, Term, message};

/// Whether a first row of words, or `0,1` above words, stands alone in a table whose other links are nearly all connected to something.
pub(super) fn may_be_header(grid: &Grid, roles: &[Role]) -> bool {
    let (first, ends) = (&grid.head[0], [Role::End, Role::Target].map(|role| columns_of(roles, role)[0]));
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

/// Refuses a first row that counts the nodes and links of the `rows` below it.
pub(super) fn check_counts(grid: &Grid, roles: &[Role], rows: usize) -> Result<()> {
    let first = &grid.head[0];
    let [Some(a), Some(b)] = [0, 1].map(|column| first.get(column).parse::<usize>().ok()) else {
        return Ok(());
    };
    // The links may be listed in both directions.
    let counts_rows = |count: usize| count == rows || count.checked_mul(2) == Some(rows);
    let nodes = match (counts_rows(a) && rows >= 10, counts_rows(b)) {
        (_, true) if rows > 2 => a,
        (true, _) => b,
        _ => return Ok(()),
    };
    let below = grid.body.clone().flatten().skip(1);
    if below.flat_map(|row| row.fields.into_iter().take(2)).collect::<HashSet<_>>().len() > nodes {
        return Ok(());
    }
    let problem = message!(
        "the first row, {a} and {b}, may count the nodes and links. If it does, put # before it; if it is a link, add ",
        Term::Setting("columns", spelled(roles))
    );
    Err(grid.body.text.error_at(first.start, problem))
}

/// Refuses rows such as `(1, 2)` and `1 2;`, whose punctuation would give each node one name at either end.
pub(super) fn check_punctuation(grid: &Grid, ends: [usize; 2]) -> Result<()> {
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
pub(super) fn check_names(network: &mut Network, grid: &Grid, ends: [usize; 2]) -> Result<()> {
    let words = network.names().filter(|name| !name.bytes().all(|byte| byte.is_ascii_digit()));
    let refuse = |name: &str, problem: &str| -> Error {
        let row =
            grid.body.clone().map_while(Result::ok).find(|row| ends.iter().any(|&end| row.get(end) == name));
        grid.body.text.error_at(row.map_or(0, |row| row.start), format!("the node {} {problem}", shown(name)))
    };
    // A float holds 15 digits. A spreadsheet shows only six of a long number, and saves what it shows.
    let is_rounded = |name: &str| {
        let (digits, power) = name.split_once('+')?;
        let least = if digits.ends_with('E') { digits.len().clamp(12, 16) - 1 } else { 15 };
        Some(number(name).is_some() && power.parse::<usize>().ok()? >= least)
    };
    for name in words.clone() {
        if name.contains('\n') {
            return Err(refuse(name, "spans lines; is a quotation mark missing?"));
        } else if is_rounded(name) == Some(true) {
            return Err(refuse(
                name,
                "is a long number that was rounded, so ids may have merged; store the ids as text",
            ));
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
        remarks += &format!(", in which every node is a number except {}", shown_list(strays));
    }
    network.read_as += &remarks;
    Ok(())
}
