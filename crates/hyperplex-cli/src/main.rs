//! The `hyperplex` command. It parses arguments, calls the library and prints; it holds no science.

mod commands;
mod context;
mod shared;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use hyperplex::Error;

use crate::commands::Command;
use crate::context::{Context, GlobalOptions};

/// The hidden hyperbolic geometry of multiplex networks.
#[derive(Parser)]
#[command(name = "hyperplex", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalOptions,
}

fn main() -> ExitCode {
    let Arguments { command, global } = Arguments::parse();
    match Context::new(&global).and_then(|context| command.run(&context)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader of a pipe, such as `head`, has all that it wants.
        Err(Error::File { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
