use hyperplex::commands::Results;
use hyperplex::{Result, Run};
use hyperplex_papers::{
    ReproduceClansOptions, ReproduceMutualOptions, Reproduction, reproduce_clans, reproduce_mutual,
};
use hyperplex_report::{Draw, FigureOptions};

use crate::context::Context;
use crate::shared::{FolderArguments, Output, aligned};

#[derive(clap::Subcommand)]
pub enum Command {
    /// "Hidden multiscale organization and robustness of real multiplex networks": Figs. 2 to 6, S1 to S11 and Table S1
    Clans(Paper<ReproduceClansOptions>),
    /// "Multiplexity amplifies geometry in networks": Figs. 1 to 3 and the rewiring comparison
    Mutual(Paper<ReproduceMutualOptions>),
}

#[derive(clap::Args)]
pub struct Paper<O: clap::Args> {
    #[command(flatten)]
    options: O,
    #[command(flatten)]
    folder: FolderArguments,
    #[command(flatten)]
    figures: FigureOptions,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        Output::standard(false, context).text(match self {
            Self::Clans(paper) => aligned(&paper.run(reproduce_clans, context)?.table()),
            Self::Mutual(paper) => {
                let panels = paper.run(reproduce_mutual, context)?.panels;
                let names: Vec<String> = panels.iter().map(|panel| format!("{}.tsv", panel.name)).collect();
                format!("Wrote to {}: {}", paper.folder.output.display(), names.join(" "))
            }
        })
    }
}

impl<O: clap::Args> Paper<O> {
    fn run(&self, reproduce: fn(&O, Run) -> Result<Reproduction>, context: &Context) -> Result<Reproduction> {
        let (mut folder, found) = (self.folder.open(context)?, reproduce(&self.options, context.run())?);
        found.write(&mut folder)?;
        found.draw(&mut folder, &self.figures, context)?;
        context.commit(folder).map(|()| found)
    }
}
