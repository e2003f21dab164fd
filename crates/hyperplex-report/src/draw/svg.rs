//! A scene as SVG. It has no ids and no styles, so any number of them can stand in one page.

use std::fmt::{self, Write};

use super::{Item, Paint, Scene, Shape, Text, colour::INK};

/// Text that stays text in XML and HTML. Characters that XML forbids become U+FFFD.
pub(crate) fn escape(text: &str) -> String {
    let is_forbidden =
        |c: char| (c < ' ' && !c.is_ascii_whitespace()) || matches!(c, '\x0c' | '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_forbidden, "\u{fffd}")).into_owned()
}

pub(crate) fn write(scene: &Scene, description: &str) -> String {
    let mut out = String::new();
    write_scene(&mut out, scene, description).expect("writing to memory");
    out
}

fn write_scene(out: &mut String, scene: &Scene, description: &str) -> fmt::Result {
    let [width, height] = scene.size.map(rounded);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" fill="{INK}" stroke-linejoin="round">
<desc>{}</desc>
<rect width="100%" height="100%" fill="white"/>"#,
        escape(description)
    )?;
    for run in scene.items.chunk_by(|item, next| paint_of(item) == paint_of(next)) {
        out.push_str("<g");
        paint_of(&run[0]).map_or(Ok(()), |paint| write_paint(out, paint))?;
        out.push('>');
        for item in run {
            match item {
                Item::Shape(shape, _) => write_shape(out, shape)?,
                Item::Text(text) => write_text(out, text)?,
            }
        }
        out.push_str("</g>\n");
    }
    writeln!(out, "</svg>")
}

fn paint_of(item: &Item) -> Option<&Paint> {
    if let Item::Shape(_, paint) = item { Some(paint) } else { None }
}

fn write_paint(out: &mut String, paint: &Paint) -> fmt::Result {
    match paint.fill {
        Some(colour) => write!(out, r#" fill="{colour}""#)?,
        None => out.push_str(r#" fill="none""#),
    }
    if let Some(colour) = paint.stroke {
        write!(out, r#" stroke="{colour}" stroke-width="{}""#, paint.width)?;
    }
    if let Some([dash, gap]) = paint.dash {
        write!(out, r#" stroke-dasharray="{dash} {gap}""#)?;
    }
    if paint.opacity < 1.0 {
        write!(out, r#" fill-opacity="{0:.3}" stroke-opacity="{0:.3}""#, paint.opacity)?;
    }
    Ok(())
}

fn write_shape(out: &mut String, shape: &Shape) -> fmt::Result {
    let (points, ending) = match shape {
        Shape::Line(points) => (points, ""),
        Shape::Polygon(points) => (points, "z"),
        &Shape::Circle([x, y], radius) => {
            return write!(
                out,
                r#"<circle cx="{}" cy="{}" r="{}"/>"#,
                rounded(x),
                rounded(y),
                rounded(radius)
            );
        }
    };
    out.push_str(r#"<path d=""#);
    for (index, &[x, y]) in points.iter().enumerate() {
        write!(out, "{}{} {}", if index == 0 { 'M' } else { ' ' }, rounded(x), rounded(y))?;
    }
    write!(out, r#"{ending}"/>"#)
}

fn write_text(out: &mut String, text: &Text) -> fmt::Result {
    let ([x, y], anchor) = (text.at.map(rounded), ["start", "middle", "end"][text.anchor as usize]);
    write!(out, r#"<text x="{x}" y="{y}" font-size="{}" text-anchor="{anchor}""#, text.size)?;
    if text.upright {
        write!(out, r#" transform="rotate(-90 {x} {y})""#)?;
    }
    write!(out, ">{}</text>", escape(&text.content))
}

/// A length to a tenth of a point, which is finer than print and keeps the files small.
fn rounded(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
