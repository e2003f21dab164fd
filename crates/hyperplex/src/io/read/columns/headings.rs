//! The words that head the columns of edge lists.

use foldhash::HashSet;

use super::role::Role::{self, End, Layer, LayerName, Links, Sign, Skip, Time, Weight};
use super::role::columns_of;
use crate::io::read::clock::Clock;
use crate::io::text::{Row, amount, is_cell, keyword, number};

#[rustfmt::skip]
const ENDS: &[&str] = &[
    "source", "target", "src", "dst", "dest", "tgt", "trg", "from", "to", "origin", "destination", "sender",
    "receiver", "recipient", "ego", "alter", "head", "tail", "level0", "level1",
];
/// Words that mean an end only if a header has none of [`ENDS`], and that could be the names of nodes.
const VAGUE_ENDS: &[&str] = &["", "u", "v", "i", "j", "a", "b", "1", "2", "start", "end"];
/// The words for the second end. Whether that is a head or a tail depends on the field.
#[rustfmt::skip]
const TARGETS: &[&str] = &[
    "target", "dst", "dest", "tgt", "trg", "to", "destination", "receiver", "recipient", "alter", "v", "j", "end",
];
/// From the likeliest.
const TIMES: &[&str] = &["timestamp", "datetime", "time", "date", "ts", "t", "year"];
const FILLERS: &[&str] = &["node", "vertex", "actor", "index", "id", "name", "label"];
const WEIGHTS: &[&str] = &["w", "weight", "weights", "edgeweight", "linkweight"];
/// Words that mean the weight only if nothing is called so.
const QUANTITIES: &[&str] =
    &["value", "count", "n", "freq", "frequency", "strength", "score", "rating", "amount"];
