//! The library's one error type.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::{Message, Term, message};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Its [`message`](Self::message) names the rule that was broken, the value, and the remedy.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// An option has a value outside its range.
    Option {
        /// The name of the option's field.
        option: &'static str,
        /// The value that was given.
        value: String,
        /// The rule that it breaks, such as "the number of samples must be from 2 to 10000", or "must be at least 1"
        /// if the option itself is its subject.
        rule: String,
        /// What to do instead, where the rule does not make that plain.
        hint: Option<Message>,
    },
    /// The arguments of a call do not go together.
    Parameter(Message),
    /// The data are well formed, but the job cannot be done on them.
    Unsuitable(Message),
    /// A file's content cannot be read.
    Format {
        /// The file.
        path: PathBuf,
        /// The line at fault, counted from 1, if one is.
        line: Option<u64>,
        /// What is wrong and how to mend it.
        problem: Message,
    },
    /// The operating system refused to read or write a file.
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The caller's [`Progress`](crate::Progress) asked to stop.
    Cancelled,
}

impl Error {
    /// What went wrong, for a front end to word in its own terms.
    pub fn message(&self) -> Message {
        match self {
            Self::Option { option, value, rule, hint } => {
                let hint = hint.clone().map(|hint| message!("; ", hint)).unwrap_or_default();
                let colon = if rule.starts_with("must ") { "" } else { ":" };
                message!(Term::Option(option), "{colon} {rule}, not {value}", hint)
            }
            Self::Parameter(message) | Self::Unsuitable(message) => message.clone(),
            Self::Format { path, line, problem } => {
                let (path, line) = (path.display(), line.map(|line| format!(":{line}")).unwrap_or_default());
                message!("{path}{line}: ", problem.clone())
            }
            Self::File { path, cause } => format!("{}: {cause}", path.display()).into(),
            Self::Cancelled => "cancelled".into(),
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Refuses an option's value outside a range. `what` names the option in the rule, as "the number of splits" does.
pub(crate) fn within<T>(option: &'static str, what: &str, value: T, range: RangeInclusive<T>) -> Result<()>
where
    T: PartialOrd + std::fmt::Display,
{
    let rule = format!("{what} must be from {} to {}", range.start(), range.end());
    let refusal = || Error::Option { option, value: value.to_string(), rule, hint: None };
    if range.contains(&value) { Ok(()) } else { Err(refusal()) }
}

/// Returns an error unless a condition holds. NaN fails any comparison.
///
/// `require!(condition, "option" = value, "rule", hint…)` returns [`Error::Option`], and `require!(condition, parts…)`
/// returns [`Error::Parameter`]. The hint and the parts are those of [`message!`](crate::message!).
#[macro_export]
macro_rules! require {
    ($condition:expr, $option:literal = $value:expr, $rule:literal $(, $($hint:tt)+)?) => {
        let holds: bool = $condition;
        if !holds {
            let hint = None$(.or(Some($crate::message!($($hint)+))))?;
            return Err($crate::Error::Option { option: $option, value: $value.to_string(), rule: format!($rule), hint });
        }
    };
    ($condition:expr, $($parts:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Parameter($crate::message!($($parts)+)));
        }
    };
}
