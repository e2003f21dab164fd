//! Progress, notes and cancellation, as one parameter of every long call.

use crate::{Message, Result};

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
