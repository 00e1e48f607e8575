//! Why a request goes no further.

use std::fmt;

use axum::http::StatusCode;

/// Each front gives it in its own protocol's form.
#[derive(Debug, Clone)]
pub struct Failure {
    /// The HTTP status.
    pub status: StatusCode,
    /// The cause, for a person.
    pub message: String,
}

impl Failure {
    /// One with this status and cause.
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
