//! One entry point for each command. The command line, Python, sweeps and [`analyze`] all call these.
//!
//! An entry point takes a [`Multiplex`](crate::Multiplex), its options and a [`Run`](crate::Run), and returns
//! [`Results`] that name their own tables and files. It works on all layers of the multiplex, so
//! [select](crate::Multiplex::select) those that you want. If they have maps it uses those, and
//! [`without_maps`](crate::Multiplex::without_maps) makes it find its own.

mod alignment;
mod analyze;
mod attack;
mod clans;
mod convert;
mod demo;
mod dimension;
mod embed;
mod fit;
mod generate;
mod info;
mod joint;
mod members;
mod mutual;
mod nmi;
mod nodes;
mod null;
mod predict;
mod replicates;
mod results;
mod route;
mod samples;
mod screening;
mod spectrum;
mod sweep;
mod theory;
mod uncertainty;
mod zoom;

pub use self::joint::Joint;
pub use self::nodes::gather;
pub use self::results::{Content, Results};
pub use self::screening::{PairSize, ScreenOptions};
pub use self::{
    alignment::*, analyze::*, attack::*, clans::*, convert::*, demo::*, embed::*, fit::*, generate::*,
    info::*, mutual::*, nmi::*, null::*, predict::*, route::*, samples::*, spectrum::*, sweep::*, theory::*,
    uncertainty::*, zoom::*,
};
