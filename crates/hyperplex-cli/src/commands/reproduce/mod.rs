//! `hyperplex reproduce`: one file per paper.

mod clans;
mod mutual;

use hyperplex::Result;

use crate::context::Context;

/// Compute a paper's tables and figures, beside the published values
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    paper: Command,
}

commands! {
    Clans => clans,
    Mutual => mutual,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    arguments.paper.run(context)
}
