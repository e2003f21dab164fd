//! Excel workbooks. Each sheet becomes tab-separated text, line for row, and is then read as any other table.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use crate::Result;
use crate::io::text::{Separator, Text, file_error, is_placeholder, unpacking_limit};

/// The rows and columns that a sheet can have.
const SHEET_SIZE: (u32, u32) = (1 << 20, 1 << 14);

const TOO_LARGE: XlsxError = XlsxError::Unexpected("its cells unpack to more than the limit");

/// The name and text of each visible sheet that has any.
pub(in crate::io) fn sheets(path: &Path, bytes: &[u8]) -> Result<Vec<(String, Text)>> {
    let unreadable = |cause: XlsxError| {
        file_error(path, format!("cannot read this workbook: {cause}; save it again as .xlsx or CSV"))
    };
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    let mut room = unpacking_limit(bytes.len()) as usize;
    let mut sheets = Vec::new();
    for name in names {
        let content = sheet_text(&mut workbook, &name, room).map_err(unreadable)?;
        room = room.saturating_sub(content.len());
        if !content.trim().is_empty() {
            let text = Text::decode(format!("{}[{name}]", path.display()).as_ref(), content.into())?;
            sheets.push((name, Text { separator: Some(Separator::Byte(b'\t')), ..text }));
        }
    }
    Ok(sheets)
}

fn sheet_text(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str, room: usize) -> Result<String, XlsxError> {
    // Cells are streamed, since a range would set aside memory for every empty cell up to the farthest.
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let (mut text, mut last, mut count, mut width) = (String::new(), None, 0, 0);
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = cell.get_position();
        if *cell.get_value() == DataRef::Empty {
            continue;
        } else if Some((row, column)) <= last || row >= SHEET_SIZE.0 || column >= SHEET_SIZE.1 {
            return Err(XlsxError::Unexpected("a cell is out of place"));
        } else if text.len() > room {
            return Err(TOO_LARGE);
        }
        let (last_row, last_column) = last.replace((row, column)).unwrap_or_default();
        text.extend((last_row..row).map(|_| '\n'));
        text.extend((if row == last_row { last_column } else { 0 }..column).map(|_| '\t'));
        push_cell(&mut text, cell.get_value()).expect("writing to a string cannot fail");
        (count, width) = (count + 1, width.max(u64::from(column) + 1));
    }
    drop(cells);
    // Finding the merged cells takes another pass, which a sheet with no gaps does not need.
    if count == width * last.map_or(0, |(row, _)| u64::from(row) + 1) {
        return Ok(text);
    }
    fill_down(&text, workbook.merge_cells_by_sheet_name(name)?, room)
}

/// Repeats the value of a merged cell in each of its rows.
fn fill_down(text: &str, mut merged: Vec<Dimensions>, room: usize) -> Result<String, XlsxError> {
    merged.sort_by_key(|region| std::cmp::Reverse(region.start));
    let (mut filled, mut open) = (String::new(), BTreeMap::new());
    for (row, line) in (0..).zip(text.split('\n')) {
        let mut cells: Vec<&str> = line.split('\t').collect();
        open.retain(|_, &mut (last, _)| last >= row);
        for (&column, &(_, value)) in &open {
            cells.resize(cells.len().max(column + 1), "");
            cells[column] = value;
        }
        while let Some(Dimensions { start: (_, column), end: (last, _) }) =
            merged.pop_if(|it| it.start.0 <= row)
        {
            open.extend(cells.get(column as usize).map(|&value| (column as usize, (last, value))));
        }
        if filled.len() + cells.iter().map(|cell| cell.len() + 1).sum::<usize>() > room {
            return Err(TOO_LARGE);
        }
        filled += &(cells.join("\t") + "\n");
    }
    Ok(filled)
}

fn push_cell(text: &mut String, value: &DataRef) -> std::fmt::Result {
    // Quotes would make a name of `NA`.
    let mut quoted = |words: &str| match words.trim() {
        bare if is_placeholder(bare) => write!(text, "{bare}"),
        words => write!(text, "\"{}\"", words.replace('"', "\"\"").replace(['\r', '\n', '\t'], " ")),
    };
    match value {
        DataRef::String(words) | DataRef::DateTimeIso(words) | DataRef::DurationIso(words) => quoted(words),
        DataRef::SharedString(words) => quoted(words),
        DataRef::Error(error) => quoted(&error.to_string()),
        DataRef::Int(value) => write!(text, "{value}"),
        // Excel keeps 15 digits, and this spelling shows that the others are lost.
        DataRef::Float(value) if value.abs() >= 1e15 => {
            write!(text, "{}", format!("{value:E}").replace('E', "E+"))
        }
        DataRef::Float(value) => write!(text, "{value}"),
        DataRef::Bool(value) => write!(text, "{value}"),
        DataRef::DateTime(moment) if !(0.0..3e6).contains(&moment.as_f64()) => {
            write!(text, "{}", moment.as_f64())
        }
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => write!(text, "{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                write!(text, "{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
        DataRef::Empty => Ok(()),
    }
}
