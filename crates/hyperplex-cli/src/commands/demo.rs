//! `hyperplex demo`: the whole product, with no input.

use hyperplex::Result;
use hyperplex::io::results::write_demo_network;
use hyperplex::study::demo::{CLAN_SIZE, NODES, demo};

use super::analyze::Results;
use crate::context::Context;

/// Generate a duplex with planted clans and analyse it
#[derive(clap::Args)]
#[command(mut_arg("output", |argument| argument.required(false).default_value("hyperplex-demo")))]
pub struct Arguments {
    #[command(flatten)]
    results: Results,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let mut folder = arguments.results.open(context)?;
    context.note(format!(
        "Analysing a generated duplex of {NODES} nodes, in which clans of {CLAN_SIZE} keep their shape from one \
         layer to the other. The network and its true maps go in the subfolder `planted`."
    ));
    let demo = demo(context.seed, context)?;
    write_demo_network(&mut folder, &demo.planted)?;
    arguments.results.finish(folder, &demo.analysis, context)
}
