//! A scene as a one-page PDF. Text stays text, in an embedded subset of the font, as journals ask.

use std::sync::LazyLock;

use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings};
use tiny_skia::PathSegment;

use super::colour::{Colour, INK};
use super::{Item, Paint, Point, Scene, Shape, Text, font, outline};

static FONT: LazyLock<Font> =
    LazyLock::new(|| Font::new(dejavu::sans::regular().into(), 0).expect("a valid built-in font"));

/// How far the handles of a Bézier curve reach along a quarter of the unit circle.
const HANDLE: f32 = 0.552_284_8;

pub(crate) fn write(scene: &Scene, description: &str) -> Vec<u8> {
    let settings = SerializeSettings { xmp_metadata: false, enable_tagging: false, ..Default::default() };
    let mut document = Document::new_with(settings);
    document.set_metadata(Metadata::new().description(description.into()).creator("hyperplex".into()));
    let [width, height] = scene.size;
    let mut page =
        document.start_page_with(PageSettings::from_wh(width, height).expect("a figure has an area"));
    let mut surface = page.surface();
    for item in &scene.items {
        match item {
            Item::Shape(shape, paint) => {
                let Some(path) = path_of(shape) else { continue };
                set_paint(&mut surface, paint);
                surface.draw_path(&path);
            }
            Item::Text(text) => draw_text(&mut surface, text),
        }
    }
    surface.finish();
    page.finish();
    document.finish().expect("a valid built-in font")
}

fn set_paint(surface: &mut Surface, paint: &Paint) {
    let opacity = NormalizedF32::new(paint.opacity).unwrap_or(NormalizedF32::ONE);
    let ink = |colour: Colour| {
        let [red, green, blue] = colour.channels();
        rgb::Color::new(red, green, blue).into()
    };
    surface.set_fill(paint.fill.map(|colour| Fill { paint: ink(colour), opacity, ..Fill::default() }));
    surface.set_stroke(paint.stroke.map(|colour| Stroke {
        paint: ink(colour),
        opacity,
        width: paint.width,
        line_join: LineJoin::Round,
        dash: paint.dash.map(|dash| StrokeDash { array: dash.into(), offset: 0.0 }),
        ..Stroke::default()
    }));
}

/// `None` if there is nothing to draw.
fn path_of(shape: &Shape) -> Option<Path> {
    // Finer digits would not show, and would take most of the file.
    let rounded = |point: Point| point.map(|length| (length * 100.0).round() / 100.0);
    let mut path = PathBuilder::new();
    match shape {
        Shape::Line(points) | Shape::Polygon(points) => {
            let mut points = points.iter().copied().map(rounded);
            let [x, y] = points.next()?;
            path.move_to(x, y);
            points.for_each(|[x, y]| path.line_to(x, y));
        }
        &Shape::Circle([x, y], radius) => {
            let [start_x, start_y] = rounded([x + radius, y]);
            path.move_to(start_x, start_y);
            for [cos, sin] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
                let turned = |[u, v]: Point| {
                    rounded([x + radius * (u * cos - v * sin), y + radius * (u * sin + v * cos)])
                };
                let [[x1, y1], [x2, y2], [x3, y3]] = [[1.0, HANDLE], [HANDLE, 1.0], [0.0, 1.0]].map(turned);
                path.cubic_to(x1, y1, x2, y2, x3, y3);
            }
        }
    }
    if !matches!(shape, Shape::Line(_)) {
        path.close();
    }
    path.finish()
}

/// One glyph a character, without kerning, so that a text has the width that the layout measured. A character from a
/// font of the system, which may forbid embedding, is a shape over a blank that stands for it.
fn draw_text(surface: &mut Surface, text: &Text) {
    let (mut shapes, mut pen) = (PathBuilder::new(), 0.0);
    let place = |(start, character): (usize, char)| {
        let to_text = tiny_skia::Transform::from_scale(text.size, -text.size).pre_translate(pen, 0.0);
        let shape = outline::borrowed(character).and_then(|shape| shape.transform(to_text));
        shape.iter().for_each(|shape| append(&mut shapes, shape));
        let glyph = font::glyph(if shape.is_some() { ' ' } else { character });
        let (advance, bytes) = (font::advance(font::glyph(character)), start..start + character.len_utf8());
        pen += advance;
        KrillaGlyph::new(GlyphId::new(glyph.0.into()), advance, 0.0, 0.0, 0.0, bytes, None)
    };
    let glyphs: Vec<KrillaGlyph> = text.content.char_indices().map(place).collect();
    // In krilla, y runs downward in a text's own frame too.
    let [a, b, c, d, e, f] = text.matrix();
    surface.push_transform(&Transform::from_row(a, b, -c, -d, e, f));
    set_paint(surface, &Paint::fill(INK));
    let origin = krilla::geom::Point::from_xy(0.0, 0.0);
    surface.draw_glyphs(origin, &glyphs, FONT.clone(), &text.content, text.size, false);
    shapes.finish().iter().for_each(|shapes| surface.draw_path(shapes));
    surface.pop();
}

fn append(path: &mut PathBuilder, shape: &tiny_skia::Path) {
    for segment in shape.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Anchor;

    #[test]
    fn any_text_is_written_in_the_embedded_font_and_in_the_same_bytes() {
        let mut scene = Scene { size: [100.0, 50.0], ..Scene::default() };
        for content in ["β = (2)", "", "網\u{0}\n🜁 א"] {
            scene.text(content, [50.0, 25.0], 8.0, Anchor::Middle);
        }
        scene.shape(Shape::Line(vec![[f32::NAN, 0.0]]), Paint::stroke(INK, 1.0));
        let file = write(&scene, "A caption");
        assert_eq!(file, write(&scene, "A caption"));
        let source = String::from_utf8_lossy(&file);
        assert!(source.contains("+DejaVuSans") && source.contains("/ToUnicode"));
    }
}
