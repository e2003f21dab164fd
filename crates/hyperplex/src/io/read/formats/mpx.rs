//! multinet's `.mpx`: sections such as `#LAYERS` and `#EDGES`, of fields separated by commas.

use foldhash::{HashMap, HashSet};
use percent_encoding::percent_decode_str;

use crate::Result;
use crate::io::read::attributes::NodeAttributes;
use crate::io::read::links::Links;
use crate::io::read::network::Network;
use crate::io::read::options::Settings;
use crate::io::text::{Comments, Row, Rows, Separator, Text, keyword, shown, shown_list};
use crate::io::write::MPX_LAYER_ID;

/// Starts the comment in which release 0.1.0 gave the id of the next layer.
const LAYER_ID_COMMENT: &str = "-- layer id: ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Type,
    Layers,
    Actors,
    ActorAttributes,
    Vertices,
    Edges,
    VertexAttributes,
    EdgeAttributes,
    Ignored,
}

/// The section that a line opens, and any value on the same line, as in `#TYPE multiplex`.
fn section(line: &str) -> Option<(Section, String)> {
    let words = keyword(line.strip_prefix('#')?);
    let section = match words.as_str() {
        "type" | "typemultiplex" | "typemultilayer" => Section::Type,
        "layers" => Section::Layers,
        "actors" => Section::Actors,
        "vertices" | "nodes" => Section::Vertices,
        "actorattributes" => Section::ActorAttributes,
        "edges" | "intralayeredges" | "interlayeredges" => Section::Edges,
        "vertexattributes" => Section::VertexAttributes,
        "edgeattributes" => Section::EdgeAttributes,
        _ if words.starts_with("version") || words.ends_with("attributes") => Section::Ignored,
        _ => return None,
    };
    Some((section, words))
}

/// Whether a file that starts with this line is an `.mpx`, whatever its name. `#EDGES` could be any list's comment.
pub(super) fn starts_file(line: &str) -> bool {
    ["#TYPE", "#VERSION", "#LAYERS", "#ACTOR"].iter().any(|start| line.starts_with(start))
        && section(line).is_some()
}

/// How many attributes are declared, and which of them are the weight and the time.
#[derive(Clone, Copy, Default)]
struct Attributes {
    count: usize,
    places: [Option<usize>; 2],
}

fn decoded(name: &str) -> String {
    percent_decode_str(name).decode_utf8_lossy().into()
}