/// Words for numbers whose 0 says nothing of whether there is a link, or that fall as a link grows stronger.
#[rustfmt::skip]
const NO_WEIGHTS: &[&str] = &[
    "id", "index", "unnamed", "row", "key", "networkxkey", "time", "timestamp", "t", "ts", "date", "year",
    "month", "week", "day", "hour", "wave", "period", "step", "start", "end", "dir", "directed", "type",
    "timeset", "pvalue", "pval", "padj", "qvalue", "fdr", "evalue", "distance", "dist", "length", "cost",
];
/// What "directed" and "undirected" share in each of Gephi's languages, for the column that it heads with Type.
#[rustfmt::skip]
const DIRECTIONS: &[&str] = &[
    "directed", "mutual", "dirig", "gericht", "orient", "irányít", "řízen", "yönlü", "yönsüz", "режис",
    "ориент", "向",
];
/// Words that mean the layer only if nothing is called so, from the likeliest.
#[rustfmt::skip]
const LAYER_STAND_INS: &[&str] = &[
    "l", "relation", "relationship", "relationtype", "edgetype", "linktype", "tietype", "interactiontype",
    "interaction", "network", "type", "etype", "kind", "key", "networkxkey", "var3",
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

/// Whether a heading is a word for the second end of a link.
pub(super) fn is_target(heading: &str) -> bool {
    TARGETS.contains(&core(heading).as_str())
}

/// Whether a heading is a usual word for a weight.
pub(in crate::io::read) fn is_quantity(heading: &str) -> bool {
    QUANTITIES.contains(&keyword(heading).as_str())
}

/// Whether a heading is not that of an id, a time, or something about one end.
pub(super) fn may_be_weight(heading: &str) -> bool {
    let mut words =
        heading.split(|letter: char| !letter.is_alphanumeric()).map(keyword).filter(|it| !it.is_empty());
    let word = keyword(heading);
    !word.is_empty()
        && !NO_WEIGHTS.contains(&word.trim_start_matches("edge"))
        && !words.any(|word| {
            ["id", "index", "unnamed", "time", "date"].contains(&word.as_str())
                || ENDS.contains(&word.as_str())
        })
}

/// Whether some columns are headed as the ends are, like `age1, age2` beside `id1, id2`.
pub(super) fn are_paired_alike(header: &Row, ends: &[usize], columns: &[usize]) -> bool {
    let ending = |&column: &usize| keyword(header.get(column)).pop();
    ends.iter().map(ending).eq(columns.iter().map(ending))
}

/// Whether a heading is the empty one that R and pandas write above the rows' names.
pub(in crate::io::read) fn is_corner(heading: &str) -> bool {
    ["", "unnamed0"].contains(&keyword(heading).as_str())
}

/// Whether a column under a word such as `type` or `key` holds layers, and not directions or a name for each link.
fn holds_layers(heading: &str, values: &[&str]) -> bool {
    let is_direction = |value: &&str| DIRECTIONS.iter().any(|stem| keyword(value).contains(stem));
    let is_unique = values.len() > 10 && values.iter().collect::<HashSet<_>>().len() == values.len();
    // NetworkX counts the edges between two nodes, unless they were given keys.
    let is_count = keyword(heading).ends_with("key") && values.iter().any(|value| number(value).is_some());
    !(values.iter().all(is_direction) || is_unique || is_count)
}

/// The pairs of headings that differ only in ending with 1 and 2, or a and b.
fn paired_headings(header: &Row) -> impl Iterator<Item = [usize; 2]> {
    let words: Vec<String> = header.iter().take(50).map(keyword).collect();
    (0..words.len()).filter(|&first| role(header.get(first)).is_none_or(|role| role == End)).filter_map(
        move |first| {
            [('1', '2'), ('a', 'b')].into_iter().find_map(|(one, other)| {
                let stem =
                    words[first].strip_suffix(one).filter(|stem| stem.ends_with(char::is_alphabetic))?;
                Some([first, words.iter().position(|word| word.strip_suffix(other) == Some(stem))?])
            })
        },
    )
}

/// Another pair of headings that could be the ends, as where a table has several kinds of id.
pub(in crate::io::read) fn other_pair(header: &Row, ends: [usize; 2]) -> Option<[usize; 2]> {
    paired_headings(header).find(|pair| *pair != ends && are_paired_alike(header, &ends, pair))
}

/// Whether headings only count the columns, as R's `V1 V2 V3` and the `,0,1` of pandas do.
pub(in crate::io::read) fn only_counts(header: &Row) -> bool {
    let has_index = header.get(0).is_empty();
    let words: Vec<String> = header.iter().skip(usize::from(has_index)).take(50).map(keyword).collect();
    let counts_from =
        |first: usize, stem: &str| (first..).zip(&words).all(|(n, word)| *word == format!("{stem}{n}"));
    let stems = ["v", "x", "var", "col", "column", "field"];
    words.len() > 2 && stems.iter().any(|stem| counts_from(1, stem))
        || has_index && words.len() > 1 && counts_from(0, "")
}

/// The two columns that a header names as ends, and whether no node could be called so.
pub(in crate::io::read) fn ends(header: &Row) -> Option<([usize; 2], bool)> {
    if only_counts(header) {
        return None;
    } else if header.iter().eq(["", "", "0"]) {
        // So pandas heads a stacked matrix.
        return Some(([0, 1], true));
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
    paired_headings(header).take(1).chain(<[usize; 2]>::try_from(all)).min().map(|ends| (ends, false))
}

/// Whether a row has words that head a list of links, and that no nodes would be called.
pub(in crate::io::read) fn names_links(row: &Row) -> bool {
    let is_layer = |field: &str| role(field) == Some(Layer) && core(field) == "layer";
    let is_weight = |field: &str| role(field) == Some(Weight) && field.len() > 1;
    ends(row).is_some_and(|(_, is_plain)| is_plain || row.iter().any(is_weight))
        || row.len() > 2 && row.iter().any(is_layer)
}

/// Whether a row's words are those of a header, and not the names of two nodes like those below it.
pub(in crate::io::read) fn is_header(row: &Row, below: &[Row]) -> bool {
    if only_counts(row) || ends(row).is_some_and(|(_, is_plain)| is_plain) {
        return true;
    } else if row.iter().any(|field| number(field).is_some() || field.starts_with('{')) {
        return false;
    } else if names_links(row)
        || row.len() == 3 && is_quantity(row.get(2)) && below.iter().any(|it| amount(it.get(2)).is_some())
    {
        return true;
    }
    let Some((ends, _)) = ends(row) else { return false };
    let stem = |field: &str| {
        let mut word = keyword(field);
        word.pop();
        word.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned()
    };
    let own_stem = stem(row.get(ends[0]));
    let is_alike = |field: &str| {
        number(field).is_none() && (stem(field) == own_stem || ends.iter().any(|&end| row.get(end) == field))
    };
    !below.is_empty() && !below.iter().any(|other| ends.iter().any(|&end| is_alike(other.get(end))))
}

/// The roles that a header gives to its columns, if it names both ends. In a file that is one layer of several,
/// only a column that is called so is a layer.
pub(in crate::io::read) fn roles_of_header(
    header: &Row,
    below: &[Row],
    is_one_layer: bool,
) -> Option<Vec<Role>> {
    let (ends, is_plain) = ends(header)?;
    let values = |column: usize| below.iter().map(move |row| row.get(column));
    // Numbers under `L1, L2` that follow two columns of names are about those.
    let are_words = |column| !values(column).any(is_cell);
    if !is_plain && ends[0] > 1 && (0..2).all(are_words) && values(ends[0]).all(is_cell) {
        return None;
    }
    let own = |heading| role(heading).filter(|&role| role != End).unwrap_or(Skip);
    let mut roles: Vec<Role> = header.iter().map(own).collect();
    ends.into_iter().for_each(|column| roles[column] = End);
    let signs = header.iter().position(|heading| keyword(heading) == "sign");
    if let Some(column) = signs.filter(|&it| values(it).all(|value| ["+", "-", "−", ""].contains(&value))) {
        roles[column] = Sign;
    }
    let timed = TIMES.iter().filter_map(|&word| header.iter().position(|heading| keyword(heading) == word));
    let is_unread = |&column: &usize| values(column).any(|value| Clock::default().read(value, true).is_err());
    if let Some(column) = timed.min_by_key(is_unread) {
        roles[column] = Time;
    }
    // Under `layer1, layer2` stand either each end's layer, which is often the same, or each layer's links.
    if let [a, b] = columns_of(&roles, Layer)[..] {
        let is_off = |value: &str| amount(value).map_or(value.is_empty(), |value| value == 0.0);
        let has_more = header.iter().filter(|heading| keyword(heading).starts_with("layer")).count() > 2;
        let off = || values(a).zip(values(b)).map(|(a, b)| usize::from(is_off(a)) + usize::from(is_off(b)));
        if keyword(header.get(a)).starts_with("layer")
            && off().any(|count| count == 1)
            && (has_more || off().all(|count| count < 2))
        {
            (roles[a], roles[b]) = (Skip, Skip);
            return Some(roles);
        }
    }
    if !roles.contains(&Layer) {
        let may_stand_in = |&column: &usize| {
            let present: Vec<&str> = values(column).filter(|value| !value.is_empty()).collect();
            !is_one_layer && roles[column] == Skip && holds_layers(header.get(column), &present)
        };
        let words: Vec<String> = header.iter().map(keyword).collect();
        let stand_in = LAYER_STAND_INS
            .iter()
            .find_map(|word| words.iter().position(|it| it == word).filter(may_stand_in));
        let named = columns_of(&roles, LayerName);
        named.iter().chain(&stand_in.filter(|_| named.is_empty())).for_each(|&it| roles[it] = Layer);
    }
    // Two columns of layers belong to the two ends only if their headings say so.
    let layers = columns_of(&roles, Layer);
    let are_per_end = |&[a, b]: &[usize; 2]| {
        let [a, b] = [a, b].map(|column| header.get(column));
        keyword(a) == keyword(b) || core(a) != core(b)
    };
    let kept = if layers.first_chunk().is_some_and(are_per_end) { 2 } else { 1 };
    let weights = columns_of(&roles, Weight);
    layers.iter().skip(kept).chain(weights.iter().skip(1)).for_each(|&column| roles[column] = Skip);
    Some(roles)
}

/// Whether a reading gives each heading that has a known meaning that meaning.
pub(super) fn agrees(header: &Row, roles: &[Role]) -> bool {
    header.iter().zip(roles).all(|(heading, &given)| {
        match role(heading).or(is_quantity(heading).then_some(Weight)) {
            Some(meant) => meant == given || matches!((meant, given), (LayerName, Layer) | (Layer, Links)),
            None => given != End || keyword(heading) != "label",
        }
    })
}
