//! What layers and pairs are called where there is little room.

use hyperplex::Multiplex;
use hyperplex::commands::Analysis;

/// The most characters of a short title.
const LONGEST: usize = 24;

/// What a layer is called: its name, or "layer 2" if that is only a number.
pub(crate) fn layer_title(name: &str) -> String {
    if name.parse::<u64>().is_ok() { format!("layer {name}") } else { name.into() }
}

pub(crate) fn layer_titles(multiplex: &Multiplex) -> Vec<String> {
    multiplex.layers().iter().map(|layer| layer_title(&layer.name)).collect()
}

/// The layers' titles. A long one is cut to its start, and the stretch where it parts from the one most like it.
pub(crate) fn short_titles(multiplex: &Multiplex) -> Vec<String> {
    let titles: Vec<Vec<char>> =
        layer_titles(multiplex).iter().map(|title| title.chars().collect()).collect();
    let shorten = |title: &Vec<char>| {
        let shared = |other: &Vec<char>| title.iter().zip(other).take_while(|(a, b)| a == b).count();
        let parting = titles.iter().filter(|&other| other != title).map(shared).max().unwrap_or(0);
        if title.len() <= LONGEST {
            return String::from_iter(title);
        } else if parting < LONGEST - 6 {
            return String::from_iter(&title[..LONGEST - 1]) + "…";
        }
        let start = (parting - 6).min(title.len() - 14);
        let more = if start + 14 < title.len() { "…" } else { "" };
        format!("{}…{}{more}", String::from_iter(&title[..8]), String::from_iter(&title[start..start + 14]))
    };
    titles.iter().map(shorten).collect()
}

/// What marks each pair in a plot: its layers' ids or, if any are long, its number.
pub(crate) fn pair_marks(analysis: &Analysis) -> Vec<String> {
    let ids: Vec<String> = analysis.pairs.iter().map(|pair| pair.duplex.layer_ids().join(",")).collect();
    if ids.iter().all(|it| it.chars().count() <= 7) {
        ids
    } else {
        (1..=ids.len()).map(|number| format!("#{number}")).collect()
    }
}

/// The files of the input, if it had any.
pub(crate) fn input_title(analysis: &Analysis) -> Option<String> {
    let name = |file: &String| if file == "-" { "standard input".into() } else { file.clone() };
    match &analysis.provenance.input.as_ref()?.files[..] {
        [] => None,
        [first, _, _, _, rest @ ..] => Some(format!("{} and {} more files", name(first), rest.len() + 3)),
        files => Some(Vec::from_iter(files.iter().map(name)).join(", ")),
    }
}
