use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::io::order::{read_order, write_order};
use hyperplex::percolation::{AttackOptions, attack, order_within};
use hyperplex::table::Table;

use crate::context::Context;
use crate::shared::{InputArguments, TableArguments};

/// Remove the nodes one by one, and follow the mutually connected components of the survivors
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    options: AttackOptions,
    /// Remove the nodes that this file lists, one name a line, instead of following a strategy
    #[arg(long, value_name = "FILE", conflicts_with = "strategy")]
    order: Option<PathBuf>,
    /// Also write the removed nodes, in the form that --order reads
    #[arg(long, value_name = "FILE")]
    save_order: Option<PathBuf>,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let whole = arguments.input.read(context)?.multiplex;
    let component = arguments.input.component(&whole, None, context)?;
    let mut order = None;
    if let Some(path) = arguments.order {
        let listed = read_order(&path, &whole.names)?;
        context.protect([path]);
        order = Some(order_within(&listed, &whole.names, &component.names, context)?);
    }
    drop(whole);
    let output = arguments.output.open(context)?;
    let saved =
        arguments.output.file.open_second("--save-order", arguments.save_order.as_deref(), context)?;

    let attack = attack(&component, order, &arguments.options, context.seed, context)?;
    if let Some(file) = saved {
        file.write(|out| write_order(out, &component.names, &attack.order))?;
    }
    output.table(&Table::from(&attack.curves))
}
