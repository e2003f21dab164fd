//! The expected degree and clustering of the mutual graph.
