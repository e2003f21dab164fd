use hyperplex::Result;
use hyperplex::commands::convert;
use hyperplex::io::NetworkFormat;

use crate::context::Context;
use crate::shared::{FileArguments, Network, Source};

/// Write a multiplex as .edges, CSV, .mpx or GraphML
///
/// The whole of the chosen layers is written, not only their largest mutually connected component, with any
/// weights, direction and times.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Network,
    /// The format to write [default: that of the output's extension, or edges on standard output]
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Option<NetworkFormat>,
    /// Write each link once, with no weight, direction or time
    #[arg(long)]
    simple: bool,
    #[command(flatten)]
    output: FileArguments,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let multiplex = self.input.read(context)?.trimmed();
        let multiplex = if self.simple { multiplex.simplified() } else { multiplex };
        let Some(path) = self.output.path() else {
            let format = self.to.unwrap_or(NetworkFormat::Edges);
            format.check(&multiplex)?;
            return self.output.open(context)?.write(|out| format.write(out, &multiplex));
        };
        let companions = convert(&multiplex, path, self.to, &context.overwrite(self.output.force.force))?;
        let beside =
            (!companions.is_empty()).then(|| format!(", and {} beside it", companions.join(" and ")));
        context.note(format!("Wrote {}{}.", path.display(), beside.unwrap_or_default()));
        Ok(())
    }
}
