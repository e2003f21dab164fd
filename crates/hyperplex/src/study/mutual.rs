//! The mutual graphs of a multiplex: of every large enough pair of layers, or of one chosen set.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::info::{ScreenOptions, screen_pairs};
use crate::graph::{Layer, Multiplex};
use crate::model::ClusteringBeta;
use crate::mutual::{Baseline, LayerStatistics, Rewired, STEPS, measure_in_stage, shared_edges};
pub use crate::mutual::{MutualOptions, MutualStatistics, measure};
use crate::table::Table;
use crate::{Error, Progress, Result, Seed, Term, message, require};

/// The options of [`mutual_study`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MutualStudyOptions {
    /// Measure each pair of the layers given with `layers`, not all of them together
    #[cfg_attr(feature = "clap", arg(long))]
    pub each_pair: bool,
    /// Which pairs are measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub screening: ScreenOptions,
    /// How each set is measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub measuring: MutualOptions,
}

/// The mutual graphs of one or more sets of layers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutualStudy {
    /// The sets, largest first.
    pub sets: Vec<MutualSet>,
    /// What to tell the user if pairs were left out or a set is small.
    pub note: Option<String>,
}

/// A set of layers on their largest mutually connected component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutualSet {
    /// The layers' ids.
    pub layers: Vec<String>,
    /// The number of nodes in the component.
    pub nodes: usize,
    /// The figures of the mutual graph and the layers.
    pub mutual: MutualStatistics,
}

/// Measures the layers with these ids or names together or, if none is named, every large enough pair of layers.
///
/// # Errors
/// If a layer is unknown, fewer than two are chosen, they have no component to measure, or `progress` cancels.
pub fn mutual_study(
    multiplex: &Multiplex,
    layers: &[impl AsRef<str>],
    options: &MutualStudyOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<MutualStudy> {
    options.measuring.check()?;
    let chosen = multiplex.choose_layers(layers)?;
    let (sets, note) = if layers.is_empty() || options.each_pair {
        let screening = screen_pairs(multiplex, &chosen, &options.screening, seed, progress)?;
        (screening.pairs.iter().map(|pair| pair.layers.to_vec()).collect(), screening.note)
    } else {
        require!(
            chosen.len() > 1,
            "a mutual graph needs at least 2 layers, not 1; name more with ",
            Term::Option("layers")
        );
        (vec![chosen], None)
    };

    progress.begin("Measuring mutual graphs", sets.len() as u64 * STEPS);
    let measured = |layers: &Vec<usize>| {
        let component = multiplex.largest_mutual_component(layers, seed);
        let layers: Vec<String> = component.layers.iter().map(|layer| layer.id.clone()).collect();
        if component.node_count() < 2 && !options.each_pair && sets.len() == 1 {
            return Err(Error::Unsuitable(message!(
                "no two nodes are mutually connected in layers ",
                layers.join(", "),
                "; choose fewer layers, or check with ",
                Term::Command("info"),
                " that they name their nodes alike"
            )));
        }
        let mutual = measure_in_stage(&component, &options.measuring, seed, progress)?;
        Ok(MutualSet { layers, nodes: component.node_count(), mutual })
    };
    let sets: Vec<MutualSet> = sets.par_iter().map(measured).collect::<Result<_>>()?;
    let nodes = sets[0].nodes;
    let small = || {
        format!("The largest mutually connected component has only {nodes} nodes, so its figures are noisy.")
    };
    Ok(MutualStudy { note: note.or((nodes < options.screening.min_nodes).then(small)), sets })
}

impl MutualStudy {
    /// The mutual graphs as the layers of one multiplex, with ids from 1 in the order of `sets`. `multiplex` and
    /// `seed` must be those of the study.
    ///
    /// # Errors
    /// If `multiplex` lacks one of the study's layers.
    pub fn graphs(&self, multiplex: &Multiplex, seed: Seed) -> Result<Multiplex> {
        let graph = |(index, set): (usize, &MutualSet)| {
            let layers = multiplex.choose_layers(&set.layers)?;
            let inside = multiplex.mutual_core(&layers, seed);
            let mut edges = shared_edges(
                &layers.iter().map(|&layer| multiplex.layers[layer].edges()).collect::<Vec<_>>(),
            );
            edges.retain(|ends| ends.iter().all(|&end| inside.contains(end)));
            Ok(Layer::new((index + 1).to_string(), set.layers.join("+"), edges))
        };
        let layers = self.sets.par_iter().enumerate().map(graph).collect::<Result<_>>()?;
        Ok(Multiplex { names: multiplex.names.clone(), layers })
    }
}

/// A layer or a mutual graph, as a line of a table.
struct Row<'a> {
    set: &'a MutualSet,
    graph: LayerStatistics,
    /// Only on the line of the mutual graph.
    mutual: Option<&'a MutualStatistics>,
}

