//! What a connected guard asks of its host besides checks, and the errors that come of it.

use serde_json::{Map, Value};
use tollbar_core::{Resolution, json_text};

use super::{Client, Exchange, HostReply, News};
use crate::command::{Failure, Settlement};
use crate::value::parsed;

/// The ticket of a request whose answer is passed on as it is.
pub(super) const REQUEST: u32 = 0;

impl Client {
    pub(crate) fn settle(&self, settlement: Settlement) -> News {
        let Settlement { id, cost, failed } = settlement;
        let fields = [("id", id.into()), ("cost", cost.into()), ("failed", failed.into())];
        self.request("/settle".into(), &fields)
    }

    /// The host records the key's name in place of `by`.
    pub(crate) fn resolve(&self, id: &str, answer: Resolution) -> News {
        let (route, body) = answer_for_host(&answer);
        let exchange = Exchange::new(REQUEST, path(route, id), Some(body));
        News { exchanges: vec![exchange], ..self.news() }
    }

    pub(crate) fn status(&self, id: &str) -> News {
        self.request(path("/status/", id), &[])
    }

    pub(super) fn request(&self, path: String, fields: &[(&str, Value)]) -> News {
        let mut body = Map::new();
        for (name, value) in fields {
            body.insert((*name).into(), value.clone());
        }
        let body = (!body.is_empty()).then(|| json_text(&body.into()));
        News { exchanges: vec![Exchange::new(REQUEST, path, body)], ..self.news() }
    }
}

/// The route and body that give `answer` to a host.
pub(crate) fn answer_for_host(answer: &Resolution) -> (&'static str, String) {
    let mut body = Map::new();
    body.insert("comment".into(), answer.comment.as_str().into());
    if let Some(revision) = answer.revision {
        body.insert("revision".into(), revision.into());
    }
    let route = match &answer.args {
        _ if !answer.approved => "/deny/",
        // An older host would approve the call as it is, so this takes a route that it lacks.
        Some(args) => {
            body.insert("args".into(), args.clone());
            "/change/"
        }
        None => "/approve/",
    };
    (route, tollbar_core::json_text(&Value::Object(body)))
}

/// `route`, with `id` as its last step.
pub(crate) fn path(route: &str, id: &str) -> String {
    let mut path = String::from(route);
    for byte in id.bytes() {
        match byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-') {
            true => path.push(byte.into()),
            false => path += &format!("%{byte:02X}"),
        }
    }
    path
}

impl HostReply {
    /// Its body; `null` if that is no JSON.
    pub(super) fn json(&self) -> Value {
        parsed(self.body.as_bytes())
    }

    /// The host's own words, or the start of whatever came.
    pub(super) fn said(&self) -> String {
        let json = self.json();
        let said = json.get("error").and_then(Value::as_str).unwrap_or(&self.body);
        said.split_at(said.floor_char_boundary(200)).0.into()
    }

    /// The error of a request about one approval or booking.
    pub(super) fn failure(&self) -> Failure {
        let json = self.json();
        let text = |name| json.get(name).and_then(Value::as_str);
        let code = match (self.status, text("status")) {
            (403 | 409 | 422, _) if text("code").is_some() => text("code").unwrap_or_default(),
            (400, _) => "invalid_argument",
            (404, _) => "unknown_id",
            (409, Some("expired")) => "approval_expired",
            (409, _) => "already_resolved",
            _ => return self.host_failure(),
        };
        Failure { status: Some(self.status), ..Failure::new(code, self.said()) }
    }

    /// The error that lies with the host or the key.
    pub(super) fn host_failure(&self) -> Failure {
        let result = self.refusal();
        let (code, opening) = match self.status {
            401 | 403 => ("auth", "The host refused the key: "),
            404 => ("host_not_found", ""),
            _ if self.is_unreachable() => ("host_unreachable", ""),
            _ => ("host_failure", ""),
        };
        let failure = Failure::new(code, [opening, &result.reason].concat());
        Failure { status: Some(self.status), result: Some(result.into()), ..failure }
    }
}
