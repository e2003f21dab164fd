use hyperplex::Result;
use hyperplex::io::Reading;
use hyperplex::study::info::{Info, InfoOptions, info};

use crate::context::Context;
use crate::shared::{InputArguments, TableArguments, aligned};

/// Show how a multiplex is read, its layers, and each pair's largest mutually connected component
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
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
    hash: String,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let input = arguments.input.read_quietly(context)?;
    let output = arguments.output.open(context)?;
    let layers = input.multiplex.choose_layers(&arguments.input.layers)?;
    let info = info(&input.multiplex, &layers, &arguments.options, context.seed, context)?;

    let mut text = format!(
        "{}\n\n{} nodes.\n\n{}",
        crate::wording::worded(&input.reading.message()),
        info.nodes,
        aligned(&info.layer_table())
    );
    if !info.pairs.is_empty() {
        text += &format!("\n\nLargest mutually connected components:\n\n{}", aligned(&info.pair_table()));
    }
    if info.other_pairs > 0 {
        text +=
            &format!("\n\n{} more pairs are no larger; --pairs or --layers lists them.", info.other_pairs);
    }
    output.text_or_json(text, &Report { info: &info, reading: &input.reading, hash: input.multiplex.hash() })
}
