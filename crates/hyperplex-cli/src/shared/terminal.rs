//! Tables for people to read.

use console::{Alignment, measure_text_width, pad_str};
use hyperplex::table::{Cell, Table, Values};

/// A table in aligned columns, with numbers rounded for reading and no final line break.
pub fn aligned(table: &Table) -> String {
    let mut lines = vec![String::new(); table.row_count() + 1];
    for column in table.columns() {
        let cells = (0..table.row_count()).map(|row| column.values.get(row));
        let cells: Vec<String> = [Cell::Text(&column.name)].into_iter().chain(cells).map(shown).collect();
        let width = cells.iter().map(|cell| measure_text_width(cell)).max().unwrap_or(0);
        let side = if matches!(column.values, Values::Text(_)) { Alignment::Left } else { Alignment::Right };
        for (line, cell) in lines.iter_mut().zip(&cells) {
            line.extend([&pad_str(cell, width, side, None), "  "]);
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn shown(cell: Cell) -> String {
    match cell {
        Cell::Missing => "-".into(),
        Cell::Integer(value) => value.to_string(),
        Cell::Float(value) if value == 0.0 || (1e-3..1e7).contains(&value.abs()) => format!("{value:.4}"),
        Cell::Float(value) => format!("{value:.2e}"),
        // A name must not move the cursor or recolour the terminal.
        Cell::Text(text) => text.replace(char::is_control, "\u{fffd}"),
    }
}
