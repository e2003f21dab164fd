//! Reading a multiplex.

mod record;

use std::collections::BTreeMap;
use std::path::Path;

pub use record::{Dropped, Reading, Source};
use serde::{Deserialize, Serialize};

use super::on_file;
use crate::graph::{Layer, Multiplex, Names};
use crate::{Error, Progress, Result};

/// The options of [`read_multiplex`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// What each column of an edge list holds, such as layer,u,v,w [default: what the file shows]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROLES"))]
    pub columns: Option<String>,
}

/// A multiplex, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// The layers and the names of the nodes that have links.
    pub multiplex: Multiplex,
    /// Each node's label, where the input gives labels as well as names.
    pub labels: Option<Names>,
    /// How the files were read, and what was dropped.
    pub reading: Reading,
}

/// Reads one multiplex file, or one file per layer.
pub fn read_multiplex(
    paths: &[impl AsRef<Path>],
    _options: &ReadOptions,
    _progress: &dyn Progress,
) -> Result<Input> {
    let texts: Vec<String> = paths
        .iter()
        .map(|path| std::fs::read_to_string(path).map_err(on_file(path.as_ref())))
        .collect::<Result<_>>()?;
    let ids: Vec<String> = (1..=paths.len()).map(|id| id.to_string()).collect();
    let mut layers: BTreeMap<(usize, &str), Vec<[&str; 2]>> = BTreeMap::new();
    let mut reading = Reading::default();
    for ((path, text), id) in paths.iter().zip(&texts).zip(&ids) {
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#')) {
            let (layer, ends) = match line
                .split([' ', '\t', ','])
                .filter(|f| !f.is_empty())
                .collect::<Vec<_>>()[..]
            {
                [] => continue,
                [u, v] => (id.as_str(), [u, v]),
                [layer, u, v] | [layer, u, v, _] => (layer, [u, v]),
                _ => {
                    let problem = "expected `u v` or `layer u v [w]`".into();
                    return Err(Error::Format { path: path.as_ref().into(), line: Some(number), problem });
                }
            };
            layers.entry((layer.len(), layer)).or_default().push(ends);
        }
        reading.sources.push(Source { path: path.as_ref().into(), read_as: "an edge list".into() });
    }
    let mut index: foldhash::HashMap<&str, u32> =
        layers.values().flatten().flatten().map(|&name| (name, 0)).collect();
    let mut names: Vec<&str> = index.keys().copied().collect();
    names.sort_unstable_by(|a, b| Names::order(a, b));
    index.extend(names.iter().copied().zip(0..));
    let layers = layers
        .iter()
        .map(|(&(_, id), edges)| {
            Layer::new(id, id, edges.iter().map(|ends| ends.map(|name| index[name])).collect())
        })
        .collect();
    Ok(Input { multiplex: Multiplex { names: names.into_iter().collect(), layers }, labels: None, reading })
}
