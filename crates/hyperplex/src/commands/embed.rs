//! The maps of the layers of a multiplex.

use serde::{Deserialize, Serialize};

use super::nodes::component;
use super::replicates::embed_repeatedly;
use super::results::{Content, Results};
use crate::embed::{EmbedOptions, Embedding, refine};
use crate::io::{OutputFolder, map_notes, write_inf_coord, write_maps};
use crate::table::Table;
use crate::{Multiplex, Result, Run};

/// What [`embed`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embedded {
    /// The layers on their largest mutually connected component, with their maps.
    pub multiplex: Multiplex,
    /// What is known of each map.
    pub embeddings: Vec<Embedding>,
}

/// [Embeds](crate::embed::embed) each layer of the largest mutually connected component. For two layers, these are
/// the maps that [`analyze`](super::analyze()) keeps with the same seed. Layers that have maps are [`refine`]d.
///
/// ```
/// let multiplex = hyperplex::read("../../examples/clans.edges")?;
/// let found = hyperplex::commands::embed(&multiplex, &Default::default(), hyperplex::Run::default())?;
/// assert!(found.multiplex.full_map(0)?.model.beta > 1.0);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If β is out of range, the component is too small or too large, or a map lacks one of its nodes.
pub fn embed(multiplex: &Multiplex, options: &EmbedOptions, run: Run) -> Result<Embedded> {
    let component = component(multiplex, run)?;
    let embeddings = if component.has_maps() {
        let starts = component.maps()?.into_iter().enumerate();
        let refined = starts.map(|(layer, start)| {
            refine(&component.graph(layer), &start.theta, options, run.seed.item(layer), run.progress)
        });
        refined.collect::<Result<_>>()?
    } else {
        embed_repeatedly(&component, options, 1, run)?
    };
    let multiplex =
        component.placed_by(embeddings.iter().map(|found| found.map.clone())).prepared_like(multiplex);
    Ok(Embedded { multiplex, embeddings })
}

impl Results for Embedded {
    /// A row for each layer.
    fn table(&self) -> Table {
        let each = || self.embeddings.iter();
        Table::new()
            .with("layer", self.multiplex.layer_ids())
            .with("nodes", each().map(|found| found.map.theta.len()))
            .with("beta", each().map(|found| found.beta.value))
            .with("beta_low", each().map(|found| found.beta.low))
            .with("beta_high", each().map(|found| found.beta.high))
            .with("beta_source", each().map(|found| found.beta.source.name()))
            .with("clustering_beta", each().map(|found| found.clustering_beta.value))
            .with("clustering_beta_low", each().map(|found| found.clustering_beta.low))
            .with("clustering_beta_high", each().map(|found| found.clustering_beta.high))
            .with("clustering_verdict", each().map(|found| found.clustering_beta.verdict.name()))
            .with("mu", each().map(|found| Some(found.map.model?.mu)))
            .with("nll", each().map(|found| found.nll))
    }

    fn remarks(&self) -> Vec<String> {
        let layers = self.multiplex.layers().iter().zip(&self.embeddings);
        layers
            .map(|(layer, found)| format!("Layer {:?}\n  {}", layer.id, found.notes().join("\n  ")))
            .collect()
    }

    fn networks(&self) -> Vec<&Multiplex> {
        vec![&self.multiplex]
    }

    /// The `.inf_coord` file of a lone layer.
    fn file(&self) -> Option<Content<'_>> {
        let [only] = &self.embeddings[..] else { return None };
        let map = only.map.full().ok()?;
        Some(Box::new(move |out| {
            write_inf_coord(
                out,
                self.multiplex.names(),
                map,
                &[only.notes(), map_notes(&self.multiplex)].concat(),
            )
        }))
    }

    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        write_maps(folder, "", &self.multiplex)
    }
}
