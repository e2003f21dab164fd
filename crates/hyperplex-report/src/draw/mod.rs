//! Shapes and text on a white sheet, and their three file formats. Lengths are in points, from the top left corner.

pub mod colour;
pub(crate) mod font;
mod outline;
pub(crate) mod pdf;
pub(crate) mod png;
pub(crate) mod svg;

use colour::Colour;

pub(crate) type Point = [f32; 2];

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) size: [f32; 2],
    /// In the order of painting.
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Shape(Shape, Paint),
    Text(Text),
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Line(Vec<Point>),
    Polygon(Vec<Point>),
    /// A centre and a radius.
    Circle(Point, f32),
}

/// How a shape is filled and outlined. Lines have flat ends and round joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub(crate) fill: Option<Colour>,
    pub(crate) stroke: Option<Colour>,
    pub(crate) width: f32,
    /// The lengths of a dash and a gap.
    pub(crate) dash: Option<[f32; 2]>,
    pub(crate) opacity: f32,
}

impl Paint {
    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None, width: 0.0, dash: None, opacity: 1.0 }
    }

    pub const fn stroke(colour: Colour, width: f32) -> Self {
        Self { fill: None, stroke: Some(colour), width, dash: None, opacity: 1.0 }
    }

    pub const fn outlined(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some(colour), width, ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dash: Some([4.0, 2.2]), ..self }
    }

    pub const fn dotted(self) -> Self {
        Self { dash: Some([1.0, 1.6]), ..self }
    }

    pub const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

/// One line of text, in [`INK`](colour::INK).
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) content: String,
    /// A point on the baseline.
    pub(crate) at: Point,
    pub(crate) size: f32,
    pub(crate) anchor: Anchor,
    /// Whether it reads from the bottom to the top.
    pub(crate) upright: bool,
}

/// The part of a text that lies at its point.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Text {
    /// The matrix `a b c d e f` from the text's own frame, which starts on its baseline and has y upward.
    fn matrix(&self) -> [f32; 6] {
        let before = font::width(&self.content, self.size) * f32::from(self.anchor as u8) / 2.0;
        let [x, y] = self.at;
        if self.upright {
            [0.0, -1.0, -1.0, 0.0, x, y + before]
        } else {
            [1.0, 0.0, 0.0, -1.0, x - before, y]
        }
    }
}

impl Scene {
    pub(crate) fn shape(&mut self, shape: Shape, paint: Paint) {
        self.items.push(Item::Shape(shape, paint));
    }

    pub(crate) fn line(&mut self, from: Point, to: Point, paint: Paint) {
        self.shape(Shape::Line(vec![from, to]), paint);
    }

    pub(crate) fn rectangle(&mut self, [left, top]: Point, [right, bottom]: Point, paint: Paint) {
        self.shape(Shape::Polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]]), paint);
    }

    pub(crate) fn text(&mut self, content: &str, at: Point, size: f32, anchor: Anchor) {
        self.items.push(Item::Text(Text { content: content.into(), at, size, anchor, upright: false }));
    }

    /// Adds small text below everything, on as many lines as it needs.
    pub(crate) fn add_footnote(&mut self, content: &str) {
        const SIZE: f32 = 6.5;
        self.size[1] += 3.0;
        for line in font::wrapped(content, SIZE, self.size[0] - 12.0) {
            self.size[1] += 9.0;
            self.text(line, [6.0, self.size[1] - 4.0], SIZE, Anchor::Start);
        }
    }

    /// The characters of its texts that no font has.
    pub(crate) fn missing_glyphs(&self) -> impl Iterator<Item = char> {
        let texts = self
            .items
            .iter()
            .filter_map(|item| if let Item::Text(text) = item { Some(&text.content) } else { None });
        texts.flat_map(|text| text.chars()).filter(|&it| !font::has(it) && outline::borrowed(it).is_none())
    }

    pub(crate) fn upright_text(&mut self, content: &str, at: Point, size: f32) {
        let anchor = Anchor::Middle;
        self.items.push(Item::Text(Text { content: content.into(), at, size, anchor, upright: true }));
    }
}