impl Row<'_> {
    fn beta(&self) -> ClusteringBeta {
        self.graph.clustering_beta
    }

    fn rewired(&self) -> Rewired {
        let layer = Rewired { clustering: self.graph.rewired_clustering, ..Rewired::default() };
        self.mutual.and_then(|mutual| mutual.rewired).unwrap_or(layer)
    }
}

/// The name of a figure that is compared with rewirings, and where to find the comparison.
type Compared = (&'static str, fn(Rewired) -> Baseline);

const COMPARED: [Compared; 5] = [
    ("mean_degree", |rewired| rewired.mean_degree),
    ("clustering", |rewired| rewired.clustering),
    ("clustering_all", |rewired| rewired.clustering_all),
    ("edge_overlap", |rewired| rewired.edge_overlap),
    ("triangle_overlap", |rewired| rewired.triangle_overlap),
];

impl MutualSet {
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mutual = &self.mutual;
        let graph = LayerStatistics {
            id: "mutual".into(),
            edges: mutual.edges,
            mean_degree: mutual.mean_degree,
            triangles: mutual.triangles,
            clustering: mutual.clustering,
            clustering_all: mutual.clustering_all,
            beta: mutual.beta,
            clustering_beta: mutual.clustering_beta,
            rewired_clustering: mutual.rewired.unwrap_or_default().clustering,
        };
        let layers = mutual.layers.iter().map(|layer| Row { set: self, graph: layer.clone(), mutual: None });
        layers.chain([Row { set: self, graph, mutual: Some(mutual) }])
    }

    /// For reading: a line for each layer and one for the mutual graph.
    pub fn graph_table(&self) -> Table {
        let rows: Vec<Row> = self.rows().collect();
        with_graph_columns(Table::new(), &rows).with("beta", rows.iter().map(|row| row.beta().to_string()))
    }

    /// For reading: a line for each figure of the mutual graph, beside its value after rewiring.
    pub fn rewiring_table(&self) -> Table {
        let MutualStatistics {
            mean_degree, clustering, clustering_all, edge_overlap, triangle_overlap, ..
        } = self.mutual;
        let baselines = COMPARED.map(|(_, baseline)| baseline(self.mutual.rewired.unwrap_or_default()));
        Table::new()
            .with("mutual graph", COMPARED.map(|(name, _)| name))
            .with(
                "observed",
                [Some(mean_degree), clustering, Some(clustering_all), edge_overlap, triangle_overlap],
            )
            .with("rewired", baselines.map(|baseline| baseline.mean))
            .with("deviation", baselines.map(|baseline| baseline.deviation))
            .with("z", baselines.map(|baseline| baseline.z))
    }
}

fn with_graph_columns(table: Table, rows: &[Row]) -> Table {
    table
        .with("graph", rows.iter().map(|row| &row.graph.id))
        .with("edges", rows.iter().map(|row| row.graph.edges))
        .with("mean_degree", rows.iter().map(|row| row.graph.mean_degree))
        .with("triangles", rows.iter().map(|row| row.graph.triangles))
        .with("clustering", rows.iter().map(|row| row.graph.clustering))
}

/// Every figure, with a line for each layer of each set and one for its mutual graph.
impl From<&MutualStudy> for Table {
    fn from(study: &MutualStudy) -> Self {
        let rows: Vec<Row> = study.sets.iter().flat_map(MutualSet::rows).collect();
        let sets = Self::new()
            .with("layers", rows.iter().map(|row| row.set.layers.join("+")))
            .with("nodes", rows.iter().map(|row| row.set.nodes));
        let observed = with_graph_columns(sets, &rows)
            .with("clustering_all", rows.iter().map(|row| row.graph.clustering_all))
            .with("edge_overlap", rows.iter().map(|row| row.mutual?.edge_overlap))
            .with("triangle_overlap", rows.iter().map(|row| row.mutual?.triangle_overlap))
            .with(
                "giant_nodes",
                rows.iter().map(|row| row.mutual.map_or(row.set.nodes, |mutual| mutual.giant_nodes)),
            )
            .with("beta", rows.iter().map(|row| row.graph.beta))
            .with("beta_low", rows.iter().map(|row| row.beta().low))
            .with("beta_high", rows.iter().map(|row| row.beta().high))
            .with("beta_verdict", rows.iter().map(|row| row.beta().verdict.name()));
        COMPARED.iter().fold(observed, |table, (name, baseline)| {
            table
                .with(format!("{name}_rewired"), rows.iter().map(|row| baseline(row.rewired()).mean))
                .with(format!("{name}_z"), rows.iter().map(|row| baseline(row.rewired()).z))
        })
    }
}
