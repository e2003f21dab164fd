use std::io::{IsTerminal, stdout};
use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::io::write_edges;
use hyperplex::study::mutual::{MutualSet, MutualStudyOptions, mutual_study};
use hyperplex::table::Table;

use crate::context::Context;
use crate::shared::{InputArguments, TableArguments, aligned};

/// Measure the links that layers share: overlap, clustering and effective β, against rewired layers
///
/// Without --layers, every large enough pair of layers is measured. With --layers, those layers are measured
/// together. No embedding is needed.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    options: MutualStudyOptions,
    /// Also write the mutual graphs, as the layers 1, 2, … of an edge list
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    #[command(flatten)]
    output: TableArguments,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let Arguments { input, options, graph, output: destination } = arguments;
    let multiplex = input.read(context)?.multiplex;
    let output = destination.open(context)?;
    let graph = destination.file.open_second("--graph", graph.as_deref(), context)?;
    let study = mutual_study(&multiplex, &input.layers, &options, context.seed, context)?;
    study.note.iter().for_each(|note| context.note(note.as_str()));

    if let Some(file) = graph {
        let graphs = study.graphs(&multiplex, context.seed)?;
        file.write(|out| write_edges(out, &graphs))?;
    }
    if destination.file.output.is_none() && stdout().is_terminal() {
        output.text_or_json(study.sets.iter().map(described).collect::<Vec<_>>().join("\n\n"), &study)
    } else {
        output.table_or_json(&Table::from(&study), &study)
    }
}

fn described(set: &MutualSet) -> String {
    let layers = set.layers.join(", ");
    let [graphs, rewiring] = [set.graph_table(), set.rewiring_table()].map(|table| aligned(&table));
    format!(
        "Layers {}: {} nodes\n\n{graphs}\n\n{rewiring}",
        layers.replace(char::is_control, "\u{fffd}"),
        set.nodes
    )
}
