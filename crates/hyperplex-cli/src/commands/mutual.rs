use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::commands::{MutualGraphOptions, MutualSet, mutual};
use hyperplex::io::write_edges;

use crate::context::Context;
use crate::shared::{Network, Source, ToTable, aligned};

/// Measure the links that layers share: overlap, clustering and effective β, against rewired layers
///
/// Without --layers, every large enough pair of layers is measured. With --layers, those layers are measured
/// together. No embedding is needed.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    command: ToTable<Network, MutualGraphOptions>,
    /// Also write the mutual graphs, as the layers 1, 2, … of an edge list
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let ToTable { input, options, output } = self.command;
        let multiplex = input.read(context)?;
        let file = output.file.open_second("--graph", self.graph.as_deref(), context)?;
        let (output, options) =
            (output.open(context)?, MutualGraphOptions { graph: file.is_some(), ..options });
        let found = mutual(&multiplex, &options, context.run())?;
        if let Some((file, graphs)) = file.zip(found.graphs.as_ref()) {
            file.write(|out| write_edges(out, graphs))?;
        }
        if output.is_terminal() {
            return output.text(found.sets.iter().map(described).collect::<Vec<_>>().join("\n\n"));
        }
        output.results(&found)
    }
}

fn described(set: &MutualSet) -> String {
    let layers = set.layers.join(", ").replace(char::is_control, "\u{fffd}");
    let [graphs, rewiring] = [set.graph_table(), set.rewiring_table()].map(|table| aligned(&table));
    format!("Layers {layers}: {} nodes\n\n{graphs}\n\n{rewiring}", set.nodes)
}
