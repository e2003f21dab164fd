//! Figs. 2(c) to 2(h), from generated networks, with the theory's predictions beside them.

use super::{Grid, points_table, product};
use crate::generate::{Family, GenerateOptions, KappaLaw, generate};
use crate::graph::{Clustering, Multiplex};
use crate::model::{Verdict, clustering_beta};
use crate::mutual::mutual_layer;
use crate::mutual::theory::{Prediction, TheoryOptions, predict, theory};
use crate::statistics::WithError;
use crate::table::Table;
use crate::{Progress, Result, Seed};

const PRECISION: f64 = 0.03;

/// What `measure` finds on the mutual graph, in the largest MCC, of each of several networks.
fn on_mutual_graphs<T>(
    model: &GenerateOptions,
    networks: usize,
    seed: Seed,
    progress: &dyn Progress,
    measure: impl Fn(Multiplex, Seed) -> Result<T>,
) -> Result<Vec<T>> {
    let measured = |seed: Seed| {
        let whole = generate(Family::Gmm, model, seed, progress)?.multiplex;
        let component = whole.largest_mutual_component(&Vec::from_iter(0..whole.layers.len()), seed);
        measure(mutual_layer(&component), seed)
    };
    (0..networks).map(|network| measured(seed.item(network))).collect()
}

/// The weighted mean of (value, weight) pairs and its standard error, if two have any weight.
fn mean_of(values: impl Iterator<Item = (f64, f64)>) -> Option<WithError> {
    let values: Vec<(f64, f64)> = values.filter(|&(_, weight)| weight > 0.0).collect();
    let (count, total) = (values.len() as f64, values.iter().map(|&(_, weight)| weight).sum::<f64>());
    let mean = values.iter().map(|(value, weight)| value * weight).sum::<f64>() / total;
    let squares: f64 = values.iter().map(|(value, weight)| (weight * (value - mean)).powi(2)).sum();
    (count > 1.0).then(|| WithError { value: mean, error: (squares * count / (count - 1.0)).sqrt() / total })
}

fn with_estimates(
    table: Table,
    name: &str,
    estimates: impl Iterator<Item = Option<WithError>> + Clone,
) -> Table {
    table
        .with(name, estimates.clone().map(|estimate| Some(estimate?.value)))
        .with(format!("{name}_error"), estimates.map(|estimate| Some(estimate?.error)))
}

/// The table, with each model's mutual degree and clustering as generated and as predicted. The clustering is over the
/// nodes of all networks together, as the theory's is.
fn with_overlaps(
    table: Table,
    grid: &Grid,
    models: &[GenerateOptions],
    networks: usize,
    precision: f64,
) -> Result<Table> {
    let rows: Vec<([Option<WithError>; 2], Prediction)> = grid.each(models, |model, seed, progress| {
        let measured = on_mutual_graphs(model, networks, seed, progress, |mutual, _| {
            let graph = mutual.graph(0);
            let plural = graph.nodes().filter(|&node| graph.degree(node) >= 2).count() as f64;
            Ok([(graph.mean_degree(), 1.0), (Clustering::of(&graph).mean.unwrap_or(0.0), plural)])
        })?;
        let means = [0, 1].map(|figure| mean_of(measured.iter().map(|network| network[figure])));
        Ok((means, predict(model, precision, seed, progress)?))
    })?;
    let table = with_estimates(table, "clustering", rows.iter().map(|row| row.0[1]));
    let table = with_estimates(table, "theory_clustering", rows.iter().map(|row| Some(row.1.clustering)));
    let table = with_estimates(table, "mean_degree", rows.iter().map(|row| row.0[0]));
    Ok(with_estimates(table, "theory_mean_degree", rows.iter().map(|row| Some(row.1.mean_degree))))
}

fn large_duplex(beta: f64, gamma: f64) -> GenerateOptions {
    GenerateOptions {
        nodes: 32_000,
        beta: vec![beta],
        gamma: vec![gamma],
        mean_degree: vec![20.0],
        ..Default::default()
    }
}

const CORRELATIONS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub(super) fn by_angular_correlation(grid: &Grid) -> Result<Table> {
    let points = product(&CORRELATIONS, &grid.axis(0.0, 3.0));
    let models: Vec<_> =
        points.iter().map(|&[g, beta]| GenerateOptions { g: vec![g], ..large_duplex(beta, 50.0) }).collect();
    with_overlaps(points_table(["g", "beta"], &points), grid, &models, grid.replicates, PRECISION)
}

