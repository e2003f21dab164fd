use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::io::results::read_analysis;
use hyperplex_report::{FigureOptions, REPORT_FILE, write_report};

use crate::context::Context;
use crate::shared::FolderArguments;

/// Write the page and the figures again from the stored results of `analyze` or `demo`
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of results
    #[arg(value_name = "DIR")]
    results: PathBuf,
    #[command(flatten)]
    figures: FigureOptions,
    /// The folder to write in [default: that of the results]
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace files even if hyperplex did not write them
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let analysis = read_analysis(&arguments.results)?;
    let output = arguments.output.unwrap_or(arguments.results);
    let page = output.join(REPORT_FILE);
    let mut folder = FolderArguments { output, force: arguments.force }.open("report", context)?;
    write_report(&mut folder, &analysis, &arguments.figures)?;
    folder.commit()?;
    context.note(format!("Wrote {} and the figures beside it.", page.display()));
    Ok(())
}
