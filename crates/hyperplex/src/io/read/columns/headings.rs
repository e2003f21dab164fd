//! The words that head the columns of edge lists.

use super::Role::{self, End, Layer, LayerName, Skip, Weight};
use super::columns_of;
use crate::io::text::{Row, keyword, number};

const ENDS: &[&str] = &[
    "source",
    "target",
    "src",
    "dst",
    "dest",
    "tgt",
    "trg",
    "from",
    "to",
    "origin",
    "destination",
    "sender",
    "receiver",
    "recipient",
    "ego",
    "alter",
    "head",
    "tail",
];
/// Words that mean an end only if a header has none of [`ENDS`], and that could be the names of nodes.
const VAGUE_ENDS: &[&str] = &["", "u", "v", "i", "j", "a", "b", "1", "2", "start", "end"];
const FILLERS: &[&str] = &["node", "vertex", "actor", "index", "id", "name", "label"];
const WEIGHTS: &[&str] = &["w", "weight", "weights", "edgeweight", "linkweight"];
/// Words that mean the layer only if nothing is called so, from the likeliest.
const LAYER_STAND_INS: &[&str] = &[
    "l",
    "relation",
    "relationship",
    "relationtype",
    "edgetype",
    "linktype",
    "tietype",
    "interactiontype",
    "interaction",
    "network",
    "type",
    "kind",
];

/// A heading's keyword without the words that add nothing: `FromNodeId` is `from`.
fn core(heading: &str) -> String {
    FILLERS.iter().fold(keyword(heading), |word, filler| word.replace(filler, ""))
}

/// The role that a heading means.
pub(super) fn role(heading: &str) -> Option<Role> {
    let (word, core) = (keyword(heading), core(heading));
    let is_end = |core: &str| ENDS.contains(&core) || VAGUE_ENDS.contains(&core);
    if core
        .strip_prefix("layer")
        .or_else(|| core.strip_suffix("layer"))
        .is_some_and(|rest| is_end(rest) || rest == "s")
    {
        Some(if word.ends_with("name") || word.ends_with("label") { LayerName } else { Layer })
    } else if WEIGHTS.contains(&word.as_str()) {
        Some(Weight)
    } else {
        let is_row_label = ["", "id", "index", "name", "label"].contains(&word.as_str());
        (is_end(&core) && !is_row_label && number(heading).is_none()).then_some(End)
    }
}

/// Of a link's attributes, the one that holds its layer. `may_stand_in` allows words such as `relation`.
pub(in crate::io::read) fn layer_attribute(
    names: &[&str],
    may_stand_in: impl Fn(usize) -> bool,
) -> Option<usize> {
    let with_role = |wanted| names.iter().position(|name| role(name) == Some(wanted));
    let stand_in =
        |word: &&str| (0..names.len()).find(|&index| keyword(names[index]) == *word && may_stand_in(index));
    with_role(Layer).or_else(|| with_role(LayerName)).or_else(|| LAYER_STAND_INS.iter().find_map(stand_in))
}

/// Two headings that differ only in ending with 1 and 2, or a and b, and what they share.
fn paired_headings(header: &Row) -> Option<([usize; 2], String)> {
    let words: Vec<String> = header.iter().take(50).map(keyword).collect();
    (0..words.len()).filter(|&first| role(header.get(first)).is_none_or(|role| role == End)).find_map(
        |first| {
            [('1', '2'), ('a', 'b')].into_iter().find_map(|(one, other)| {
                let stem =
                    words[first].strip_suffix(one).filter(|stem| stem.ends_with(char::is_alphabetic))?;
                let second = words.iter().position(|word| word.strip_suffix(other) == Some(stem))?;
                Some(([first, second], stem.to_owned()))
            })
        },
    )
}

/// Whether headings only count the columns, as R's `V1 V2 V3` and the `,0,1` of pandas do.
fn only_counts(header: &Row) -> bool {
    let has_index = header.get(0).is_empty();
    let words: Vec<String> = header.iter().skip(usize::from(has_index)).take(50).map(keyword).collect();
    let counts_from =
        |first: usize, stem: &str| (first..).zip(&words).all(|(n, word)| *word == format!("{stem}{n}"));
    let stems = ["v", "x", "var", "col", "column", "field"];
    words.len() > 2 && stems.iter().any(|stem| counts_from(1, stem))
        || has_index && words.len() > 1 && counts_from(0, "")
}

