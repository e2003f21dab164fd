//! Networks for other programs: CSV, multinet's `.mpx` and GraphML. Each reads back as the same multiplex.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use quick_xml::escape::escape;

use super::{field, write_rows};
use crate::graph::Names;
use crate::io::text::guard;
use crate::{Layer, Multiplex};

/// With a layer's id, the name of an attribute that no vertex has, since `.mpx` has neither ids nor comments. In a file
/// that declares one, all names are percent-encoded.
pub(in crate::io) const MPX_LAYER_ID: &str = "hyperplex_id_";
/// multinet drops the blanks in a name, and has no way to quote one. It reads only ASCII.
const MPX_UNFIT: &AsciiSet = &CONTROLS.add(b' ').add(b',').add(b'"').add(b'#').add(b'%');

fn has_layer_names(multiplex: &Multiplex) -> bool {
    multiplex.layers().iter().any(|layer| layer.id != layer.name)
}

/// Writes `source,target,layer`, then any layer names and labels. Text is guarded against spreadsheets.
pub(super) fn write_csv(
    out: &mut dyn Write,
    multiplex: &Multiplex,
    labels: Option<&Names>,
) -> io::Result<()> {
    let cell = |text: &str| field(&guard(text)).into_owned();
    let cells = |names: &Names| names.iter().map(cell).collect::<Names>();
    let (names, labels, is_named) = (cells(multiplex.names()), labels.map(cells), has_layer_names(multiplex));
    let more = [is_named.then_some(",layer_name"), labels.as_ref().map(|_| ",source_label,target_label")];
    writeln!(out, "source,target,layer{}", more.into_iter().flatten().collect::<String>())?;
    multiplex.layers().iter().try_for_each(|layer| {
        let tail =
            if is_named { format!("{},{}", cell(&layer.id), cell(&layer.name)) } else { cell(&layer.id) };
        write_rows(out, layer.edges().len(), |row, text| {
            let [a, b] = layer.edges()[row];
            text.extend([names.get(a), ",", names.get(b), ",", &tail]);
            if let Some(labels) = &labels {
                text.extend([",", labels.get(a), ",", labels.get(b)]);
            }
            text.push('\n');
        })
    })
}

/// Writes a multiplex in which layers go by their names, where those tell them apart.
pub(super) fn write_mpx(
    out: &mut dyn Write,
    multiplex: &Multiplex,
    labels: Option<&Names>,
) -> io::Result<()> {
    let distinct: foldhash::HashSet<&str> =
        multiplex.layers().iter().map(|layer| layer.name.as_str()).collect();
    let is_named = has_layer_names(multiplex) && distinct.len() == multiplex.layers().len();
    let encoded = |name: &str| utf8_percent_encode(name, MPX_UNFIT).to_string().replace("--", "-%2D");
    let title = |layer: &Layer| encoded(if is_named { &layer.name } else { &layer.id });
    let names: Names = multiplex.names().iter().map(encoded).collect();
    writeln!(out, "#TYPE\nmultiplex\n\n#LAYERS")?;
    multiplex.layers().iter().try_for_each(|layer| writeln!(out, "{},UNDIRECTED", title(layer)))?;
    if names != *multiplex.names() || multiplex.layers().iter().any(|layer| title(layer) != layer.id) {
        writeln!(out, "\n#VERTEX ATTRIBUTES")?;
        for layer in multiplex.layers() {
            writeln!(out, "{},{MPX_LAYER_ID}{},STRING", title(layer), encoded(&layer.id))?;
        }
    }
    if let Some(labels) = labels {
        writeln!(out, "\n#ACTOR ATTRIBUTES\nlabel,STRING\n\n#ACTORS")?;
        // A value, unlike a name, keeps its blanks.
        let value = |label| encoded(label).replace("%20", " ");
        names
            .iter()
            .zip(labels.iter())
            .try_for_each(|(name, label)| writeln!(out, "{name},{}", value(label)))?;
    }
    writeln!(out, "\n#EDGES")?;
    multiplex.layers().iter().try_for_each(|layer| {
        let title = title(layer);
        write_rows(out, layer.edges().len(), |row, text| {
            let [a, b] = layer.edges()[row];
            text.extend([names.get(a), ",", names.get(b), ",", &title, "\n"]);
        })
    })
}

/// Writes one graph whose edges have a `layer` attribute. A node's name is both its id and its `name`, since programs
/// differ in which they keep.
pub(super) fn write_graphml(
    out: &mut dyn Write,
    multiplex: &Multiplex,
    labels: Option<&Names>,
) -> io::Result<()> {
    // A tab in an attribute would be read as a space.
    let escaped = |text: &str| escape(text).replace('\t', "&#9;");
    let data = |key: &str, text: &str| format!("<data key=\"{key}\">{}</data>", escaped(text));
    let is_named = has_layer_names(multiplex);
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">"
    )?;
    let keys = [
        ("name", "node", true),
        ("label", "node", labels.is_some()),
        ("layer", "edge", true),
        ("layer_name", "edge", is_named),
    ];
    for (key, owner, _) in keys.into_iter().filter(|&(.., is_used)| is_used) {
        writeln!(out, "  <key id=\"{key}\" for=\"{owner}\" attr.name=\"{key}\" attr.type=\"string\"/>")?;
    }
    writeln!(out, "  <graph edgedefault=\"undirected\">")?;
    let ids: Names = multiplex.names().iter().map(escaped).collect();
    for (node, id) in (0..).zip(ids.iter()) {
        let label = labels.map(|labels| data("label", labels.get(node))).unwrap_or_default();
        writeln!(out, "    <node id=\"{id}\"><data key=\"name\">{id}</data>{label}</node>")?;
    }
    for layer in multiplex.layers() {
        let values = data("layer", &layer.id)
            + &if is_named { data("layer_name", &layer.name) } else { String::new() };
        write_rows(out, layer.edges().len(), |row, text| {
            let [a, b] = layer.edges()[row];
            text.extend([
                "    <edge source=\"",
                ids.get(a),
                "\" target=\"",
                ids.get(b),
                "\">",
                &values,
                "</edge>\n",
            ]);
        })?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
