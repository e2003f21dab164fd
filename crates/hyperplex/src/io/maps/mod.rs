//! Reading maps: `.inf_coord` files, and tables with a node and its angle or position.

mod degrees;
mod header;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::read::{Input, sheets};
use super::text::{Files, Text, Zip, file_error};
use crate::{Result, Seed};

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

/// The options of [`read_map`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MapOptions {
    /// The unit of the angles in the maps [default: what the file shows]
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_name = "UNIT"))]
    pub angle_unit: Option<AngleUnit>,
}

/// Reads a map, as a multiplex of one layer with no links; see [`Multiplex::with_maps`](crate::Multiplex::with_maps).
pub fn read_map(path: impl AsRef<Path>, options: &MapOptions) -> Result<Input> {
    parse_map(path.as_ref(), Files::Disk.bytes(path.as_ref())?, options)
}

/// Reads a map from a file's bytes. Of a workbook, it is the first sheet.
pub fn parse_map(path: &Path, bytes: Vec<u8>, options: &MapOptions) -> Result<Input> {
    table::read(&text_of(path, bytes)?, options)
}

/// [`read_map`], or for a table of nodes and κ alone, [the map with random angles](crate::Multiplex::of_hidden_degrees).
pub fn read_map_or_degrees(path: impl AsRef<Path>, options: &MapOptions, seed: Seed) -> Result<Input> {
    let text = text_of(path.as_ref(), Files::Disk.bytes(path.as_ref())?)?;
    degrees::read(&text, seed)?.map_or_else(|| table::read(&text, options), Ok)
}

fn text_of(path: &Path, bytes: Vec<u8>) -> Result<Text> {
    let Some(zip) = Zip::open(path, &bytes)? else { return Text::decode(path, bytes) };
    zip.check_size()?;
    Ok(sheets(path, &bytes)?.into_iter().next().ok_or_else(|| file_error(path, "the workbook is empty"))?.1)
}
