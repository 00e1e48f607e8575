//! What can go wrong, other than a denial.

use std::fmt;

use tollbar_core::PolicyError;
use tollbar_embed::{ABI_VERSION, Failure};

/// Why a module, a guard or one of its commands failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not WebAssembly, or are some other module. This says how that shows.
    ForeignModule(String),
    /// The module is Tollbar's, but has the ABI with this version.
    WrongVersion(u32),
    /// The folder for compiled code cannot be used.
    Cache(String),
    /// The policy did not load.
    Policy(Box<PolicyError>),
    /// The engine refused a command, and changed nothing.
    Refused {
        /// Stable, such as `invalid_snapshot`.
        code: String,
        /// The cause, for a person.
        message: String,
    },
    /// The engine trapped or could not start, most likely for lack of memory.
    Engine(String),
    /// The audit sink could not store the step's record, so the step was taken back.
    Audit(String),
}

impl Error {
    pub(crate) fn engine(cause: impl fmt::Display) -> Self {
        Self::Engine(format!("{cause:#}"))
    }
}

impl From<Failure> for Error {
    fn from(Failure { code, message, policy, .. }: Failure) -> Self {
        policy.map_or(Self::Refused { code, message }, Self::Policy)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ForeignModule(cause) => write!(f, "this is not tollbar.wasm: {cause}"),
            Self::WrongVersion(found) => {
                write!(
                    f,
                    "this tollbar.wasm has ABI version {found}, but the crate needs {ABI_VERSION}"
                )
            }
            Self::Cache(cause) => write!(f, "cannot use the cache folder: {cause}"),
            Self::Policy(error) => write!(f, "policy, {error}"),
            Self::Refused { message, .. } => f.write_str(message),
            Self::Audit(cause) => write!(f, "the audit record cannot be written: {cause}"),
            Self::Engine(cause) => {
                write!(f, "the engine failed, perhaps at `max_memory_bytes`: {cause}")
            }
        }
    }
}

impl std::error::Error for Error {}
