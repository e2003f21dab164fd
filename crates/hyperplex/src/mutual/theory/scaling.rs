//! How the integrals grow with N: fitted exponents, beside the closed forms.

use serde::{Deserialize, Serialize};

use super::checked_ensemble;
use super::closed_forms::{PowerLaws, Region, non_geometric_clustering_exponent};
use super::integrals::{Integrals, Logarithm, integrate};
use crate::generate::ensemble::Ensemble;
use crate::generate::options::GAMMA;
use crate::generate::{GenerateOptions, KappaLaw};
use crate::statistics::WithError;
use crate::{Progress, Result, Run, Seed, require};

/// An exponent σ with which a quantity grows as N^σ.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exponent {
    /// The least-squares slope of the integrals against N, both in logarithms. Its error is that of the integrals
    /// alone: near a boundary the slope reaches its limit only slowly.
    pub fitted: WithError,
    /// Its limit for large N, where a closed form is known.
    pub closed_form: Option<f64>,
}

/// The scaling of the mutual graph with the number of nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exponents {
    /// The numbers of nodes that were fitted.
    pub sizes: Vec<usize>,
    /// σ_k, of the mean mutual degree.
    pub mean_degree: Exponent,
    /// Of the clustering as it is measured, over mutual degree ≥ 2.
    pub clustering: Exponent,
    /// σ_c, of the clustering of Eq. (12).
    pub clustering_eq12: Exponent,
    /// The region of Fig. 2(a), for two layers with equal hidden degrees and the same angles.
    pub region: Option<Region>,
}

/// Fits the exponents to the integrals at these numbers of nodes, each to a relative standard error of `precision`.
/// The model's own number of nodes is not used.
///
/// # Errors
/// If an option is out of range, fewer than two sizes differ, or `progress` cancels.
pub fn exponents(
    model: &GenerateOptions,
    sizes: &[usize],
    precision: f64,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Exponents> {
    require!(sizes.iter().any(|&size| size != sizes[0]), "a fit needs two different sizes, not {sizes:?}");
    let at_size = |&nodes: &usize| checked_ensemble(&GenerateOptions { nodes, ..model.clone() }, precision);
    let ensembles: Vec<Ensemble> = sizes.iter().map(at_size).collect::<Result<_>>()?;
    progress.begin("fitting exponents", sizes.len() as u64);
    let (mut integrals, run) = (Vec::new(), Run { seed, progress }.stage("exponents"));
    for (index, ensemble) in ensembles.iter().enumerate() {
        integrals.push(integrate(ensemble, precision, run.item(index))?);
        progress.advance(1)?;
    }
    let exponent = |quantity: fn(&Integrals) -> Logarithm, closed_form| Exponent {
        fitted: slope(sizes, integrals.iter().map(quantity)),
        closed_form,
    };

    let layers = &ensembles[0].layers;
    let betas: Vec<f64> = layers.iter().map(|layer| layer.beta).collect();
    let is_homogeneous =
        model.kappa == KappaLaw::Equal && layers[1..].iter().all(|layer| layer.noise.width() == 0.0);
    let laws = is_homogeneous.then(|| PowerLaws::homogeneous(&betas));
    let gamma = model.gamma.first().copied().unwrap_or(GAMMA);
    let is_non_geometric = model.kappa == KappaLaw::Pareto
        && betas == [0.0, 0.0]
        && layers[1].nu == 1.0
        && model.gamma.iter().all(|&other| other == gamma);
    let clustering = laws.map(|laws| laws.clustering);
    let eq12 = clustering.or(is_non_geometric.then(|| non_geometric_clustering_exponent(gamma)));
    Ok(Exponents {
        sizes: sizes.to_vec(),
        mean_degree: exponent(|found| found.mean_degree, laws.map(|laws| laws.mean_degree)),
        clustering: exponent(|found| found.clustering, clustering),
        clustering_eq12: exponent(|found| found.clustering_eq12, eq12),
        region: <[f64; 2]>::try_from(betas).ok().filter(|_| is_homogeneous).map(Region::of),
    })
}

fn slope(sizes: &[usize], values: impl Iterator<Item = Logarithm>) -> WithError {
    let logarithms = sizes.iter().map(|&size| (size as f64).ln());
    let mean = logarithms.clone().sum::<f64>() / sizes.len() as f64;
    let squares: f64 = logarithms.clone().map(|ln| (ln - mean).powi(2)).sum();
    logarithms.zip(values).fold(WithError { value: 0.0, error: 0.0 }, |sum, (ln_size, found)| {
        let weight = (ln_size - mean) / squares;
        WithError {
            value: sum.value + weight * found.ln,
            error: libm::hypot(sum.error, weight * found.error),
        }
    })
}
