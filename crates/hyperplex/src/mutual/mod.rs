//! The mutual graph and its theory.

pub mod theory;
