//! The font DejaVu Sans, which is built into the program and decides every layout.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub(super) static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("a valid built-in font"));

/// A character's glyph, or the empty box if the font lacks it. Any blank that it lacks is a space.
pub(super) fn glyph(character: char) -> GlyphId {
    let blank = || FACE.glyph_index(' ').filter(|_| character.is_whitespace());
    FACE.glyph_index(character).or_else(blank).unwrap_or_default()
}

pub(super) fn has(character: char) -> bool {
    glyph(character) != GlyphId::default()
}

/// A glyph's width, as a share of the font size.
pub(super) fn advance(glyph: GlyphId) -> f32 {
    // An SVG viewer draws a missing character from its own fonts, and most of those are a full square wide.
    if glyph == GlyphId::default() {
        1.0
    } else {
        f32::from(FACE.glyph_hor_advance(glyph).unwrap_or_default()) / f32::from(FACE.units_per_em())
    }
}

pub(crate) fn width(text: &str, size: f32) -> f32 {
    size * text.chars().map(|character| advance(glyph(character))).sum::<f32>()
}

/// The text, cut short with an ellipsis if it is wider than the room.
pub(crate) fn shortened(text: &str, size: f32, room: f32) -> String {
    if width(text, size) <= room {
        return text.into();
    }
    let mut left = room - width("…", size);
    let fits = |&character: &char| {
        left -= size * advance(glyph(character));
        left >= 0.0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// The text in lines that fit the room, broken at blanks where it has any.
pub(super) fn wrapped(mut text: &str, size: f32, room: f32) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut left = room;
        let overflows = |&(at, character): &(usize, char)| {
            left -= size * advance(glyph(character));
            left < 0.0 && at > 0
        };
        let end = text
            .char_indices()
            .find(overflows)
            .map(|(at, _)| text[..at].rfind(' ').map_or(at, |blank| blank + 1));
        let line;
        (line, text) = text.split_at(end.unwrap_or(text.len()));
        lines.push(line.trim_end());
    }
    lines
}
