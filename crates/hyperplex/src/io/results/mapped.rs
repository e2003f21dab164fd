//! Multiplexes with their maps, as files that the other commands read.

use super::file_name_part;
use crate::Result;
use crate::correlation::ZoomLevel;
use crate::graph::{Multiplex, Names};
use crate::io::{OutputFolder, write_edges, write_inf_coord};
use crate::study::analysis::{Counterpart, Placement};
use crate::table::Table;

/// The name of the file of a layer's map, without its extension.
pub fn map_stem(layer_id: &str) -> String {
    format!("layer{}", file_name_part(layer_id))
}

/// Writes each layer's map as `layerID.inf_coord` or, if its model is not known, as the table `layerID.tsv`.
/// `prefix` is empty, or a subfolder's name with its `/`.
pub fn write_maps(
    folder: &mut OutputFolder,
    prefix: &str,
    multiplex: &Multiplex,
    maps: &[Placement],
) -> Result<()> {
    let names = &multiplex.names;
    multiplex.layers.iter().zip(maps).try_for_each(|(layer, placement)| {
        let stem = format!("{prefix}{}", map_stem(&layer.id));
        if let Some(map) = placement.map() {
            return folder.write(&format!("{stem}.inf_coord"), |out| write_inf_coord(out, names, &map, &[]));
        }
        let mut table =
            Table::new().with("node", names.iter()).with("theta", placement.theta.iter().copied());
        if let Some(radius) = &placement.radius {
            table = table.with("radius", radius.iter().copied());
        }
        folder.table(&format!("{stem}.tsv"), &table)
    })
}

fn write_mapped(
    folder: &mut OutputFolder,
    prefix: &str,
    multiplex: &Multiplex,
    maps: &[Placement],
) -> Result<()> {
    folder.write(&format!("{prefix}multiplex.edges"), |out| write_edges(out, multiplex))?;
    write_maps(folder, prefix, multiplex, maps)
}

/// Writes `multiplex.edges`, the two maps, and `partners.tsv`.
pub fn write_counterpart(folder: &mut OutputFolder, counterpart: &Counterpart) -> Result<()> {
    write_mapped(folder, "", &counterpart.multiplex, &counterpart.maps)?;
    folder.table("partners.tsv", &counterpart.partner_table())
}

/// Writes `multiplex.edges` and the angles in `level1`, `level2`, …, and `members.tsv`, which has the supernode of each
/// of the original's `names` at each level.
pub fn write_zoom(folder: &mut OutputFolder, names: &Names, levels: &[ZoomLevel]) -> Result<()> {
    let mut members = Table::new().with("node", names.iter());
    for (number, level) in (1..).zip(levels) {
        let maps: Vec<Placement> = level.angles.iter().cloned().map(Placement::from).collect();
        write_mapped(folder, &format!("level{number}/"), &level.multiplex, &maps)?;
        members =
            members.with(format!("level{number}"), level.supernodes.iter().map(|supernode| supernode + 1));
    }
    folder.table("members.tsv", &members)
}
