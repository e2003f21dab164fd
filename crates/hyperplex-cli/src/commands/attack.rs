use std::path::PathBuf;

use hyperplex::commands::{AttackOptions, NodeList, Results, attack};
use hyperplex::io::TableFormat;
use hyperplex::io::order::write_order;
use hyperplex::{Result, require};

use crate::context::Context;
use crate::shared::{Network, Source, ToTable, is_same_file};

/// Remove the nodes one by one, and follow the mutually connected components of the survivors
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    command: ToTable<Network, AttackOptions>,
    /// Also write the removed nodes, in the form that --order reads
    #[arg(long, value_name = "FILE")]
    save_order: Option<PathBuf>,
    /// Also write a table of the area under the curve, and of the removals to a half and to the square root
    #[arg(long, value_name = "FILE")]
    save_summary: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let ToTable { input, options, output } = self.command;
        let multiplex = input.read(context)?;
        for list in [&options.order, &options.protect] {
            if let Some(NodeList::File(path)) = list {
                context.protect([path.clone()]);
            }
        }
        let (order_path, summary_path) = (self.save_order.as_deref(), self.save_summary.as_deref());
        require!(
            !is_same_file(order_path, summary_path),
            "--save-order and --save-summary name the same file; give each its own"
        );
        let format = summary_path.map_or(Ok(TableFormat::Tsv), TableFormat::of)?;
        let order_file = output.file.open_second("--save-order", order_path, context)?;
        let summary_file = output.file.open_second("--save-summary", summary_path, context)?;
        let (output, attack) = (output.open(context)?, attack(&multiplex, &options, context.run())?);
        if let Some(file) = order_file {
            file.write(|out| write_order(out, &attack.names, &attack.order))?;
        }
        if let Some(file) = summary_file {
            file.write(|out| format.write(out, &attack.summary_table()))?;
        }
        output.results(&attack)?;
        attack.remarks().into_iter().for_each(|remark| context.note(remark));
        Ok(())
    }
}
