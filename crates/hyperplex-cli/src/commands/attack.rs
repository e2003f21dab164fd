use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::commands::{AttackOptions, NodeList, attack};
use hyperplex::io::order::write_order;

use crate::context::Context;
use crate::shared::{Network, Source, ToTable};

/// Remove the nodes one by one, and follow the mutually connected components of the survivors
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    command: ToTable<Network, AttackOptions>,
    /// Also write the removed nodes, in the form that --order reads
    #[arg(long, value_name = "FILE")]
    save_order: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let ToTable { input, options, output } = self.command;
        let multiplex = input.read(context)?;
        if let Some(NodeList::File(path)) = &options.order {
            context.protect([path.clone()]);
        }
        let saved = output.file.open_second("--save-order", self.save_order.as_deref(), context)?;
        let (output, attack) = (output.open(context)?, attack(&multiplex, &options, context.run())?);
        if let Some(file) = saved {
            file.write(|out| write_order(out, &attack.names, &attack.order))?;
        }
        output.results(&attack)
    }
}
