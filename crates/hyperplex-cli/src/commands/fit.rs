use std::path::PathBuf;

use hyperplex::Result;
use hyperplex::commands::{Results, fit};
use hyperplex::embed::FitOptions;
use hyperplex_report::{Draw, FigureOptions};

use crate::context::Context;
use crate::shared::{Force, Mapped, Output, Source, aligned};

/// Measure how well a map, from any tool, explains a layer
#[derive(clap::Args)]
#[command(mut_arg("figures", |argument| argument.requires("output")))]
pub struct Arguments {
    #[command(flatten)]
    input: Mapped,
    #[command(flatten)]
    options: FitOptions,
    /// A folder to write all tables and the figure in
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    figures: FigureOptions,
    #[command(flatten)]
    force: Force,
    /// Print all numbers as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let layer = self.input.read(context)?;
        let folder = self.output.map(|path| self.force.folder(&path, context)).transpose()?;
        let (fit, output) =
            (fit(&layer, &self.options, context.run())?, Output::standard(self.json, context));
        if let Some(mut folder) = folder {
            fit.write(&mut folder)?;
            fit.draw(&mut folder, &self.figures, context)?;
            folder.commit()?;
        }
        if self.json {
            return output.results(&fit);
        }
        let likelihood = (fit.log_likelihood.zip(fit.nll))
            .map(|(total, per_edge)| format!("Log-likelihood: {total:.1}, or -{per_edge:.4} an edge\n\n"));
        let [overall, connection] = [&fit.overall, &fit.connection].map(aligned);
        output.text(format!(
            "{}Beside {} networks drawn from the map\n{overall}\n\nShare of pairs linked\n{connection}",
            likelihood.unwrap_or_default(),
            fit.samples
        ))
    }
}
