//! A generated multiplex with its true maps.

use crate::Result;
use crate::generate::Planted;
use crate::io::{OutputFolder, write_edges, write_inf_coord};

/// Writes `multiplex.edges` and `layer1.inf_coord`, …. `prefix` is empty, or a subfolder's name with its `/`.
pub fn write_planted(folder: &mut OutputFolder, prefix: &str, planted: &Planted) -> Result<()> {
    let Planted { multiplex, maps } = planted;
    folder.write(&format!("{prefix}multiplex.edges"), |out| write_edges(out, multiplex))?;
    (1..).zip(maps).try_for_each(|(layer, map): (usize, _)| {
        folder.write(&format!("{prefix}layer{layer}.inf_coord"), |out| {
            write_inf_coord(out, &multiplex.names, map, &[])
        })
    })
}

/// Adds the demo's network to the subfolder `planted`, as a job of its own that a later analysis leaves in place.
pub fn write_demo_network(folder: &mut OutputFolder, planted: &Planted) -> Result<()> {
    let analysis = folder.begin_job("demo");
    write_planted(folder, "planted/", planted)?;
    folder.begin_job(&analysis);
    Ok(())
}
