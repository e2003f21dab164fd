//! The mutual graph and its theory.

mod figures;
mod overlap;
pub mod theory;

pub use figures::{Baseline, LayerFigures, MutualFigures, MutualOptions, Rewired, measure, mutual_layer};
pub(crate) use figures::{STEPS, measure_in_stage};
pub use overlap::{edges_in_any, shared_edges, triangles_in_any};
