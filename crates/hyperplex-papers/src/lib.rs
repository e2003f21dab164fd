//! The tables and figures of the two papers that [`hyperplex`] implements, beside the published values.
//!
//! ```
//! use hyperplex_papers::{Part, ReproduceMutualOptions, reproduce_mutual};
//!
//! let options = ReproduceMutualOptions { only: vec![Part::Fig2a], steps: 1, ..Default::default() };
//! assert_eq!(reproduce_mutual(&options, hyperplex::Run::default())?.panels[0].name, "fig2a");
//! # Ok::<(), hyperplex::Error>(())
//! ```

mod clans;
mod drawing;
mod mutual;
mod panel;
mod redraw;

pub use clans::{MapSource, ReproduceClansOptions, reproduce_clans};
pub use mutual::{Part, ReproduceMutualOptions, reproduce_mutual};
pub use panel::{Panel, Reproduction};
pub use redraw::redraw;
