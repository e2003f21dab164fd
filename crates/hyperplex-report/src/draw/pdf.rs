//! A scene as a one-page PDF. Text stays text, in an embedded subset of the font, as journals ask.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use super::colour::Colour;
use super::{Item, Paint, Point, Scene, Shape, Text, font};

const FONT: Name = Name(b"F");

/// How far the handles of a Bézier curve reach along a quarter of the unit circle.
const HANDLE: f32 = 0.552_284_8;

pub(crate) fn write(scene: &Scene, description: &str) -> Vec<u8> {
    let [width, height] = scene.size;
    let mut sheet = Sheet::new(height);
    for item in &scene.items {
        match item {
            Item::Shape(shape, paint) => sheet.shape(shape, paint),
            Item::Text(text) => sheet.text(text),
        }
    }

    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, pages, page, content, info] = std::array::from_fn(|_| next.bump());
    let font = sheet.embed_font(&mut pdf, &mut next);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.document_info(info).subject(TextStr(description)).creator(TextStr("hyperplex"));
    {
        let mut page = pdf.page(page);
        page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        let mut resources = page.resources();
        resources.fonts().pair(FONT, font);
        let mut states = resources.ext_g_states();
        for &opacity in &sheet.opacities {
            let alpha = f32::from(opacity) / 255.0;
            let mut state = states.insert(Name(state_name(opacity).as_bytes())).dict();
            state.pair(Name(b"CA"), alpha).pair(Name(b"ca"), alpha);
        }
    }
    compressed_stream(&mut pdf, content, &sheet.content.finish());
    pdf.finish()
}

fn state_name(opacity: u8) -> String {
    format!("A{opacity}")
}

fn compressed_stream(pdf: &mut Pdf, id: Ref, bytes: &[u8]) {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let compressed = encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory");
    pdf.stream(id, &compressed).filter(Filter::FlateDecode);
}

/// The page's content, and the resources that it uses.
struct Sheet {
    content: Content,
    paint: Option<Paint>,
    opacities: BTreeSet<u8>,
    glyphs: GlyphRemapper,
    /// The character behind each glyph of the subset, for searching and copying.
    characters: BTreeMap<u16, char>,
}

impl Sheet {
    fn new(height: f32) -> Self {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]).set_line_join(LineJoinStyle::RoundJoin);
        let (opacities, characters) = Default::default();
        Self { content, paint: None, opacities, glyphs: GlyphRemapper::new(), characters }
    }

    fn set_paint(&mut self, paint: &Paint) {
        if self.paint.replace(*paint) == Some(*paint) {
            return;
        }
        let opacity = (paint.opacity * 255.0).round() as u8;
        self.opacities.insert(opacity);
        self.content.set_parameters(Name(state_name(opacity).as_bytes()));
        let shares = |colour: Colour| colour.channels().map(|channel| f32::from(channel) / 255.0);
        if let Some([red, green, blue]) = paint.fill.map(shares) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some([red, green, blue]) = paint.stroke.map(shares) {
            self.content.set_stroke_rgb(red, green, blue).set_line_width(paint.width);
            self.content.set_dash_pattern(paint.dash.into_iter().flatten(), 0.0);
        }
    }

    fn shape(&mut self, shape: &Shape, paint: &Paint) {
        self.set_paint(paint);
        let content = &mut self.content;
        let rounded = |point: Point| point.map(|length| (length * 100.0).round() / 100.0);
        match shape {
            Shape::Line(points) | Shape::Polygon(points) => {
                for (index, [x, y]) in points.iter().copied().map(rounded).enumerate() {
                    if index == 0 {
                        content.move_to(x, y)
                    } else {
                        content.line_to(x, y)
                    };
                }
            }
            &Shape::Circle([x, y], radius) => {
                let [start_x, start_y] = rounded([x + radius, y]);
                content.move_to(start_x, start_y);
                for [cos, sin] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
                    let turned = |[u, v]: Point| {
                        rounded([x + radius * (u * cos - v * sin), y + radius * (u * sin + v * cos)])
                    };
                    let [[x1, y1], [x2, y2], [x3, y3]] =
                        [[1.0, HANDLE], [HANDLE, 1.0], [0.0, 1.0]].map(turned);
                    content.cubic_to(x1, y1, x2, y2, x3, y3);
                }
            }
        }
        if !matches!(shape, Shape::Line(_)) {
            content.close_path();
        }
        match (paint.fill, paint.stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
    }

    fn text(&mut self, text: &Text) {
        self.set_paint(&Paint::fill(Text::COLOUR));
        let mut codes = Vec::new();
        for character in text.content.chars() {
            let code = self.glyphs.remap(font::glyph(character).0);
            self.characters.insert(code, if code == 0 { char::REPLACEMENT_CHARACTER } else { character });
            codes.extend(code.to_be_bytes());
        }
        self.content.begin_text().set_font(FONT, text.size).set_text_matrix(text.matrix());
        self.content.show(Str(&codes)).end_text();
    }

    /// Writes the glyphs that were used as a composite font (ISO 32000-1, 9.7), and returns its reference.
    fn embed_font(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [composite, descendant, descriptor, file, to_unicode] = std::array::from_fn(|_| next.bump());
        let subset =
            subsetter::subset(dejavu::sans::regular(), 0, &self.glyphs).expect("a valid built-in font");
        compressed_stream(pdf, file, &subset);

        // Different subsets need different tags, or a document that includes several figures may mix them up.
        let mut checksum = flate2::Crc::new();
        checksum.update(&subset);
        let tag: String =
            (0..6).map(|place| char::from(b'A' + (checksum.sum() / 26_u32.pow(place) % 26) as u8)).collect();
        let name = format!("{tag}+DejaVuSans");
        let name = Name(name.as_bytes());

        let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        pdf.type0_font(composite)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        pdf.cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(system)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, self.glyphs.remapped_gids().map(|glyph| 1000.0 * font::advance(GlyphId(glyph))));
        let (bounds, units) =
            (font::FACE.global_bounding_box(), |length: i16| 1000.0 * font::relative(length));
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                units(bounds.x_min),
                units(bounds.y_min),
                units(bounds.x_max),
                units(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(units(font::FACE.ascender()))
            .descent(units(font::FACE.descender()))
            .cap_height(729.0)
            .stem_v(90.0)
            .font_file2(file);
        let mut characters = UnicodeCmap::new(Name(b"Custom"), system);
        self.characters.iter().for_each(|(&code, &character)| characters.pair(code, character));
        pdf.cmap(to_unicode, &characters.finish());
        composite
    }
}
