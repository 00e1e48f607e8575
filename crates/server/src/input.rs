//! Bodies and queries, read within limits.

use std::error::Error;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use http_body_util::LengthLimitError;
use serde::de::DeserializeOwned;
use tollbar_core::{MAX_JSON_BYTES, MAX_REQUEST_BYTES, check_json_size};

use crate::access::Access;
use crate::failure::{Answer, Failure};
use crate::large;

pub(crate) const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) async fn bytes(body: Body, limit: usize) -> Answer<Bytes> {
    match tokio::time::timeout(BODY_TIMEOUT, axum::body::to_bytes(body, limit)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(error)) if error.source().is_some_and(|cause| cause.is::<LengthLimitError>()) => {
            Err(too_large(limit))
        }
        Ok(Err(_)) => Err(Failure::bad("the body was cut short")),
        Err(_) => {
            Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "the body took more than 10 seconds"))
        }
    }
}

impl<const WHO: u8> Access<WHO> {
    /// A body that holds an action, within the policy's `proxy.request.max_body_bytes`.
    pub(crate) async fn sent_action(&self, body: Body) -> Answer<Bytes> {
        let given = self.served.policy.settings().server.max_body_bytes;
        large::bytes(body, given.unwrap_or(u64::MAX).min(MAX_JSON_BYTES as u64) as usize).await
    }
}

pub(crate) fn too_large(limit: usize) -> Failure {
    let size = match limit % (1 << 20) {
        0 => format!("{} MiB", limit >> 20),
        _ => format!("{limit} bytes"),
    };
    Failure::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body is larger than {size}"))
}

pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// A JSON object. No body counts as `{}`.
pub(crate) fn object<T: DeserializeOwned>(bytes: &[u8]) -> Answer<T> {
    let json = match without_bom(bytes).trim_ascii() {
        [] => b"{}",
        json @ [b'{', ..] => json,
        _ => return Err(Failure::bad("the body must be a JSON object")),
    };
    check_json_size(json)
        .map_err(|problem| Failure::new(StatusCode::PAYLOAD_TOO_LARGE, problem))?;
    serde_json::from_slice(json)
        .map_err(|error| Failure::bad(format!("the body is invalid: {error}")))
}

/// An [`object`], whatever its content type.
pub(crate) struct Sent<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Sent<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        object(&bytes(request.into_body(), MAX_REQUEST_BYTES).await?).map(Self)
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
