//! The options that name a command's networks and maps.

use std::path::PathBuf;

use hyperplex::correlation::Ring;
use hyperplex::graph::{Multiplex, Names};
use hyperplex::io::{Input, MapFile, MapOptions, ReadOptions, read_multiplex};
use hyperplex::study::selection;
use hyperplex::{Error, Result, message};

use crate::context::Context;

/// `INPUT… [--layers A,B] [--columns ROLES]`
#[derive(clap::Args)]
pub struct InputArguments {
    /// A multiplex file, one file per layer, a folder of them, or - for standard input
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The layers to use, by id or name
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    pub layers: Vec<String>,
    #[command(flatten)]
    pub options: ReadOptions,
}

impl InputArguments {
    /// Reads all layers and says nothing.
    pub fn read_quietly(&self, context: &Context) -> Result<Input> {
        let input = read_multiplex(&self.inputs, &self.options, context)?;
        context.protect(input.reading.files());
        Ok(input)
    }

    /// Reads all layers, and notes how they were read and what was dropped.
    pub fn read(&self, context: &Context) -> Result<Input> {
        self.read_quietly(context).inspect(|input| context.note(input.reading.message()))
    }

    /// The chosen layers on their largest mutually connected component. There must be `count`, if that is given.
    pub fn read_component(&self, count: Option<usize>, context: &Context) -> Result<Multiplex> {
        self.component(&self.read(context)?.multiplex, count, context)
    }

    /// [`read_component`](Self::read_component), for a multiplex that is already read.
    pub fn component(&self, whole: &Multiplex, count: Option<usize>, context: &Context) -> Result<Multiplex> {
        selection::component(whole, &self.layers, count, context.seed, context)
    }
}

/// `[--coords FILE…] [--angle-unit UNIT]`
#[derive(clap::Args)]
pub struct CoordsArguments {
    /// The maps of the layers, in their order: .inf_coord files, or tables of nodes and angles
    #[arg(long, num_args = 1.., value_name = "FILE")]
    pub coords: Vec<PathBuf>,
    #[command(flatten)]
    pub options: MapOptions,
}

impl CoordsArguments {
    /// Reads the maps, of which there must be `count`, and notes how they were read.
    pub fn read(&self, count: usize, context: &Context) -> Result<Vec<MapFile>> {
        if self.coords.len() != count {
            let given = self.coords.len();
            return Err(Error::Parameter(message!(
                "--coords takes one map per layer: {count} here, not {given}"
            )));
        }
        context.protect(self.coords.iter().cloned());
        let maps: Vec<MapFile> =
            self.coords.iter().map(|path| MapFile::read(path, &self.options)).collect::<Result<_>>()?;
        maps.iter().for_each(|map| context.note(format!("Read {} as {}.", map.path.display(), map.read_as)));
        Ok(maps)
    }

    /// The angles in `count` maps of these nodes, or, with no names, of the nodes that all the maps place.
    pub fn read_rings(
        &self,
        count: usize,
        names: Option<&Names>,
        context: &Context,
    ) -> Result<(Names, Vec<Ring>)> {
        let maps = self.read(count, context)?;
        let names = names.cloned().map_or_else(|| selection::placed_nodes(&maps), Ok)?;
        let rings =
            Ring::layers(selection::angles(&maps, &names, context)?.iter().map(AsRef::as_ref), context.seed)?;
        Ok((names, rings))
    }
}
