//! The mutual graphs of a multiplex.
