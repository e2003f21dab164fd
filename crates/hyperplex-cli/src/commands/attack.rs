use hyperplex::Result;
use hyperplex::percolation::{AttackOptions, attack};
use hyperplex::table::Table;

use crate::context::Context;
use crate::shared::{InputArguments, TableArguments};

/// Remove the nodes one by one, and follow the mutually connected components of the survivors
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    options: AttackOptions,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let component = arguments.input.read_component(None, context)?;
    let output = arguments.output.open(context)?;
    let curves = attack(&component, None, &arguments.options, context.seed, context)?;
    output.table(&Table::from(&curves))
}
