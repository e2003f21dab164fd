//! The maps of the layers of a multiplex.

use serde::{Deserialize, Serialize};

use super::dimension::{scores_in_words, with_scores};
use super::joint::{Joint, joint_maps};
use super::nodes::component;
use super::replicates::embed_repeatedly;
use super::results::{Content, Results, write_tables};
use crate::embed::{EmbedOptions, Embedding, Start, Tying, complete};
use crate::io::{OutputFolder, map_files, map_notes, write_inf_coord, write_maps};
use crate::table::Table;
use crate::{Multiplex, Result, Run, Term, message, require};

/// Up to this many layers, each is described in the remarks.
const MOST_DESCRIBED: usize = 10;

/// The name of the table of layers that joint maps come with.
const LAYERS: &str = "layers";

/// The options of [`embed`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MappingOptions {
    /// How each map is found.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub embed: EmbedOptions,
    /// Map all layers in one frame, each on its own largest component, and say which nodes moved
    #[cfg_attr(feature = "clap", arg(long))]
    pub joint: bool,
    /// Map the layers jointly, but tie each only to its neighbours, as for snapshots in time
    #[cfg_attr(feature = "clap", arg(long))]
    pub temporal: bool,
    /// Keep the nodes of a map that is refined where they are, and only place those that it lacks
    #[cfg_attr(feature = "clap", arg(long))]
    pub hold: bool,
}

impl MappingOptions {
    /// How the layers are tied, if they are mapped jointly.
    pub fn tying(&self) -> Option<Tying> {
        if self.temporal { Some(Tying::Neighbours) } else { self.joint.then_some(Tying::All) }
    }

    /// The files that the maps of the layers with these ids put in a folder.
    pub fn files(&self, layers: &[String]) -> Vec<String> {
        let tables = self.tying().into_iter().flat_map(|_| [Joint::TABLE, LAYERS]);
        tables.map(|name| format!("{name}.tsv")).chain(map_files(layers)).collect()
    }
}

/// What [`embed`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embedded {
    /// The layers with their maps, on the nodes that those place.
    pub multiplex: Multiplex,
    /// What is known of each map.
    pub embeddings: Vec<Embedding>,
    /// What joint maps say of the layers and nodes.
    pub joint: Option<Joint>,
}

/// [Embeds](crate::embed::embed) each layer of the largest mutually connected component. For two layers, these are
/// the maps that [`analyze`](super::analyze()) keeps with the same seed. Layers that have maps start from those, which
/// are made [`complete`]. [Joint maps](crate::embed::embed_jointly) are of each layer's own largest component.
///
/// ```
/// use hyperplex::commands::{MappingOptions, embed};
///
/// let (multiplex, run) = (hyperplex::read("../../examples/clans.edges")?, hyperplex::Run::default());
/// assert!(embed(&multiplex, &Default::default(), run)?.multiplex.full_map(0)?.model.beta > 1.0);
/// let joint = embed(&multiplex, &MappingOptions { joint: true, ..Default::default() }, run)?.joint;
/// assert!(joint.is_some_and(|joint| joint.displacements[0].has_moved()));
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If β is out of range, the options do not go together, or the component is too small or too large.
pub fn embed(multiplex: &Multiplex, options: &MappingOptions, run: Run) -> Result<Embedded> {
    let [refine, hold] = ["refine", "hold"].map(Term::Option);
    require!(
        multiplex.has_maps() || !options.hold,
        hold,
        " needs a map whose nodes it can hold; give one with ",
        refine
    );
    if let Some(tying) = options.tying() {
        let [refine, joint] = ["refine", if options.joint { "joint" } else { "temporal" }].map(Term::Option);
        require!(
            !multiplex.has_maps(),
            "joint maps start from no given map; leave out ",
            refine,
            " or ",
            joint
        );
        let (multiplex, embeddings, joint) = joint_maps(multiplex, tying, &options.embed, run)?;
        return Ok(Embedded { multiplex, embeddings, joint: Some(joint) });
    }
    let component = component(multiplex, run)?;
    let refined = |layer: usize| {
        let (nodes, map) = component.any_partial_map(layer)?;
        if let new @ 1.. = component.node_count() - nodes.len() {
            let id = &component.layers()[layer].id;
            run.progress.note(message!("The map of layer {id:?} lacks {new} nodes, which are placed now."));
        }
        let start = Start { nodes: &nodes, map, hold: options.hold };
        complete(&component.graph(layer), start, &options.embed, run.seed.item(layer), run.progress)
    };
    let embeddings: Vec<Embedding> = if component.has_maps() {
        (0..component.layers().len()).map(refined).collect::<Result<_>>()?
    } else {
        embed_repeatedly(&component, &options.embed, 1, run)?
    };
    // Refining keeps a map's order, and so whatever tied it to others.
    let mapped = component.placed_by(embeddings.iter().map(|found| found.map.clone()));
    let multiplex = mapped.marked_joint(component.has_joint_maps()).prepared_like(multiplex);
    Ok(Embedded { multiplex, embeddings, joint: None })
}

