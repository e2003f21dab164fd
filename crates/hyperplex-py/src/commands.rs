//! The list of the library's commands, by the names of their Python functions.

use hyperplex::commands::*;
use hyperplex::correlation::{AlignmentOptions, NmiOptions};
use hyperplex::embed::{Fit, FitOptions};
use hyperplex::io::{MapOptions, ReadOptions};
use hyperplex::mutual::theory::{Theory, TheoryOptions};
use hyperplex::table::Table;
use hyperplex::{Multiplex, Result, generate::GenerateOptions};
use hyperplex_papers::{
    ReproduceClansOptions, ReproduceMutualOptions, Reproduction, reproduce_clans, reproduce_mutual,
};
use hyperplex_report::{Draw, FigureOptions};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::job::Context;
use crate::options::{Described, described};

/// From `name(Options) -> Results = entry point`, makes [`Found`] and [`describe`].
macro_rules! commands {
    ($($name:ident($options:ty) -> $results:ty = $entry:expr;)*) => {
        /// A network, or the results of a command.
        #[derive(serde::Serialize, serde::Deserialize)]
        #[allow(non_camel_case_types, reason = "the variants go by the commands' names")]
        pub enum Found {
            network(Multiplex),
            $($name(Box<$results>),)*
        }

        impl Found {
            pub fn by(command: &str, input: &Multiplex, context: &Context) -> Result<Self> {
                Ok(match command {
                    $(stringify!($name) => {
                        let entry: fn(&Multiplex, &$options, hyperplex::Run) -> Result<$results> = $entry;
                        Self::$name(entry(input, &context.options()?, context.run())?.into())
                    })*
                    _ => Self::network(input.clone()),
                })
            }

            /// The results, and the name of the command that writes the same files.
            pub fn results(&self) -> (&dyn Results, &'static str) {
                match self {
                    Self::network(network) => (network, "generate"),
                    $(Self::$name(results) => (&**results, stringify!($name)),)*
                }
            }
        }

        /// The options of a command, or of another group.
        #[pyfunction]
        pub fn describe(group: &str) -> PyResult<Described> {
            Ok(match group {
                $(stringify!($name) => described::<$options>(),)*
                "read" => described::<ReadOptions>(),
                "coords" => described::<MapOptions>(),
                "figures" => described::<FigureOptions>(),
                "generate" => described::<GenerateOptions>(),
                "sample" => described::<MapSampleOptions>(),
                "rewire" => described::<RewireOptions>(),
                _ => return Err(PyKeyError::new_err(group.to_owned())),
            })
        }
    };
}

commands! {
    alignment(AlignmentOptions) -> Table = alignment;
    analyze(AnalyzeOptions) -> Analysis = analyze;
    attack(AttackOptions) -> Attack = attack;
    clans(ClanTableOptions) -> Table = clans;
    demo(NoOptions) -> Analysis = |_, _, run| demo(run);
    embed(MappingOptions) -> Embedded = embed;
    fit(FitOptions) -> Fit = fit;
    info(InfoOptions) -> Info = info;
    mutual(MutualGraphOptions) -> MutualGraphs = mutual;
    nmi(NmiOptions) -> Table = nmi;
    null(NmiOptions) -> Counterpart = null;
    predict(PredictOptions) -> Prediction = predict;
    reproduce_clans(ReproduceClansOptions) -> Reproduction = |_, options, run| reproduce_clans(options, run);
    reproduce_mutual(ReproduceMutualOptions) -> Reproduction = |_, options, run| reproduce_mutual(options, run);
    route(RouteOptions) -> Routes = route;
    spectrum(SpectrumTableOptions) -> Table = spectrum;
    theory(TheoryOptions) -> Theory = |_, options, run| theory(options, run);
    uncertainty(UncertaintyOptions) -> Uncertainty = uncertainty;
    zoom(ZoomOutOptions) -> Zoom = zoom;
}

#[derive(Default, serde::Serialize, serde::Deserialize, clap::Args)]
struct NoOptions {}

impl Found {
    /// The results, if they have figures.
    pub fn drawing(&self) -> Option<&dyn Draw> {
        match self {
            Self::analyze(it) | Self::demo(it) => Some(&**it),
            Self::fit(it) => Some(&**it),
            Self::reproduce_clans(it) | Self::reproduce_mutual(it) => Some(&**it),
            _ => None,
        }
    }
}
