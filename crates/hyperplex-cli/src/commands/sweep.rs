use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::io::Overwrite;
use hyperplex::io::results::{SWEEP_FILE, SweepFolder, read_sweep_spec};
use hyperplex::study::sweep::{Shard, Sweep};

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

pub fn run(Arguments { spec, shard, folder }: Arguments, context: &Context) -> Result<()> {
    let sweep = Sweep::new(read_sweep_spec(&spec)?, context.seed)?;
    let store = SweepFolder::open(&folder.output, &Overwrite { force: folder.force, inputs: vec![spec] })?;
    let pending = store.pending(&sweep, shard.unwrap_or_default());
    context.note(format!("Running {} of the {} cells.", pending.len(), sweep.cell_count()));
    sweep.run(&pending, |index, values| store.keep(&sweep.cell(index), &values), context)?;
    context.note(match store.finish(&sweep)? {
        Some(_) => format!("The table is in {}.", folder.output.join(SWEEP_FILE).display()),
        None => "This shard is finished. The last of the others will write the table.".into(),
    });
    Ok(())
}
