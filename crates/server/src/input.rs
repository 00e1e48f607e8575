//! Bodies and queries, read within limits.

use std::error::Error;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use http_body_util::LengthLimitError;
use serde::de::DeserializeOwned;
use tollbar_core::MAX_REQUEST_BYTES;

use crate::failure::{Answer, Failure};

const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) async fn bytes(body: Body, limit: usize) -> Answer<Bytes> {
    match tokio::time::timeout(BODY_TIMEOUT, axum::body::to_bytes(body, limit)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(error)) if error.source().is_some_and(|cause| cause.is::<LengthLimitError>()) => {
            Err(Failure::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("the body is larger than {} MiB", limit >> 20),
            ))
        }
        Ok(Err(_)) => Err(Failure::bad("the body was cut short")),
        Err(_) => {
            Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "the body took more than 10 seconds"))
        }
    }
}

pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// A JSON object, whatever its content type. No body counts as `{}`.
pub(crate) struct Sent<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Sent<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        let bytes = bytes(request.into_body(), MAX_REQUEST_BYTES).await?;
        let json = match without_bom(&bytes).trim_ascii() {
            [] => b"{}",
            json @ [b'{', ..] => json,
            _ => return Err(Failure::bad("the body must be a JSON object")),
        };
        serde_json::from_slice(json)
            .map(Self)
            .map_err(|error| Failure::bad(format!("the body is invalid: {error}")))
    }
}

/// The URL's query. An empty value is an absent one.
pub(crate) struct Asked<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Asked<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let given: Vec<_> = pairs
            .filter(|pair| pair.split_once('=').is_some_and(|(_, value)| !value.is_empty()))
            .collect();
        serde_urlencoded::from_str(&given.join("&"))
            .map(Self)
            .map_err(|error| Failure::bad(format!("the query is invalid: {error}")))
    }
}
