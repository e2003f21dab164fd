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

commands! {}
