//! The `hyperplex` command. It parses arguments, calls the library and prints; it holds no science.
//!
//! It is a library so that the Python package can carry the same command.

mod commands;
mod context;
mod shared;
mod wording;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::sync::LazyLock;

use clap::{CommandFactory, FromArgMatches, Parser};
use hyperplex::Error;

use crate::commands::Command;
use crate::context::{Context, GlobalOptions};

static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!("{}\ninstruction set: {}", env!("CARGO_PKG_VERSION"), hyperplex::instruction_set())
});

/// The hidden hyperbolic geometry of multiplex networks.
#[derive(Parser)]
#[command(name = "hyperplex", version = VERSION.as_str())]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalOptions,
}

/// Every command and option, with its help.
fn definition() -> clap::Command {
    wording::with_flags_in_help(Arguments::command())
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = definition().try_get_matches_from(words);
    let Arguments { command, global } =
        match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
            Ok(arguments) => arguments,
            Err(help_or_error) => {
                let _ = help_or_error.print();
                return help_or_error.exit_code() as u8;
            }
        };
    match Context::new(&global).and_then(|context| command.run(&context)) {
        Ok(()) => 0,
        // The reader of a pipe, such as `head`, has all that it wants.
        Err(Error::File { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {}", wording::worded(&error.message()));
            1
        }
    }
}
