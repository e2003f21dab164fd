//! Networks for other programs: CSV, multinet's `.mpx` and GraphML. Each reads back as the same multiplex.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use quick_xml::escape::escape;

use super::field;
use super::links::{Links, push_weight};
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

/// Writes `source,target,layer`, then any layer names, labels, weights and times. Text is guarded against spreadsheets.
pub(super) fn write_csv(
    out: &mut dyn Write,
    multiplex: &Multiplex,
    labels: Option<&Names>,
) -> io::Result<()> {
    let cell = |text: &str| field(&guard(text)).into_owned();
    let cells = |names: &Names| names.iter().map(cell).collect::<Names>();
    let (names, labels, is_named) = (cells(multiplex.names()), labels.map(cells), has_layer_names(multiplex));
    let links = Links::of(multiplex);
    let more = [
        is_named.then_some(",layer_name"),
        labels.as_ref().map(|_| ",source_label,target_label"),
        links.has_weights.then_some(",weight"),
        links.has_times.then_some(",time"),
    ];
    writeln!(out, "source,target,layer{}", more.into_iter().flatten().collect::<String>())?;
    multiplex.layers().iter().try_for_each(|layer| {
        let tail =
            if is_named { format!("{},{}", cell(&layer.id), cell(&layer.name)) } else { cell(&layer.id) };
        links.write(out, layer, |entry, text| {
            let [a, b] = entry.ends;
            text.extend([names.get(a), ",", names.get(b), ",", &tail]);
            if let Some(labels) = &labels {
                text.extend([",", labels.get(a), ",", labels.get(b)]);
            }
            links.push_values(entry, text);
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
    for layer in multiplex.layers() {
        writeln!(out, "{},{}", title(layer), if layer.is_directed() { "DIRECTED" } else { "UNDIRECTED" })?;
    }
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
    // Each layer has its own direction here.
    let mut links = Links::of(multiplex);
    links.is_directed = false;
    let time = if links.has_dates { "time,STRING" } else { "time,NUMERIC" };
    let attributes = [links.has_weights.then_some("weight,NUMERIC"), links.has_times.then_some(time)];
    if attributes != [None; 2] {
        writeln!(out, "\n#EDGE ATTRIBUTES")?;
        for layer in multiplex.layers() {
            attributes
                .iter()
                .flatten()
                .try_for_each(|attribute| writeln!(out, "{},{attribute}", title(layer)))?;
        }
    }
    writeln!(out, "\n#EDGES")?;
    multiplex.layers().iter().try_for_each(|layer| {
        let title = title(layer);
        links.write(out, layer, |entry, text| {
            let [a, b] = entry.ends;
            text.extend([names.get(a), ",", names.get(b), ",", &title]);
            links.push_values(entry, text);
            text.push('\n');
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
    let (links, sides) = (Links::of(multiplex), multiplex.sides());
    let keys = [
        ("name", "node", "string", true),
        ("label", "node", "string", labels.is_some()),
        ("bipartite", "node", "int", sides.is_some()),
        ("layer", "edge", "string", true),
        ("layer_name", "edge", "string", is_named),
        ("weight", "edge", "double", links.has_weights),
        ("time", "edge", if links.has_dates { "string" } else { "double" }, links.has_times),
    ];
    for (key, owner, kind, _) in keys.into_iter().filter(|&(.., is_used)| is_used) {
        writeln!(out, "  <key id=\"{key}\" for=\"{owner}\" attr.name=\"{key}\" attr.type=\"{kind}\"/>")?;
    }
    let is_directed = multiplex.layers().iter().any(Layer::is_directed);
    writeln!(out, "  <graph edgedefault=\"{}\">", if is_directed { "directed" } else { "undirected" })?;
    let ids: Names = multiplex.names().iter().map(escaped).collect();
    for (node, id) in (0..).zip(ids.iter()) {
        let label = labels.map(|labels| data("label", labels.get(node))).unwrap_or_default();
        let side =
            sides.map(|it| data("bipartite", if it[node as usize] { "1" } else { "0" })).unwrap_or_default();
        writeln!(out, "    <node id=\"{id}\"><data key=\"name\">{id}</data>{label}{side}</node>")?;
    }
    for layer in multiplex.layers() {
        let values = data("layer", &layer.id)
            + &if is_named { data("layer_name", &layer.name) } else { String::new() };
        links.write(out, layer, |entry, text| {
            let [a, b] = entry.ends;
            text.extend(["    <edge source=\"", ids.get(a), "\" target=\"", ids.get(b), "\">", &values]);
            if links.has_weights {
                text.push_str("<data key=\"weight\">");
                push_weight(entry, text);
                text.push_str("</data>");
            }
            if !entry.time.is_nan() {
                text.push_str(&data("time", &links.time(entry)));
            }
            text.push_str("</edge>\n");
        })?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
