//! Progress, notes and cancellation, as one parameter of every long call.

use crate::{Message, Result, Seed};

/// What a command needs beside its input and options. By default the seed is 0 and nothing is shown.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// Decides every random choice.
    pub seed: Seed,
    /// Hears progress and notes, and may cancel.
    pub progress: &'a dyn Progress,
}

impl Default for Run<'_> {
    fn default() -> Self {
        Self { seed: Seed::default(), progress: &Silent }
    }
}

impl Run<'_> {
    /// The run with the [seed of a named stage](Seed::stage).
    #[must_use]
    pub fn stage(self, name: &str) -> Self {
        Self { seed: self.seed.stage(name), ..self }
    }

    /// The run with the [seed of a numbered work item](Seed::item).
    #[must_use]
    pub fn item(self, index: usize) -> Self {
        Self { seed: self.seed.item(index), ..self }
    }
}

/// Hears how far a long call has come, and may stop it. Any thread may call it.
pub trait Progress: Sync {
    /// A stage of `steps` steps starts, and the one before it is over.
    fn begin(&self, stage: &str, steps: u64);

    /// `steps` more steps are done; zero only asks whether to go on.
    ///
    /// # Errors
    /// Returning [`Error::Cancelled`](crate::Error::Cancelled) stops the call with that error.
    fn advance(&self, steps: u64) -> Result<()>;

    /// Something that the user should know and that is not a result, such as what was left out.
    fn note(&self, _note: Message) {}
}

/// Shows nothing and never cancels.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _stage: &str, _steps: u64) {}

    fn advance(&self, _steps: u64) -> Result<()> {
        Ok(())
    }
}

/// Passes on cancellation alone, for a call that is one step of a larger stage.
#[derive(Clone, Copy)]
pub struct Muted<'a>(pub &'a dyn Progress);

impl Progress for Muted<'_> {
    fn begin(&self, _stage: &str, _steps: u64) {}

    fn advance(&self, _steps: u64) -> Result<()> {
        self.0.advance(0)
    }
}

/// Puts a label before the name of each stage.
pub struct Labelled<'a>(pub String, pub &'a dyn Progress);

impl Progress for Labelled<'_> {
    fn begin(&self, stage: &str, steps: u64) {
        self.1.begin(&format!("{}{stage}", self.0), steps);
    }

    fn advance(&self, steps: u64) -> Result<()> {
        self.1.advance(steps)
    }
}
