//! A request that gets no answer but an error.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tollbar_core::{ResolveError, SettleError};
use tollbar_host::Error;
use utoipa::ToSchema;

pub(crate) type Answer<T> = Result<T, Failure>;

#[derive(Debug, Clone, Serialize, ToSchema)]
pub(crate) struct Failure {
    /// The cause, for a person.
    pub(crate) error: String,
    /// Why an answer to an approval was refused: `not_an_approver`, `change_denied` or `approval_changed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) code: Option<&'static str>,
    #[serde(skip)]
    pub(crate) status: StatusCode,
}

impl Failure {
    pub(crate) fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self { status, error: error.into(), code: None }
    }

    pub(crate) fn bad(error: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }

    pub(crate) fn unauthorized(error: impl Into<String>) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, error)
    }

    pub(crate) fn forbidden(error: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, error)
    }

    pub(crate) fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("{what} not found"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let refusal = |status, why: ResolveError| Self {
            code: Some(why.code()),
            ..Self::new(status, why.to_string())
        };
        let status = match &error {
            Error::Resolve(why @ (ResolveError::OwnRequest | ResolveError::NotAnApprover)) => {
                return refusal(StatusCode::FORBIDDEN, *why);
            }
            Error::Resolve(why @ ResolveError::ChangeDenied) => {
                return refusal(StatusCode::UNPROCESSABLE_ENTITY, *why);
            }
            Error::Resolve(why @ ResolveError::Changed) => {
                return refusal(StatusCode::CONFLICT, *why);
            }
            Error::Invalid(_)
            | Error::Resolve(
                ResolveError::TooLong
                | ResolveError::InvalidArgs
                | ResolveError::MaskedArgs
                | ResolveError::RoundedArgs,
            )
            | Error::Settle(SettleError::InvalidCost) => StatusCode::BAD_REQUEST,
            Error::NotFound(_)
            | Error::Resolve(ResolveError::UnknownId)
            | Error::Settle(SettleError::UnknownId) => StatusCode::NOT_FOUND,
            Error::Gone(_) => StatusCode::GONE,
            Error::Conflict(_) | Error::Resolve(_) => StatusCode::CONFLICT,
            _ => {
                // The cause may name a file or a database's user.
                tracing::error!("{error}");
                return Self::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "the store is not available; the server's log has the cause",
                );
            }
        };
        Self::new(status, error.to_string())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, "60")),
            StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, "30")),
            _ => None,
        };
        let mut response = (self.status, Json(self)).into_response();
        response
            .headers_mut()
            .extend(advice.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}
