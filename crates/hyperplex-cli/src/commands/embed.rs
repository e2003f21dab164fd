use std::path::{Path, PathBuf};

use hyperplex::embed::{EmbedOptions, Embedding};
use hyperplex::graph::Multiplex;
use hyperplex::io::results::write_maps;
use hyperplex::io::{MapOptions, OutputFolder, write_inf_coord, write_table_json};
use hyperplex::study::analysis::{Placement, embed_or_refine};
use hyperplex::{Error, Result, message};
use hyperplex_report::{Format, map_figure};

use crate::context::Context;
use crate::shared::{CoordsArguments, FileArguments, InputArguments, print};

/// Find a layer's hyperbolic map, as an .inf_coord file
///
/// A layer is embedded on its largest connected component. Several layers are embedded on their largest mutually
/// connected component, and -o then names a folder, which gets the maps that `analyze` writes.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    options: EmbedOptions,
    /// Start from the angles of these maps, one per layer
    #[arg(long, num_args = 1.., value_name = "FILE")]
    refine: Vec<PathBuf>,
    #[command(flatten)]
    map_options: MapOptions,
    #[command(flatten)]
    output: FileArguments,
    /// Also draw the maps, in a file named .svg, .pdf or .png
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    /// Print each map's figures as JSON
    #[arg(long, requires = "output")]
    json: bool,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let format = arguments.figure.as_deref().map(Format::of_path).transpose()?;
    let component = arguments.input.read_component(None, context)?;
    let layers = component.layers.len();
    let mut starts = Vec::new();
    if !arguments.refine.is_empty() {
        let maps = CoordsArguments { coords: arguments.refine.clone(), options: arguments.map_options };
        starts = maps.read(layers, context)?;
    }
    let find_maps = || embed_or_refine(&component, &starts, &arguments.options, context.seed, context);

    let figure = arguments.output.open_second("--figure", arguments.figure.as_deref(), context)?;
    let placements = |embeddings: &[Embedding]| {
        Vec::from_iter(embeddings.iter().map(|found| Placement::from(found.map.clone())))
    };
    let embeddings;
    if layers == 1 {
        let output = arguments.output.open(context)?;
        embeddings = find_maps()?;
        output.write(|out| {
            write_inf_coord(out, &component.names, &embeddings[0].map, &embeddings[0].notes())
        })?;
    } else {
        let mut folder = OutputFolder::new(
            folder_path(&arguments, layers)?,
            "embed",
            &arguments.output.overwrite(context),
        )?;
        embeddings = find_maps()?;
        write_maps(&mut folder, "", &component, &placements(&embeddings))?;
        folder.commit()?;
    }
    if let Some((file, format)) = figure.zip(format) {
        file.write(|out| out.write_all(&map_figure(&component, &placements(&embeddings)).render(format)))?;
    }
    describe(&component, &embeddings, arguments.json, context)
}

fn folder_path(arguments: &Arguments, layers: usize) -> Result<&Path> {
    let is_folder =
        |path: &&Path| *path != "-" && path.extension().is_none_or(|extension| extension != "inf_coord");
    arguments.output.output.as_deref().filter(is_folder).ok_or_else(|| {
        Error::Parameter(message!(
            "{layers} layers need a folder for their maps; name one with -o DIR, or choose one layer with --layers"
        ))
    })
}

fn describe(component: &Multiplex, embeddings: &[Embedding], json: bool, context: &Context) -> Result<()> {
    let ids = component.layers.iter().map(|layer| layer.id.as_str());
    if json {
        let mut text = Vec::new();
        write_table_json(&mut text, &Embedding::table(ids, embeddings)).expect("writing to memory");
        return print(String::from_utf8_lossy(&text).trim_end(), context);
    }
    for (id, found) in ids.zip(embeddings) {
        context.note(format!("Layer {id:?}\n  {}", found.notes().join("\n  ")));
    }
    Ok(())
}