/// The two columns that a header names as ends, and whether no node could be called so.
fn ends(header: &Row) -> Option<([usize; 2], bool)> {
    if only_counts(header) {
        return None;
    }
    let all: Vec<usize> = (0..header.len()).filter(|&column| role(header.get(column)) == Some(End)).collect();
    let word = |column: usize| core(header.get(column));
    // Of `source_id, source_name, target_id, target_name`, the ids.
    let plain: Vec<usize> =
        all.iter().copied().filter(|&column| ENDS.contains(&word(column).as_str())).collect();
    let second = plain.iter().find(|&&column| word(column) != word(plain[0]));
    if let Some(&second) = second {
        return Some(([plain[0], second], true));
    }
    paired_headings(header).map(|(ends, _)| ends).or(all.try_into().ok()).map(|ends| (ends, false))
}

/// Whether a row's words are those of a header, and not the names of two nodes like those below it.
pub(in crate::io::read) fn is_header(row: &Row, below: &[Row]) -> bool {
    if only_counts(row) {
        return true;
    } else if row.iter().any(|field| number(field).is_some()) {
        return false;
    }
    let names_layer = row.iter().any(|field| role(field) == Some(Layer) && core(field) == "layer");
    let Some((ends, is_plain)) = ends(row) else { return names_layer && row.len() > 2 };
    let stem = |field: &str| {
        let mut word = keyword(field);
        word.pop();
        word.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned()
    };
    let own_stem = stem(row.get(ends[0]));
    let is_alike = |field: &str| {
        number(field).is_none() && (stem(field) == own_stem || ends.iter().any(|&end| row.get(end) == field))
    };
    is_plain
        || names_layer
        || row.iter().any(|field| role(field) == Some(Weight) && field.len() > 1)
        || !below.is_empty() && !below.iter().any(|other| ends.iter().any(|&end| is_alike(other.get(end))))
}

/// The roles that a header gives to its columns, if it names both ends. In a file that is one layer of several,
/// only a column that is called so is a layer.
pub(in crate::io::read) fn roles_of_header(
    header: &Row,
    below: &[Row],
    is_one_layer: bool,
) -> Option<Vec<Role>> {
    let mut roles: Vec<Role> =
        header.iter().map(|heading| role(heading).filter(|&role| role != End).unwrap_or(Skip)).collect();
    ends(header)?.0.into_iter().for_each(|column| roles[column] = End);
    if !roles.contains(&Layer) {
        // Gephi heads a column of Directed and Undirected with Type.
        let is_direction =
            |field: &str| ["directed", "undirected", "mutual"].contains(&keyword(field).as_str());
        let may_stand_in = |column| {
            !is_one_layer && roles[column] == Skip && !below.iter().all(|row| is_direction(row.get(column)))
        };
        let stand_in = layer_attribute(&header.iter().collect::<Vec<_>>(), may_stand_in);
        let named = columns_of(&roles, LayerName);
        (if named.is_empty() { Vec::from_iter(stand_in) } else { named })
            .into_iter()
            .for_each(|column| roles[column] = Layer);
    }
    // Two columns of layers belong to the two ends only if their headings say so.
    let layers = columns_of(&roles, Layer);
    let are_per_end = |&[a, b]: &[usize; 2]| {
        let [a, b] = [a, b].map(|column| header.get(column));
        keyword(a) == keyword(b) || core(a) != core(b)
    };
    let kept = if layers.first_chunk().is_some_and(are_per_end) { 2 } else { 1 };
    layers
        .into_iter()
        .skip(kept)
        .chain(columns_of(&roles, Weight).into_iter().skip(1))
        .for_each(|column| roles[column] = Skip);
    Some(roles)
}

/// Whether a reading gives each heading that has a known meaning that meaning.
pub(in crate::io::read) fn agrees(header: &Row, roles: &[Role]) -> bool {
    header.iter().zip(roles).all(|(heading, &given)| {
        role(heading).is_none_or(|meant| meant == given || (meant, given) == (LayerName, Layer))
    })
}
