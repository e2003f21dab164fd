use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::commands::{SWEEP_FILE, Shard, SweepOptions, read_sweep_spec, sweep};

use crate::context::Context;
use crate::shared::FolderArguments;

/// Measure generated networks over a grid of parameters and seeds, as one table
///
/// Finished cells are kept in the folder, so the same command resumes a run that was stopped.
#[derive(clap::Args)]
#[command(after_long_help = EXAMPLE)]
pub struct Arguments {
    /// The model, seeds, measures and grid
    #[arg(value_name = "SPEC.toml")]
    spec: PathBuf,
    /// Run only every N-th cell, from the I-th; the shard that finishes last writes the table
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    folder: FolderArguments,
}

const EXAMPLE: &str = r#"An example of SPEC.toml:

  model = "gmm"
  seeds = 5
  measures = ["mutual_mean_degree", "mutual_clustering"]

  [fixed]
  nodes = 2000

  [grid]
  g = [0, 0.5, 1]
  beta = { from = 0, to = 3, steps = 7 }"#;

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let (spec, FolderArguments { output, force }) = (read_sweep_spec(&self.spec)?, self.folder);
        context.protect([self.spec]);
        let (table, overwrite) = (output.join(SWEEP_FILE), context.overwrite(force.force));
        let options = SweepOptions { output: Some(output), shard: self.shard, overwrite };
        context.note(match sweep(spec, &options, context.run())? {
            Some(_) => format!("The table is in {}.", table.display()),
            None => "This shard is finished. The last of the others will write the table.".into(),
        });
        Ok(())
    }
}
