//! The folder of results that an analysis leaves.
