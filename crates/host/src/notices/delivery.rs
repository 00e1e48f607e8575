//! One attempt to deliver one notice.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use tollbar_core::{Millis, Recipient, printable};

use super::{Notice, approval_url};
use crate::error::{Error, Result};
use crate::http;

/// Slack cuts a message at 40,000 characters without saying so.
const MAX_SUMMARY_BYTES: usize = 6000;

pub(super) struct Sender {
    key: Option<Hmac<Sha256>>,
    base_url: Option<String>,
}

impl Sender {
    pub(super) fn new(secret: Option<&str>, base_url: Option<String>) -> Result<Self> {
        let key = |secret: &str| {
            let bytes =
                secret.trim().strip_prefix("whsec_").and_then(|it| BASE64_STANDARD.decode(it).ok());
            let key = bytes
                .filter(|bytes| bytes.len() >= 16)
                .and_then(|bytes| Hmac::new_from_slice(&bytes).ok());
            key.ok_or_else(|| {
                Error::Invalid(
                    "the webhook secret must be `whsec_` and at least 16 random bytes in base64"
                        .into(),
                )
            })
        };
        Ok(Self { key: secret.map(key).transpose()?, base_url })
    }

    pub(super) fn send(
        &self,
        id: &str,
        to: &Recipient,
        body: &str,
        now: Millis,
    ) -> std::result::Result<(), String> {
        let summary = || {
            serde_json::from_str(body)
                .map(|notice| summary(&notice, self.base_url.as_deref()))
                .map_err(|error| error.to_string())
        };
        match (to.kind.as_str(), to.level.as_str()) {
            ("webhook", _) => {
                let seconds = (now / 1000).to_string();
                let signature =
                    self.signature(id, &seconds, body).map(|it| ("webhook-signature", it));
                let headers = [("webhook-id", id.into()), ("webhook-timestamp", seconds)];
                return self.post(to, headers.into_iter().chain(signature), body);
            }
            ("slack", _) => {
                let text =
                    summary()?.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                let message = json!({ "text": text, "mrkdwn": false, "parse": "none", "unfurl_links": false, "unfurl_media": false });
                return self.post(to, [], &message.to_string());
            }
            ("console", _) => {
                writeln!(std::io::stderr(), "{}", summary()?).map_err(|error| error.to_string())?
            }
            ("log", "error") => tracing::error!("{}", summary()?),
            ("log", "warn" | "warning") => tracing::warn!("{}", summary()?),
            ("log", "debug") => tracing::debug!("{}", summary()?),
            ("log", _) => tracing::info!("{}", summary()?),
            (kind, _) => {
                return Err(format!("this release cannot send a notice of the type `{kind}`"));
            }
        }
        Ok(())
    }

    /// As the Standard Webhooks specification has it.
    fn signature(&self, id: &str, seconds: &str, body: &str) -> Option<String> {
        let signed = self.key.clone()?.chain_update([id, seconds, body].join("."));
        Some(format!("v1,{}", BASE64_STANDARD.encode(signed.finalize().into_bytes())))
    }

    fn post(
        &self,
        to: &Recipient,
        headers: impl IntoIterator<Item = (&'static str, String)>,
        body: &str,
    ) -> std::result::Result<(), String> {
        match http::post(&to.url, headers, body, to.timeout) {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => Err(format!("the {} answered {}", to.kind, response.status())),
            // A Slack URL is itself a secret.
            Err(error) => {
                Err(format!("the {} was not reached: {error}", to.kind).replace(&to.url, "its URL"))
            }
        }
    }
}

/// One line for a person. What the agent wrote comes last, so that it cannot pose as the rest.
fn summary(Notice { r#type, record, .. }: &Notice, base_url: Option<&str>) -> String {
    let opening = match r#type.as_str() {
        "denied" => "Denied".into(),
        _ => {
            let url = base_url.map(|base| approval_url(base, &record.tenant, &record.approval_id));
            let place = url.map(|url| format!(" ( {url} )")).unwrap_or_default();
            format!("Approval {} is needed{place}", record.approval_id)
        }
    };
    let request = printable(&Value::to_string(&record.request));
    let (shown, cut) = request.split_at(request.floor_char_boundary(MAX_SUMMARY_BYTES));
    let more = if cut.is_empty() {
        String::new()
    } else {
        format!("… ({} more bytes; read all before you answer)", cut.len())
    };
    format!("Tollbar, {}: {opening}. {}. {shown}{more}", record.tenant, printable(&record.reason))
}

#[cfg(test)]
mod tests {
    use super::Sender;

    /// The example that the Standard Webhooks libraries test with.
    #[test]
    fn the_signature_is_the_standard_one() {
        let sender = Sender::new(Some("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"), None).unwrap();
        let signature = sender.signature(
            "msg_p5jXN8AQM9LWM0D4loKWxJek",
            "1614265330",
            r#"{"test": 2432232314}"#,
        );
        assert_eq!(signature.unwrap(), "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }
}
