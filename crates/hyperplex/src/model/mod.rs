//! The S1/H2 model: connection probabilities and coordinates.

pub mod angle;
mod map;
mod mean_probability;
mod s1;

pub use map::{Coordinates, Map};
pub use mean_probability::MeanProbability;
pub use s1::S1;
