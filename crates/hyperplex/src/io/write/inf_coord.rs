//! The `.inf_coord` of Mercator, and on a sphere of D-Mercator.
//!
//! Other programs read β from line 9 and μ from line 10, so the 15 header lines stay put.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{push_float, write_rows};
use crate::Multiplex;
use crate::graph::{Names, Node};
use crate::model::{HiddenVariables, Positions};

/// The trailing line which says that names are encoded.
pub(in crate::io) const PERCENT_ENCODED: &str = "# Node names are percent-encoded (RFC 3986).";
/// Starts the trailing lines that name, percent-encoded, the nodes on the second side of a two-mode map.
pub(in crate::io) const SECOND_SIDE: &str = "Side v:";
/// The trailing note of a joint map.
pub(in crate::io) const JOINT: &str = "Joint map: the links of other layers helped to place its nodes.";
const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'"');

/// Writes a map in full precision. Each line of `notes` becomes a trailing `# ` line.
///
/// If any name would not stand as one word of a row, all names are percent-encoded and a trailing line says so.
pub fn write_inf_coord<'a>(
    out: &mut dyn Write,
    names: &Names,
    map: impl Into<HiddenVariables<'a>>,
    notes: &[String],
) -> io::Result<()> {
    let map: HiddenVariables = map.into();
    let (dimension, sphere_radius) = (map.model.dimension, map.model.sphere_radius());
    let (positions, radius_keys, headings) = if dimension == 1 {
        ("Angles:                radians", ["radius_S1:", "radius_H2:"], "Inf.Theta    Inf.Hyp.Rad. ".into())
    } else {
        let axes: String = (1..=dimension + 1).map(|axis| format!("        Inf.Pos.{axis}")).collect();
        (
            "Positions:             of length radius_S^D",
            ["radius_S^D:", "radius_H^D+1"],
            format!("Inf.Hyp.Rad{axes} "),
        )
    };
    let rule = format!("# {}=", "=~".repeat(48));
    let kappa_min = map.kappa_min();
    writeln!(out, "{rule}\n# Written by:            hyperplex {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(
        out,
        "# Model:                 S{dimension}/H{}\n# {positions}\n#\n#\n# Parameters",
        dimension + 1
    )?;
    writeln!(out, "#   - nb. vertices:      {}", map.model.nodes)?;
    for (key, value) in [
        ("beta:", map.model.beta),
        ("mu:", map.model.mu),
        (radius_keys[0], sphere_radius),
        (radius_keys[1], map.model.hyperbolic_radius(kappa_min)),
        ("kappa_min:", kappa_min),
    ] {
        writeln!(out, "#   - {key:<19}{value}")?;
    }
    writeln!(out, "{rule}\n#        Vertex       Inf.Kappa       {headings}")?;
    let is_encoded =
        names.iter().any(|name| name.starts_with(['#', '"']) || name.contains(char::is_whitespace));
    let radii = map.radii();
    write_rows(out, names.len(), |node, text| {
        let name = names.get(node as Node);
        if is_encoded {
            text.extend(utf8_percent_encode(name, ENCODED))
        } else {
            text.push_str(name)
        }
        let mut push = |value: f64| {
            text.push(' ');
            push_float(text, value);
        };
        push(map.kappa[node]);
        match map.positions {
            Positions::Circle(theta) => [theta[node], radii[node]].into_iter().for_each(push),
            Positions::Sphere(vectors) => {
                push(radii[node]);
                vectors.get(node as Node).iter().for_each(|coordinate| push(sphere_radius * coordinate));
            }
        }
        text.push('\n');
    })?;
    if is_encoded {
        writeln!(out, "{PERCENT_ENCODED}")?;
    }
    notes.iter().flat_map(|note| note.lines()).try_for_each(|line| writeln!(out, "# {line}"))
}

/// The notes that the map of a layer of this multiplex ends with: whether it is joint, how its layers were prepared, and
/// any sides.
pub fn map_notes(multiplex: &Multiplex) -> Vec<String> {
    let mut notes = Vec::from_iter(multiplex.has_joint_maps().then(|| JOINT.into()));
    if let Some(preparation) = multiplex.preparation() {
        notes.push(format!("Read with: {}", serde_json::json!(preparation.options)));
        notes.extend_from_slice(&preparation.steps);
    }
    let sided = multiplex.names().iter().zip(multiplex.sides().unwrap_or_default());
    let second: Vec<&str> = sided.filter(|(_, is_second)| **is_second).map(|(name, _)| name).collect();
    notes.extend(second.chunks(10).map(|names| {
        names.iter().fold(SECOND_SIDE.into(), |line: String, name| {
            format!("{line} {}", utf8_percent_encode(name, ENCODED))
        })
    }));
    notes
}
