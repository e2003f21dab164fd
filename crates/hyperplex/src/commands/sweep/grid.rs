//! The points of a sweep: every combination of its axes' values.

use serde_json::Value;

use super::spec::SweepSpec;
use crate::generate::GenerateOptions;
use crate::options::{Named, defaults, from_named};
use crate::table::Table;
use crate::{Result, require};

#[derive(Clone, Debug)]
pub(super) struct Grid {
    fixed: Vec<(Key, Value)>,
    axes: Vec<(Key, Vec<Value>)>,
}

/// An option, or one item of an option's list.
#[derive(Clone, Debug)]
struct Key {
    name: String,
    option: String,
    /// The layer, or pair of consecutive layers, counted from 1.
    item: Option<usize>,
}

impl Key {
    fn new(name: &str) -> Self {
        let name = name.replace('-', "_");
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_list = defaults::<GenerateOptions>().get(stem).is_some_and(Value::is_array);
        let item = name[stem.len()..].parse().ok().filter(|_| is_list);
        Self { option: if item.is_some() { stem.into() } else { name.clone() }, item, name }
    }
}

impl Grid {
    pub fn new(spec: &SweepSpec) -> Result<Self> {
        let fixed = spec.fixed.iter().map(|(name, value)| (Key::new(name), value.clone())).collect();
        let axes = spec.grid.iter().map(|(name, axis)| Ok((Key::new(name), axis.values(name)?)));
        let grid = Self { fixed, axes: axes.collect::<Result<_>>()? };
        let keys: Vec<&Key> =
            grid.fixed.iter().map(|it| &it.0).chain(grid.axes.iter().map(|it| &it.0)).collect();
        for Key { option, item, name } in &keys {
            let mut items: Vec<_> =
                keys.iter().filter(|key| key.option == *option).map(|key| key.item).collect();
            items.sort();
            let is_whole_list = items.len() > 1 && items.iter().copied().eq((1..=items.len()).map(Some));
            require!(item.is_some() || items.len() == 1, "{name} is set twice; keep one");
            require!(
                item.is_none() || is_whole_list,
                "{name} sets one item of a list; set each of {option}1, {option}2, … once, in [fixed] or [grid]"
            );
        }
        Ok(grid)
    }

    pub fn point_count(&self) -> usize {
        self.axes.iter().fold(1, |count, (_, values)| count.saturating_mul(values.len()))
    }

    /// Which of an axis's values a point has.
    fn step(&self, axis: usize, point: usize) -> usize {
        let stride: usize = self.axes[axis + 1..].iter().map(|(_, values)| values.len()).product();
        point / stride % self.axes[axis].1.len()
    }

    fn varied(&self, point: usize) -> impl Iterator<Item = (&Key, &Value)> {
        self.axes.iter().enumerate().map(move |(axis, (key, values))| (key, &values[self.step(axis, point)]))
    }

    pub fn model(&self, point: usize) -> Result<GenerateOptions> {
        let mut settings: Vec<_> =
            self.fixed.iter().map(|it| (&it.0, &it.1)).chain(self.varied(point)).collect();
        settings.sort_by_key(|(key, _)| key.item);
        let mut named = Named::new();
        for (key, value) in settings {
            let empty = || if key.item.is_some() { Value::Array(Vec::new()) } else { Value::Null };
            match named.entry(&key.option).or_insert_with(empty) {
                Value::Array(items) => items.push(value.clone()),
                whole => *whole = value.clone(),
            }
        }
        from_named(&named)
    }

    /// The words with which a message about a point begins.
    pub fn place(&self, point: usize) -> String {
        let values: Vec<String> =
            self.varied(point).map(|(key, value)| format!("{} = {value}", key.name)).collect();
        if values.is_empty() { String::new() } else { format!("at {}: ", values.join(", ")) }
    }

    /// A column for each axis, and a row for each of these points.
    pub fn table(&self, points: &[usize]) -> Table {
        let whole = defaults::<GenerateOptions>();
        self.axes.iter().enumerate().fold(Table::new(), |table, (axis, (key, values))| {
            let rows = points.iter().map(|&point| &values[self.step(axis, point)]);
            if !values.iter().all(|value| number(value).is_some()) {
                table.with(&key.name, rows.map(text))
            } else if whole.get(&key.option).is_some_and(Value::is_array) {
                table.with(&key.name, rows.map(number))
            } else {
                table.with(&key.name, rows.map(|value| Some(number(value)? as i64)))
            }
        })
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

/// A value as the command line takes it.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}
