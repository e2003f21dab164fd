//! The mutual graph and its theory.

mod figures;
mod overlap;
pub mod theory;

pub(crate) use figures::measure_in_stage;
pub use figures::{Baseline, LayerFigures, MutualFigures, MutualOptions, Rewired, measure, mutual_layer};
pub use overlap::{edges_in_any, shared_edges, triangles_in_any};
