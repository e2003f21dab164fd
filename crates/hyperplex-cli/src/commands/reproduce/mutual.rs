//! `hyperplex reproduce mutual`: the tables behind the mutual paper's figures.

use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::io::results::read_data_sets;
use hyperplex::study::reproduce::mutual::{ReproduceMutualOptions, reproduce_mutual};
use hyperplex_report::{FigureOptions, mutual_paper_figures, write_panels};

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
    let data = arguments.data.map_or(Ok(Vec::new()), |folder| read_data_sets(&folder, context))?;
    let mut folder = arguments.folder.open(&arguments.options.job(), context)?;
    let panels = reproduce_mutual(&data, &arguments.options, context.seed, context)?;
    let names: Vec<String> = panels.iter().map(|panel| format!("{}.tsv", panel.name)).collect();
    write_panels(&mut folder, &panels, mutual_paper_figures, &arguments.figures)?;
    folder.commit()?;
    print(format!("Wrote to {}: {}", arguments.folder.output.display(), names.join(" ")), context)
}
