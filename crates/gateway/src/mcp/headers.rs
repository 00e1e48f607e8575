//! The HTTP headers that repeat parts of a message, from protocol 2026-07-28 on.

use axum::http::{HeaderMap, HeaderName, HeaderValue};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::calls::Call;
use super::message::Message;

pub const SESSION: &str = "mcp-session-id";
pub const VERSION: &str = "mcp-protocol-version";
const METHOD: &str = "mcp-method";
const NAME: &str = "mcp-name";
const PARAM: &str = "mcp-param-";

/// Sets those of a client that had no headers to send.
pub fn describe(headers: &mut HeaderMap, message: &Message<'_>, call: Option<&Call>) {
    let Some(Value::String(version)) = message.protocol() else { return };
    headers.remove(SESSION);
    set(headers, VERSION, &version);
    set(headers, METHOD, message.method.as_deref().unwrap_or_default());
    if let Some(name) = name_of(message) {
        set(headers, NAME, &name);
    }
    if let Some(call) = call {
        mirror_arguments(headers, call);
    }
}

/// Sets those of the arguments that the tool's schema marks with `x-mcp-header`.
pub fn mirror_arguments(headers: &mut HeaderMap, call: &Call) {
    if let Some(schema) = call.definition.as_ref().and_then(|it| it.get("inputSchema")) {
        mirror(headers, schema, call.changed_args.as_ref().or(call.request.args.as_ref()));
    }
}

/// The header that says something else than the body. A server or router might go by it.
pub fn mismatch(headers: &HeaderMap, message: &Message<'_>) -> Option<&'static str> {
    let differs = |header, text: Option<&str>| {
        headers.get_all(header).iter().any(|value| decoded(value).as_deref() != text)
    };
    let name = name_of(message);
    let name_differs = name.is_some() && differs(NAME, name.as_deref());
    let method = differs(METHOD, message.method.as_deref()).then_some("Mcp-Method");
    method.or(name_differs.then_some("Mcp-Name"))
}

fn name_of(message: &Message<'_>) -> Option<String> {
    match message.method.as_deref()? {
        "tools/call" | "prompts/get" => message.param("name"),
        "resources/read" => message.param("uri"),
        "tasks/get" | "tasks/update" | "tasks/cancel" => message.param("taskId"),
        _ => None,
    }
}

fn mirror(headers: &mut HeaderMap, schema: &Value, value: Option<&Value>) {
    if let Some(name) = schema.get("x-mcp-header").and_then(Value::as_str) {
        let name = [PARAM, name].concat();
        match value {
            Some(Value::String(text)) => set(headers, &name, text),
            Some(it @ (Value::Bool(_) | Value::Number(_))) => set(headers, &name, &it.to_string()),
            _ => drop(headers.remove(name)),
        }
    }
    for (key, schema) in schema.get("properties").and_then(Value::as_object).into_iter().flatten() {
        mirror(headers, schema, value.and_then(|value| value.get(key)));
    }
}

fn set(headers: &mut HeaderMap, name: &str, text: &str) {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        && text.trim() == text
        && encoded_part(text).is_none();
    let value = match is_plain {
        true => text.into(),
        false => format!("=?base64?{}?=", BASE64_STANDARD.encode(text)),
    };
    if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
        let _ = headers.try_insert(name, value);
    }
}

fn decoded(value: &HeaderValue) -> Option<String> {
    let text = value.to_str().ok()?;
    let Some(encoded) = encoded_part(text) else { return Some(text.into()) };
    String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
}

fn encoded_part(text: &str) -> Option<&str> {
    text.strip_prefix("=?base64?")?.strip_suffix("?=")
}
