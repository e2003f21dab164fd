//! The names, defaults and help of the options structs, from which Python makes its signatures and docstrings.

use hyperplex::options::defaults;
use hyperplex::study::reproduce::{clans, mutual};
use hyperplex::{correlation, embed, generate, io, message, percolation, predict, study};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

/// Each option's name, default as JSON, and help.
type Described = Vec<(String, String, String)>;

#[pyfunction]
pub fn describe(group: &str) -> PyResult<Described> {
    Ok(match group {
        "read" => of::<io::ReadOptions>(),
        "coords" => of::<io::MapOptions>(),
        "info" => of::<study::info::InfoOptions>(),
        "analyze" => of::<study::analysis::AnalyzeOptions>(),
        "embed" => of::<embed::EmbedOptions>(),
        "fit" => of::<embed::FitOptions>(),
        "generate" => of::<generate::GenerateOptions>(),
        "rewire" => of::<generate::RewireOptions>(),
        "theory" => of::<hyperplex::mutual::theory::TheoryOptions>(),
        "spectrum" => of::<correlation::SpectrumOptions>(),
        "zoom" => of::<correlation::ZoomOptions>(),
        "null" => of::<correlation::NmiOptions>(),
        "clans" => of::<correlation::ClanOptions>(),
        "alignment" => of::<correlation::AlignmentOptions>(),
        "attack" => of::<percolation::AttackOptions>(),
        "mutual" => of::<study::mutual::MutualStudyOptions>(),
        "predict" => of::<study::predict::PredictOptions>(),
        "learn" => of::<predict::LearnOptions>(),
        "evaluate" => of::<predict::EvaluateOptions>(),
        "route" => of::<study::route::RouteOptions>(),
        "uncertainty" => of::<study::uncertainty::UncertaintyOptions>(),
        "figures" => of::<hyperplex_report::FigureOptions>(),
        "reproduce_clans" => of::<clans::ReproduceClansOptions>(),
        "reproduce_mutual" => of::<mutual::ReproduceMutualOptions>(),
        _ => return Err(PyKeyError::new_err(group.to_owned())),
    })
}

fn of<T: Default + serde::Serialize + clap::Args>() -> Described {
    let command = T::augment_args(clap::Command::new(""));
    let help = |name: &str| {
        let flag = command.get_arguments().find(|flag| flag.get_id() == name)?;
        let choices: Vec<String> = flag.get_possible_values().iter().map(|it| it.get_name().into()).collect();
        let is_choice = flag.get_action().takes_values() && !choices.is_empty();
        let choices = if is_choice { format!(": {}", choices.join(", ")) } else { String::new() };
        Some(format!("{}{choices}", flag.get_help()?))
    };
    let described = |(name, default): (String, serde_json::Value)| {
        let help = help(&name).unwrap_or_default();
        (name, default.to_string(), help)
    };
    defaults::<T>().into_iter().map(described).collect()
}

/// The variant of an enum that a word names.
pub fn choice<T: serde::de::DeserializeOwned>(name: &str, word: &str) -> hyperplex::Result<T> {
    serde_json::from_value(word.into())
        .map_err(|cause| hyperplex::Error::Parameter(message!("{name}: {cause}")))
}
