use std::path::PathBuf;

use hyperplex::Result;
use hyperplex_report::{FigureOptions, redraw};

use crate::context::Context;
use crate::shared::FolderArguments;

/// Write the page and the figures again from the stored results of `analyze`, `demo` or `reproduce`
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
    let output = arguments.output.unwrap_or_else(|| arguments.results.clone());
    let mut folder = FolderArguments { output, force: arguments.force }.open("redraw", context)?;
    redraw(&mut folder, &arguments.results, &arguments.figures)?;
    let note = format!("Drew the results again in {}.", folder.path().display());
    folder.commit()?;
    context.note(note);
    Ok(())
}
