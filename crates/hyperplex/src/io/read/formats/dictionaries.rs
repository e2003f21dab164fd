//! NetworkX's edge lists, `u v {'layer': 'rail', 'weight': 2}`, as tables with a column for each attribute.

use crate::io::text::{Grid, Row, Text};

/// The attributes that matter are looked up in every row, so only so many become columns.
const MOST_KEYS: usize = 100;

/// The header that such a list would have, if the table is one.
pub(super) fn header<'a>(grid: &Grid<'a>) -> Option<Row<'a>> {
    let text = grid.body.text;
    if grid.header.is_some() || !grid.head.iter().all(|row| row.get(2).starts_with('{')) {
        return None;
    }
    let mut header = Row { start: grid.head.first()?.start, fields: vec!["source".into(), "target".into()] };
    let late = [("layer", "'layer':"), ("weight", "'weight':")]
        .into_iter()
        .filter(|(_, key)| text.content.contains(key));
    for (key, _) in late.chain(grid.head.iter().flat_map(|row| entries(text, row))) {
        if header.len() < MOST_KEYS && !header.iter().any(|known| known == key) {
            header.fields.push(key.into());
        }
    }
    Some(header)
}

/// Puts the value of each of the header's attributes in place of the row's dictionary.
pub(super) fn spread<'a>(text: &'a Text, header: &Row, row: &mut Row<'a>) {
    if !row.get(2).starts_with('{') {
        return;
    }
    row.fields.truncate(2);
    row.fields.resize(header.len(), "".into());
    for (key, value) in entries(text, row).take(if header.len() > 2 { usize::MAX } else { 0 }) {
        if let Some(column) = header.iter().skip(2).position(|known| known == key) {
            row.fields[2 + column] = value.into();
        }
    }
}

/// The keys and values of the dictionary in a row's line, without their quotation marks.
fn entries<'a>(text: &'a Text, row: &Row) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let line = text.content[row.start..].lines().next().unwrap_or_default();
    let mut rest = line.split_once('{').unwrap_or_default().1;
    let mut item = move |stop: u8| {
        let (item, after) = rest.split_at(end_of_item(rest, stop)?);
        rest = &after[1..];
        // NumPy's scalars are written as `np.float64(0.5)`.
        let item = item.trim();
        let inner = item.strip_prefix("np.").and_then(|call| call.split_once('(')?.1.strip_suffix(')'));
        Some(inner.unwrap_or(item).trim_matches(['\'', '"']))
    };
    std::iter::from_fn(move || Some((item(b':')?, item(b',')?)))
}

/// Where `stop` or the dictionary's end first stands outside strings and brackets.
fn end_of_item(text: &str, stop: u8) -> Option<usize> {
    let (mut quote, mut depth, mut is_escaped) = (None, 0, false);
    text.bytes().position(|byte| {
        match (quote, byte) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), b'\\') => is_escaped = true,
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, _) if depth == 0 && (byte == stop || byte == b'}') => return true,
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth -= 1,
            _ => {}
        }
        false
    })
}
