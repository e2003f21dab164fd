use hyperplex::commands::{Info, InfoOptions, Results, info};
use hyperplex::io::{Input, Reading, write_json};
use hyperplex::{Preparation, Result};

use crate::context::Context;
use crate::shared::{Network, TableArguments, aligned};
use crate::wording::worded;

/// Show how a multiplex is read, its layers, and each pair's largest mutually connected component
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Network,
    #[command(flatten)]
    options: InfoOptions,
    #[command(flatten)]
    output: TableArguments,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    info: &'a Info,
    reading: &'a Reading,
    #[serde(skip_serializing_if = "Option::is_none")]
    preparation: Option<&'a Preparation>,
    hash: String,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Input { multiplex, reading } = &self.input.read_quietly(context)?;
        let output = self.output.open(context)?;
        let info = &info(&multiplex.select(&self.input.layers)?, &self.options, context.run())?;
        if output.is_json() {
            return output.write(|out| {
                write_json(
                    out,
                    &Report { info, reading, preparation: multiplex.preparation(), hash: multiplex.hash() },
                )
            });
        }
        let mut text =
            format!("{}\n\n{} nodes.\n\n{}", worded(&reading.message()), info.nodes, aligned(&info.table()));
        for (_, pairs) in info.more_tables().iter().filter(|_| !info.pairs.is_empty()) {
            text += &format!("\n\nLargest mutually connected components:\n\n{}", aligned(pairs));
        }
        if info.other_pairs > 0 {
            let others = info.other_pairs;
            text += &format!("\n\n{others} more pairs are no larger; --pairs or --layers lists them.");
        }
        output.text(text)
    }
}
