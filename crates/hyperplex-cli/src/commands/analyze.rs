use hyperplex::Result;
use hyperplex::commands::{Analysis, AnalyzeOptions, Checkpoints, Plan, Results, demo};
use hyperplex::io::OutputFolder;
use hyperplex_report::{Draw, FigureOptions, REPORT_FILE};

use crate::context::Context;
use crate::shared::{FolderArguments, Mapped, Output, Source, aligned};

/// Study each pair of layers, or one network: maps, clans and their members, robustness, and a report
///
/// A pair gets its correlation at every scale, its clans, its robustness and its mutual graph. One layer gets a verdict
/// on its geometry, its communities and an attack. Both get routing, missing links and tests of any annotations.
/// Finished pairs are kept in the folder, so the same command resumes a run that was stopped.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Mapped,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    options: AnalyzeOptions,
}

/// `-o DIR [--force] [--figures FORMATS] [--json]`
#[derive(clap::Args)]
pub struct Destination {
    #[command(flatten)]
    folder: FolderArguments,
    #[command(flatten)]
    figures: FigureOptions,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let plan = Plan::new(&self.input.read(context)?, &self.options, context.run())?;
        let mut folder = self.destination.folder.open(context)?;
        folder.check(&plan.files())?;
        folder.as_job("report", |folder| {
            folder.check(&[folder.earlier_files(), vec![REPORT_FILE.into()]].concat())
        })?;
        let checkpoints = Checkpoints::of(folder.path());
        self.destination.finish(folder, &plan.resume(&checkpoints, context)?, context)
    }
}

impl Destination {
    pub fn demo(self, context: &Context) -> Result<()> {
        self.finish(self.folder.open(context)?, &demo(context.run())?, context)
    }

    /// Writes the results and the report, and shows the summary.
    fn finish(&self, mut folder: OutputFolder, analysis: &Analysis, context: &Context) -> Result<()> {
        analysis.write(&mut folder)?;
        analysis.draw(&mut folder, &self.figures, context)?;
        folder.commit()?;
        Checkpoints::of(&self.folder.output).discard()?;
        let output = Output::standard(self.json, context);
        if self.json {
            output.results(analysis)?;
        } else {
            output.text(format!("{}\n\n{}", aligned(&analysis.overview()), analysis.remarks().join("\n")))?;
        }
        let (folder, page) = (self.folder.output.display(), self.folder.output.join(REPORT_FILE));
        context.note(format!("The results are in {folder}; open {} in a browser.", page.display()));
        Ok(())
    }
}
