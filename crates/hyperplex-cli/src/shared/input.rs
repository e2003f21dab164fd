//! The options that name a command's networks and maps.

use std::path::{Path, PathBuf};

use hyperplex::commands::gather;
use hyperplex::io::{Input, MapOptions, ReadOptions, read_map, read_map_or_degrees, read_multiplex};
use hyperplex::{Multiplex, Result};

use crate::context::Context;

/// Options that name a command's input.
pub trait Source: clap::Args {
    /// Reads the chosen layers with any maps, and notes how they were read and what was dropped.
    fn read(&self, context: &Context) -> Result<Multiplex>;
}

/// `INPUT… [--layers A,B] [--columns ROLES]`
#[derive(clap::Args)]
pub struct Network {
    /// A multiplex file, one file per layer, a folder of them, or - for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The layers to use, by id or name
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    pub layers: Vec<String>,
    #[command(flatten)]
    options: ReadOptions,
}

impl Network {
    /// Reads all layers and says nothing.
    pub fn read_quietly(&self, context: &Context) -> Result<Input> {
        let input = read_multiplex(&self.inputs, &self.options, context)?;
        context.protect(input.reading.files());
        if let Some(preparation) = input.multiplex.preparation() {
            context.preparation.get_or_init(|| preparation.clone());
        }
        Ok(input)
    }

    /// [`Source::read`], with the maps in these files. Some commands need no network beside those.
    pub fn read_with(&self, maps: &[PathBuf], options: &MapOptions, context: &Context) -> Result<Multiplex> {
        let network = (!self.inputs.is_empty() || maps.is_empty()).then(|| self.read_quietly(context));
        let network = network.transpose()?.inspect(|input| context.note(input.reading.message()));
        let network = network.as_ref().map(|input| &input.multiplex);
        gather(network, &self.layers, &read_maps(maps, |_, path| read_map(path, options), context)?)
    }
}

impl Source for Network {
    fn read(&self, context: &Context) -> Result<Multiplex> {
        self.read_with(&[], &MapOptions::default(), context)
    }
}

/// `[--coords FILE…] [--angle-unit UNIT]`
#[derive(clap::Args)]
pub struct Maps {
    /// The maps of the layers, in their order: .inf_coord files, or tables of nodes and angles
    #[arg(long, num_args = 1.., value_name = "FILE")]
    coords: Vec<PathBuf>,
    #[command(flatten)]
    options: MapOptions,
}

/// Alone they are drawn from, so a table of hidden degrees serves as one.
impl Source for Maps {
    fn read(&self, context: &Context) -> Result<Multiplex> {
        let read =
            |index, path: &Path| read_map_or_degrees(path, &self.options, context.run().seed.item(index));
        gather(None, &[], &read_maps(&self.coords, read, context)?)
    }
}

/// A [`Network`] and its [`Maps`].
#[derive(clap::Args)]
pub struct Mapped {
    #[command(flatten)]
    network: Network,
    #[command(flatten)]
    maps: Maps,
}

impl Source for Mapped {
    fn read(&self, context: &Context) -> Result<Multiplex> {
        self.network.read_with(&self.maps.coords, &self.maps.options, context)
    }
}

/// The input of a command that has none.
#[derive(clap::Args)]
pub struct Nothing;

impl Source for Nothing {
    fn read(&self, _: &Context) -> Result<Multiplex> {
        Ok(Multiplex::default())
    }
}

fn read_maps(
    paths: &[PathBuf],
    read: impl Fn(usize, &Path) -> Result<Input>,
    context: &Context,
) -> Result<Vec<Multiplex>> {
    let noted = |(index, path): (usize, &PathBuf)| {
        let Input { multiplex, reading } = read(index, path)?;
        context.protect(reading.files());
        context.note(reading.message());
        Ok(multiplex)
    };
    paths.iter().enumerate().map(noted).collect()
}
