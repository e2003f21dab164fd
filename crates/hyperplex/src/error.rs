//! The library's one error type.

use std::path::PathBuf;

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Each message names the rule that was broken, the value, and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option has a value outside its range.
    #[error("{0}")]
    Parameter(String),
    /// The data are well formed, but the job cannot be done on them.
    #[error("{0}")]
    Unsuitable(String),
    /// A file's content cannot be read.
    #[error("{}{}: {problem}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
    Format {
        /// The file.
        path: PathBuf,
        /// The line at fault, counted from 1, if one is.
        line: Option<u64>,
        /// What is wrong and how to mend it.
        problem: String,
    },
    /// The operating system refused to read or write a file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The caller's [`Progress`](crate::Progress) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// Returns [`Error::Parameter`] with the given message unless the condition holds. NaN fails any comparison.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Parameter(format!($($message)+)));
        }
    };
}
pub(crate) use require;
