use hyperplex::Result;
use hyperplex::correlation::{AlignmentOptions, alignment, alignment_table};

use super::spectrum::AngleArguments;
use crate::context::Context;
use crate::shared::TableArguments;

/// Measure NDA(n): how alike the n nearest nodes on each side move from the first map to the second
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    angles: AngleArguments,
    #[command(flatten)]
    options: AlignmentOptions,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let (_, rings) = arguments.angles.read(Some(2), context)?;
    let output = arguments.output.open(context)?;
    output.table(&alignment_table(&alignment(
        [&rings[0], &rings[1]],
        &arguments.options,
        context.seed,
        context,
    )?))
}
