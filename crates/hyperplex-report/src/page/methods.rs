//! How the results were obtained.

use hyperplex::commands::{Analysis, AnalyzeOptions, NullOrder, Pair};
use hyperplex::embed::Method;
use hyperplex::graph::Names;
use hyperplex::percolation::Strategy;
use serde_json::Value;

use super::html::escape;

/// Ends the sentence "The maps …".
pub(super) fn map_source(analysis: &Analysis) -> &'static str {
    match analysis.provenance.known_options().embed.method {
        _ if analysis.provenance.maps_given => "were supplied with <code>--coords</code>",
        Method::Anneal => "were found by the <code>anneal</code> method",
        Method::Mercator => "were found by the <code>mercator</code> method",
    }
}

pub(super) fn methods(analysis: &Analysis) -> String {
    let options = &analysis.provenance.known_options();
    let span = |of: fn(&Pair) -> usize| {
        let counts = || analysis.pairs.iter().map(of);
        let [low, high] = [counts().min(), counts().max()].map(Option::unwrap_or_default);
        if low == high { low.to_string() } else { format!("{low} to {high}") }
    };
    format!(
        include_str!("assets/methods.html"),
        version = escape(&analysis.provenance.version),
        seed = analysis.provenance.seed.0,
        preparation = escape(
            &analysis
                .provenance
                .preparation
                .iter()
                .flat_map(|it| &it.steps)
                .map(|it| format!(" {it}"))
                .collect::<String>()
        ),
        maps = map_source(analysis),
        replicates = span(|pair| pair.replicates),
        nulls = span(|pair| pair.nulls),
        estimator = options.spectrum.nmi.estimator as usize + 1,
        neighbours = options.spectrum.nmi.neighbours,
        block = options.spectrum.block,
        origins = options
            .spectrum
            .origin
            .map_or("random origins".into(), |origin| format!("from the origin {origin}")),
        order = match options.null_order {
            NullOrder::Own => "by its own degrees",
            NullOrder::Original => "in the original's order",
        },
        tests = if analysis.provenance.has_verdicts() { include_str!("assets/tests.html") } else { "" },
        victim = match options.strategy {
            Strategy::Degree => "the node of highest degree in any layer, counted among the survivors",
            Strategy::DegreeFixed => "the node of highest initial degree in any layer",
            Strategy::Sum => "the node of highest total degree, counted among the survivors",
            Strategy::SumFixed => "the node of highest initial total degree",
            Strategy::Random => "a random node",
        },
        hash = escape(&analysis.provenance.input_hash),
        command = escape(&command(analysis)),
    )
}

/// The command that gives these results. It is made from the stored options and holds no path, so the page is the same
/// wherever and however it was made.
fn command(analysis: &Analysis) -> String {
    let mut layers: Vec<String> = analysis.pairs.iter().flat_map(|pair| pair.duplex.layer_ids()).collect();
    if analysis.pairs.len() > 1 {
        layers.sort_by(|a, b| Names::order(a, b));
        layers.dedup();
    }
    let mut words = vec![format!("hyperplex analyze INPUT --layers={}", quoted(&layers.join(",")))];
    for (name, value) in analysis.provenance.preparation.iter().flat_map(|it| &it.options) {
        add_changed_flags(name, value, &Value::Null, &mut words);
    }
    if analysis.provenance.maps_given {
        words.push(format!("--coords{}", " MAP".repeat(layers.len())));
    }
    let [chosen, default] = [&analysis.provenance.known_options(), &AnalyzeOptions::default()]
        .map(|options| serde_json::json!(options));
    add_changed_flags("", &chosen, &default, &mut words);
    format!("{} --seed={} -o DIR", words.join(" "), analysis.provenance.seed.0)
}

/// Each option's flag is named after its field.
fn add_changed_flags(name: &str, chosen: &Value, default: &Value, words: &mut Vec<String>) {
    let flag = name.replace('_', "-");
    match chosen {
        _ if chosen == default => {}
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| add_changed_flags(name, value, &default[name], words))
        }
        Value::String(word) => words.push(format!(
            "--{flag}={}",
            quoted(&if default.is_string() { word.replace('_', "-") } else { word.clone() })
        )),
        Value::Array(items) => {
            items.iter().for_each(|item| add_changed_flags(name, item, &Value::Null, words))
        }
        Value::Bool(_) => words.push(format!("--{flag}")),
        number => words.push(format!("--{flag}={number}")),
    }
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain =
        word.chars().all(|character| character.is_ascii_alphanumeric() || ",._-".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
