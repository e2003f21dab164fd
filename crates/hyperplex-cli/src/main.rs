//! The `hyperplex` command. It parses arguments, calls the library and prints; it holds no science.

mod commands;
mod context;
mod shared;

use std::process::ExitCode;

use clap::Parser;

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
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
