use std::path::PathBuf;

use hyperplex::commands::{MapSampleOptions, Results, RewireOptions, Samples, generate, rewire, sample};
use hyperplex::generate::{Family, GenerateOptions};
use hyperplex::{Multiplex, Result, Run};

use crate::context::Context;
use crate::shared::{Force, Maps, Network, Output, Source, ToFolder};

#[derive(clap::Subcommand)]
pub enum Command {
    /// One S1 layer, or several independent ones
    S1(Model),
    /// The geometric multiplex model, in which each node moves a little from layer to layer
    Gmm(Model),
    /// The multiscale geometric multiplex model, in which clans of nodes move as rigid blocks
    Mgmm(Model),
    /// Networks drawn from .inf_coord files, or from tables of κ with --beta, a layer from each: sample1.edges, …
    Map(ToFolder<Maps, MapSampleOptions>),
    /// Copies of a network in which each layer is rewired and keeps its degrees: rewired1.edges, …
    Rewire(ToFolder<Network, RewireOptions>),
}

#[derive(clap::Args)]
pub struct Model {
    #[command(flatten)]
    options: GenerateOptions,
    /// The folder for multiplex.edges and layer1.inf_coord, …
    #[arg(long, short, value_name = "DIR", required_unless_present = "no_files")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Draw the network and print its summary, but write no files
    #[arg(long, conflicts_with = "output")]
    no_files: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::S1(model) => model.run(Family::S1, context),
            Self::Gmm(model) => model.run(Family::Gmm, context),
            Self::Mgmm(model) => model.run(Family::Mgmm, context),
            Self::Map(arguments) => write_samples(arguments, sample, context),
            Self::Rewire(arguments) => write_samples(arguments, rewire, context),
        }
    }
}

impl Model {
    fn run(self, family: Family, context: &Context) -> Result<()> {
        let folder = self.output.map(|path| self.force.folder(&path, context)).transpose()?;
        let planted = generate(family, &self.options, context.run())?;
        if let Some(mut folder) = folder {
            planted.write(&mut folder)?;
            folder.commit()?;
        }
        Output::standard(self.json, context).results(&planted)
    }
}

fn write_samples<I: Source, O: clap::Args>(
    ToFolder { input, options, folder }: ToFolder<I, O>,
    draw: for<'a> fn(&'a Multiplex, &O, Run<'a>) -> Result<Samples<'a>>,
    context: &Context,
) -> Result<()> {
    let (multiplex, mut folder) = (input.read(context)?, folder.open(context)?);
    draw(&multiplex, &options, context.run())?.write(&mut folder)?;
    context.commit(folder)
}
