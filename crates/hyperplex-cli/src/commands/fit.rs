use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::embed::{FitOptions, fit};
use hyperplex_report::{FigureOptions, write_fit};

use crate::context::Context;
use crate::shared::{CoordsArguments, FolderArguments, InputArguments, aligned, print};

/// Measure how well a map, from any tool, explains a layer
#[derive(clap::Args)]
#[command(mut_arg("figures", |argument| argument.requires("output")))]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    maps: CoordsArguments,
    #[command(flatten)]
    options: FitOptions,
    /// A folder to write all tables and the figure in
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    figures: FigureOptions,
    /// Replace files even if they are inputs or hyperplex did not write them
    #[arg(long)]
    force: bool,
    /// Print all figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let layer = arguments.input.read_component(Some(1), context)?;
    let map = arguments.maps.read(1, context)?[0].map(&layer.names)?;
    let open = |output| FolderArguments { output, force: arguments.force }.open("fit", context);
    let folder = arguments.output.map(open).transpose()?;
    let fit = fit(&layer.graph(0), &map, &arguments.options, context.seed, context)?;
    if let Some(mut folder) = folder {
        write_fit(&mut folder, &fit, &arguments.figures)?;
        folder.commit()?;
    }
    if arguments.json {
        return print(serde_json::to_string_pretty(&fit).expect("plain data"), context);
    }
    if let (Some(total), Some(per_edge)) = (fit.log_likelihood, fit.nll) {
        print(format!("Log-likelihood: {total:.1}, or -{per_edge:.4} an edge\n"), context)?;
    }
    let [overall, connection] = [&fit.overall, &fit.connection].map(aligned);
    let samples = fit.samples;
    print(
        format!(
            "Beside {samples} networks drawn from the map\n{overall}\n\nShare of pairs linked\n{connection}"
        ),
        context,
    )
}
