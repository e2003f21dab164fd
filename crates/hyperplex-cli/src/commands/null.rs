use hyperplex::Result;
use hyperplex::correlation::NmiOptions;
use hyperplex::io::results::write_counterpart;
use hyperplex::study::analysis::{Placement, counterpart};

use crate::context::Context;
use crate::shared::{CoordsArguments, FileArguments, FolderArguments, InputArguments, TableArguments};

/// Write the null counterpart of a duplex: the same layers and NMI, with the nodes paired by independent noise
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    maps: CoordsArguments,
    #[command(flatten)]
    options: NmiOptions,
    #[command(flatten)]
    folder: FolderArguments,
    /// Print the match as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let duplex = arguments.input.read_component(Some(2), context)?;
    let files = arguments.maps.read(2, context)?;
    let maps = [Placement::of(&files[0], &duplex.names)?, Placement::of(&files[1], &duplex.names)?];
    let mut folder = arguments.folder.open("null", context)?;
    let counterpart = counterpart(&duplex, maps, &arguments.options, context.seed, context)?;
    write_counterpart(&mut folder, &counterpart)?;
    folder.commit()?;
    let printed = TableArguments { file: FileArguments { output: None, force: false }, json: arguments.json };
    printed.open(context)?.table(&counterpart.match_table())
}
