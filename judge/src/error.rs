//! The error type of the library and the binary.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::text::{append_excerpt, escape_bytes, format_path};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub enum Error {
    /// `operation`, a verb phrase such as `read`, failed on `path`.
    Io { operation: &'static str, path: PathBuf, source: Arc<io::Error> },
    /// `value` is not valid for `parameter`. `expected` describes the valid values.
    InvalidValue { parameter: String, value: String, expected: String },
    /// The compiler rejected the source file `path`. For a submission, this is the verdict CE.
    Compile { path: PathBuf, diagnostics: Vec<u8> },
    /// A job was skipped because its result is no longer needed.
    Cancelled,
    /// Any other failure, as a complete message.
    Message(String),
}

impl Error {
    /// Returns a `Message` that consists of `context`, a colon and this error.
    pub fn add_context(&self, context: impl fmt::Display) -> Error {
        Error::Message(format!("{context}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Error::Io { operation, path, source } => {
                format!("cannot {operation} {}: {source}", format_path(path))
            }
            Error::InvalidValue { parameter, value, expected } if value.is_empty() => {
                format!("missing value for {parameter}: expected {expected}")
            }
            Error::InvalidValue { parameter, value, expected } => {
                let value = escape_bytes(value);
                format!("invalid value `{value}` for {parameter}: expected {expected}")
            }
            Error::Compile { path, diagnostics } => {
                append_excerpt(&format!("{} does not compile", format_path(path)), diagnostics)
            }
            Error::Cancelled => "the job was cancelled".into(),
            Error::Message(message) => message.clone(),
        })
    }
}

impl From<String> for Error {
    fn from(message: String) -> Error {
        Error::Message(message)
    }
}

/// Returns a function for `map_err` that records `operation` and `path` in an `Error::Io`.
pub fn add_path_context(
    operation: &'static str,
    path: impl AsRef<Path>,
) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io { operation, path: path.as_ref().into(), source: source.into() }
}
