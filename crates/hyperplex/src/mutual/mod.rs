//! The mutual graph and its theory.

mod overlap;
pub mod theory;

pub use overlap::{edges_in_any, shared_edges, triangles_in_any};
