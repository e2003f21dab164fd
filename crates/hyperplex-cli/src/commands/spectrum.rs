use hyperplex::correlation::{Ring, SpectrumOptions, spectrum};
use hyperplex::graph::Names;
use hyperplex::{Error, Result};

use crate::context::Context;
use crate::shared::{CoordsArguments, InputArguments, TableArguments};

/// Measure the angular correlation of two maps at each level of zooming out
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    angles: AngleArguments,
    #[command(flatten)]
    options: SpectrumOptions,
    /// Add the columns nmi_a and nmi_b, with each layer as the standard; nmi is their mean
    #[arg(long)]
    by_standard: bool,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let (_, rings) = arguments.angles.read(Some(2), context)?;
    let output = arguments.output.open(context)?;
    let spectrum = spectrum([&rings[0], &rings[1]], &arguments.options, context.seed, context)?;
    output.table(&if arguments.by_standard { spectrum.table_by_standard() } else { (&spectrum).into() })
}

/// `[INPUT…] --coords FILE…`, for measures that need only angles.
#[derive(clap::Args)]
pub struct AngleArguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    maps: CoordsArguments,
}

impl AngleArguments {
    /// The angles on the input's largest mutually connected component or, with no input, of the nodes in all maps.
    /// There must be `count` maps if that is given, and otherwise two or more.
    pub fn read(&self, count: Option<usize>, context: &Context) -> Result<(Names, Vec<Ring>)> {
        let count = count.unwrap_or(self.maps.coords.len().max(2));
        let component = match (&self.input.inputs[..], &self.input.layers[..]) {
            ([], []) => None,
            ([], _) => return Err(Error::Parameter("--layers needs an INPUT, before --coords".into())),
            _ => Some(self.input.read_component(Some(count), context)?),
        };
        self.maps.read_rings(count, component.as_ref().map(|it| &it.names), context)
    }
}
