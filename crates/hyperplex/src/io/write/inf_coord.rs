//! Mercator's `.inf_coord`. Other programs read β from line 9 and μ from line 10, so the 15 header lines stay put.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{push_float, write_rows};
use crate::Multiplex;
use crate::graph::{Names, Node};
use crate::model::FullMap;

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
pub fn write_inf_coord(out: &mut dyn Write, names: &Names, map: FullMap, notes: &[String]) -> io::Result<()> {
    let rule = format!("# {}=", "=~".repeat(48));
    let kappa_min = map.kappa_min();
    writeln!(out, "{rule}\n# Written by:            hyperplex {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "# Model:                 S1/H2\n# Angles:                radians\n#\n#\n# Parameters")?;
    writeln!(out, "#   - nb. vertices:      {}", map.model.nodes)?;
    for (key, value) in [
        ("beta:", map.model.beta),
        ("mu:", map.model.mu),
        ("radius_S1:", map.model.circle_radius()),
        ("radius_H2:", map.model.disk_radius(kappa_min)),
        ("kappa_min:", kappa_min),
    ] {
        writeln!(out, "#   - {key:<19}{value}")?;
    }
    writeln!(out, "{rule}\n#        Vertex       Inf.Kappa       Inf.Theta    Inf.Hyp.Rad. ")?;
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
        for column in [map.kappa, map.theta, &radii] {
            text.push(' ');
            push_float(text, column[node]);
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
