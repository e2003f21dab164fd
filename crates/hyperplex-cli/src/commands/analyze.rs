use hyperplex::Result;
use hyperplex::io::OutputFolder;
use hyperplex::io::results::{SUMMARY_FILES, write_analysis};
use hyperplex::study::analysis::{Analysis, AnalyzeOptions, Summary, analyze};
use hyperplex_report::{FigureOptions, REPORT_FILE, write_report};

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

/// `-o DIR [--force] [--figures FORMATS] [--json]`
#[derive(clap::Args)]
pub struct Results {
    #[command(flatten)]
    folder: FolderArguments,
    #[command(flatten)]
    figures: FigureOptions,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let multiplex = arguments.input.read(context)?.multiplex;
    let layers = multiplex.choose_layers(&arguments.input.layers)?;
    let given = arguments.maps.read(arguments.maps.coords.len(), context)?;
    let folder = arguments.results.open(context)?;
    let analysis = analyze(&multiplex, &layers, &given, &arguments.options, context.seed, context)?;
    arguments.results.finish(folder, &analysis, context)
}

impl Results {
    /// Checks that the results can be written.
    pub fn open(&self, context: &Context) -> Result<OutputFolder> {
        let folder = self.folder.open("analyze", context)?;
        folder.check(SUMMARY_FILES.into_iter().chain([REPORT_FILE]))?;
        Ok(folder)
    }

    /// Writes the results and the report, and shows the summary.
    pub fn finish(&self, mut folder: OutputFolder, analysis: &Analysis, context: &Context) -> Result<()> {
        write_analysis(&mut folder, analysis)?;
        write_report(&mut folder, analysis, &self.figures)?;
        folder.commit()?;
        self.show(&analysis.summary, context)
    }

    /// Prints the main figures, and notes where the rest are.
    fn show(&self, summary: &Summary, context: &Context) -> Result<()> {
        if self.json {
            print(serde_json::to_string_pretty(summary).expect("plain data"), context)?;
        } else {
            print(format!("{}\n\n{}", aligned(&summary.overview()), summary.remarks().join("\n")), context)?;
        }
        let (folder, page) = (&self.folder.output, self.folder.output.join(REPORT_FILE));
        context.note(format!(
            "The results are in {}; open {} in a browser.",
            folder.display(),
            page.display()
        ));
        Ok(())
    }
}
