//! The options that say where results go. Open an output after reading the inputs and before long work.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use hyperplex::io::{OutputFile, OutputFolder, Overwrite, TableFormat, write_json};
use hyperplex::table::Table;
use hyperplex::{Error, Result};

use super::aligned;
use crate::context::Context;

/// `[-o FILE] [--force]`
#[derive(clap::Args)]
pub struct FileArguments {
    /// Where to write the result [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Replace files even if they are inputs or hyperplex did not write them
    #[arg(long)]
    pub force: bool,
}

impl FileArguments {
    /// What this run may replace.
    pub fn overwrite(&self, context: &Context) -> Overwrite {
        Overwrite { force: self.force, inputs: context.inputs() }
    }

    /// Checks that the result can be written.
    pub fn open<'a>(&self, context: &'a Context) -> Result<Output<'a>> {
        let path = self.output.as_ref().filter(|&path| path != Path::new("-"));
        let file = path.map(|path| OutputFile::new(path, &self.overwrite(context))).transpose()?;
        Ok(Output { file, format: TableFormat::Tsv, context })
    }
}

/// `[-o FILE] [--json] [--force]`
#[derive(clap::Args)]
pub struct TableArguments {
    #[command(flatten)]
    pub file: FileArguments,
    /// Write JSON
    #[arg(long)]
    pub json: bool,
}

impl TableArguments {
    /// Checks that the result can be written. The name of a file may choose its format.
    pub fn open<'a>(&self, context: &'a Context) -> Result<Output<'a>> {
        let named = self.file.output.as_deref().map_or(Ok(TableFormat::Tsv), TableFormat::of)?;
        Ok(Output { format: if self.json { TableFormat::Json } else { named }, ..self.file.open(context)? })
    }
}

/// `-o DIR [--force]`
#[derive(clap::Args)]
pub struct FolderArguments {
    /// The folder to write the results in
    #[arg(long, short, value_name = "DIR")]
    pub output: PathBuf,
    /// Replace files even if they are inputs or hyperplex did not write them
    #[arg(long)]
    pub force: bool,
}

impl FolderArguments {
    /// Checks that the folder can be written; see [`OutputFolder::new`] for `job`.
    pub fn open(&self, job: &str, context: &Context) -> Result<OutputFolder> {
        OutputFolder::new(&self.output, job, &Overwrite { force: self.force, inputs: context.inputs() })
    }
}

/// A file, or standard output.
pub struct Output<'a> {
    file: Option<OutputFile>,
    format: TableFormat,
    context: &'a Context,
}

impl Output<'_> {
    /// Writes whatever `content` does.
    pub fn write(self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.context.clear_progress();
        if let Some(file) = self.file {
            return file.write(content);
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        content(&mut out)
            .and_then(|()| out.flush())
            .map_err(|cause| Error::File { path: "standard output".into(), cause })
    }

    /// Writes a table: in the format asked for, and by default aligned on a terminal.
    pub fn table(self, table: &Table) -> Result<()> {
        match self.format {
            TableFormat::Tsv if self.file.is_none() && io::stdout().is_terminal() => {
                self.write(|out| writeln!(out, "{}", aligned(table)))
            }
            format => self.write(|out| format.write(out, table)),
        }
    }

    /// Writes `value` if JSON is asked for, and otherwise the table.
    pub fn table_or_json(self, table: &Table, value: &impl serde::Serialize) -> Result<()> {
        if self.format == TableFormat::Json {
            self.write(|out| write_json(out, value))
        } else {
            self.table(table)
        }
    }

    /// Writes `value` if JSON is asked for, and otherwise the text.
    pub fn text_or_json(self, text: impl Display, value: &impl serde::Serialize) -> Result<()> {
        let json = self.format == TableFormat::Json;
        self.write(|out| if json { write_json(out, value) } else { writeln!(out, "{text}") })
    }
}

/// Prints a line on standard output. Unlike `println!`, it does not panic if the pipe is closed.
pub fn print(text: impl Display, context: &Context) -> Result<()> {
    Output { file: None, format: TableFormat::Tsv, context }.write(|out| writeln!(out, "{text}"))
}
