//! Options by the names that the command line gives them, for callers that hold them as plain values.
//!
//! An options struct nests the options of its parts, while a command's flags are one flat list. The struct's own
//! default, serialised, shows where each name belongs and whether it takes a list.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Result, message};

/// Values by name.
pub type Named = serde_json::Map<String, Value>;

/// Every option of `T`, with its default.
pub fn defaults<T: Default + Serialize>() -> Named {
    flattened(serde_json::to_value(T::default()).expect("plain data"))
}

/// The options whose values are not their defaults.
pub(crate) fn changed<T: Default + Serialize>(options: &T) -> Named {
    let (mut named, defaults) = (flattened(serde_json::json!(options)), defaults::<T>());
    named.retain(|name, value| defaults.get(name) != Some(value));
    named
}

/// The options in a serialised struct and its parts, as one list.
pub(crate) fn flattened(mut tree: Value) -> Named {
    leaves(&mut tree).into_iter().map(|(name, value)| (name.clone(), value.take())).collect()
}

/// The options with these values, and defaults for the rest.
///
/// As on the command line, one value serves as a list of one, `1e6` as a whole number, and `-` as `_` in a name.
/// A null leaves the default.
///
/// ```
/// use hyperplex::commands::AnalyzeOptions;
///
/// let given = serde_json::json!({"nulls": 19, "beta": 2.5});
/// let options: AnalyzeOptions = hyperplex::options::from_named(given.as_object().unwrap())?;
/// assert_eq!((options.nulls, options.embed.beta), (Some(19), Some(2.5)));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If `T` has no option of a name, or its value is of the wrong kind.
pub fn from_named<T: Default + Serialize + DeserializeOwned>(given: &Named) -> Result<T> {
    let mut options = T::default();
    let mut tree = serde_json::to_value(&options).expect("plain data");
    for (name, value) in given {
        let wanted = name.replace('-', "_");
        let Some((_, place)) = leaves(&mut tree).into_iter().find(|(name, _)| **name == wanted) else {
            let known = Vec::from_iter(defaults::<T>().into_iter().map(|(name, _)| name)).join(", ");
            return Err(Error::Parameter(message!("there is no option {name:?}; use {known}")));
        };
        if !value.is_null() {
            *place = shaped_like(place, value);
            options = T::deserialize(&tree)
                .map_err(|cause| Error::Parameter(refusal(name, value, &cause).into()))?;
        }
    }
    Ok(options)
}

fn leaves(tree: &mut Value) -> Vec<(&String, &mut Value)> {
    let fields = tree.as_object_mut().into_iter().flatten();
    fields.flat_map(|(name, it)| if it.is_object() { leaves(it) } else { vec![(name, it)] }).collect()
}

fn shaped_like(default: &Value, value: &Value) -> Value {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    match (default, value) {
        (_, Value::Array(items)) => items.iter().map(|item| shaped_like(&Value::Null, item)).collect(),
        (Value::Array(_), _) => vec![shaped_like(&Value::Null, value)].into(),
        (Value::String(_), Value::Number(number)) => number.to_string().into(),
        (_, Value::Number(number)) if number.is_f64() => {
            let whole = number.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < EXACT);
            whole.map_or_else(|| value.clone(), |whole| (whole as i64).into())
        }
        _ => value.clone(),
    }
}

/// Serde's complaint, in the user's terms instead of Rust's.
fn refusal(name: &str, value: &Value, cause: &serde_json::Error) -> String {
    let cause = cause.to_string();
    let expected = match cause.split_once(", expected ") {
        Some((_, "usize" | "u32" | "u64")) => "a whole number from 0",
        Some((_, "f64")) => "one finite number",
        Some((_, expected)) => expected,
        None => "a number",
    };
    format!("{name} cannot be {value}; give {expected}")
}

/// Refuses more threads than any machine could use, which would take minutes only to start.
///
/// # Errors
/// If there are over 4,096.
pub fn check_threads(threads: std::num::NonZeroUsize) -> Result<()> {
    crate::error::within("threads", "the number of threads", threads.get(), 1..=4096)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::commands::AnalyzeOptions;
    use crate::correlation::Estimator;
    use crate::generate::GenerateOptions;

    fn parsed<T: Default + Serialize + DeserializeOwned>(given: Value) -> Result<T> {
        from_named(given.as_object().unwrap())
    }

    #[test]
    fn values_are_taken_as_on_the_command_line() {
        let given = json!({"nodes": 1e6, "beta": [2, "inf"], "mean-degree": 6.5, "layers": null});
        let (beta, mean_degree) = (vec![2.0, f64::INFINITY], vec![6.5]);
        let expected = GenerateOptions { nodes: 1_000_000, beta, mean_degree, ..Default::default() };
        assert_eq!(parsed::<GenerateOptions>(given).unwrap(), expected);
        let nested: AnalyzeOptions = parsed(json!({"estimator": 1})).unwrap();
        assert_eq!(nested.spectrum.nmi.estimator, Estimator::First);
    }

    #[test]
    fn a_refusal_names_the_option_and_the_remedy() {
        let refusal = |given| parsed::<AnalyzeOptions>(given).unwrap_err().to_string();
        assert_eq!(refusal(json!({"nulls": -1})), "nulls cannot be -1; give a whole number from 0");
        assert!(refusal(json!({"method": "best"})).contains("`anneal` or `mercator`"));
        assert!(refusal(json!({"null": 5})).starts_with("there is no option \"null\"; use pairs, "));
    }
}
