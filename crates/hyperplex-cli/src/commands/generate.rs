//! `hyperplex generate`: networks from a model, from maps, or by rewiring.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use hyperplex::generate::{
    Family, GenerateOptions, RewireOptions, generate, rewire_layers, sample_multiplex,
};
use hyperplex::graph::Multiplex;
use hyperplex::io::results::write_planted;
use hyperplex::io::write_edges;
use hyperplex::{Error, Result, Seed};

use crate::context::Context;
use crate::shared::{CoordsArguments, FileArguments, FolderArguments, InputArguments, TableArguments};

/// Draw networks from a model or from maps, or rewire a network
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    source: Source,
}

#[derive(clap::Subcommand)]
enum Source {
    /// One S1 layer, or several independent ones
    S1(Model),
    /// The geometric multiplex model, in which each node moves a little from layer to layer
    Gmm(Model),
    /// The multiscale geometric multiplex model, in which clans of nodes move as rigid blocks
    Mgmm(Model),
    /// Networks drawn from .inf_coord files, a layer from each: sample1.edges, …
    Map {
        #[command(flatten)]
        maps: CoordsArguments,
        #[command(flatten)]
        samples: Samples,
    },
    /// Copies of a network in which each layer is rewired and keeps its degrees: rewired1.edges, …
    Rewire {
        #[command(flatten)]
        input: InputArguments,
        #[command(flatten)]
        options: RewireOptions,
        #[command(flatten)]
        samples: Samples,
    },
}

#[derive(clap::Args)]
struct Model {
    #[command(flatten)]
    options: GenerateOptions,
    /// The folder for multiplex.edges and layer1.inf_coord, …
    #[arg(long, short, value_name = "DIR", required_unless_present = "no_files")]
    output: Option<PathBuf>,
    /// Replace files even if hyperplex did not write them
    #[arg(long)]
    force: bool,
    /// Draw the network and print its summary, but write no files
    #[arg(long, conflicts_with = "output")]
    no_files: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct Samples {
    /// How many networks to draw
    #[arg(long, default_value_t = NonZeroUsize::MIN)]
    samples: NonZeroUsize,
    #[command(flatten)]
    folder: FolderArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    match arguments.source {
        Source::S1(model) => model.run(Family::S1, context),
        Source::Gmm(model) => model.run(Family::Gmm, context),
        Source::Mgmm(model) => model.run(Family::Mgmm, context),
        Source::Map { maps, samples } => {
            if maps.coords.is_empty() {
                return Err(Error::Parameter("give the maps to draw from, with --coords FILE…".into()));
            }
            let files = maps.read(maps.coords.len(), context)?;
            let maps: Vec<_> =
                files.iter().map(|file| Ok((&file.names, file.map(&file.names)?))).collect::<Result<_>>()?;
            samples.write("sample", context, |seed| sample_multiplex(&maps, seed, context))
        }
        Source::Rewire { input, options, samples } => {
            let multiplex = input.read(context)?.multiplex;
            let layers = multiplex.choose_layers(&input.layers)?;
            samples
                .write("rewired", context, |seed| rewire_layers(&multiplex, &layers, &options, seed, context))
        }
    }
}

impl Model {
    fn run(self, family: Family, context: &Context) -> Result<()> {
        let open = |output| FolderArguments { output, force: self.force }.open("generate", context);
        let folder = self.output.map(open).transpose()?;
        folder.iter().try_for_each(|folder| folder.check(["multiplex.edges", "layer1.inf_coord"]))?;
        let planted = generate(family, &self.options, context.seed, context)?;
        if let Some(mut folder) = folder {
            write_planted(&mut folder, "", &planted)?;
            folder.commit()?;
        }
        let summary = TableArguments { file: FileArguments { output: None, force: false }, json: self.json };
        summary.open(context)?.table(&planted.summary())
    }
}

impl Samples {
    fn write(&self, stem: &str, context: &Context, draw: impl Fn(Seed) -> Result<Multiplex>) -> Result<()> {
        let mut folder = self.folder.open(&format!("generate {stem}"), context)?;
        for sample in 1..=self.samples.get() {
            let multiplex = draw(context.seed.item(sample))?;
            folder.write(&format!("{stem}{sample}.edges"), |out| write_edges(out, &multiplex))?;
        }
        folder.commit()?;
        context.note(format!("Networks written to {}: {}.", self.folder.output.display(), self.samples));
        Ok(())
    }
}
