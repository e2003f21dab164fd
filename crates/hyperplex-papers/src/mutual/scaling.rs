//! Figs. 2(a) and 2(b): the exponent σ_c of the mutual clustering, from the integrals.

use super::{Grid, points_table, product};
use hyperplex::Result;
use hyperplex::generate::{GenerateOptions, KappaLaw};
use hyperplex::mutual::theory::{Exponents, exponents};
use hyperplex::table::Table;

/// The ends of the paper's range, and of one where most logarithmic corrections have died away.
const RANGES: [[usize; 2]; 2] = [[1e6 as usize, 1e9 as usize], [1e15 as usize, 1e18 as usize]];

/// Over such a range this gives slopes to about 0.01.
const PRECISION: f64 = 0.05;

fn fits(grid: &Grid, models: impl Iterator<Item = GenerateOptions>) -> Result<Vec<[Exponents; 2]>> {
    grid.each(&models.collect::<Vec<_>>(), |model, seed, progress| {
        let fit = |range: usize| exponents(model, &RANGES[range], PRECISION, seed.item(range), progress);
        Ok([fit(0)?, fit(1)?])
    })
}

fn with_exponents(table: Table, fits: &[[Exponents; 2]]) -> Table {
    table
        .with("sigma_c", fits.iter().map(|[fit, _]| fit.clustering_eq12.fitted.value))
        .with("sigma_c_error", fits.iter().map(|[fit, _]| fit.clustering_eq12.fitted.error))
        .with("sigma_c_large_n", fits.iter().map(|[_, fit]| fit.clustering_eq12.fitted.value))
        .with("sigma_c_closed_form", fits.iter().map(|[fit, _]| fit.clustering_eq12.closed_form))
        .with("sigma_c_as_measured", fits.iter().map(|[fit, _]| fit.clustering.fitted.value))
        .with("sigma_k", fits.iter().map(|[fit, _]| fit.mean_degree.fitted.value))
        .with("sigma_k_large_n", fits.iter().map(|[_, fit]| fit.mean_degree.fitted.value))
        .with("sigma_k_closed_form", fits.iter().map(|[fit, _]| fit.mean_degree.closed_form))
}

pub(super) fn by_couplings(grid: &Grid) -> Result<Table> {
    let (points, kappa) = (grid.couplings(1.5), KappaLaw::Equal);
    let model = |betas: &[f64; 2]| GenerateOptions { beta: betas.into(), kappa, ..Default::default() };
    let fits = fits(grid, points.iter().map(model))?;
    let regions = fits.iter().map(|[fit, _]| fit.region.map(|region| region.to_string()));
    Ok(with_exponents(points_table(["beta1", "beta2"], &points), &fits).with("region", regions))
}

pub(super) fn pareto(grid: &Grid, gammas: &[f64], betas: &[f64]) -> Result<Table> {
    let points = &product(gammas, betas);
    let model = |&[gamma, beta]: &[f64; 2]| GenerateOptions {
        beta: vec![beta],
        gamma: vec![gamma],
        kappa: KappaLaw::Pareto,
        ..Default::default()
    };
    Ok(with_exponents(points_table(["gamma", "beta"], points), &fits(grid, points.iter().map(model))?))
}
