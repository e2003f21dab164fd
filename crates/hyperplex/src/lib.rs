//! The hidden hyperbolic geometry of multiplex networks.
//!
//! Algorithms take typed values and return typed results; they never print, exit or touch files. One [`Seed`]
//! decides every random choice, and no result depends on the number of threads or on the instruction set.
//!
//! Each command of the `hyperplex` program is a function in [`commands`]. This reads a file and analyses it:
//!
//! ```
//! use hyperplex::commands::{AnalyzeOptions, Results, analyze};
//!
//! let multiplex = hyperplex::read("../../examples/clans.edges")?;
//! let analysis = analyze(&multiplex, &AnalyzeOptions::default(), hyperplex::Run::default())?;
//! println!("{:?}", analysis.table().column("nmi"));
//! # Ok::<(), hyperplex::Error>(())
//! ```
//!
//! The other modules hold the algorithms, which take graphs and maps:
//!
//! ```
//! use hyperplex::generate::{Family, GenerateOptions, generate};
//! use hyperplex::{Seed, Silent};
//!
//! let model = GenerateOptions { nodes: 300, ..Default::default() };
//! let duplex = generate(Family::Gmm, &model, Seed(1), &Silent)?.largest_mutual_component(Seed(0));
//! let found = hyperplex::embed::embed(&duplex.graph(0), &Default::default(), Seed(0), &Silent)?;
//! assert_eq!(found.map.theta.len(), duplex.node_count());
//! # Ok::<(), hyperplex::Error>(())
//! ```
//!
//! # Features
//!
//! None is on by default. `archives` reads zip and xlsx files, `toml` reads a sweep's specification, and `clap` lets a
//! command line take the options structs as they are.

pub mod commands;
pub mod correlation;
pub mod embed;
pub mod flat;
pub mod generate;
pub mod graph;
pub mod groups;
pub mod io;
pub mod meaning;
pub mod model;
pub mod mutual;
pub mod options;
pub mod percolation;
pub mod predict;
pub mod resemblance;
pub mod route;
pub mod statistics;
pub mod table;

mod error;
mod message;
mod multiplex;
mod progress;
mod random;
mod ranking;
mod simd;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
pub use io::read;
pub use message::{Message, Term};
pub use multiplex::{
    Annotation, AnnotationKind, Entry, Layer, Multiplex, Origin, Preparation, PrepareOptions, Side,
};
pub use progress::{Labelled, Muted, Progress, Run, Silent};
pub use random::Seed;
pub use simd::instruction_set;
