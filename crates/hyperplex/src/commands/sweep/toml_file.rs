//! A sweep's specification as TOML.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::spec::{Axis, SweepSpec};
use crate::Result;
use crate::io::Files;

/// Reads a sweep's TOML file.
///
/// # Errors
/// If it cannot be read, or is no specification.
pub fn read_sweep_spec(path: &Path) -> Result<SweepSpec> {
    let text = Files::Disk.text(path)?;
    text.content.parse().map_err(|cause: toml::de::Error| match cause.span() {
        Some(span) => text.error_at(span.start, cause.message()),
        None => text.error(cause.message()),
    })
}

impl std::str::FromStr for SweepSpec {
    type Err = toml::de::Error;

    /// Reads TOML.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // JSON values would turn an infinite β into null, so such numbers are carried as text.
        #[derive(Deserialize)]
        struct Parameters {
            #[serde(default)]
            fixed: toml::Table,
            #[serde(default)]
            grid: toml::Table,
        }

        let (mut spec, Parameters { fixed, grid }): (Self, _) =
            (toml::from_str(text)?, toml::from_str(text)?);
        spec.fixed = fixed.iter().map(|(name, value)| (name.clone(), plain(value))).collect();
        for (name, axis) in &mut spec.grid {
            if let (Axis::List(values), Value::Array(given)) = (axis, plain(&grid[name.as_str()])) {
                *values = given;
            }
        }
        Ok(spec)
    }
}

fn plain(value: &toml::Value) -> Value {
    match value {
        toml::Value::Float(number) if !number.is_finite() => number.to_string().into(),
        toml::Value::Array(items) => items.iter().map(plain).collect(),
        other => serde_json::to_value(other).expect("plain data"),
    }
}
