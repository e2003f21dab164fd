use hyperplex::Result;
use hyperplex::correlation::{ZoomOptions, zoom};
use hyperplex::io::results::write_zoom;

use crate::context::Context;
use crate::shared::{CoordsArguments, FolderArguments, InputArguments};

/// Write the downscaled multiplexes, level by level, with their angles and members
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    maps: CoordsArguments,
    /// The layer whose order makes the blocks, by id or name [default: the first]
    #[arg(long, value_name = "LAYER")]
    standard: Option<String>,
    #[command(flatten)]
    options: ZoomOptions,
    #[command(flatten)]
    folder: FolderArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let count = arguments.maps.coords.len().max(2);
    let multiplex = arguments.input.read_component(Some(count), context)?;
    let standard = multiplex.choose_layers(arguments.standard.as_slice())?[0];
    let (names, rings) = arguments.maps.read_rings(count, Some(&multiplex.names), context)?;
    let mut folder = arguments.folder.open("zoom", context)?;
    let levels = zoom(&multiplex, &rings.iter().collect::<Vec<_>>(), standard, &arguments.options)?;
    write_zoom(&mut folder, &names, &levels)?;
    folder.commit()?;
    context.note(format!("Levels written to {}: {}.", arguments.folder.output.display(), levels.len()));
    Ok(())
}
