//! The mutual graphs of a multiplex: of every large enough pair of layers, or of one chosen set.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::results::{Results, json};
use super::screening::{ScreenOptions, screen_pairs};
use crate::mutual::{
    Baseline, LayerStatistics, MutualOptions, MutualStatistics, Rewired, STEPS, measure_in_stage,
    shared_edges,
};
use crate::table::{Table, with_fields};
use crate::{Error, Layer, Multiplex, Result, Run, Seed, Term, message};

/// The options of [`mutual`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MutualGraphOptions {
    /// Measure each pair of the layers given with `layers`, not all of them together
    #[cfg_attr(feature = "clap", arg(long))]
    pub each_pair: bool,
    /// Which pairs are measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub screening: ScreenOptions,
    /// How each set is measured.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub measuring: MutualOptions,
    /// Whether to keep the mutual graphs themselves.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub graph: bool,
}

/// The mutual graphs of one or more sets of layers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutualGraphs {
    /// The sets, largest first.
    pub sets: Vec<MutualSet>,
    /// What to tell the user if pairs were left out or a set is small.
    pub note: Option<String>,
    /// If they were asked for, the graphs as the layers 1, 2, … of one multiplex, in the order of `sets`.
    pub graphs: Option<Multiplex>,
}

/// A set of layers on their largest mutually connected component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutualSet {
    /// The layers' ids.
    pub layers: Vec<String>,
    /// The number of nodes in the component.
    pub nodes: usize,
    /// The statistics of the mutual graph and the layers.
    pub mutual: MutualStatistics,
}

/// [Measures](crate::mutual::measure) every large enough pair of layers or, if the layers were
/// [selected](Multiplex::select), all of them together.
///
/// ```
/// use hyperplex::commands::{demo_network, mutual};
///
/// let run = hyperplex::Run::default();
/// let found = mutual(&demo_network(run)?, &Default::default(), run)?;
/// assert!(found.sets[0].mutual.edges > 0);
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If there are fewer than two layers, or they have no component to measure.
pub fn mutual(multiplex: &Multiplex, options: &MutualGraphOptions, run: Run) -> Result<MutualGraphs> {
    let (Run { seed, progress }, multiplex) = (run, &multiplex.without_maps());
    options.measuring.check()?;
    multiplex.require_layers(2..=usize::MAX)?;
    let (chosen, note) = if !multiplex.is_selection() || options.each_pair {
        let screening = screen_pairs(multiplex, &options.screening, seed, progress)?;
        (screening.pairs.iter().map(|pair| multiplex.layers_at(&pair.layers)).collect(), screening.note)
    } else {
        (vec![multiplex.clone()], None)
    };

    progress.begin("Measuring mutual graphs", chosen.len() as u64 * STEPS);
    let measured = |set: &Multiplex| {
        let (component, layers) = (set.largest_mutual_component(seed), set.layer_ids());
        if component.node_count() < 2 && !options.each_pair && chosen.len() == 1 {
            let (ids, info) = (layers.join(", "), Term::Command("info"));
            let remedy =
                message!("choose fewer layers, or check with ", info, " that they name their nodes alike");
            return Err(Error::Unsuitable(message!(
                "no two nodes are mutually connected in layers {ids}; ",
                remedy
            )));
        }
        let mutual = measure_in_stage(&component, &options.measuring, seed, progress)?;
        Ok(MutualSet { layers, nodes: component.node_count(), mutual })
    };
    let sets: Vec<MutualSet> = chosen.par_iter().map(measured).collect::<Result<_>>()?;
    let nodes = sets[0].nodes;
    let small = || {
        format!("The largest mutually connected component has only {nodes} nodes, so its figures are noisy.")
    };
    let note = note.or((nodes < options.screening.min_nodes).then(small));
    note.iter().for_each(|note| progress.note(note.as_str().into()));
    let graphs = || chosen.par_iter().enumerate().map(|(index, set)| graph_of(set, index, seed)).collect();
    Ok(MutualGraphs { sets, note, graphs: options.graph.then(|| multiplex.with_layers(graphs())) })
}

