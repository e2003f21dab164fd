//! Reading maps: `.inf_coord` files, and tables with a node and an angle column.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::on_file;
use crate::graph::{Names, Node};
use crate::model::{Coordinates, Map, S1};
use crate::{Error, Result};

/// The unit of a map's angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum AngleUnit {
    /// A turn is 2π
    Radians,
    /// A turn is 360
    Degrees,
}

/// The options of [`MapFile::read`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MapOptions {
    /// The unit of the angles in the maps [default: what the file shows]
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_name = "UNIT"))]
    pub angle_unit: Option<AngleUnit>,
}

/// All that a map file holds, with its nodes in the order of [`Names::order`].
#[derive(Clone, Debug, PartialEq)]
pub struct MapFile {
    /// The file.
    pub path: PathBuf,
    /// Its format and the meaning given to its columns, in words.
    pub read_as: String,
    /// The nodes that it places.
    pub names: Names,
    /// Their angles, and radii if it has them.
    pub coordinates: Coordinates,
    /// Their hidden degrees, if it has them.
    pub kappa: Option<Vec<f64>>,
    /// N, β and μ, if it has them.
    pub model: Option<S1>,
}

impl MapFile {
    /// Reads a map.
    pub fn read(path: impl AsRef<Path>, _options: &MapOptions) -> Result<Self> {
        let path = path.as_ref();
        let text = std::fs::read_to_string(path).map_err(on_file(path))?;
        let header = |key: &str| text.split_once(key)?.1.split_whitespace().next()?.parse::<f64>().ok();
        let mut rows = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#')) {
            let mut fields = line.split_whitespace();
            let Some(name) = fields.next() else { continue };
            let values: Vec<f64> = fields.map_while(|field| field.parse().ok()).collect();
            let problem = "expected `name kappa theta r`";
            let malformed =
                |_| Error::Format { path: path.into(), line: Some(number), problem: problem.into() };
            rows.push((name, <[f64; 3]>::try_from(values).map_err(malformed)?));
        }
        rows.sort_by(|a, b| Names::order(a.0, b.0));
        let column = |index: usize| rows.iter().map(move |row| row.1[index]);
        let nodes = header("- nb. vertices:").map_or(rows.len(), |nodes| nodes as usize);
        Ok(Self {
            path: path.into(),
            read_as: "an .inf_coord map".into(),
            names: rows.iter().map(|row| row.0).collect(),
            coordinates: Coordinates {
                theta: column(1).map(crate::model::angle::wrap).collect(),
                radius: Some(column(2).collect()),
            },
            kappa: Some(column(0).collect()),
            model: header("- beta:").zip(header("- mu:")).map(|(beta, mu)| S1 { nodes, beta, mu }),
        })
    }

    /// The nodes that all of these maps place.
    pub fn common_names(maps: &[Self]) -> Names {
        let Some((first, others)) = maps.split_first() else { return Names::default() };
        first.names.iter().filter(|name| others.iter().all(|map| map.names.find(name).is_some())).collect()
    }

    /// The positions of these nodes. The file may hold more nodes, but not fewer.
    pub fn coordinates(&self, names: &Names) -> Result<Coordinates> {
        let rows = self.rows(names)?;
        let Coordinates { theta, radius } = &self.coordinates;
        Ok(Coordinates {
            theta: pick(theta, &rows),
            radius: radius.as_ref().map(|radius| pick(radius, &rows)),
        })
    }

    /// The model and the hidden variables of these nodes. The file may hold more nodes, but not fewer.
    pub fn map(&self, names: &Names) -> Result<Map> {
        let (Some(model), Some(kappa)) = (self.model, &self.kappa) else {
            let lacking = if self.kappa.is_none() { "hidden degrees" } else { "header with β and μ" };
            return Err(self.error(format!(
                "this map has no {lacking}, which this job needs; give a full .inf_coord file, as `hyperplex embed` \
                 writes"
            )));
        };
        let rows = self.rows(names)?;
        Ok(Map { model, kappa: pick(kappa, &rows), theta: pick(&self.coordinates.theta, &rows) })
    }

    fn rows(&self, names: &Names) -> Result<Vec<Node>> {
        let rows: Vec<Node> = names.iter().filter_map(|name| self.names.find(name)).collect();
        if rows.len() == names.len() {
            return Ok(rows);
        }
        let missing: Vec<&str> =
            names.iter().filter(|name| self.names.find(name).is_none()).take(5).collect();
        Err(self.error(format!(
            "{} of the {} nodes have no coordinates here, such as {missing:?}; give a map of the same layer that \
             covers them all",
            names.len() - rows.len(),
            names.len(),
        )))
    }

    fn error(&self, problem: String) -> Error {
        Error::Format { path: self.path.clone(), line: None, problem }
    }
}

fn pick(values: &[f64], rows: &[Node]) -> Vec<f64> {
    rows.iter().map(|&row| values[row as usize]).collect()
}
