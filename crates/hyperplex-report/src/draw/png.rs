//! A scene as a PNG image.

use tiny_skia::{Color, FillRule, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::colour::{Colour, INK};
use super::{Item, Paint, Scene, Shape, Text, font, outline};

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;

pub(crate) fn write(scene: &Scene) -> Vec<u8> {
    let [width, height] = scene.size.map(|length| (length * PIXELS_PER_POINT).ceil() as u32);
    let mut image = Pixmap::new(width, height).expect("a figure has an area");
    image.fill(Color::WHITE);
    let to_pixels = Transform::from_scale(PIXELS_PER_POINT, PIXELS_PER_POINT);
    for item in &scene.items {
        match item {
            Item::Shape(shape, paint) => draw(&mut image, path_of(shape), paint, to_pixels),
            Item::Text(text) => draw_text(&mut image, text, to_pixels),
        }
    }
    encode(&image).expect("writing to memory")
}

/// The file states its resolution, so that a document takes it at its true size.
fn encode(image: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let (mut file, per_metre) = (Vec::new(), (PIXELS_PER_POINT * 72.0 / 0.0254).round() as u32);
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
    let mut writer = encoder.write_header()?;
    // The sheet is opaque, so premultiplied colours are the plain ones.
    writer.write_image_data(image.data())?;
    writer.finish()?;
    Ok(file)
}

/// `None` if there is nothing to draw.
fn path_of(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    match shape {
        &Shape::Circle([x, y], radius) => path.push_circle(x, y, radius),
        Shape::Line(points) | Shape::Polygon(points) => {
            let (&[x, y], rest) = points.split_first()?;
            path.move_to(x, y);
            rest.iter().for_each(|&[x, y]| path.line_to(x, y));
        }
    }
    if matches!(shape, Shape::Polygon(_)) {
        path.close();
    }
    path.finish()
}

fn draw(image: &mut Pixmap, path: Option<Path>, paint: &Paint, transform: Transform) {
    let Some(path) = path else { return };
    let ink = |colour: Colour| {
        let (mut ink, [red, green, blue]) = (tiny_skia::Paint::default(), colour.channels());
        ink.set_color_rgba8(red, green, blue, (paint.opacity * 255.0).round() as u8);
        ink
    };
    if let Some(colour) = paint.fill {
        image.fill_path(&path, &ink(colour), FillRule::Winding, transform, None);
    }
    if let Some(colour) = paint.stroke {
        let dash = paint.dash.and_then(|dash| StrokeDash::new(dash.into(), 0.0));
        let stroke = Stroke { width: paint.width, line_join: LineJoin::Round, dash, ..Stroke::default() };
        image.stroke_path(&path, &ink(colour), &stroke, transform, None);
    }
}

fn draw_text(image: &mut Pixmap, text: &Text, to_pixels: Transform) {
    let [a, b, c, d, e, f] = text.matrix();
    let mut pen = to_pixels.pre_concat(Transform::from_row(a, b, c, d, e, f)).pre_scale(text.size, text.size);
    for character in text.content.chars() {
        draw(image, outline::of(character), &Paint::fill(INK), pen);
        pen = pen.pre_translate(font::advance(font::glyph(character)), 0.0);
    }
}
