//! `hyperplex reproduce clans`: the tables behind the clans paper's figures, and its Table S1.

use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::io::results::read_table_s1;
use hyperplex::study::reproduce::clans::{ReproduceClansOptions, reproduce_clans};
use hyperplex_report::{FigureOptions, clans_paper_figures, write_panels};

use crate::context::Context;
use crate::shared::{FolderArguments, aligned, print};

/// "Hidden multiscale organization and robustness of real multiplex networks": Figs. 2 to 6, S1 to S11 and Table S1
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of real multiplexes; without it only the synthetic figures are computed
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The folder of the Mercator program's maps, I12_a.inf_coord, … [default: duplexes, in or beside the data]
    #[arg(long, value_name = "DIR", requires = "data")]
    maps: Option<PathBuf>,
    #[command(flatten)]
    options: ReproduceClansOptions,
    #[command(flatten)]
    folder: FolderArguments,
    #[command(flatten)]
    figures: FigureOptions,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let read = |folder| read_table_s1(folder, arguments.maps.as_deref(), context);
    let data = arguments.data.as_deref().map_or(Ok(Vec::new()), read)?;
    let mut folder = arguments.folder.open("reproduce clans", context)?;
    folder.check(["published.tsv"])?;
    let panels = reproduce_clans(&data, &arguments.options, context.seed, context)?;
    write_panels(&mut folder, &panels, clans_paper_figures, &arguments.figures)?;
    folder.commit()?;
    panels.last().map_or(Ok(()), |published| print(aligned(&published.table), context))?;
    context.note(format!("Tables written to {}: {}.", arguments.folder.output.display(), panels.len()));
    Ok(())
}
