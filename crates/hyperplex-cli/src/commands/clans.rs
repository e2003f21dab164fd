use hyperplex::Result;
use hyperplex::correlation::{ClanOptions, ClanTree, membership_table};

use super::spectrum::AngleArguments;
use crate::context::Context;
use crate::shared::TableArguments;

/// Count the clans of two maps or more at every resolution, or list their members at one
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    angles: AngleArguments,
    #[command(flatten)]
    options: ClanOptions,
    /// List each node's clan at this resolution, from 0 (one clan) to 1 (every node alone)
    #[arg(long, short, conflicts_with_all = ["steps", "splits"], allow_negative_numbers = true)]
    z: Option<f64>,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let (names, rings) = arguments.angles.read(None, context)?;
    let output = arguments.output.open(context)?;
    let tree = ClanTree::new(&rings.iter().collect::<Vec<_>>(), context)?;
    output.table(&match arguments.z {
        Some(z) => membership_table(&names, &tree.clans(z)?),
        None => tree.curve(&arguments.options)?[..].into(),
    })
}
