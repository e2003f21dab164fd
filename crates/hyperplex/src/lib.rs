//! The hidden hyperbolic geometry of multiplex networks.
//!
//! Algorithms take typed values and return typed results; they never print, exit or touch files. One [`Seed`]
//! decides every random choice, and no result depends on the number of threads or on the instruction set.
//!
//! The pipelines behind the commands are in [`study`]. This reads a file and analyses its pairs of layers:
//!
//! ```
//! use hyperplex::io::{ReadOptions, read_multiplex};
//! use hyperplex::study::analysis::{AnalyzeOptions, analyze};
//! use hyperplex::{Seed, Silent};
//!
//! let multiplex = read_multiplex(&["../../examples/clans.edges"], &ReadOptions::default(), &Silent)?.multiplex;
//! let options = AnalyzeOptions { replicates: Some(1), nulls: Some(19), ..Default::default() };
//! let analysis = analyze(&multiplex, &[0, 1], &[], &options, Seed(0), &Silent)?;
//! assert!(analysis.summary.pairs[0].m.is_significant());
//! # Ok::<(), hyperplex::Error>(())
//! ```
//!
//! Each stage is also a function of its own. Most work on the largest mutually connected component of some layers:
//!
//! ```
//! use hyperplex::embed::embed;
//! use hyperplex::generate::{Family, GenerateOptions, generate};
//! use hyperplex::percolation::attack;
//! use hyperplex::{Seed, Silent};
//!
//! let model = GenerateOptions { nodes: 300, ..Default::default() };
//! let multiplex = generate(Family::Gmm, &model, Seed(1), &Silent)?.multiplex;
//! let duplex = multiplex.largest_mutual_component(&[0, 1], Seed(0));
//!
//! let map = embed(&duplex.graph(0), &Default::default(), Seed(0), &Silent)?.map;
//! assert!(map.model.beta > 1.0);
//! let curves = attack(&duplex, None, &Default::default(), Seed(0), &Silent)?.curves;
//! assert_eq!(curves.largest[0] as usize, duplex.node_count());
//! # Ok::<(), hyperplex::Error>(())
//! ```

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
pub mod statistics;
pub mod study;
pub mod table;

mod error;
mod message;
mod progress;
mod random;
mod simd;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
pub use message::{Message, Term};
pub use progress::{Muted, Progress, Silent};
pub use random::Seed;
pub use simd::instruction_set;
