//! multinet's `.mpx`: sections such as `#LAYERS` and `#EDGES`, of fields separated by commas.

use foldhash::{HashMap, HashSet};

use super::Settings;
use crate::Result;
use crate::io::read::links::Links;
use crate::io::read::network::Network;
use crate::io::text::{Comments, Row, Rows, Separator, Text, keyword, shown, shown_list};
use crate::io::write::MPX_LAYER_ID;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Type,
    Layers,
    Actors,
    Edges,
    Ignored,
}

/// The section that a line opens, and any value on the same line, as in `#TYPE multiplex`.
fn section(line: &str) -> Option<(Section, String)> {
    let words = keyword(line.strip_prefix('#')?);
    let section = match words.as_str() {
        "type" | "typemultiplex" | "typemultilayer" => Section::Type,
        "layers" => Section::Layers,
        "actors" | "vertices" | "nodes" => Section::Actors,
        "edges" | "intralayeredges" | "interlayeredges" => Section::Edges,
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

pub(super) fn read(text: &Text, settings: &Settings) -> Result<Network> {
    let mut rows = Rows::new(text, Separator::Byte(b','), Comments::None);
    let (mut links, mut row) = (Links::new(text, settings.progress), Row::default());
    let (mut current, mut is_multilayer) = (Section::Edges, false);
    let mut layers: HashMap<String, String> = HashMap::default();
    let mut directed: HashSet<String> = HashSet::default();
    let mut next_id = None;
    loop {
        // Comments are free text, so they must not reach the splitting of fields.
        let rest = text.content.get(rows.rest.start..).unwrap_or_default().trim_ascii_start();
        rows.rest.start = text.content.len() - rest.len();
        if rest.starts_with("--") || rest.starts_with('#') {
            let line = rest.lines().next().unwrap_or_default();
            // An actor's name may start with `#`, but then fields follow it, unless it stands among the actors.
            let is_bare = !line.trim_end_matches([',', ' ']).contains(',');
            if let Some(id) = line.strip_prefix(MPX_LAYER_ID) {
                next_id = Some(id.trim()).filter(|id| !id.is_empty());
            } else if let Some((section, words)) = section(line).filter(|_| is_bare) {
                current = section;
                is_multilayer |= words == "typemultilayer";
            } else if is_bare && line.starts_with('#') && current != Section::Actors {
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
            Section::Actors => links.part.mentioned.push(row.get(0)),
            Section::Edges => {
                let layer = row.get(if is_multilayer { 1 } else { 2 });
                if row.len() < 3 + usize::from(is_multilayer) {
                    let form = if is_multilayer { "actor,layer,actor,layer" } else { "actor,actor,layer" };
                    return Err(text
                        .error_at(row.start, format!("expected {form}, found {}", shown_list(row.iter()))));
                } else if is_multilayer {
                    links.add_between(row.start, [layer, row.get(3)], [row.get(0), row.get(2)])?;
                } else {
                    links.add(row.start, layer, [row.get(0), row.get(1)])?;
                }
            }
            Section::Ignored => {}
        }
    }
    let mut part = links.finish()?;
    if part.layers.iter().any(|(name, _)| !layers.contains_key(name))
        || layers.values().collect::<HashSet<_>>().len() < layers.len()
    {
        // The recorded ids no longer tell the layers apart.
        layers.iter_mut().for_each(|(name, id)| id.clone_from(name));
    }
    for (name, links) in &mut part.layers {
        part.dropped.directed += if directed.contains(name) { links.len() as u64 } else { 0 };
        if let Some(id) = layers.get(name) {
            name.clone_from(id);
        }
    }
    let layer_names = layers.into_iter().map(|(name, id)| (id, name)).collect();
    Ok(Network { layer_names, ..Network::new(vec![part], "a multinet .mpx file, without its attributes") })
}
