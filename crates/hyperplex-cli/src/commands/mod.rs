//! The list of commands. One that does more than call the library and write its results has a file of its own.

mod analyze;
mod attack;
mod convert;
mod embed;
mod fit;
mod generate;
mod info;
mod mutual;
mod report;
mod reproduce;
mod sweep;

use hyperplex::Result;
use hyperplex::commands::{
    ClanTableOptions, PairList, PredictOptions, RouteOptions, SpectrumTableOptions, UncertaintyOptions,
    ZoomOutOptions, alignment, clans, nmi, null, predict, route, spectrum, theory, uncertainty, zoom,
};
use hyperplex::correlation::{AlignmentOptions, NmiOptions};
use hyperplex::mutual::theory::TheoryOptions;

use crate::context::Context;
use crate::shared::{Mapped, Network, Nothing, Output, ToBoth, ToFolder, ToTable};

#[derive(clap::Subcommand)]
pub enum Command {
    Analyze(analyze::Arguments),
    /// Generate a duplex with planted clans and analyse it
    #[command(mut_arg("output", |argument| argument.required(false).default_value("hyperplex-demo")))]
    Demo(analyze::Destination),
    Info(info::Arguments),
    Embed(embed::Arguments),
    Fit(fit::Arguments),
    /// Draw networks from a model or from maps, or rewire a network
    #[command(subcommand)]
    Generate(generate::Command),
    /// Measure the angular correlation of two maps, in any dimensions
    Nmi(ToTable<Mapped, NmiOptions>),
    /// Measure the angular correlation of two maps at each level of zooming out
    Spectrum(ToTable<Mapped, SpectrumTableOptions>),
    /// Merge neighbouring nodes level by level, and write the smaller networks with their maps and members
    Zoom(ToFolder<Mapped, ZoomOutOptions>),
    /// Write the null counterpart of a duplex: the same layers and NMI, with the nodes paired by independent noise
    Null(ToBoth<Mapped, NmiOptions>),
    /// Count the clans at every resolution, or list their members at one
    Clans(ToTable<Mapped, ClanTableOptions>),
    /// Measure NDA(n): how alike the n nearest nodes on each side move from the first map to the second
    Alignment(ToTable<Mapped, AlignmentOptions>),
    Attack(attack::Arguments),
    Mutual(mutual::Arguments),
    /// Predict the mutual degree and clustering of the geometric multiplex model, at any size
    #[command(mut_arg("clan_size", |argument| argument.hide(true)))]
    #[command(mut_arg("dimension", |argument| argument.hide(true)))]
    Theory(ToTable<Nothing, TheoryOptions>),
    /// List the likeliest missing links of a layer, with the help of the other layers
    ///
    /// The first of --layers is predicted, on all its nodes, and the others help. Without --layers, the input's first
    /// layer is predicted with the help of all the others.
    Predict(ToTable<Network, PredictOptions>),
    /// Measure greedy routing in each layer and across the layers, or follow one message
    ///
    /// Routes run on the largest mutually connected component of the chosen layers, which are embedded unless --coords
    /// gives their maps.
    Route(ToTable<Mapped, RouteOptions>),
    /// Measure how far each node's angle can be trusted, in radians, by embedding again
    ///
    /// The maps that are judged are those of --coords, or else those that `embed` finds with the same seed.
    Uncertainty(ToTable<Mapped, UncertaintyOptions>),
    Convert(convert::Arguments),
    Sweep(sweep::Arguments),
    Report(report::Arguments),
    /// Compute a paper's tables and figures, beside the published values
    #[command(subcommand)]
    Reproduce(reproduce::Command),
    /// Print a script that makes a shell complete commands and options
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// `definition` is that of the whole command line.
    pub fn run(self, mut definition: clap::Command, context: &Context) -> Result<()> {
        match self {
            Self::Analyze(it) => it.run(context),
            Self::Demo(it) => it.demo(context),
            Self::Info(it) => it.run(context),
            Self::Embed(it) => it.run(context),
            Self::Fit(it) => it.run(context),
            Self::Generate(it) => it.run(context),
            Self::Nmi(it) => it.run(nmi, context),
            Self::Spectrum(it) => it.run(spectrum, context),
            Self::Zoom(it) => it.run(zoom, context).map(drop),
            Self::Null(it) => it.run(null, context),
            Self::Clans(it) => it.run(clans, context),
            Self::Alignment(it) => it.run(alignment, context),
            Self::Attack(it) => it.run(context),
            Self::Mutual(it) => it.run(context),
            Self::Theory(it) => it.run(|_, options, run| theory(options, run), context),
            Self::Predict(it) => {
                if let Some(PairList::File(path)) = &it.options.candidates {
                    context.protect([path.clone()]);
                }
                it.run(predict, context)
            }
            Self::Route(it) => it.run(route, context),
            Self::Uncertainty(it) => it.run(uncertainty, context),
            Self::Convert(it) => it.run(context),
            Self::Sweep(it) => it.run(context),
            Self::Report(it) => it.run(context),
            Self::Reproduce(it) => it.run(context),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut definition, "hyperplex", &mut script);
                Output::standard(false, context).text(String::from_utf8_lossy(&script))
            }
        }
    }
}
