//! The shapes of characters, at font size 1 and with y upward.
//!
//! Chinese, Japanese and Korean come from the system's fonts, since a font for them would be larger than the program.
//! They need no shaping, and fill the square that the layout gives a missing character, so no layout depends on the
//! system.

use std::cmp::Reverse;
use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId};

use super::font;

/// The system's fonts, and those of them that have one of these scripts, plainest first.
static SYSTEM: LazyLock<(Database, Vec<ID>)> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let rank = |info: &FaceInfo| {
        let glyphs = with_face(&fonts, info.id, |face| {
            "一あ가".chars().find_map(|sample| face.glyph_index(sample)).map(|_| face.number_of_glyphs())
        })?;
        let name = info.post_script_name.clone();
        let weight = info.weight.0.abs_diff(Weight::NORMAL.0);
        Some(((info.style != Style::Normal, weight, !name.contains("Sans"), Reverse(glyphs), name), info.id))
    };
    let mut ranked: Vec<_> = fonts.faces().filter_map(rank).collect();
    ranked.sort_unstable();
    (fonts, ranked.into_iter().map(|(_, id)| id).collect())
});

/// A character's shape, which is an empty box if no font has it. A blank has none.
pub(super) fn of(character: char) -> Option<Path> {
    borrowed(character).or_else(|| traced(&font::FACE, font::glyph(character)))
}

/// The shape in a font of the system, if the built-in font lacks the character.
pub(super) fn borrowed(character: char) -> Option<Path> {
    if font::has(character) {
        return None;
    }
    let (fonts, ranked) = &*SYSTEM;
    ranked.iter().find_map(|&id| with_face(fonts, id, |face| traced(face, face.glyph_index(character)?)))
}

fn with_face<T>(fonts: &Database, id: ID, read: impl FnOnce(&Face) -> Option<T>) -> Option<T> {
    fonts.with_face_data(id, |data, index| read(&Face::parse(data, index).ok()?))?
}

fn traced(face: &Face, glyph: GlyphId) -> Option<Path> {
    let (mut outline, unit) = (Outline(PathBuilder::new()), 1.0 / f32::from(face.units_per_em()));
    face.outline_glyph(glyph, &mut outline)?;
    outline.0.finish()?.transform(Transform::from_scale(unit, unit))
}

struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
