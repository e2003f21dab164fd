use hyperplex::Result;
use hyperplex::study::uncertainty::{UncertaintyOptions, uncertainty};
use hyperplex::table::Table;

use crate::context::Context;
use crate::shared::{CoordsArguments, InputArguments, TableArguments};

/// Measure how far each node's angle can be trusted, in radians, by embedding again
///
/// The maps that are judged are those of --coords, or else those that `embed` finds with the same seed.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    maps: CoordsArguments,
    #[command(flatten)]
    options: UncertaintyOptions,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { input, maps, options, output } = arguments;
    let component = input.read_component(None, context)?;
    let given = if maps.coords.is_empty() { Vec::new() } else { maps.read(component.layers.len(), context)? };
    let output = output.open(context)?;
    let found = uncertainty(&component, &given, &options, context.seed, context)?;
    output.table_or_json(&Table::from(&found), &found)
}
