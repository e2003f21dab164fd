//! The shapes that most commands have: read, call the library, and write what its results name.

use hyperplex::commands::Results;
use hyperplex::{Multiplex, Result, Run};

use super::input::Source;
use super::output::{FolderArguments, Output, TableArguments};
use crate::context::Context;

type EntryPoint<O, R> = fn(&Multiplex, &O, Run) -> Result<R>;

/// A command whose result is a table.
#[derive(clap::Args)]
pub struct ToTable<I: Source, O: clap::Args> {
    #[command(flatten)]
    pub input: I,
    #[command(flatten)]
    pub options: O,
    #[command(flatten)]
    pub output: TableArguments,
}

impl<I: Source, O: clap::Args> ToTable<I, O> {
    pub fn run<R: Results>(self, command: EntryPoint<O, R>, context: &Context) -> Result<()> {
        let (multiplex, output) = (self.input.read(context)?, self.output.open(context)?);
        output.results(&command(&multiplex, &self.options, context.run())?)
    }
}

/// A command whose result is a folder.
#[derive(clap::Args)]
pub struct ToFolder<I: Source, O: clap::Args> {
    #[command(flatten)]
    pub input: I,
    #[command(flatten)]
    pub options: O,
    #[command(flatten)]
    pub folder: FolderArguments,
}

impl<I: Source, O: clap::Args> ToFolder<I, O> {
    pub fn run<R: Results>(self, command: EntryPoint<O, R>, context: &Context) -> Result<R> {
        let (multiplex, mut folder) = (self.input.read(context)?, self.folder.open(context)?);
        let results = command(&multiplex, &self.options, context.run())?;
        results.write(&mut folder)?;
        context.commit(folder).map(|()| results)
    }
}

/// A command whose result is a folder, and a table that is printed.
#[derive(clap::Args)]
pub struct ToBoth<I: Source, O: clap::Args> {
    #[command(flatten)]
    command: ToFolder<I, O>,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
}

impl<I: Source, O: clap::Args> ToBoth<I, O> {
    pub fn run<R: Results>(self, command: EntryPoint<O, R>, context: &Context) -> Result<()> {
        Output::standard(self.json, context).results(&self.command.run(command, context)?)
    }
}
