//! The names, defaults and help of the options structs, from which Python makes its signatures and docstrings.

use hyperplex::message;
use hyperplex::options::defaults;

/// Each option's name, default as JSON, and help.
pub type Described = Vec<(String, String, String)>;

pub fn described<T: Default + serde::Serialize + clap::Args>() -> Described {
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
