use std::path::{Path, PathBuf};

use hyperplex::commands::{MappingOptions, Results, embed};
use hyperplex::io::{MapOptions, OutputFolder};
use hyperplex::{Error, Result, message};
use hyperplex_report::{Format, map_figure, warn_of_missing_glyphs};

use crate::context::Context;
use crate::shared::{FileArguments, Network, Output};

/// Find a layer's hyperbolic map, as an .inf_coord file
///
/// A layer is embedded on its largest connected component. Several layers are embedded on their largest mutually
/// connected component, and -o then names a folder, which gets the maps that `analyze` writes. With --joint the
/// folder gets maps that can be laid over each other, and displacement.tsv.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Network,
    #[command(flatten)]
    options: MappingOptions,
    /// Start from the positions in these maps, one per layer; nodes that they lack are placed
    #[arg(long, num_args = 1.., value_name = "FILE")]
    refine: Vec<PathBuf>,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    output: FileArguments,
    /// Also draw the maps, in a file named .svg, .pdf or .png
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    /// Print each map's statistics as JSON
    #[arg(long, requires = "output")]
    json: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let format = self.figure.as_deref().map(Format::of_path).transpose()?;
        let multiplex = self.input.read_with(&self.refine, &self.map_options, context)?;
        let figure = self.output.open_second("--figure", self.figure.as_deref(), context)?;
        let layers = multiplex.layer_ids();
        let is_lone = layers.len() == 1 && self.options.tying().is_none();
        let file = is_lone.then(|| self.output.open(context)).transpose()?;
        let folder = (!is_lone).then(|| self.open_folder(&layers, context)).transpose()?;

        let found = embed(&multiplex, &self.options, context.run())?;
        if let Some((file, content)) = file.zip(found.file()) {
            file.write(content)?;
        }
        if let Some(mut folder) = folder {
            found.write(&mut folder)?;
            folder.commit()?;
        }
        if let Some((file, format)) = figure.zip(format) {
            let figure = map_figure(&found.multiplex)?;
            warn_of_missing_glyphs(std::slice::from_ref(&figure), &[format], context);
            file.write(|out| out.write_all(&figure.render(format)))?;
        }
        if self.json {
            return Output::standard(true, context).results(&found);
        }
        found.remarks().into_iter().for_each(|remark| context.note(remark));
        Ok(())
    }

    fn open_folder(&self, layers: &[String], context: &Context) -> Result<OutputFolder> {
        let is_folder = |path: &&Path| path.extension().is_none_or(|extension| extension != "inf_coord");
        let path = self.output.path().filter(is_folder).ok_or_else(|| {
            Error::Parameter(match self.options.tying() {
                Some(_) => message!("joint maps need a folder; name one with -o DIR"),
                None => message!(
                    layers.len().to_string(),
                    " layers need a folder for their maps; name one with -o DIR, or choose one layer with --layers"
                ),
            })
        })?;
        let folder = self.output.force.folder(path, context)?;
        folder.check(&self.options.files(layers)).map(|()| folder)
    }
}
