//! One file per command.

use hyperplex::Result;

use crate::context::Context;

/// Declares a variant of [`Command`] for each module, which has `Arguments` and `run`.
macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Arguments),)*
        }

        impl Command {
            pub fn run(self, context: &Context) -> Result<()> {
                match self {
                    $(Self::$variant(arguments) => $module::run(arguments, context),)*
                }
            }
        }
    };
}

mod alignment;
mod analyze;
mod attack;
mod clans;
mod completions;
mod convert;
mod demo;
mod embed;
mod fit;
mod generate;
mod info;
mod mutual;
mod null;
mod predict;
mod report;
mod reproduce;
mod route;
mod spectrum;
mod sweep;
mod theory;
mod uncertainty;
mod zoom;

commands! {
    Analyze => analyze,
    Demo => demo,
    Info => info,
    Embed => embed,
    Fit => fit,
    Generate => generate,
    Spectrum => spectrum,
    Zoom => zoom,
    Null => null,
    Clans => clans,
    Alignment => alignment,
    Attack => attack,
    Mutual => mutual,
    Theory => theory,
    Predict => predict,
    Route => route,
    Uncertainty => uncertainty,
    Convert => convert,
    Sweep => sweep,
    Report => report,
    Reproduce => reproduce,
    Completions => completions,
}
