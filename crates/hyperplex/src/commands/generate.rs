//! Networks from a model, with their true maps.

use super::results::Results;
use crate::generate::{Family, GenerateOptions};
use crate::io::{OutputFolder, write_mapped};
use crate::table::Table;
use crate::{Layer, Multiplex, Result, Run};

/// [Draws](crate::generate::generate) a multiplex from a model. Each layer has its true map.
///
/// ```
/// use hyperplex::generate::{Family, GenerateOptions};
///
/// let options = GenerateOptions { nodes: 500, g: vec![0.9], ..Default::default() };
/// let planted = hyperplex::commands::generate(Family::Gmm, &options, hyperplex::Run::default())?;
/// assert_eq!(planted.map(1)?.theta.len(), 500);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If an option is out of range or does not apply to the family, or the network would not fit in memory.
pub fn generate(family: Family, options: &GenerateOptions, run: Run) -> Result<Multiplex> {
    crate::generate::generate(family, options, run.seed, run.progress)
}

impl Results for Multiplex {
    /// A row for each layer: `layer nodes edges mean_degree beta mu`.
    fn table(&self) -> Table {
        let (layers, nodes) = (|| self.layers().iter(), self.node_count());
        Table::new()
            .with("layer", self.layer_ids())
            .with("nodes", layers().map(|_| nodes))
            .with("edges", layers().map(|layer| layer.edges().len()))
            .with("mean_degree", layers().map(|layer| 2.0 * layer.edges().len() as f64 / nodes as f64))
            .with("beta", layers().map(Layer::model).map(|model| Some(model?.beta)))
            .with("mu", layers().map(Layer::model).map(|model| Some(model?.mu)))
    }

    fn networks(&self) -> Vec<&Multiplex> {
        vec![self]
    }

    fn write(&self, folder: &mut OutputFolder) -> Result<()> {
        write_mapped(folder, "", self)
    }
}
