use hyperplex::Result;
use hyperplex::study::route::{RouteOptions, path, route};
use hyperplex::table::Table;

use crate::context::Context;
use crate::shared::{CoordsArguments, InputArguments, TableArguments};

/// Measure greedy routing in each layer and across the layers, or follow one message
///
/// Routes run on the largest mutually connected component of the chosen layers, which are embedded unless --coords
/// gives their maps.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    maps: CoordsArguments,
    #[command(flatten)]
    options: RouteOptions,
    /// Show the routes from this node
    #[arg(long, value_name = "NODE", requires = "to", conflicts_with = "pairs")]
    from: Option<String>,
    /// Show the routes to this node
    #[arg(long, value_name = "NODE", requires = "from")]
    to: Option<String>,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { input, maps, options, from, to, output } = arguments;
    let component = input.read_component(None, context)?;
    let given = if maps.coords.is_empty() { Vec::new() } else { maps.read(component.layers.len(), context)? };
    let output = output.open(context)?;
    if let Some((from, to)) = from.zip(to) {
        let paths = path(&component, &given, [&from, &to], &options, context.seed, context)?;
        return output.table_or_json(&Table::from(&paths), &paths);
    }
    let study = route(&component, &given, &options, context.seed, context)?;
    output.table_or_json(&Table::from(&study), &study)
}
