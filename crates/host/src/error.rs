//! What can go wrong, other than a denial.

use std::fmt;

use tollbar_core::{Fault, ResolveError, SettleError};

/// What the host's functions return.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something was not done. The action that it was about must not run.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The store cannot be reached, read or written. The next call tries again.
    Store(String),
    /// The evaluator failed.
    Engine(String),
    /// An argument cannot be used.
    Invalid(String),
    /// There is no such run, tool or key.
    NotFound(String),
    /// The records that were asked for have been removed.
    Gone(String),
    /// It contradicts what the store has.
    Conflict(String),
    /// An answer was not taken.
    Resolve(ResolveError),
    /// A cost was not corrected.
    Settle(SettleError),
    /// The audit trail is not whole.
    Trail(Fault),
}

impl Error {
    /// With all of `cause`'s own causes, since the outermost often says only "db error".
    pub(crate) fn store(cause: impl std::error::Error) -> Self {
        let mut message = cause.to_string();
        for inner in std::iter::successors(cause.source(), |inner| inner.source()) {
            message = format!("{message}: {inner}");
        }
        Self::Store(message)
    }

    pub(crate) fn damaged(cause: impl fmt::Display) -> Self {
        Self::Store(format!("a row is damaged: {cause}"))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Trail(fault)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Store(cause) => write!(f, "the store is not available: {cause}"),
            Self::Engine(cause)
            | Self::Invalid(cause)
            | Self::NotFound(cause)
            | Self::Gone(cause)
            | Self::Conflict(cause) => f.write_str(cause),
            Self::Resolve(error) => error.fmt(f),
            Self::Settle(error) => error.fmt(f),
            Self::Trail(fault) => write!(f, "the audit trail is not whole, at {fault}"),
        }
    }
}

impl std::error::Error for Error {}
