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
    let (provenance, options) = (&analysis.provenance, analysis.provenance.known_options());
    let (version, seed, maps) = (escape(&provenance.version), provenance.seed.0, map_source(analysis));
    let steps = provenance.preparation.iter().flat_map(|it| &it.steps);
    let preparation: String = steps.map(|step| format!(" {}", escape(step))).collect();
    let span = |of: fn(&Pair) -> usize| {
        let counts = || analysis.pairs.iter().map(of);
        let [low, high] = [counts().min(), counts().max()].map(Option::unwrap_or_default);
        if low == high { low.to_string() } else { format!("{low} to {high}") }
    };
    let victim = match options.strategy {
        Strategy::Degree => "the node of highest degree in any layer, counted among the survivors",
        Strategy::DegreeFixed => "the node of highest initial degree in any layer",
        Strategy::Sum => "the node of highest total degree, counted among the survivors",
        Strategy::SumFixed => "the node of highest initial total degree",
        Strategy::Random => "a random node",
        Strategy::Dismantle => "the next node of the most harmful order that a short search finds",
    };
    let study = match &analysis.network {
        Some(network) => format!(
            include_str!("assets/network.html"),
            version = version,
            seed = seed,
            preparation = preparation,
            maps = maps,
            victim = victim,
            replicates = network.replicates,
            model = match network.map_dimension() {
                1 => "the S¹/ℍ² model [3]".into(),
                dimension => format!(
                    "the S<sup>{dimension}</sup>/ℍ<sup>{}</sup> model, which extends that of [3]",
                    dimension + 1
                ),
            },
            communities = match network.map_dimension() {
                1 => "are the arcs of the highest modularity",
                _ => "grow from each node's shortest link by the Louvain method",
            },
        ),
        None => format!(
            include_str!("assets/pairs.html"),
            version = version,
            seed = seed,
            preparation = preparation,
            maps = maps,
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
            tests = if provenance.has_verdicts() { include_str!("assets/tests.html") } else { "" },
            victim = victim,
        ),
    };
    let is_annotated = analysis.studies().iter().any(|study| study.about_nodes.annotations.is_some());
    format!(
        include_str!("assets/methods.html"),
        study = study,
        annotations = if is_annotated { include_str!("assets/annotations.html") } else { "" },
        hash = escape(&provenance.input_hash),
        command = escape(&command(analysis)),
    )
}

/// The command that gives these results. It names files without their folders, so the page is the same wherever it was
/// made. `INPUT` and `MAP` stand for what was in memory, or was not recorded.
fn command(analysis: &Analysis) -> String {
    let (provenance, mut words) = (&analysis.provenance, vec!["hyperplex analyze".to_owned()]);
    let input = provenance.input.clone().unwrap_or_default();
    let files = |names: &[String], unknown: &str| {
        let file = |name: &String| {
            quoted(&if name.starts_with('-') && name != "-" { format!("./{name}") } else { name.clone() })
        };
        if names.is_empty() { unknown.into() } else { Vec::from_iter(names.iter().map(file)).join(" ") }
    };
    words.push(files(&input.files, "INPUT"));
    let mut reading = input.options.clone();
    reading.extend(provenance.preparation.iter().flat_map(|it| it.options.clone()));
    reading.iter().for_each(|(name, value)| add_changed_flags(name, value, &Value::Null, &mut words));

    let mut studied: Vec<String> =
        analysis.studies().iter().flat_map(|study| study.mapped.layer_ids()).collect();
    if analysis.pairs.len() > 1 {
        studied.sort_by(|a, b| Names::order(a, b));
        studied.dedup();
    }
    let layers = if provenance.input.is_some() { provenance.chosen_layers.as_ref() } else { Some(&studied) };
    words.extend(layers.map(|layers| format!("--layers={}", quoted(&layers.join(",")))));
    if provenance.maps_given {
        words.push(format!(
            "--coords {}",
            files(&input.maps, &vec!["MAP"; layers.unwrap_or(&studied).len()].join(" "))
        ));
    }
    let [chosen, default] =
        [&provenance.known_options(), &AnalyzeOptions::default()].map(|options| serde_json::json!(options));
    add_changed_flags("", &chosen, &default, &mut words);
    format!("{} --seed={} -o DIR", words.join(" "), provenance.seed.0)
}

/// Each option's flag is named after its field.
fn add_changed_flags(name: &str, chosen: &Value, default: &Value, words: &mut Vec<String>) {
    let flag = name.replace('_', "-");
    match chosen {
        _ if chosen == default => {}
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| add_changed_flags(name, value, &default[name], words))
        }
        Value::String(word) => words.push(format!("--{flag}={}", quoted(word))),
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
