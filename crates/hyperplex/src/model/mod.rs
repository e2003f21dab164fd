//! The S1/H2 model and its form in D dimensions: connection probabilities, coordinates, and expected degrees and clustering.

pub mod angle;
mod clustering_beta;
mod expected_clustering;
mod expected_degrees;
mod free_ranks;
mod hidden_degrees;
mod map;
mod mean_probability;
mod pair_sample;
mod pairing;
pub(crate) mod positions;
mod s1;
mod sd;
pub(crate) mod sphere_tree;
pub(crate) mod unbounded;

pub use clustering_beta::{ClusteringBeta, Verdict, clustering_beta};
pub use hidden_degrees::hidden_degrees;
pub(crate) use hidden_degrees::hidden_degrees_to_draw;
pub use map::{FullMap, HiddenVariables, Map};
pub use mean_probability::MeanProbability;
pub(crate) use pair_sample::{Oversampling, PairSampler};
pub(crate) use pairing::PairingLaw;
pub use positions::{Positions, UnitVectors};
pub use s1::S1;
pub(crate) use sd::circle_dimension;
pub use sd::{MOST_DIMENSIONS, Model, unit_sphere_area};
