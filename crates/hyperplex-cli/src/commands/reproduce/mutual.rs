//! `hyperplex reproduce mutual`: the tables behind the mutual paper's figures.

use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::study::reproduce::mutual::{
    DataSets, ReproduceMutualOptions, read_data_sets, reproduce_mutual,
};
use hyperplex_report::{FigureOptions, mutual_paper_figures, write_paper_figures};

use crate::context::Context;
use crate::shared::{FolderArguments, print};

/// "Multiplexity amplifies geometry in networks": Figs. 1 to 3 and the rewiring comparison
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of real multiplexes; without it only the synthetic figures are computed
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    options: ReproduceMutualOptions,
    #[command(flatten)]
    folder: FolderArguments,
    #[command(flatten)]
    figures: FigureOptions,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let data = arguments.data.map_or(Ok(DataSets::default()), |folder| read_data_sets(&folder, context))?;
    if !data.missing.is_empty() {
        context.note(format!("Not in the data folder: {}.", data.missing.join(", ")));
    }
    // A run of some parts is a job of its own, so that it leaves the tables of the other parts in place.
    let job = format!("reproduce mutual {:?}", arguments.options.only);
    let mut folder = arguments.folder.open(&job, context)?;
    let panels = reproduce_mutual(&data.found, &arguments.options, context.seed, context)?;
    let names: Vec<String> = panels.iter().map(|panel| format!("{}.tsv", panel.name)).collect();
    names.iter().zip(&panels).try_for_each(|(name, panel)| folder.table(name, &panel.table))?;
    write_paper_figures(&mut folder, &mutual_paper_figures(&panels), &arguments.figures)?;
    folder.commit()?;
    print(format!("Wrote to {}: {}", arguments.folder.output.display(), names.join(" ")), context)
}
