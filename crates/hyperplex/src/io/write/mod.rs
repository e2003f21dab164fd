//! Writers. Each streams its output in blocks that are formatted in parallel.

mod edges;
mod exchange;
mod format;
mod inf_coord;
mod links;
mod tables;

use std::borrow::Cow;
use std::io::{self, Write};

pub use edges::write_edges;
pub(super) use exchange::MPX_LAYER_ID;
pub use format::NetworkFormat;
pub(super) use inf_coord::{JOINT, PERCENT_ENCODED, SECOND_SIDE};
pub use inf_coord::{map_notes, write_inf_coord};
use rayon::prelude::*;
pub use tables::{TableFormat, write_json, write_table_json, write_tsv};

use super::text::is_placeholder;

/// Writes rows `0..count` in order, each as `format` appends it to a buffer.
fn write_rows(
    out: &mut dyn Write,
    count: usize,
    format: impl Fn(usize, &mut String) + Sync,
) -> io::Result<()> {
    const BLOCK: usize = 1 << 13;
    let mut blocks = vec![String::new(); count.div_ceil(BLOCK).clamp(1, 16)];
    for start in (0..count).step_by(blocks.len() * BLOCK) {
        blocks.par_iter_mut().enumerate().for_each(|(index, shared)| {
            // Neighbouring buffers share a cache line, so each is filled on its thread's stack.
            let mut block = std::mem::take(shared);
            block.clear();
            let first = start + index * BLOCK;
            (first..count.min(first + BLOCK)).for_each(|row| format(row, &mut block));
            *shared = block;
        });
        blocks.iter().try_for_each(|block| out.write_all(block.as_bytes()))?;
    }
    Ok(())
}

/// Appends the shortest decimal that reads back as the same number.
fn push_float(text: &mut String, value: f64) {
    text.push_str(zmij::Buffer::new().format(value));
}

fn push_integer(text: &mut String, value: impl itoa::Integer) {
    text.push_str(itoa::Buffer::new().format(value));
}

fn push_field(text: &mut String, field: &str, is_quoted: bool) {
    if is_quoted { text.extend(["\"", &field.replace('"', "\"\""), "\""]) } else { text.push_str(field) }
}

/// Whether a name can stand unquoted whatever the separator, and be taken for no comment or missing value.
fn is_plain(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || "_.-/:()".contains(letter))
        && !name.starts_with("--")
        && !is_placeholder(name)
}

/// A name in quotation marks unless it [is plain](is_plain).
pub(crate) fn field(name: &str) -> Cow<'_, str> {
    if is_plain(name) {
        return name.into();
    }
    let mut quoted = String::new();
    push_field(&mut quoted, name, true);
    quoted.into()
}
