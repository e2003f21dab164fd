//! The options that say where results go. Open an output after reading the inputs and before long work.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf, absolute};

use hyperplex::commands::Results;
use hyperplex::io::{OutputFile, OutputFolder, TableFormat};
use hyperplex::{Error, Preparation, Result, require};

use super::terminal::aligned;
use crate::context::Context;

/// `[-o FILE] [--force]`
#[derive(clap::Args)]
pub struct FileArguments {
    /// Where to write the result [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
}

/// `[--force]`
#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Replace any file, and remove the command's earlier results that this run does not make again
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// Checks that a folder can be written.
    pub fn folder(self, path: &Path, context: &Context) -> Result<OutputFolder> {
        OutputFolder::new(path, &context.overwrite(self.force))
    }
}

impl FileArguments {
    /// The path, unless the result goes to standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Checks that the result can be written.
    pub fn open<'a>(&self, context: &'a Context) -> Result<Output<'a>> {
        let overwrite = context.overwrite(self.force.force);
        let file = self.path().map(|path| OutputFile::new(path, &overwrite)).transpose()?;
        Ok(Output { file, ..Output::standard(false, context) })
    }

    /// Checks that the file given with this flag, if any, can be written and is not the main result's.
    pub fn open_second(
        &self,
        flag: &str,
        path: Option<&Path>,
        context: &Context,
    ) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        require!(
            !is_same_file(self.path(), Some(path)),
            "{flag} and --output name the same file; give each its own"
        );
        let mut overwrite = context.overwrite(self.force.force);
        overwrite.job += &format!(" {flag}");
        OutputFile::new(path, &overwrite).map(Some)
    }
}

/// Whether two outputs are given and are one file, which need not exist yet.
pub fn is_same_file(first: Option<&Path>, second: Option<&Path>) -> bool {
    let resolved = |path: &Path| path.canonicalize().or_else(|_| absolute(path)).ok();
    first.zip(second).is_some_and(|(first, second)| resolved(first) == resolved(second))
}

/// `[-o FILE] [--json] [--force]`
#[derive(clap::Args)]
pub struct TableArguments {
    #[command(flatten)]
    pub file: FileArguments,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl TableArguments {
    /// Checks that the result can be written. The name of a file may choose its format.
    pub fn open<'a>(&self, context: &'a Context) -> Result<Output<'a>> {
        let named = self.file.path().map_or(Ok(TableFormat::Tsv), TableFormat::of)?;
        Ok(Output { format: if self.json { TableFormat::Json } else { named }, ..self.file.open(context)? })
    }
}

/// `-o DIR [--force]`
#[derive(clap::Args)]
pub struct FolderArguments {
    /// The folder to write the results in
    #[arg(long, short, value_name = "DIR")]
    pub output: PathBuf,
    #[command(flatten)]
    pub force: Force,
}

impl FolderArguments {
    /// Checks that the folder can be written.
    pub fn open(&self, context: &Context) -> Result<OutputFolder> {
        self.force.folder(&self.output, context)
    }
}

/// A file, or standard output.
pub struct Output<'a> {
    file: Option<OutputFile>,
    format: TableFormat,
    context: &'a Context,
}

impl<'a> Output<'a> {
    pub fn standard(is_json: bool, context: &'a Context) -> Self {
        Self { file: None, format: if is_json { TableFormat::Json } else { TableFormat::Tsv }, context }
    }

    pub fn is_json(&self) -> bool {
        self.format == TableFormat::Json
    }

    /// Whether a person will read it.
    pub fn is_terminal(&self) -> bool {
        self.format == TableFormat::Tsv && self.file.is_none() && io::stdout().is_terminal()
    }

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

    /// Writes a line. Unlike `println!`, it does not panic if the pipe is closed.
    pub fn text(self, text: impl Display) -> Result<()> {
        self.write(|out| writeln!(out, "{text}"))
    }

    /// Writes the main table in the format asked for, and by default aligned on a terminal. As JSON, results that have
    /// details give those.
    pub fn results(self, results: &impl Results) -> Result<()> {
        let format = self.format;
        match self.is_json().then(|| results.details()).flatten() {
            Some(details) => {
                let details = Preparation::added_to(details, self.context.preparation.get());
                self.text(details.trim_end())
            }
            None if self.is_terminal() => self.text(aligned(&results.table())),
            None => self.write(|out| format.write(out, &results.table())),
        }
    }
}
