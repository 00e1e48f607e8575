//! The HTTP endpoint behind a tool.

use std::io::ErrorKind;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tollbar_core::Millis;
use ureq::http::{HeaderName, HeaderValue};

use super::InvocationState;
use crate::error::{Error, Result};
use crate::http;

const USUAL_TIMEOUT: Millis = 30_000;
pub(super) const MAX_TIMEOUT: Millis = 600_000;
const MAX_RESULT_BYTES: u64 = 1 << 20;

/// Where a tool's payloads are posted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Connector {
    url: String,
    headers: Vec<(String, String)>,
    pub(super) timeout: Millis,
}

/// How a call ended.
#[derive(Debug, Clone)]
pub(super) struct Ending {
    pub(super) state: InvocationState,
    pub(super) result: Value,
    pub(super) error: Option<String>,
}

impl Ending {
    pub(super) fn bad(state: InvocationState, error: impl Into<String>) -> Self {
        Self { state, result: Value::Null, error: Some(error.into()) }
    }
}

impl Connector {
    /// Each header is `Name: value`. The timeout is 30 seconds by default.
    pub fn new(url: &str, headers: &[impl AsRef<str>], timeout: Option<Millis>) -> Result<Self> {
        let invalid = |message: &str| Error::Invalid(message.into());
        let url = url::Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url =
            url.ok_or_else(|| invalid("a connector's URL must start with https:// or http://"))?;
        let header = |line: &str| {
            let (name, value) = line.split_once(':')?;
            let (name, value) = (
                HeaderName::try_from(name.trim()).ok()?,
                HeaderValue::try_from(value.trim()).ok()?,
            );
            Some((name.as_str().into(), value.to_str().ok()?.into()))
        };
        let headers = headers.iter().map(|line| header(line.as_ref())).collect::<Option<_>>();
        let headers =
            headers.ok_or_else(|| invalid("a header is written `Name: value`, in ASCII"))?;
        match timeout.unwrap_or(USUAL_TIMEOUT) {
            timeout @ 1..=MAX_TIMEOUT => Ok(Self { url: url.into(), headers, timeout }),
            _ => Err(invalid("a connector's timeout must be above 0, and at most 10 minutes")),
        }
    }

    /// Its scheme, host and port. The rest of the URL may be a secret.
    pub fn origin(&self) -> String {
        url::Url::parse(&self.url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
    }

    /// Posts `payload` once. No message has the URL, since the agent reads it.
    pub(super) fn call(&self, id: &str, payload: &Value) -> Ending {
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), value.clone()));
        let headers = headers.chain([("idempotency-key", id.into())]);
        let mut response = match http::post(&self.url, headers, &payload.to_string(), self.timeout)
        {
            Ok(response) => response,
            Err(error) if was_never_sent(&error) => {
                tracing::warn!("the connector at {} could not be reached: {error}", self.origin());
                return Ending::bad(InvocationState::Failed, "the connector could not be reached");
            }
            Err(_) => {
                let error =
                    "the connector gave no answer, so the call may or may not have taken effect";
                return Ending::bad(InvocationState::OutcomeUnknown, error);
            }
        };
        let body = response.body_mut().with_config().limit(MAX_RESULT_BYTES).read_to_vec();
        let result =
            body.as_deref().map_or(Value::Null, |body| match serde_json::from_slice(body) {
                // In a list, so that what is too deep to be read back inside a row is kept as text.
                Ok(json)
                    if serde_json::from_slice::<Value>(&[b"[[", body, b"]]"].concat()).is_ok() =>
                {
                    json
                }
                _ if body.is_empty() => Value::Null,
                _ => String::from_utf8_lossy(body).into(),
            });
        let status = response.status();
        let (state, error) = match (status.is_success(), body) {
            (true, Ok(_)) => (InvocationState::Completed, None),
            (true, Err(_)) => {
                (InvocationState::Completed, Some("the result is cut short or above 1 MiB".into()))
            }
            // A gateway says so whether or not the call got through.
            (false, _) if matches!(status.as_u16(), 502 | 504) => {
                (InvocationState::OutcomeUnknown, Some(format!("the connector answered {status}")))
            }
            (false, _) => {
                (InvocationState::Failed, Some(format!("the connector answered {status}")))
            }
        };
        Ending { state, result, error }
    }
}

fn was_never_sent(error: &ureq::Error) -> bool {
    match error {
        ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => true,
        ureq::Error::Io(error) => {
            // The certificate is checked before any of the request is written.
            let of_tls = error.get_ref().and_then(|cause| cause.downcast_ref());
            error.kind() == ErrorKind::ConnectionRefused
                || matches!(of_tls, Some(rustls::Error::InvalidCertificate(_)))
        }
        _ => false,
    }
}
