//! `hyperplex completions`: a script that lets a shell complete commands and options.

use clap_complete::Shell;
use hyperplex::Result;

use crate::context::Context;
use crate::shared::print;

/// Print a script that makes a shell complete commands and options
#[derive(clap::Args)]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut crate::definition(), "hyperplex", &mut script);
    print(String::from_utf8_lossy(&script), context)
}