pub(super) fn by_degree_correlation(grid: &Grid) -> Result<Table> {
    let points = product(&CORRELATIONS, &grid.axis(2.1, 4.5));
    let models: Vec<_> = points
        .iter()
        .map(|&[nu, gamma]| GenerateOptions { nu: vec![nu], ..large_duplex(0.0, gamma) })
        .collect();
    with_overlaps(points_table(["nu", "gamma"], &points), grid, &models, grid.replicates, 2.0 * PRECISION)
}

/// Not a figure of the paper: two and three layers, β on both sides of 1, each law of κ, full and partial correlation.
pub(super) fn agreement(grid: &Grid) -> Result<Table> {
    let couplings: [&[f64]; 5] = [&[0.7, 0.7], &[2.5, 0.5], &[1.5, 3.0], &[0.8, 0.8, 0.8], &[2.5, 0.7, 1.5]];
    let laws = [
        ("equal", KappaLaw::Equal, None),
        ("cutoff", KappaLaw::Cutoff, Some(2.5)),
        ("pareto", KappaLaw::Pareto, Some(3.5)),
    ];
    let (mut models, mut names) = (Vec::new(), Vec::new());
    for beta in couplings {
        for (name, kappa, gamma) in laws {
            for (g, nu) in [(1.0, 1.0), (0.8, 0.5)] {
                let (beta, gamma, g, nu) = (beta.into(), Vec::from_iter(gamma), vec![g], vec![nu]);
                models.push(GenerateOptions {
                    nodes: 5000,
                    mean_degree: vec![40.0],
                    beta,
                    kappa,
                    gamma,
                    g,
                    nu,
                    ..Default::default()
                });
                names.push(name);
            }
        }
    }
    let listed =
        |model: &GenerateOptions| model.beta.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
    let table = Table::new()
        .with("beta", models.iter().map(listed))
        .with("kappa", names)
        .with("gamma", models.iter().map(|model| model.gamma.first().copied()))
        .with("g", models.iter().map(|model| model.g[0]))
        .with("nu", models.iter().map(|model| model.nu[0]));
    with_overlaps(table, grid, &models, 8 * grid.replicates, PRECISION / 2.0)
}

/// β̃ is averaged over the networks that give an estimate; the others are counted by verdict.
pub(super) fn effective_couplings(grid: &Grid, gamma: Option<f64>, g: f64, nu: f64) -> Result<Table> {
    let points = grid.couplings(3.0);
    let kappa = if gamma.is_some() { KappaLaw::Cutoff } else { KappaLaw::Equal };
    let model = |betas: &[f64; 2]| {
        let (beta, gamma, g, nu) = (betas.into(), Vec::from_iter(gamma), vec![g], vec![nu]);
        GenerateOptions {
            nodes: 1500,
            mean_degree: vec![50.0],
            beta,
            kappa,
            gamma,
            g,
            nu,
            ..Default::default()
        }
    };
    let rows = grid.each(&points.iter().map(model).collect::<Vec<_>>(), |model, seed, progress| {
        let found = on_mutual_graphs(model, grid.replicates, seed, progress, |mutual, seed| {
            clustering_beta(&mutual.largest_mutual_component(&[0], seed).graph(0), seed, progress)
        })?;
        let options =
            TheoryOptions { model: model.clone(), precision: PRECISION / 2.0, ..Default::default() };
        let is_predicted = kappa == KappaLaw::Equal && g == 1.0;
        Ok((found, if is_predicted { theory(&options, seed, progress)?.effective_beta } else { None }))
    })?;
    let means =
        rows.iter().map(|(found, _)| mean_of(found.iter().filter_map(|beta| Some((beta.value?, 1.0)))));
    let table = with_estimates(points_table(["beta1", "beta2"], &points), "mutual_beta", means);
    let table = with_estimates(table, "theory_beta", rows.iter().map(|row| row.1));
    Ok([Verdict::Estimated, Verdict::NoGeometry, Verdict::LowerBound].into_iter().fold(
        table,
        |table, verdict| {
            table.with(
                verdict.name(),
                rows.iter().map(|(found, _)| found.iter().filter(|beta| beta.verdict == verdict).count()),
            )
        },
    ))
}
