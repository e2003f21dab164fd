//! Figs. 1 and 3 and the rewiring comparison: every pair of layers whose largest MCC has at least 100 nodes.

use super::Part;
use super::data::DataSet;
use crate::panel::Panel;
use hyperplex::commands::{MutualGraphOptions, MutualSet, ScreenOptions, mutual};
use hyperplex::model::ClusteringBeta;
use hyperplex::mutual::{Baseline, MutualOptions, MutualStatistics, Rewired};
use hyperplex::table::Table;
use hyperplex::{Error, Muted, Result, Run, message};

/// A pair of layers, with the name of its data set.
type Pair = (&'static str, MutualSet);

pub(super) fn measure_pairs(data: &[DataSet], measuring: MutualOptions, run: Run) -> Result<Vec<Pair>> {
    let screening = ScreenOptions { pairs: usize::MAX, ..Default::default() };
    let options = MutualGraphOptions { each_pair: true, screening, measuring, graph: false };
    run.progress.begin("real multiplexes", data.len() as u64);
    let (mut pairs, muted) = (Vec::new(), Run { progress: &Muted(run.progress), ..run });
    for (name, multiplex) in data {
        match mutual(multiplex, &options, muted.stage(name)) {
            Err(Error::Unsuitable(problem)) => return Err(Error::Unsuitable(message!("{name}: ", problem))),
            study => pairs.extend(study?.sets.into_iter().map(|set| (*name, set))),
        }
        run.progress.advance(1)?;
    }
    Ok(pairs)
}

pub(super) fn panels(pairs: &[Pair]) -> [(Part, Panel); 4] {
    let statistics = || pairs.iter().map(|(_, set)| &set.mutual);
    let keys = Table::new()
        .with("data_set", pairs.iter().map(|pair| pair.0))
        .with("layers", pairs.iter().map(|pair| pair.1.layers.join("+")))
        .with("nodes", pairs.iter().map(|pair| pair.1.nodes));

    let layers = || statistics().map(|pair| (&pair.layers[0], &pair.layers[1]));
    let degrees = (keys.clone())
        .with("layer_mean_degree", layers().map(|(a, b)| a.mean_degree.midpoint(b.mean_degree)))
        .with("mutual_mean_degree", statistics().map(|pair| pair.mean_degree))
        .with("edge_overlap", statistics().map(|pair| pair.edge_overlap));
    let clustering = (keys.clone())
        .with("layer_clustering", layers().map(|(a, b)| Some(a.clustering?.midpoint(b.clustering?))))
        .with("mutual_clustering", statistics().map(|pair| pair.clustering))
        .with("triangle_overlap", statistics().map(|pair| pair.triangle_overlap));

    let with_beta = |table: Table, name: &str, beta: fn(&MutualStatistics) -> ClusteringBeta| {
        table
            .with(name, statistics().map(|pair| beta(pair).value))
            .with(format!("{name}_low"), statistics().map(|pair| beta(pair).low))
            .with(format!("{name}_verdict"), statistics().map(|pair| beta(pair).verdict.name()))
    };
    let couplings = keys.clone().with("giant_nodes", statistics().map(|pair| pair.giant_nodes));
    let couplings = with_beta(couplings, "beta1", |pair| pair.layers[0].clustering_beta);
    let couplings = with_beta(couplings, "beta2", |pair| pair.layers[1].clustering_beta);
    let couplings = with_beta(couplings, "mutual_beta", |pair| pair.clustering_beta);

    let with_rewired = |table: Table, name: &str, statistic: fn(Rewired) -> Baseline| {
        let baselines = || statistics().map(|pair| statistic(pair.rewired.unwrap_or_default()));
        table
            .with(format!("{name}_rewired"), baselines().map(|baseline| baseline.mean))
            .with(format!("{name}_z"), baselines().map(|baseline| baseline.z))
    };
    let rewiring = keys.with("mean_degree", statistics().map(|pair| pair.mean_degree));
    let rewiring = with_rewired(rewiring, "mean_degree", |rewired| rewired.mean_degree);
    let rewiring = rewiring.with("clustering", statistics().map(|pair| pair.clustering));
    let rewiring = with_rewired(rewiring, "clustering", |rewired| rewired.clustering);
    [
        (Part::Fig1, Panel::new("fig1a", degrees)),
        (Part::Fig1, Panel::new("fig1b", clustering)),
        (Part::Fig3, Panel::new("fig3", couplings)),
        (Part::Rewiring, Panel::new("rewiring", rewiring)),
    ]
}
