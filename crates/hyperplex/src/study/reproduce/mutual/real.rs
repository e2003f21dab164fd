//! Figs. 1 and 3 and the rewiring comparison: every pair of layers whose largest MCC has at least 100 nodes.

use super::{DataSet, Panel, Part};
use crate::model::ClusteringBeta;
use crate::mutual::{Baseline, MutualOptions, MutualStatistics, Rewired};
use crate::study::info::ScreenOptions;
use crate::study::mutual::{MutualSet, MutualStudyOptions, mutual_study};
use crate::table::Table;
use crate::{Error, Muted, Progress, Result, Seed, message};

/// A pair of layers, with the name of its data set.
type Pair<'a> = (&'a str, MutualSet);

pub(super) fn measure_pairs<'a>(
    data: &'a [DataSet],
    measuring: MutualOptions,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Vec<Pair<'a>>> {
    let screening = ScreenOptions { pairs: usize::MAX, ..Default::default() };
    let options = MutualStudyOptions { each_pair: true, screening, measuring };
    progress.begin("real multiplexes", data.len() as u64);
    let mut pairs = Vec::new();
    for DataSet { name, multiplex } in data {
        let study = mutual_study(multiplex, &[] as &[&str], &options, seed.stage(name), &Muted(progress))
            .map_err(|error| match error {
                Error::Unsuitable(problem) => Error::Unsuitable(message!("{name}: ", problem)),
                other => other,
            })?;
        pairs.extend(study.sets.into_iter().map(|set| (name.as_str(), set)));
        progress.advance(1)?;
    }
    Ok(pairs)
}

pub(super) fn panels(pairs: &[Pair]) -> [(Part, Panel); 4] {
    let figures = || pairs.iter().map(|(_, set)| &set.mutual);
    let keys = Table::new()
        .with("data_set", pairs.iter().map(|pair| pair.0))
        .with("layers", pairs.iter().map(|pair| pair.1.layers.join("+")))
        .with("nodes", pairs.iter().map(|pair| pair.1.nodes));

    let degrees = (keys.clone())
        .with(
            "layer_mean_degree",
            figures().map(|pair| pair.layers[0].mean_degree.midpoint(pair.layers[1].mean_degree)),
        )
        .with("mutual_mean_degree", figures().map(|pair| pair.mean_degree))
        .with("edge_overlap", figures().map(|pair| pair.edge_overlap));
    let clustering = (keys.clone())
        .with(
            "layer_clustering",
            figures().map(|pair| Some(pair.layers[0].clustering?.midpoint(pair.layers[1].clustering?))),
        )
        .with("mutual_clustering", figures().map(|pair| pair.clustering))
        .with("triangle_overlap", figures().map(|pair| pair.triangle_overlap));

    let with_beta = |table: Table, name: &str, beta: fn(&MutualStatistics) -> ClusteringBeta| {
        table
            .with(name, figures().map(|pair| beta(pair).value))
            .with(format!("{name}_low"), figures().map(|pair| beta(pair).low))
            .with(format!("{name}_verdict"), figures().map(|pair| beta(pair).verdict.name()))
    };
    let couplings = keys.clone().with("giant_nodes", figures().map(|pair| pair.giant_nodes));
    let couplings = with_beta(couplings, "beta1", |pair| pair.layers[0].clustering_beta);
    let couplings = with_beta(couplings, "beta2", |pair| pair.layers[1].clustering_beta);
    let couplings = with_beta(couplings, "mutual_beta", |pair| pair.clustering_beta);

    let with_rewired = |table: Table, name: &str, figure: fn(Rewired) -> Baseline| {
        let baselines = || figures().map(|pair| figure(pair.rewired.unwrap_or_default()));
        table
            .with(format!("{name}_rewired"), baselines().map(|baseline| baseline.mean))
            .with(format!("{name}_z"), baselines().map(|baseline| baseline.z))
    };
    let rewiring = keys.with("mean_degree", figures().map(|pair| pair.mean_degree));
    let rewiring = with_rewired(rewiring, "mean_degree", |rewired| rewired.mean_degree);
    let rewiring = rewiring.with("clustering", figures().map(|pair| pair.clustering));
    let rewiring = with_rewired(rewiring, "clustering", |rewired| rewired.clustering);
    [
        (Part::Fig1, Panel::new("fig1a", degrees)),
        (Part::Fig1, Panel::new("fig1b", clustering)),
        (Part::Fig3, Panel::new("fig3", couplings)),
        (Part::Rewiring, Panel::new("rewiring", rewiring)),
    ]
}
