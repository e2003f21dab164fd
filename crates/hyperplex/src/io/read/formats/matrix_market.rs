//! Matrix Market: a banner, the matrix's size, and then its entries as `row column [value]`, or all its values column
//! by column. A matrix that is not square has two kinds of node.

use crate::Result;
use crate::io::read::links::Links;
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::read::options::Settings;
use crate::io::text::{Comments, Row, Rows, Separator, Text, shown_list};

/// Some collections write the banner with one `%`.
pub(super) fn is_banner(line: &str) -> bool {
    line.starts_with('%') && line.trim_start_matches(['%', ' ']).to_lowercase().starts_with("matrixmarket")
}

pub(super) fn read(text: &Text, settings: &Settings) -> Result<Network> {
    let banner = text.content.trim_start().lines().next().filter(|line| is_banner(line)).unwrap_or_default();
    let says = |word: &str| banner.split_whitespace().any(|said| said.eq_ignore_ascii_case(word));
    if says("complex") {
        return Err(text.error_at(0, "a complex matrix is no network; save its absolute values"));
    }
    let (mut rows, mut row) = (Rows::new(text, Separator::Blanks, Comments::Marked), Row::default());
    let unexpected = |row: &Row, form: &str| {
        text.error_at(row.start, format!("expected {form}, found {}", shown_list(row.iter())))
    };
    rows.read(&mut row)?;
    let is_triangle = says("symmetric") || says("skew-symmetric");
    // A skew-symmetric matrix leaves out its diagonal.
    let below = u64::from(says("skew-symmetric"));
    let is_array = says("array");
    let size: Option<Vec<u32>> = row.iter().map(|field| field.parse().ok()).collect();
    let (height, width, expected) = match Vec::from_iter(size.into_iter().flatten().map(u64::from))[..] {
        [height, width, entries] if !is_array => (height, width, entries),
        [side, _] if is_array && is_triangle => (side, side, side * (side + 1) / 2 - below * side),
        [height, width] if is_array => (height, width, height * width),
        _ => {
            return Err(unexpected(&row, "the numbers of rows, columns and, unless it is an array, entries"));
        }
    };
    let mut links = Links::new(text, settings);
    links.is_two_mode = height != width;
    let (mut entries, mut place) = (0, [1 + below, 1]);
    let [mut u, mut v] = [itoa::Buffer::new(); 2];
    while rows.read(&mut row)? {
        entries += 1;
        if is_array && row.len() == 1 {
            links.add_cell(row.start, ONLY_LAYER, [u.format(place[0]), v.format(place[1])], row.get(0))?;
            let top = if is_triangle { place[1] + 1 + below } else { 1 };
            place = if place[0] < height { [place[0] + 1, place[1]] } else { [top, place[1] + 1] };
            continue;
        }
        let index =
            |column: usize, most: u64| row.get(column).parse().ok().filter(|it| (1..=most).contains(it));
        let (Some(from), Some(to), false) = (index(0, height), index(1, width), is_array || row.len() > 3)
        else {
            let form = format!("a row from 1 to {height}, a column from 1 to {width} and any value");
            return Err(unexpected(&row, if is_array { "one value" } else { &form }));
        };
        let weight = links.weight(row.start, row.get(2), 1.0)?;
        links.add(row.start, ONLY_LAYER, [u.format::<u64>(from), v.format::<u64>(to)], weight)?;
    }
    if entries != expected {
        return Err(text.error(format!(
            "the matrix should have {expected} entries but has {entries}; is the file cut short?"
        )));
    }
    let sides = if links.is_two_mode {
        ", whose rows are the nodes u1, u2, … and whose columns are v1, v2, …"
    } else {
        ""
    };
    Ok(Network {
        is_unlayered: true,
        ..Network::new(vec![links.finish()?], format!("a Matrix Market file{sides}"))
    })
}
