use hyperplex::Result;
use hyperplex::io::results::{SUMMARY_FILES, write_analysis};
use hyperplex::study::analysis::{AnalyzeOptions, Summary, analyze};

use crate::context::Context;
use crate::shared::{CoordsArguments, FolderArguments, InputArguments, aligned, print};

/// Study each pair of layers: maps, correlation at every scale, clans, robustness and the mutual graph
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    maps: CoordsArguments,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    options: AnalyzeOptions,
}

/// `-o DIR [--force] [--json]`
#[derive(clap::Args)]
pub struct Results {
    #[command(flatten)]
    pub folder: FolderArguments,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let multiplex = arguments.input.read(context)?.multiplex;
    let layers = multiplex.choose_layers(&arguments.input.layers)?;
    let given = arguments.maps.read(arguments.maps.coords.len(), context)?;
    let mut folder = arguments.results.folder.open("analyze", context)?;
    folder.check(SUMMARY_FILES)?;
    let analysis = analyze(&multiplex, &layers, &given, &arguments.options, context.seed, context)?;
    write_analysis(&mut folder, &analysis)?;
    folder.commit()?;
    arguments.results.show(&analysis.summary, context)
}

impl Results {
    /// Prints the main figures, and notes where the rest are.
    pub fn show(&self, summary: &Summary, context: &Context) -> Result<()> {
        if self.json {
            print(serde_json::to_string_pretty(summary).expect("plain data"), context)?;
        } else {
            print(format!("{}\n\n{}", aligned(&summary.overview()), summary.remarks().join("\n")), context)?;
        }
        context.note(format!("The results are in {}.", self.folder.output.display()));
        Ok(())
    }
}
