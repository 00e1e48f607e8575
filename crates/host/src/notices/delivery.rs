//! One attempt to deliver one notice.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::Sha256;
use tollbar_core::{Millis, Recipient, Resolution, printable};
use ureq::http::{StatusCode, header};

use super::retry::Undelivered;
use super::slack::{self, SlackApp};
use super::{Event, Notice, approval_url};
use crate::error::{Error, Result};
use crate::http;
use crate::options::Options;

/// Slack cuts a message at 40,000 characters without saying so.
const MAX_SUMMARY_BYTES: usize = 6000;

pub(super) struct Sender {
    key: Option<Hmac<Sha256>>,
    slack: Option<SlackApp>,
    base_url: Option<String>,
}

impl Sender {
    pub(super) fn new(options: &Options) -> Result<Self> {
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
        Ok(Self {
            key: options.webhook_secret.as_deref().map(key).transpose()?,
            slack: options.slack_signing_secret.as_deref().map(SlackApp::new).transpose()?,
            base_url: options.base_url.clone(),
        })
    }

    pub(super) fn send(
        &self,
        id: &str,
        to: &Recipient,
        body: &str,
        now: Millis,
    ) -> std::result::Result<(), Undelivered> {
        let notice = || serde_json::from_str::<Notice>(body).map_err(|error| error.to_string());
        let summary = || notice().map(|notice| summary(&notice, self.base_url.as_deref()));
        match (to.kind.as_str(), to.level.as_str()) {
            ("webhook", _) => {
                let seconds = (now / 1000).to_string();
                let signature =
                    self.signature(id, &seconds, body).map(|it| ("webhook-signature", it));
                let headers = [("webhook-id", id.into()), ("webhook-timestamp", seconds)];
                let headers = headers.into_iter().chain(signature).chain(authorization(to)?);
                return self.post(to, headers, body);
            }
            ("slack", _) => return self.post(to, [], &self.for_slack(&notice()?).to_string()),
            ("console", _) => {
                writeln!(std::io::stderr(), "{}", summary()?).map_err(|error| error.to_string())?
            }
            ("log", "error") => tracing::error!("{}", summary()?),
            ("log", "warn" | "warning") => tracing::warn!("{}", summary()?),
            ("log", "debug") => tracing::debug!("{}", summary()?),
            ("log", _) => tracing::info!("{}", summary()?),
            (kind, _) => {
                return Err(
                    format!("this release cannot send a notice of the type `{kind}`").into()
                );
            }
        }
        Ok(())
    }

    fn for_slack(&self, notice: &Notice) -> Value {
        let (Notice { r#type, record, revision, .. }, base_url) =
            (notice, self.base_url.as_deref());
        let summary = summary(notice, base_url);
        let Some(app) = self.slack.as_ref().filter(|_| *r#type == Event::ApprovalRequired) else {
            return slack::message(&summary);
        };
        let (tenant, id) = (&record.tenant, &record.approval_id);
        let is_whole = printable(&record.request.to_string()).len() <= MAX_SUMMARY_BYTES;
        let link = base_url.map(|base| approval_url(base, tenant, id));
        app.question(&summary, (is_whole, link), (tenant, id, revision.unwrap_or_default()))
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
    ) -> std::result::Result<(), Undelivered> {
        match http::post(&to.url, headers, body, to.timeout) {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => {
                let asked = response.headers().get(header::RETRY_AFTER);
                Err(Undelivered {
                    cause: format!("the {} answered {}", to.kind, response.status()),
                    retry_after: asked.and_then(|it| it.to_str().ok()).unwrap_or_default().into(),
                    is_gone: response.status() == StatusCode::GONE,
                })
            }
            // A Slack URL is itself a secret.
            Err(error) => Err(format!("the {} was not reached: {error}", to.kind)
                .replace(&to.url, "its URL")
                .into()),
        }
    }
}

/// A variable is read at each attempt, so its value is never stored.
fn authorization(to: &Recipient) -> std::result::Result<Option<(&'static str, String)>, String> {
    let written = to.authorization.trim();
    let value = match written.strip_prefix('$') {
        None if written.is_empty() => return Ok(None),
        None => written.into(),
        Some(name) => (name.starts_with(Recipient::AUTHORIZATION_VARIABLES))
            .then(|| std::env::var(name).unwrap_or_default().trim().to_owned())
            .filter(|value| !value.is_empty())
            .ok_or_else(|| format!("the variable {name}, for the webhook's header, is not set"))?,
    };
    Ok(Some(("authorization", value)))
}

/// One line for a person. What the agent wrote comes last, so that it cannot pose as the rest.
fn summary(Notice { r#type, record, .. }: &Notice, base_url: Option<&str>) -> String {
    let opening = match r#type {
        Event::Denied => "Denied".into(),
        Event::Approved => format!("Approval {} was given", record.approval_id),
        Event::Rejected => format!("Approval {} was rejected", record.approval_id),
        Event::ApprovalRequired => {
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
    let answer =
        record.resolution.as_ref().filter(|_| matches!(r#type, Event::Approved | Event::Rejected));
    let reason = answer.map_or_else(|| record.reason.clone(), Resolution::reason);
    format!("Tollbar, {}: {opening}. {}. {shown}{more}", record.tenant, printable(&reason))
}

#[cfg(test)]
mod tests {
    use super::{Options, Sender};

    /// The example that the Standard Webhooks libraries test with.
    #[test]
    fn the_signature_is_the_standard_one() {
        let webhook_secret = Some("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw".into());
        let sender = Sender::new(&Options { webhook_secret, ..Options::default() }).unwrap();
        let signature = sender.signature(
            "msg_p5jXN8AQM9LWM0D4loKWxJek",
            "1614265330",
            r#"{"test": 2432232314}"#,
        );
        assert_eq!(signature.unwrap(), "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }
}
