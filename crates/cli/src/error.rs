//! What stops a command.

use std::path::Path;
use std::{fmt, io};

use tollbar_core::Diagnostic;

use crate::source::Source;
use crate::text::{BAD, printable};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    Message(String),
    /// A file's content is at fault.
    Invalid(Source, Vec<Diagnostic>),
}

impl Error {
    pub fn cannot(verb: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::Message(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// For a terminal.
    pub fn render(&self) -> String {
        match self {
            Self::Message(message) => format!("{BAD}error{BAD:#}: {}\n", printable(message)),
            Self::Invalid(source, diagnostics) => source.render(diagnostics),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(message) => f.write_str(message),
            Self::Invalid(source, diagnostics) => {
                let lines: Vec<_> = diagnostics.iter().map(|each| source.one_line(each)).collect();
                f.write_str(&lines.join("\n"))
            }
        }
    }
}

impl From<tollbar_host::Error> for Error {
    fn from(error: tollbar_host::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Message(error.to_string())
    }
}