fn graph_of(set: &Multiplex, index: usize, seed: Seed) -> Layer {
    let inside = set.mutual_core(seed);
    let mut edges = shared_edges(&set.layers().iter().map(Layer::edges).collect::<Vec<_>>());
    edges.retain(|ends| ends.iter().all(|&end| inside.contains(end)));
    Layer::new((index + 1).to_string(), set.layer_ids().join("+"), edges)
}

/// A layer or a mutual graph, as a line of a table.
struct Row<'a> {
    set: &'a MutualSet,
    graph: LayerStatistics,
    /// Only on the line of the mutual graph.
    mutual: Option<&'a MutualStatistics>,
}

impl Row<'_> {
    fn rewired(&self) -> Rewired {
        let layer = Rewired { clustering: self.graph.rewired_clustering, ..Rewired::default() };
        self.mutual.and_then(|mutual| mutual.rewired).unwrap_or(layer)
    }
}

/// The name of a statistic that is compared with rewirings, and where to find the comparison.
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
        with_graph_columns(Table::new(), &rows)
            .with("beta", rows.iter().map(|row| row.graph.clustering_beta.to_string()))
    }

    /// For reading: a line for each statistic of the mutual graph, beside its value after rewiring.
    pub fn rewiring_table(&self) -> Table {
        let mutual = &self.mutual;
        let (degree, all) = (Some(mutual.mean_degree), Some(mutual.clustering_all));
        let baselines = COMPARED.map(|(_, baseline)| baseline(mutual.rewired.unwrap_or_default()));
        Table::new()
            .with("mutual graph", COMPARED.map(|(name, _)| name))
            .with("observed", [degree, mutual.clustering, all, mutual.edge_overlap, mutual.triangle_overlap])
            .with("rewired", baselines.map(|baseline| baseline.mean))
            .with("deviation", baselines.map(|baseline| baseline.deviation))
            .with("z", baselines.map(|baseline| baseline.z))
    }
}

fn with_graph_columns(table: Table, rows: &[Row]) -> Table {
    let graphs = Vec::from_iter(rows.iter().map(|row| &row.graph));
    let table = table.with("graph", graphs.iter().map(|graph| &graph.id));
    with_fields!(table, graphs; edges, mean_degree, triangles, clustering)
}

impl Results for MutualGraphs {
    fn details(&self) -> Option<String> {
        json(&serde_json::json!({ "sets": self.sets, "note": self.note }))
    }

    fn networks(&self) -> Vec<&Multiplex> {
        self.graphs.iter().collect()
    }

    /// A line for each layer of each set, and one for its mutual graph.
    fn table(&self) -> Table {
        let rows: Vec<Row> = self.sets.iter().flat_map(MutualSet::rows).collect();
        let sets = Table::new()
            .with("layers", rows.iter().map(|row| row.set.layers.join("+")))
            .with("nodes", rows.iter().map(|row| row.set.nodes));
        let observed = with_graph_columns(sets, &rows)
            .with("clustering_all", rows.iter().map(|row| row.graph.clustering_all))
            .with("edge_overlap", rows.iter().map(|row| row.mutual?.edge_overlap))
            .with("triangle_overlap", rows.iter().map(|row| row.mutual?.triangle_overlap))
            .with("giant_nodes", rows.iter().map(|row| row.mutual.map_or(row.set.nodes, |it| it.giant_nodes)))
            .with("beta", rows.iter().map(|row| row.graph.beta))
            .with("beta_low", rows.iter().map(|row| row.graph.clustering_beta.low))
            .with("beta_high", rows.iter().map(|row| row.graph.clustering_beta.high))
            .with("beta_verdict", rows.iter().map(|row| row.graph.clustering_beta.verdict.name()));
        COMPARED.iter().fold(observed, |table, (name, baseline)| {
            table
                .with(format!("{name}_rewired"), rows.iter().map(|row| baseline(row.rewired()).mean))
                .with(format!("{name}_z"), rows.iter().map(|row| baseline(row.rewired()).z))
        })
    }
}
