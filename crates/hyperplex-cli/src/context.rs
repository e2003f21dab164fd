//! What every command shares: the seed, the threads, the progress bar and notes.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use hyperplex::io::{OutputFolder, Overwrite};
use hyperplex::{Error, Message, Preparation, Progress, Result, Run, Seed, message};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::log::Log;
use crate::wording::worded;

/// The options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub struct GlobalOptions {
    /// The seed that decides every random choice
    #[arg(long, global = true, default_value_t = Seed::default().0)]
    seed: u64,
    /// How many threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true)]
    threads: Option<NonZeroUsize>,
    /// Show no progress and no notes
    #[arg(long, short, global = true)]
    quiet: bool,
}

/// A running command's surroundings. Progress and notes go to standard error.
pub struct Context {
    command: String,
    seed: Seed,
    quiet: bool,
    bar: ProgressBar,
    /// Stands in for a bar that cannot be shown.
    log: Option<Log>,
    inputs: Mutex<Vec<PathBuf>>,
    /// What was done to the input's layers, which results in JSON record.
    pub preparation: OnceLock<Preparation>,
}

impl Context {
    pub fn new(command: String, options: &GlobalOptions) -> Result<Self> {
        if let Some(threads) = options.threads {
            hyperplex::options::check_threads(threads)?;
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.get())
                .build_global()
                .map_err(|cause| Error::Parameter(message!("cannot start {threads} threads: {cause}")))?;
        }
        let target = if options.quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}")
            .expect("a valid template");
        let bar = ProgressBar::with_draw_target(None, target)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self {
            command,
            seed: Seed(options.seed),
            quiet: options.quiet,
            log: (!options.quiet && bar.is_hidden()).then(Log::new),
            bar,
            inputs: Mutex::default(),
            preparation: OnceLock::new(),
        })
    }

    /// Tells the user something that is not a result.
    pub fn note(&self, note: impl Into<Message>) {
        if !self.quiet {
            self.clear_progress();
            // A closed standard error is no reason to lose the results.
            let _ = writeln!(std::io::stderr(), "{}", worded(&note.into()));
        }
    }

    /// Records files that this run has read, so that no output replaces them unasked.
    pub fn protect(&self, files: impl IntoIterator<Item = PathBuf>) {
        self.inputs.lock().expect("no panic while locked").extend(files);
    }

    /// What this run may replace.
    pub fn overwrite(&self, force: bool) -> Overwrite {
        let inputs = self.inputs.lock().expect("no panic while locked").clone();
        Overwrite { job: self.command.clone(), force, inputs }
    }

    /// What the library needs to run a command.
    pub fn run(&self) -> Run<'_> {
        Run { seed: self.seed, progress: self }
    }

    /// Puts a folder's files in place, and says where they are.
    pub fn commit(&self, folder: OutputFolder) -> Result<()> {
        let note = format!("The results are in {}.", folder.path().display());
        folder.commit().map(|()| self.note(note))
    }

    /// Takes the progress bar off the terminal until the next stage begins.
    pub fn clear_progress(&self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for Context {
    fn begin(&self, stage: &str, steps: u64) {
        self.bar.reset();
        self.bar.set_length(steps);
        self.bar.set_message(stage.to_owned());
    }

    fn advance(&self, steps: u64) -> Result<()> {
        self.bar.inc(steps);
        if let Some(line) = self.log.as_ref().and_then(|log| log.line(&self.bar)) {
            let _ = writeln!(std::io::stderr(), "{line}");
        }
        Ok(())
    }

    fn note(&self, note: Message) {
        Self::note(self, note);
    }
}
