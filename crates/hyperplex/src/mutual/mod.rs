//! The mutual graph and its theory.

mod overlap;
mod statistics;
pub mod theory;

pub use overlap::{edges_in_any, shared_edges, triangles_in_any};
pub use statistics::{
    Baseline, LayerStatistics, MutualOptions, MutualStatistics, Rewired, measure, mutual_layer,
};
pub(crate) use statistics::{STEPS, measure_in_stage};
