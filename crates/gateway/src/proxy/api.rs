//! The three APIs, and the form of each one's errors.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::json::Object;
use crate::Failure;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Api {
    /// OpenAI's Chat Completions.
    Chat,
    /// OpenAI's Responses.
    Responses,
    /// Anthropic's Messages.
    Messages,
}

impl Api {
    /// The status 402 stands for a spent budget, which OpenAI reports with 429.
    pub fn refusal(self, failure: &Failure) -> Response {
        let status = match failure.status {
            StatusCode::PAYMENT_REQUIRED if self != Self::Messages => StatusCode::TOO_MANY_REQUESTS,
            status => status,
        };
        let may_pass = failure.status.is_server_error() || failure.status.as_u16() == 429;
        // The official clients obey this before the status.
        let retry = ("x-should-retry", if may_pass { "true" } else { "false" });
        let json = (header::CONTENT_TYPE, "application/json");
        (status, [json], [retry], self.error(failure).bytes()).into_response()
    }

    pub fn error(self, Failure { status, message }: &Failure) -> Object {
        let (anthropic, openai) = match status.as_u16() {
            401 => ("authentication_error", "authentication_error"),
            402 => ("billing_error", "insufficient_quota"),
            403 => ("permission_error", "permission_error"),
            413 => ("request_too_large", "invalid_request_error"),
            429 => ("rate_limit_error", "rate_limit_exceeded"),
            500.. => ("api_error", "server_error"),
            _ => ("invalid_request_error", "invalid_request_error"),
        };
        let opening = if message.starts_with("Tollbar") { "" } else { "Tollbar: " };
        let message = [opening, message].concat();
        match self {
            Self::Messages => Object::of_type("error")
                .with("error", json!({ "type": anthropic, "message": message })),
            _ => Object::default().with(
                "error",
                json!({ "message": message, "type": openai, "param": null, "code": openai }),
            ),
        }
    }
}