pub(super) fn read(text: &Text, settings: &Settings) -> Result<Network> {
    let mut rows = Rows::new(text, Separator::Byte(b','), Comments::None);
    let (mut links, mut row) = (Links::new(text, settings), Row::default());
    let (mut current, mut is_multilayer) = (Section::Edges, false);
    let mut layers: HashMap<String, String> = HashMap::default();
    let mut directed: HashSet<String> = HashSet::default();
    let (mut next_id, mut is_encoded) = (None, false);
    let (mut headings, mut actors) = (Vec::new(), NodeAttributes::default());
    // An edge has the attributes of its layer, and then those of all layers, which stand under the empty name.
    let mut attributes: HashMap<String, Attributes> = HashMap::default();
    loop {
        // Comments are free text, so they must not reach the splitting of fields.
        let rest = text.content.get(rows.rest.start..).unwrap_or_default().trim_ascii_start();
        rows.rest.start = text.content.len() - rest.len();
        if rest.starts_with("--") || rest.starts_with('#') {
            let line = rest.lines().next().unwrap_or_default();
            // An actor's name may start with `#`, but then fields follow it, unless it stands among the actors.
            let is_bare = !line.trim_end_matches([',', ' ']).contains(',');
            if let Some(id) = line.strip_prefix(LAYER_ID_COMMENT) {
                next_id = Some(id.trim()).filter(|id| !id.is_empty());
            } else if let Some((section, words)) = section(line).filter(|_| is_bare) {
                current = section;
                is_multilayer |= words == "typemultilayer";
            } else if is_bare
                && line.starts_with('#')
                && !matches!(current, Section::Actors | Section::Vertices)
            {
                let problem =
                    format!("{} is not a section, as #EDGES is; comments start with --", shown(line));
                return Err(text.error_at(rows.rest.start, problem));
            }
            if is_bare || line.starts_with("--") {
                rows.rest.start += line.len();
                continue;
            }
        }
        if !rows.read(&mut row)? {
            break;
        }
        match current {
            Section::Type => is_multilayer = keyword(row.get(0)) == "multilayer",
            Section::Layers => {
                let name = row.get(0);
                let is_own = |column: usize| {
                    keyword(row.get(column)) == "directed" && (column == 1 || row.get(1) == name)
                };
                if is_own(1) || is_own(2) {
                    directed.insert(name.into());
                }
                let id = next_id.take().unwrap_or(name);
                layers.entry(name.into()).or_insert_with(|| id.into());
            }
            Section::ActorAttributes => headings.push(row.get(0).to_owned()),
            Section::Actors => {
                links.part.mentioned.push(row.get(0));
                actors.add(row.get(0), headings.iter().map(String::as_str).zip(row.iter().skip(1)));
            }
            Section::Vertices => links.part.mentioned.push(row.get(0)),
            Section::VertexAttributes => {
                if let Some(id) = row.get(1).strip_prefix(MPX_LAYER_ID).filter(|id| !id.is_empty()) {
                    layers.insert(row.get(0).into(), decoded(id));
                    is_encoded = true;
                }
            }
            // A row that names two layers is of the edges between them.
            Section::EdgeAttributes if row.len() == 2 || row.len() == 3 => {
                let known =
                    attributes.entry(if row.len() == 3 { row.get(0) } else { "" }.into()).or_default();
                let word = keyword(row.get(row.len() - 2));
                if let Some(role) = ["weight", "time"].iter().position(|&it| it == word) {
                    known.places[role].get_or_insert(known.count);
                }
                known.count += 1;
            }
            Section::Edges => {
                let layer = row.get(if is_multilayer { 1 } else { 2 });
                let [own, common] =
                    [layer, ""].map(|layer| attributes.get(layer).copied().unwrap_or_default());
                let [weight, time] = [0, 1].map(|role| {
                    let column = own.places[role].or(common.places[role].map(|place| own.count + place));
                    column.map_or("", |column| row.get(3 + usize::from(is_multilayer) + column))
                });
                let weight = links.weight(row.start, weight, 1.0)?;
                links.set_time(row.start, time)?;
                if row.len() < 3 + usize::from(is_multilayer) {
                    let form = if is_multilayer { "actor,layer,actor,layer" } else { "actor,actor,layer" };
                    return Err(text
                        .error_at(row.start, format!("expected {form}, found {}", shown_list(row.iter()))));
                } else if is_multilayer {
                    links.add_between(row.start, [layer, row.get(3)], [row.get(0), row.get(2)], weight)?;
                } else {
                    links.add(row.start, layer, [row.get(0), row.get(1)], weight)?;
                }
            }
            Section::EdgeAttributes | Section::Ignored => {}
        }
    }
    let mut part = links.finish()?;
    if part.layers.iter().any(|(name, _)| !layers.contains_key(name))
        || layers.values().collect::<HashSet<_>>().len() < layers.len()
    {
        // The recorded ids no longer tell the layers apart.
        layers.iter_mut().for_each(|(name, id)| id.clone_from(name));
    }
    for (name, listing) in &mut part.layers {
        listing.is_directed = directed.contains(name);
        part.dropped.directed += if listing.is_directed { listing.ends.len() as u64 } else { 0 };
        if let Some(id) = layers.get(name) {
            name.clone_from(id);
        }
    }
    let layer_names =
        layers.into_iter().map(|(name, id)| (id, if is_encoded { decoded(&name) } else { name })).collect();
    let mut network = Network {
        layer_names,
        attributes: actors,
        is_graph: true,
        ..Network::new(vec![part], "a multinet .mpx file")
    };
    if is_encoded {
        network.respell(decoded);
    }
    Ok(network)
}
