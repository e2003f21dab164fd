//! Mercator's `.inf_coord`. Other programs read β from line 9 and μ from line 10, so the 15 header lines stay put.

use std::io::{self, Write};

use super::{push_float, write_rows};
use crate::graph::{Names, Node};
use crate::model::Map;

/// Writes a map in full precision. Each line of `notes` becomes a trailing `# ` line.
pub fn write_inf_coord(out: &mut dyn Write, names: &Names, map: &Map, notes: &[String]) -> io::Result<()> {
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
    let radii = map.radii();
    write_rows(out, names.len(), |node, text| {
        text.push_str(names.get(node as Node));
        for column in [&map.kappa, &map.theta, &radii] {
            text.push(' ');
            push_float(text, column[node]);
        }
        text.push('\n');
    })?;
    notes.iter().flat_map(|note| note.lines()).try_for_each(|line| writeln!(out, "# {line}"))
}
