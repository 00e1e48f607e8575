//! The action that an agent wants to take.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use crate::money::Money;
use crate::verdict::{Builtin, Cause};

/// The most text that one request may hold.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;

/// Ids and scopes become ledger keys.
const MAX_ID_BYTES: usize = 1024;

/// An action to decide on. An empty field is an absent one.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request<'a> {
    /// Which rules apply: `shell`, `filesystem`, `network`, `cost`, or any other name.
    #[serde(deserialize_with = "null_as_default")]
    pub scope: Cow<'a, str>,
    /// What is done, such as `read` or `write`.
    #[serde(deserialize_with = "null_as_default")]
    pub action: Cow<'a, str>,
    /// A shell line, a tool's name, or other text for patterns to match.
    #[serde(deserialize_with = "null_as_default")]
    pub command: Cow<'a, str>,
    /// The file.
    #[serde(deserialize_with = "null_as_default")]
    pub path: Cow<'a, str>,
    /// The host, with or without a port.
    #[serde(deserialize_with = "null_as_default")]
    pub domain: Cow<'a, str>,
    /// The URL.
    #[serde(deserialize_with = "null_as_default")]
    pub url: Cow<'a, str>,
    /// The folder that the action runs in.
    #[serde(deserialize_with = "null_as_default")]
    pub cwd: Cow<'a, str>,
    /// A tool call's arguments.
    pub args: Option<serde_json::Value>,
    /// Who acts. It selects overrides, and owns rate counts and history.
    #[serde(deserialize_with = "null_as_default")]
    pub agent_id: Cow<'a, str>,
    /// The session whose budget pays.
    #[serde(deserialize_with = "null_as_default")]
    pub session_id: Cow<'a, str>,
    /// The session that started this one.
    #[serde(deserialize_with = "null_as_default")]
    pub parent_session_id: Cow<'a, str>,
    /// The expected cost in dollars.
    #[serde(deserialize_with = "null_as_default")]
    pub est_cost: f64,
    /// The caller's own notes. No rule reads them.
    #[serde(deserialize_with = "null_as_default")]
    pub meta: BTreeMap<String, String>,
}

fn null_as_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

impl Request<'_> {
    /// Reads a request from JSON with the wire's field names. The error names the cause.
    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        // An escape takes up to six bytes for one.
        if json.len() > 6 * MAX_REQUEST_BYTES {
            return Err(TOO_LARGE.into());
        }
        // Serde would also fill a struct from a list, by position.
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err("it must be a JSON object".into());
        }
        serde_json::from_slice(json).map_err(|error| crate::text::excerpt(&error.to_string()))
    }

    /// The cost, if the request is well formed.
    pub(crate) fn validate(&self) -> Result<Money, Cause<'static>> {
        let ids = [&self.scope, &self.agent_id, &self.session_id, &self.parent_session_id];
        if ids.iter().any(|id| id.len() > MAX_ID_BYTES) {
            return Err(Cause::invalid_request("an id or scope is longer than 1,024 bytes"));
        }
        let texts = [&self.action, &self.command, &self.path, &self.domain, &self.url, &self.cwd];
        let bytes = texts.iter().map(|text| text.len()).sum::<usize>()
            + self.meta.iter().map(|(key, value)| key.len() + value.len()).sum::<usize>()
            + self.args.as_ref().map_or(0, json_bytes);
        if bytes > MAX_REQUEST_BYTES {
            return Err(Cause::invalid_request(TOO_LARGE));
        }
        if self.est_cost == 0.0 {
            return Ok(Money(0));
        }
        if self.est_cost < 0.0 {
            return Err(Builtin::deny("cost:negative_value", "The cost is negative".into()));
        }
        Money::from_dollars(self.est_cost).ok_or_else(|| {
            Cause::invalid_request("the cost must be a number of dollars up to 1,000,000,000")
        })
    }
}

const TOO_LARGE: &str = "it is larger than 1 MiB";

/// The text in `value`, with one byte for each item.
fn json_bytes(value: &serde_json::Value) -> usize {
    use serde_json::Value;
    1 + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(json_bytes).sum(),
        Value::Object(fields) => {
            fields.iter().map(|(key, item)| key.len() + json_bytes(item)).sum()
        }
        _ => 0,
    }
}
