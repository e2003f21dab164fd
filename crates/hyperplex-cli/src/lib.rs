//! The `hyperplex` command. It parses arguments, calls the library and prints; it holds no science.
//!
//! It is a library so that the Python package can carry the same command.

mod commands;
mod context;
mod log;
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

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let mut definition = wording::with_flags_in_help(Arguments::command());
    let parsed = definition.try_get_matches_from_mut(words).and_then(|matches| {
        Ok((Arguments::from_arg_matches(&matches)?, matches.subcommand_name().unwrap_or_default().to_owned()))
    });
    let (Arguments { command, global }, name) = match parsed {
        Ok(parsed) => parsed,
        Err(help_or_error) => {
            let _ = help_or_error.print();
            return help_or_error.exit_code() as u8;
        }
    };
    match Context::new(name, &global).and_then(|context| command.run(definition, &context)) {
        Ok(()) => 0,
        // The reader of a pipe, such as `head`, has all that it wants.
        Err(Error::File { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {}", wording::worded(&error.message()));
            1
        }
    }
}
