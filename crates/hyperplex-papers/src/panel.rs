//! The tables behind a paper's figures.

use hyperplex::Result;
use hyperplex::commands::Results;
use hyperplex::io::OutputFolder;
use hyperplex::table::Table;
use hyperplex_report::figures::Rows;
use serde::{Deserialize, Serialize};

/// The panel that sets the clans paper's numbers beside ours.
pub(crate) const PUBLISHED: &str = "published";

/// The table behind one panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// A name fit for a file, such as `fig2a`.
    pub name: String,
    /// A row for each point.
    pub table: Table,
}

impl Panel {
    pub(crate) fn new(name: &str, table: Table) -> Self {
        Self { name: name.into(), table }
    }

    /// The rows of the panel of this name, if it was computed and has any.
    pub(crate) fn rows<'a>(panels: &'a [Self], name: &str) -> Option<Rows<'a>> {
        let panel = panels.iter().find(|panel| panel.name == name && panel.table.row_count() > 0)?;
        Some(Rows::of(&panel.table))
    }
}

/// Some or all panels of a paper.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reproduction {
    /// The panels.
    pub panels: Vec<Panel>,
    /// `clans` or `mutual`.
    pub paper: String,
}

impl Results for Reproduction {
    /// The last panel, which for the clans paper has the published numbers beside ours.
    fn table(&self) -> Table {
        self.panels.last().map(|panel| panel.table.clone()).unwrap_or_default()
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        self.panels.iter().map(|panel| (panel.name.clone(), panel.table.clone())).collect()
    }

    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        // Each panel is a job of its own, so that a run of some leaves the others in place.
        self.panels.iter().try_for_each(|Panel { name, table }| {
            folder.as_job(&format!("reproduce {} {name}", self.paper), |folder| {
                folder.table(&format!("{name}.tsv"), table)
            })
        })
    }
}
