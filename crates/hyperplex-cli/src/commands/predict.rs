use hyperplex::Result;
use hyperplex::predict::EvaluateOptions;
use hyperplex::study::predict::{PredictOptions, evaluate, predict};
use hyperplex::table::Table;

use crate::context::Context;
use crate::shared::{InputArguments, TableArguments};

/// List the likeliest missing links of a layer, with the help of the other layers
///
/// The first of --layers is predicted, on all its nodes, and the others help. Without --layers, the input's first
/// layer is predicted with the help of all the others.
#[derive(clap::Args)]
#[command(mut_arg("splits", |splits| splits.requires("evaluate")))]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    options: PredictOptions,
    /// Instead, hide edges and measure how well they are found, beside a single map and the classical scores
    #[arg(long, conflicts_with_all = ["top", "nodes"])]
    evaluate: bool,
    #[command(flatten)]
    evaluation: EvaluateOptions,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { input, options, evaluation, .. } = &arguments;
    let multiplex = input.read(context)?.multiplex;
    let output = arguments.output.open(context)?;
    if arguments.evaluate {
        let found = evaluate(&multiplex, &input.layers, evaluation, &options.learn, context.seed, context)?;
        return output.table_or_json(&Table::from(&found), &found);
    }
    let found = predict(&multiplex, &input.layers, options, context.seed, context)?;
    output.table_or_json(&Table::from(&found), &found)
}
