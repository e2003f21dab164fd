//! The hidden hyperbolic geometry of multiplex networks.
//!
//! Algorithms take typed values and return typed results; they never print, exit or touch files. One [`Seed`]
//! decides every random choice, and no result depends on the number of threads.

pub mod correlation;
pub mod embed;
pub mod generate;
pub mod graph;
pub mod io;
pub mod model;
pub mod mutual;
pub mod options;
pub mod percolation;
pub mod predict;
pub mod route;
pub mod study;
pub mod table;

mod error;
mod progress;
mod random;
mod simd;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
pub use progress::{Muted, Progress, Silent};
pub use random::Seed;
