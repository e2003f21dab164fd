//! The mutual paper.
