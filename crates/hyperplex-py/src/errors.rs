//! The library's errors as ordinary Python exceptions.

use hyperplex::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyValueError};

pub fn exception(error: Error) -> PyErr {
    match error {
        // Python chooses the subclass, such as FileNotFoundError, by the number.
        Error::File { path, cause } if cfg!(unix) && cause.raw_os_error().is_some() => {
            let words = cause.to_string();
            let words = words.split(" (os error").next().unwrap_or_default().to_owned();
            PyOSError::new_err((cause.raw_os_error(), words, path.into_os_string()))
        }
        Error::File { ref cause, .. } => std::io::Error::new(cause.kind(), error.to_string()).into(),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        _ => PyValueError::new_err(with_keywords(&error.to_string())),
    }
}

/// A message with each flag, such as `--mean-degree`, spelt as its keyword argument.
pub fn with_keywords(message: &str) -> String {
    let respelt = |word: &str| {
        let Some(rest) = word.strip_prefix("--").filter(|rest| rest.starts_with(char::is_lowercase)) else {
            return word.to_owned();
        };
        let length = rest.find(|letter: char| !letter.is_lowercase() && letter != '-').unwrap_or(rest.len());
        format!("`{}`{}", rest[..length].replace('-', "_"), &rest[length..])
    };
    message.split(' ').map(respelt).collect::<Vec<_>>().join(" ")
}
