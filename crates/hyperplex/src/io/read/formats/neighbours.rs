//! Lists with a node and its neighbours in each row: Cytoscape's SIF, `u relation v v …`, and NetworkX's adjacency
//! list, `u v v …`.

use crate::Result;
use crate::io::read::columns::Hints;
use crate::io::read::links::Links;
use crate::io::read::network::{Network, ONLY_LAYER};
use crate::io::read::options::Settings;
use crate::io::text::{Comments, Row, Rows, Separator, Text};

/// The relations are the layers, unless the file is one layer of several.
pub(super) fn read_sif(text: &Text, hints: Hints, settings: &Settings) -> Result<Network> {
    // In a file with any tab, spaces are part of the names.
    let separator = if text.content.contains('\t') { Separator::Byte(b'\t') } else { Separator::Blanks };
    let network = read(Rows::new(text, separator, Comments::Spaced), 2, !hints.is_one_layer, settings)?;
    Ok(Network { read_as: format!("SIF, split at {}", separator.name()), ..network })
}

pub(super) fn read_adjacency_list(text: &Text, settings: &Settings) -> Result<Network> {
    let network = read(Rows::new(text, Separator::Blanks, Comments::Hash), 1, false, settings)?;
    Ok(Network { read_as: "an adjacency list".into(), ..network })
}

/// Reads rows whose neighbours start in column `first`.
fn read(mut rows: Rows, first: usize, is_layered: bool, settings: &Settings) -> Result<Network> {
    let (mut links, mut row) = (Links::new(rows.text, settings), Row::default());
    while rows.read(&mut row)? {
        if row.len() == 1 && row.get(0).contains('\u{a0}') {
            return Err(rows
                .text
                .error_at(row.start, "no-break spaces do not separate names; use plain ones"));
        } else if row.len() == 1 {
            links.part.mentioned.push(row.get(0));
        } else if row.len() == first {
            let problem = "a row of SIF is a lone node, or a node, a relation and its targets, with tabs between them \
                           if the file has any; complete the row, or name a list of pairs .txt";
            return Err(rows.text.error_at(row.start, problem));
        }
        let layer = if is_layered { row.get(1) } else { ONLY_LAYER };
        for other in row.iter().skip(first).filter(|other| !other.is_empty()) {
            links.add(row.start, layer, [row.get(0), other], 1.0)?;
        }
    }
    Ok(Network { is_unlayered: !is_layered, ..Network::new(vec![links.finish()?], "") })
}
