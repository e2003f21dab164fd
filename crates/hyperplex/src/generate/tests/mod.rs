//! Statistical tests of the generators. Seeds are fixed, and bounds are about five standard errors wide.

mod edges;
mod hidden;
mod refusals;
