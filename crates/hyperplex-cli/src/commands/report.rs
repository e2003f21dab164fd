use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::io::results::read_analysis;
use hyperplex_report::{FigureOptions, REPORT_FILE, stored_paper_figures, write_paper_figures, write_report};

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
    let note = if let Some(figures) = stored_paper_figures(&arguments.results)? {
        write_paper_figures(&mut folder, &figures, &arguments.figures)?;
        format!("The figures are in {}.", folder.path().join("figures").display())
    } else {
        write_report(&mut folder, &read_analysis(&arguments.results)?, &arguments.figures)?;
        format!("Wrote {} and the figures beside it.", folder.path().join(REPORT_FILE).display())
    };
    folder.commit()?;
    context.note(note);
    Ok(())
}
