//! A Slack app's side of approvals: messages with buttons, and the signatures of clicks.

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use tollbar_core::{Millis, sha256};

use crate::error::{Error, Result};
use crate::http;

/// Slack's limits: 3,000 characters in a text, and 50 blocks in a message.
const MAX_TEXT_BYTES: usize = 3000;
const MAX_SECTIONS: usize = 45;
/// How old a click may be, as in Slack's own libraries.
const MAX_AGE_SECONDS: u64 = 300;
const REPLY_TIMEOUT: Millis = 10_000;
const STATUS_BLOCK: &str = "tollbar_status";

/// What a button stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SlackButton {
    /// Whether it says yes.
    pub approves: bool,
    /// Whose approval it answers.
    pub tenant: String,
    /// The approval's id.
    pub id: String,
    /// The revision that its message shows.
    pub revision: u32,
}

/// The app whose incoming webhooks get the notices.
#[derive(Clone)]
pub struct SlackApp(Hmac<Sha256>);

impl SlackApp {
    /// With the app's signing secret.
    pub fn new(secret: &str) -> Result<Self> {
        let secret = Some(secret.trim()).filter(|it| !it.is_empty());
        let key = secret.and_then(|it| Hmac::new_from_slice(it.as_bytes()).ok());
        key.map(Self).ok_or_else(|| Error::Invalid("Slack's signing secret is empty".into()))
    }

    /// Whether Slack has sent `body`, with these two headers, within five minutes of `now`.
    pub fn has_signed(&self, timestamp: &str, signature: &str, body: &[u8], now: Millis) -> bool {
        let is_fresh =
            timestamp.parse().is_ok_and(|sent: u64| sent.abs_diff(now / 1000) <= MAX_AGE_SECONDS);
        let signed = [b"v0:", timestamp.as_bytes(), b":", body].concat();
        is_fresh && signature.strip_prefix("v0=").is_some_and(|it| self.is_mac(it, &signed))
    }

    /// The button with this `value`, if Tollbar made it.
    pub fn button(&self, value: &str) -> Option<SlackButton> {
        let (text, _) =
            value.rsplit_once(' ').filter(|(text, mac)| self.is_mac(mac, text.as_bytes()))?;
        let [verb, tenant, id, revision] = *text.split(' ').collect::<Vec<_>>() else {
            return None;
        };
        let (approves, revision) = (verb == "approve", revision.parse().ok()?);
        Some(SlackButton { approves, tenant: tenant.into(), id: id.into(), revision })
    }

    /// Tells only the person who clicked.
    pub fn tell(response_url: &str, text: &str) -> std::result::Result<(), String> {
        let mut message = message(text);
        extend(&mut message, json!({ "response_type": "ephemeral", "replace_original": false }));
        reply(response_url, &message)
    }

    /// Puts `status` beneath the `blocks` of the clicked message, whose buttons stay while it `waits`.
    pub fn update(
        response_url: &str,
        mut blocks: Vec<Value>,
        status: &str,
        waits: bool,
    ) -> std::result::Result<(), String> {
        let has = |block: &Value, key, value| block.get(key).and_then(Value::as_str) == Some(value);
        blocks.retain(|it| {
            !has(it, "block_id", STATUS_BLOCK) && (waits || !has(it, "type", "actions"))
        });
        let text = texts(status).into_iter().next().unwrap_or_default();
        blocks.push(
            json!({ "type": "context", "block_id": STATUS_BLOCK, "elements": [plain(&text)] }),
        );
        let mut message = message(status);
        extend(&mut message, json!({ "replace_original": true, "blocks": blocks }));
        reply(response_url, &message)
    }

    /// [`message`], with buttons. It has no yes unless it shows the whole request.
    pub(super) fn question(
        &self,
        summary: &str,
        (is_whole, link): (bool, Option<String>),
        (tenant, id, revision): (&str, &str, u32),
    ) -> Value {
        let texts = texts(summary);
        let button = |verb: &str, label: &str, style: &str| {
            // Or whoever has the webhook's URL could put this approval's button under another text.
            let text = format!("{verb} {tenant} {id} {revision}");
            let value = format!("{text} {}", self.mac(text.as_bytes()));
            json!({ "type": "button", "action_id": verb, "text": plain(label), "style": style, "value": value })
        };
        let yes = (is_whole && texts.len() <= MAX_SECTIONS)
            .then(|| button("approve", "Approve", "primary"));
        let buttons: Vec<_> = yes.into_iter().chain([button("deny", "Deny", "danger")]).collect();
        let section = |it: &String| json!({ "type": "section", "text": plain(it), "expand": true });
        let mut blocks: Vec<_> = texts.iter().take(MAX_SECTIONS).map(section).collect();
        blocks.extend(link.map(|url| {
            let text = json!({ "type": "mrkdwn", "text": format!("<{url}|Open in Tollbar>") });
            json!({ "type": "context", "elements": [text] })
        }));
        blocks.push(json!({ "type": "actions", "elements": buttons }));
        let mut message = message(summary);
        extend(&mut message, json!({ "blocks": blocks }));
        message
    }

    fn mac(&self, bytes: &[u8]) -> String {
        let mac = self.0.clone().chain_update(bytes).finalize().into_bytes();
        mac.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn is_mac(&self, given: &str, bytes: &[u8]) -> bool {
        // Hashed again, so that the time of comparing tells nothing.
        sha256(&[given.as_bytes()]) == sha256(&[self.mac(bytes).as_bytes()])
    }
}

/// A message in which `text` mentions nobody and links nowhere.
pub(super) fn message(text: &str) -> Value {
    json!({ "text": escaped(text), "mrkdwn": false, "parse": "none", "unfurl_links": false, "unfurl_media": false })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `text`, escaped and in pieces that each fit a block.
fn texts(text: &str) -> Vec<String> {
    let mut pieces = Vec::<String>::new();
    for next in text.split_inclusive(|_| true).map(escaped) {
        match pieces.last_mut().filter(|last| last.len() + next.len() <= MAX_TEXT_BYTES) {
            Some(last) => last.push_str(&next),
            None => pieces.push(next),
        }
    }
    pieces
}

fn plain(escaped: &str) -> Value {
    json!({ "type": "plain_text", "text": escaped, "emoji": false })
}

fn extend(message: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (message, more) {
        fields.extend(more);
    }
}

fn reply(url: &str, message: &Value) -> std::result::Result<(), String> {
    match http::post(url, [], &message.to_string(), REPLY_TIMEOUT) {
        Ok(response) if response.status().is_success() => Ok(()),
        Ok(response) => Err(format!("it answered {}", response.status())),
        // The URL is itself a secret.
        Err(error) => Err(error.to_string().replace(url, "its URL")),
    }
}

#[cfg(test)]
mod tests {
    use super::SlackApp;

    /// The example in Slack's guide, "Verifying requests from Slack".
    #[test]
    fn the_signature_is_slacks() {
        let app = SlackApp::new("8f742231b10e8888abcd99yyyzzz85a5").unwrap();
        let body = b"token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c";
        let signature = "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503";
        let is_taken_at =
            |seconds: u64| app.has_signed("1531420618", signature, body, seconds * 1000);
        assert_eq!(
            [1531420317, 1531420618, 1531420918, 1531420919].map(is_taken_at),
            [false, true, true, false]
        );
    }
}
