//! How well a map explains a layer.

use std::path::Path;

use super::nodes::component;
use super::results::{Results, json, write_tables};
use crate::embed::{Fit, FitOptions};
use crate::io::{OutputFolder, read_json};
use crate::table::Table;
use crate::{Multiplex, Result, Run, message};

const FILE: &str = "fit.json";

/// The [fit](crate::embed::fit) of one layer's map, on those nodes of the layer's largest component that it places.
///
/// ```
/// use hyperplex::commands::{demo_network, fit};
///
/// let run = hyperplex::Run::default();
/// let layer = demo_network(run)?.select(&["1"])?;
/// assert!(fit(&layer, &Default::default(), run)?.nll.is_some());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// Unless there is one layer, with a full map of some linked nodes of that component, and the options are in range.
pub fn fit(layer: &Multiplex, options: &FitOptions, run: Run) -> Result<Fit> {
    layer.require_layers(1..=1)?;
    let component = component(layer, run)?;
    let placed = component.placed_nodes()?;
    if let nodes @ 1.. = component.node_count() - placed.node_count() {
        let (all, links) = (component.node_count(), component.edge_count() - placed.edge_count());
        run.progress.note(message!(
            "The map lacks {nodes} of the {all} nodes. They and their {links} links are left out."
        ));
    }
    crate::embed::fit(&placed.graph(0), placed.hidden_variables(0)?, options, run.seed, run.progress)
}

/// Reads back the fit that was written in a folder.
///
/// # Errors
/// If its file is missing or damaged.
pub fn read_fit(folder: impl AsRef<Path>) -> Result<Fit> {
    read_json(&folder.as_ref().join(FILE), "fit")
}

impl Results for Fit {
    fn table(&self) -> Table {
        self.overall.clone()
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        let Self { overall, by_degree, connection, density, .. } = self;
        [("overall", overall), ("by_degree", by_degree), ("connection", connection), ("density", density)]
            .map(|(name, table)| (name.into(), table.clone()))
            .into()
    }

    fn details(&self) -> Option<String> {
        json(self)
    }

    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        write_tables(folder, "", self.more_tables())?;
        folder.json(FILE, self)
    }
}
