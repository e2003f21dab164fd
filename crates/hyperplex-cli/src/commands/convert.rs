use std::path::Path;

use hyperplex::Result;
use hyperplex::io::{Input, NetworkFormat, convert};

use crate::context::Context;
use crate::shared::{FileArguments, InputArguments};

/// Write a multiplex as .edges, CSV, .mpx or GraphML
///
/// The whole of the chosen layers is written, not only their largest mutually connected component.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    /// The format to write [default: that of the output's extension, or edges on standard output]
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Option<NetworkFormat>,
    #[command(flatten)]
    output: FileArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let path = arguments.output.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = arguments.to.map_or_else(|| path.map_or(Ok(NetworkFormat::Edges), NetworkFormat::of), Ok)?;
    let input = arguments.input.read(context)?;
    let layers = input.multiplex.choose_layers(&arguments.input.layers)?;
    let Input { multiplex, labels, .. } = input.with_layers(&layers);
    let Some(path) = path else {
        return arguments.output.open(context)?.write(|out| format.write(out, &multiplex, labels.as_ref()));
    };
    let companions =
        convert(path, format, &multiplex, labels.as_ref(), &arguments.output.overwrite(context))?;
    let beside = if companions.is_empty() {
        String::new()
    } else {
        format!(", and {} beside it", companions.join(" and "))
    };
    context.note(format!("Wrote {}{beside}.", path.display()));
    Ok(())
}
