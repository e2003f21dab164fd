//! Figs. 2(c) to 2(h), from generated networks, with the theory's predictions beside them.

use super::{Grid, points_table, product};
use hyperplex::generate::KappaLaw::{Cutoff, Equal, Pareto};
use hyperplex::generate::{Family, GenerateOptions, generate};
use hyperplex::graph::Clustering;
use hyperplex::model::{Verdict, clustering_beta};
use hyperplex::mutual::mutual_layer;
use hyperplex::mutual::theory::{TheoryOptions, predict, theory};
use hyperplex::statistics::WithError;
use hyperplex::table::Table;
use hyperplex::{Multiplex, Progress, Result, Seed};

const PRECISION: f64 = 0.03;

/// The mutual graph, in the largest MCC, of a generated network.
fn mutual_graph(model: &GenerateOptions, seed: Seed, progress: &dyn Progress) -> Result<Multiplex> {
    let whole = generate(Family::Gmm, model, seed, progress)?.without_maps();
    Ok(mutual_layer(&whole.largest_mutual_component(seed)))
}

/// The weighted mean of (value, weight) pairs and its standard error, if two have any weight.
fn mean_of(values: impl Iterator<Item = (f64, f64)>) -> Option<WithError> {
    let values: Vec<(f64, f64)> = values.filter(|&(_, weight)| weight > 0.0).collect();
    let (count, total) = (values.len() as f64, values.iter().map(|&(_, weight)| weight).sum::<f64>());
    let mean = values.iter().map(|(value, weight)| value * weight).sum::<f64>() / total;
    let squares: f64 = values.iter().map(|(value, weight)| (weight * (value - mean)).powi(2)).sum();
    (count > 1.0).then(|| WithError { value: mean, error: (squares * count / (count - 1.0)).sqrt() / total })
}

fn with_estimates(table: Table, name: &str, estimates: Vec<Option<WithError>>) -> Table {
    table
        .with(name, estimates.iter().map(|&estimate| Some(estimate?.value)))
        .with(format!("{name}_error"), estimates.iter().map(|&estimate| Some(estimate?.error)))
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
    let rows = grid.each(models, |model, seed, progress| {
        let measure = |network: usize| {
            let graph = mutual_graph(model, seed.item(network), progress)?.graph(0);
            let plural = graph.nodes().filter(|&node| graph.degree(node) >= 2).count() as f64;
            Ok([(graph.mean_degree(), 1.0), (Clustering::of(&graph).mean.unwrap_or(0.0), plural)])
        };
        let measured: Vec<_> = (0..networks).map(measure).collect::<Result<_>>()?;
        let [degree, clustering] = [0, 1].map(|index| mean_of(measured.iter().map(|network| network[index])));
        let theory = predict(model, precision, seed, progress)?;
        Ok([clustering, Some(theory.clustering), degree, Some(theory.mean_degree)])
    })?;
    let names = ["clustering", "theory_clustering", "mean_degree", "theory_mean_degree"];
    let column = |index: usize| rows.iter().map(|row| row[index]).collect();
    Ok((0..names.len()).fold(table, |table, index| with_estimates(table, names[index], column(index))))
}

/// Layers of this size and mean degree, whose hidden degrees are equal unless they have an exponent.
fn model_of(size: (usize, f64), beta: &[f64], gamma: Option<f64>, [g, nu]: [f64; 2]) -> GenerateOptions {
    let kappa = if gamma.is_some() { Cutoff } else { Equal };
    let (beta, gamma, g, nu) = (beta.into(), Vec::from_iter(gamma), vec![g], vec![nu]);
    let (nodes, mean_degree) = (size.0, vec![size.1]);
    GenerateOptions { nodes, mean_degree, beta, kappa, gamma, g, nu, ..Default::default() }
}

const LARGE: (usize, f64) = (32_000, 20.0);
const CORRELATIONS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

pub(super) fn by_angular_correlation(grid: &Grid) -> Result<Table> {
    let points = product(&CORRELATIONS, &grid.axis(0.0, 3.0));
    let models =
        Vec::from_iter(points.iter().map(|&[g, beta]| model_of(LARGE, &[beta], Some(50.0), [g, 1.0])));
    with_overlaps(points_table(["g", "beta"], &points), grid, &models, grid.replicates, PRECISION)
}

pub(super) fn by_degree_correlation(grid: &Grid) -> Result<Table> {
    let points = product(&CORRELATIONS, &grid.axis(2.1, 4.5));
    let model = |&[nu, gamma]: &[f64; 2]| model_of(LARGE, &[0.0], Some(gamma), [1.0, nu]);
    let models: Vec<_> = points.iter().map(model).collect();
    with_overlaps(points_table(["nu", "gamma"], &points), grid, &models, grid.replicates, 2.0 * PRECISION)
}

/// Not a figure of the paper: two and three layers, β on both sides of 1, each law of κ, full and partial correlation.
pub(super) fn agreement(grid: &Grid) -> Result<Table> {
    let couplings: [&[f64]; 5] = [&[0.7, 0.7], &[2.5, 0.5], &[1.5, 3.0], &[0.8, 0.8, 0.8], &[2.5, 0.7, 1.5]];
    let laws = [("equal", Equal, None), ("cutoff", Cutoff, Some(2.5)), ("pareto", Pareto, Some(3.5))];
    let (mut models, mut names) = (Vec::new(), Vec::new());
    for beta in couplings {
        for (name, kappa, gamma) in laws {
            for correlations in [[1.0, 1.0], [0.8, 0.5]] {
                models.push(GenerateOptions { kappa, ..model_of((5000, 40.0), beta, gamma, correlations) });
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
    let model = |betas: &[f64; 2]| model_of((1500, 50.0), betas, gamma, [g, nu]);
    let rows = grid.each(&points.iter().map(model).collect::<Vec<_>>(), |model, seed, progress| {
        let measure = |seed: Seed| {
            let giant = mutual_graph(model, seed, progress)?.largest_mutual_component(seed);
            clustering_beta(&giant.graph(0), seed, progress)
        };
        let found: Vec<_> = (0..grid.replicates).map(|it| measure(seed.item(it))).collect::<Result<_>>()?;
        let options =
            TheoryOptions { model: model.clone(), precision: PRECISION / 2.0, ..Default::default() };
        let is_predicted = gamma.is_none() && g == 1.0;
        Ok((found, if is_predicted { theory(&options, seed, progress)?.effective_beta } else { None }))
    })?;
    let means =
        rows.iter().map(|(found, _)| mean_of(found.iter().filter_map(|beta| Some((beta.value?, 1.0)))));
    let table = with_estimates(points_table(["beta1", "beta2"], &points), "mutual_beta", means.collect());
    let mut table = with_estimates(table, "theory_beta", rows.iter().map(|row| row.1).collect());
    for verdict in [Verdict::Estimated, Verdict::NoGeometry, Verdict::LowerBound] {
        let counts = rows.iter().map(|(found, _)| found.iter().filter(|it| it.verdict == verdict).count());
        table = table.with(verdict.name(), counts);
    }
    Ok(table)
}
