//! One attempt to deliver one notice.

use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use tollbar_core::{Millis, Recipient, printable};
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::Notice;
use crate::error::{Error, Result};

/// Slack cuts a message at 40,000 characters without saying so.
const MAX_SUMMARY_BYTES: usize = 6000;

pub(super) struct Sender {
    key: Option<Hmac<Sha256>>,
    agent: OnceLock<Agent>,
}

impl Sender {
    pub(super) fn new(secret: Option<&str>) -> Result<Self> {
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
        Ok(Self { key: secret.map(key).transpose()?, agent: OnceLock::new() })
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
                .map(|notice| summary(&notice))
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
        let request = self.agent.get_or_init(agent).post(&to.url).content_type("application/json");
        let request =
            headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
        let request =
            request.config().timeout_global(Some(Duration::from_millis(to.timeout))).build();
        match request.send(body) {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => Err(format!("the {} answered {}", to.kind, response.status())),
            // A Slack URL is itself a secret.
            Err(error) => {
                Err(format!("the {} was not reached: {error}", to.kind).replace(&to.url, "its URL"))
            }
        }
    }
}

fn agent() -> Agent {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(crate::store::tls::provider())
        .root_certs(RootCerts::from(roots));
    Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
        .http_status_as_error(false)
        .build()
        .into()
}

/// One line for a person. What the agent wrote comes last, so that it cannot pose as the rest.
fn summary(Notice { r#type, record }: &Notice) -> String {
    let opening = match r#type.as_str() {
        "denied" => "Denied".into(),
        _ => format!("Approval {} is needed", record.approval_id),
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
        let sender = Sender::new(Some("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")).unwrap();
        let signature = sender.signature(
            "msg_p5jXN8AQM9LWM0D4loKWxJek",
            "1614265330",
            r#"{"test": 2432232314}"#,
        );
        assert_eq!(signature.unwrap(), "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }
}
