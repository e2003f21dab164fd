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
        _ => PyValueError::new_err(error.to_string()),
    }
}
