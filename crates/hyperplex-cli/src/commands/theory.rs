//! `hyperplex theory`: the expected mutual graph of a model.

use hyperplex::Result;
use hyperplex::mutual::theory::{TheoryOptions, theory};

use crate::context::Context;
use crate::shared::TableArguments;

/// Predict the mutual degree and clustering of the geometric multiplex model, at any size
#[derive(clap::Args)]
#[command(mut_arg("clan_size", |argument| argument.hide(true)))]
pub struct Arguments {
    #[command(flatten)]
    options: TheoryOptions,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let output = arguments.output.open(context)?;
    let theory = theory(&arguments.options, context.seed, context)?;
    output.table_or_json(&(&theory).into(), &theory)
}
