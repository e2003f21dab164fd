use std::path::PathBuf;

use hyperplex::Result;
use hyperplex_papers::redraw;
use hyperplex_report::FigureOptions;

use crate::context::Context;
use crate::shared::Force;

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
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut folder = self.force.folder(self.output.as_ref().unwrap_or(&self.results), context)?;
        redraw(&self.results, &mut folder, &self.figures, context)?;
        context.commit(folder)
    }
}