/// Lines that describe a map, with its dimension unless it is a circle that was not compared with others.
fn notes(found: &Embedding) -> Vec<String> {
    let (dimension, scores) = (found.map.dimension(), &found.dimension_scores);
    let chosen = (!scores.is_empty()).then(|| format!("Dimension: {dimension}. {}", scores_in_words(scores)));
    let given = (dimension > 1).then(|| format!("Dimension: {dimension}"));
    chosen.or(given).into_iter().chain(found.notes()).collect()
}

impl Results for Embedded {
    /// A row for each layer.
    fn table(&self) -> Table {
        let each = || self.embeddings.iter();
        let table = Table::new()
            .with("layer", self.multiplex.layer_ids())
            .with("nodes", each().map(|found| found.map.node_count()))
            .with("beta", each().map(|found| found.beta.value))
            .with("beta_low", each().map(|found| found.beta.low))
            .with("beta_high", each().map(|found| found.beta.high))
            .with("beta_source", each().map(|found| found.beta.source.name()))
            .with("clustering_beta", each().map(|found| found.clustering_beta.value))
            .with("clustering_beta_low", each().map(|found| found.clustering_beta.low))
            .with("clustering_beta_high", each().map(|found| found.clustering_beta.high))
            .with("clustering_verdict", each().map(|found| found.clustering_beta.verdict.name()))
            .with("mu", each().map(|found| Some(found.map.model?.mu)))
            .with("nll", each().map(|found| found.nll));
        let Some(Joint { ties, .. }) = &self.joint else {
            let scores = Vec::from_iter(each().map(|found| &found.dimension_scores[..]));
            return with_scores(table.with("dimension", each().map(|found| found.map.dimension())), &scores);
        };
        table
            .with("order", ties.iter().map(|tie| if tie.in_common_order { "common" } else { "own" }))
            .with("borrowed_links", ties.iter().map(|tie| tie.borrowed_links))
    }

    fn more_tables(&self) -> Vec<(String, Table)> {
        let tables = |joint: &Joint| [(Joint::TABLE, joint.table(&self.multiplex)), (LAYERS, self.table())];
        self.joint.iter().flat_map(tables).map(|(name, table)| (name.into(), table)).collect()
    }

    fn remarks(&self) -> Vec<String> {
        let layers = self.multiplex.layers().iter().zip(&self.embeddings);
        layers
            .filter(|_| self.joint.is_none() || self.embeddings.len() <= MOST_DESCRIBED)
            .map(|(layer, found)| format!("Layer {layer}\n  {}", notes(found).join("\n  ")))
            .chain(self.joint.iter().flat_map(|joint| joint.remarks(&self.multiplex)))
            .collect()
    }

    fn networks(&self) -> Vec<&Multiplex> {
        vec![&self.multiplex]
    }

    /// The `.inf_coord` file of a lone layer.
    fn file(&self) -> Option<Content<'_>> {
        let ([only], None) = (&self.embeddings[..], &self.joint) else { return None };
        let map = only.map.hidden_variables().ok()?;
        Some(Box::new(move |out| {
            write_inf_coord(
                out,
                self.multiplex.names(),
                map,
                &[notes(only), map_notes(&self.multiplex)].concat(),
            )
        }))
    }

    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        write_tables(folder, "", self.more_tables())?;
        write_maps(folder, "", &self.multiplex)
    }
}
