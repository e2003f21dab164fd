//! Progress as lines, for a standard error that is a file or a pipe and so shows no bar.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar};

/// The seconds before the first line, and between lines. A short run leaves none.
const PERIOD: u64 = 30;

/// When a run's next line is due.
pub struct Log {
    started: Instant,
    periods_told: AtomicU64,
}

impl Log {
    pub fn new() -> Self {
        Self { started: Instant::now(), periods_told: AtomicU64::new(0) }
    }

    /// What the bar would show, if a line is due. Of all threads that ask, one gets it.
    pub fn line(&self, bar: &ProgressBar) -> Option<String> {
        self.line_after(self.started.elapsed(), bar)
    }

    fn line_after(&self, elapsed: Duration, bar: &ProgressBar) -> Option<String> {
        let periods = elapsed.as_secs() / PERIOD;
        let is_due = self.periods_told.load(Relaxed) < periods
            && self.periods_told.fetch_max(periods, Relaxed) < periods;
        is_due.then(|| {
            let percent =
                (100.0 * bar.position() as f64 / bar.length().unwrap_or(0).max(1) as f64).min(100.0);
            format!("[{}] {}, {percent:.0}%", FormattedDuration(elapsed), bar.message())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_period_after_the_first_has_one_line() {
        let (log, bar) = (Log::new(), ProgressBar::hidden().with_message("Embedding").with_position(1));
        bar.set_length(4);
        let lines = [29, 30, 59, 3700].map(|seconds| log.line_after(Duration::from_secs(seconds), &bar));
        let expected = [None, Some("[00:00:30] Embedding, 25%"), None, Some("[01:01:40] Embedding, 25%")];
        assert_eq!(lines.each_ref().map(Option::as_deref), expected);
    }
}
