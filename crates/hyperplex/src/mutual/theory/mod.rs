//! The expected mutual graph of the geometric multiplex model, by numerical integration.
//!
//! This is Appendix C of van der Kolk, Krioukov, Boguñá and Serrano, *Multiplexity amplifies geometry in networks*,
//! with the density ρ(h) that its Eq. (12) leaves out. The integrals have up to five dimensions a layer, and their
//! weight may sit at any of dozens of orders of magnitude, so they are taken by adaptive importance sampling. The cost
//! hardly depends on N.
//!
//! ```
//! use hyperplex::generate::{GenerateOptions, KappaLaw};
//! use hyperplex::mutual::theory::predict;
//! use hyperplex::{Seed, Silent};
//!
//! let model = GenerateOptions { nodes: 1_000_000, beta: vec![0.8], kappa: KappaLaw::Equal, ..Default::default() };
//! assert!(predict(&model, 0.02, Seed(0), &Silent)?.clustering.value > 0.1);
//! # Ok::<(), hyperplex::Error>(())
//! ```

mod closed_forms;
mod coupling;
mod draws;
mod integrals;
mod mixture;
mod scaling;
#[cfg(test)]
mod tests;

pub use closed_forms::{PowerLaws, Region, non_geometric_clustering_exponent};
pub use scaling::{Exponent, Exponents, exponents};
use serde::{Deserialize, Serialize};

use self::integrals::{Integrals, integrate};
use crate::error::within;
use crate::generate::ensemble::Ensemble;
use crate::generate::{Family, GenerateOptions, KappaLaw};
use crate::statistics::WithError;
use crate::table::Table;
use crate::{Progress, Result, Run, Seed, require};

const PRECISION: f64 = 0.01;
const SIZES: [usize; 4] = [1_000_000, 10_000_000, 100_000_000, 1_000_000_000];
const MOST_LAYERS: usize = 1000;

/// The options of [`theory`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct TheoryOptions {
    /// The geometric multiplex model.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub model: GenerateOptions,
    /// The relative standard error to aim for; time grows as its inverse square
    #[cfg_attr(feature = "clap", arg(long, default_value_t = PRECISION))]
    pub precision: f64,
    /// Also fit the exponents with which the results grow with N
    #[cfg_attr(feature = "clap", arg(long))]
    pub exponents: bool,
    /// The numbers of nodes that the exponents are fitted to
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ',', requires = "exponents", default_values_t = SIZES))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::generate::options::parse_count))]
    pub sizes: Vec<usize>,
}

impl Default for TheoryOptions {
    fn default() -> Self {
        Self { model: Default::default(), precision: PRECISION, exponents: false, sizes: SIZES.into() }
    }
}

/// The expected mutual graph, on all nodes of the ensemble.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction<T = WithError> {
    /// The mean mutual degree.
    pub mean_degree: T,
    /// The mean local clustering as it is measured: over the nodes of mutual degree ≥ 2.
    pub clustering: T,
    /// Eq. (12): the chance that two neighbours of a node are linked, averaged over all nodes, however few
    /// neighbours they may expect.
    pub clustering_eq12: T,
    /// The share of nodes with mutual degree ≥ 2.
    pub share_with_two_neighbours: T,
}

impl From<Integrals> for Prediction {
    fn from(found: Integrals) -> Self {
        Self {
            mean_degree: found.mean_degree.into(),
            clustering: found.clustering.into(),
            clustering_eq12: found.clustering_eq12.into(),
            share_with_two_neighbours: found.share_with_two_neighbours.into(),
        }
    }
}

/// All that the theory says of one model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Theory {
    /// The expected mutual graph.
    #[serde(flatten)]
    pub prediction: Prediction,
    /// β̃, the β of one layer with that mean degree and clustering. It is given for equal hidden degrees, if some β
    /// up to 24 is enough.
    pub effective_beta: Option<WithError>,
    /// The scaling with N, if it was asked for.
    pub exponents: Option<Exponents>,
}

/// The expected mutual graph of a model, to a relative standard error of `precision` where its budget allows.
///
/// # Errors
/// If an option is out of range, the integrals do not converge, or `progress` cancels.
pub fn predict(
    model: &GenerateOptions,
    precision: f64,
    seed: Seed,
    progress: &dyn Progress,
) -> Result<Prediction> {
    Ok(integrals(model, precision, Run { seed, progress })?.into())
}

/// The [prediction](predict), the effective β and, if asked for, the [`exponents`].
///
/// # Errors
/// If an option is out of range, the integrals do not converge, or `progress` cancels.
pub fn theory(options: &TheoryOptions, seed: Seed, progress: &dyn Progress) -> Result<Theory> {
    let (&TheoryOptions { ref model, precision, .. }, run) = (options, Run { seed, progress });
    let found = integrals(model, precision, run)?;
    let beta = || coupling::effective_beta(model.nodes, &found, precision, run.stage("effective beta"));
    let effective_beta = if model.kappa == KappaLaw::Equal { beta()? } else { None };
    let exponents = options.exponents.then(|| exponents(model, &options.sizes, precision, seed, progress));
    Ok(Theory { prediction: found.into(), effective_beta, exponents: exponents.transpose()? })
}

fn integrals(model: &GenerateOptions, precision: f64, run: Run) -> Result<Integrals> {
    let ensemble = checked_ensemble(model, precision)?;
    run.progress.begin("integrating", 1);
    integrate(&ensemble, precision, run.stage("integrals"))
}

fn checked_ensemble(model: &GenerateOptions, precision: f64) -> Result<Ensemble> {
    within("precision", "the precision", precision, 0.001..=0.2)?;
    let nodes = model.nodes;
    require!(nodes >= 3 && nodes as f64 <= 1e18, "the theory takes from 3 to 10¹⁸ nodes, not {nodes}");
    require!(!model.two_mode, "the theory is of one-mode networks, since it counts triangles");
    require!(
        model.dimension == 1,
        "dimension" = model.dimension,
        "the theory is of the circle, so the dimension must be 1"
    );
    let ensemble = Ensemble::new(Family::Gmm, model)?;
    let layers = ensemble.layers.len();
    require!(layers <= MOST_LAYERS, "layers" = layers, "the theory takes at most {MOST_LAYERS} layers");
    Ok(ensemble)
}

impl From<&Theory> for Table {
    /// A row for each quantity: `quantity value error`, and with exponents `closed_form region`.
    fn from(theory: &Theory) -> Self {
        let found = &theory.prediction;
        let mut rows = vec![
            ("mean_degree", found.mean_degree, None, None),
            ("clustering", found.clustering, None, None),
            ("clustering_eq12", found.clustering_eq12, None, None),
            ("share_with_two_neighbours", found.share_with_two_neighbours, None, None),
        ];
        rows.extend(theory.effective_beta.map(|beta| ("effective_beta", beta, None, None)));
        if let Some(fit) = &theory.exponents {
            let named = [
                ("mean_degree_exponent", fit.mean_degree, None),
                ("clustering_exponent", fit.clustering, fit.region),
                ("clustering_eq12_exponent", fit.clustering_eq12, fit.region),
            ];
            rows.extend(named.map(|(name, it, region)| (name, it.fitted, it.closed_form, region)));
        }
        let table = Self::new()
            .with("quantity", rows.iter().map(|row| row.0))
            .with("value", rows.iter().map(|row| row.1.value))
            .with("error", rows.iter().map(|row| row.1.error));
        if theory.exponents.is_none() {
            return table;
        }
        table
            .with("closed_form", rows.iter().map(|row| row.2))
            .with("region", rows.iter().map(|row| row.3.map(|region| region.to_string())))
    }
}
