//! Reading maps: `.inf_coord` files, and tables with a node and an angle column.

mod header;
mod memory;
mod table;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::read::sheets;
use super::text::{Files, Text, Zip, file_error, shown_list};
use crate::graph::{Names, Node};
use crate::model::{Coordinates, Map, S1};
use crate::{Error, Message, Result, Term, message};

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub fn read(path: impl AsRef<Path>, options: &MapOptions) -> Result<Self> {
        Self::parse(path.as_ref(), Files::Disk.bytes(path.as_ref())?, options)
    }

    /// Reads a map from a file's bytes. Of a workbook, it is the first sheet.
    pub fn parse(path: &Path, bytes: Vec<u8>, options: &MapOptions) -> Result<Self> {
        let Some(zip) = Zip::open(path, &bytes)? else {
            return table::read(&Text::decode(path, bytes)?, options);
        };
        zip.check_size()?;
        let sheets = sheets(path, &bytes)?;
        table::read(&sheets.first().ok_or_else(|| file_error(path, "the workbook is empty"))?.1, options)
    }

    /// The nodes that all of these maps place.
    pub fn common_names<'a>(maps: impl IntoIterator<Item = &'a Self>) -> Names {
        let mut maps = maps.into_iter();
        let Some(first) = maps.next() else { return Names::default() };
        maps.filter(|map| map.names != first.names).fold(first.names.clone(), |names, map| {
            map.names.find_each(&names).flatten().map(|node| map.names.get(node)).collect()
        })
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
            return Err(self.error(message!(
                "this map has no {lacking}, which this job needs; give a full .inf_coord file, as ",
                Term::Command("embed"),
                " writes"
            )));
        };
        let rows = self.rows(names)?;
        Ok(Map { model, kappa: pick(kappa, &rows), theta: pick(&self.coordinates.theta, &rows) })
    }

    fn rows(&self, names: &Names) -> Result<Vec<Node>> {
        let rows: Vec<Node> = self.names.find_each(names).flatten().collect();
        if rows.len() == names.len() {
            return Ok(rows);
        }
        let remedy = if rows.is_empty() {
            message!(
                "it names its nodes ",
                shown_list(self.names.iter().take(3)),
                ". If those are the network's labels, add ",
                Term::Option("node_labels")
            )
        } else {
            "give a map of the same layer that covers them all".into()
        };
        Err(self.error(
            Message::from(format!(
                "{} of the {} nodes have no coordinates here ({}); ",
                names.len() - rows.len(),
                names.len(),
                shown_list(names.iter().filter(|name| self.names.find(name).is_none())),
            ))
            .then(remedy),
        ))
    }

    fn error(&self, problem: Message) -> Error {
        file_error(&self.path, problem)
    }
}

fn pick(values: &[f64], rows: &[Node]) -> Vec<f64> {
    rows.iter().map(|&row| values[row as usize]).collect()
}
